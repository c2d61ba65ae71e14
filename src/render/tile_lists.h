#pragma once

#include "render/footprint.h"

#include <span>
#include <vector>

namespace scoria::render {

/// For each group of a pixel shader's threads, the numbers of the areas that touch it, in their
/// order. First comes where each group's list begins, and one more; then the lists.
std::vector<std::uint32_t> tile_lists(std::span<const VkRect2D> areas, Size size);

} // namespace scoria::render
