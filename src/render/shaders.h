#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace scoria::render {

/// The SPIR-V of a file in shaders/.
std::span<const std::uint32_t> shader_code(std::string_view file);

} // namespace scoria::render
