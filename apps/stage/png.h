#pragma once

#include "render/image.h"

#include <filesystem>
#include <string>

namespace scoria::stage {

/// Writes the picture as RGB, whole or not at all. Failures are std::runtime_errors.
void write_png(const std::filesystem::path& path, const render::Image& image);

/// Throws scene::InputError, beginning with the path.
render::Image read_png(const std::filesystem::path& path);

/// The bytes that write_png writes.
std::string encode_png(const render::Image& image);

/// Throws scene::InputError with the cause alone.
render::Image decode_png(std::string_view bytes);

/// Throws scene::InputError, with the cause alone, if an image is too large to be decoded.
void check_image_size(render::Size size);

} // namespace scoria::stage
