#include "render/tile_lists.h"

#include <numeric>

namespace scoria::render {
namespace {

constexpr Size tile{16, 8}; // As in pixels.glsl.

template <class Visit>
void for_each_tile(const VkRect2D& area, std::uint32_t columns, const Visit& visit) {
    const glm::uvec2 first(area.offset.x, area.offset.y),
        end = first + glm::uvec2(area.extent.width, area.extent.height);
    for (std::uint32_t y = first.y / tile.height; y * tile.height < end.y; ++y) {
        for (std::uint32_t x = first.x / tile.width; x * tile.width < end.x; ++x) {
            visit(std::size_t{y} * columns + x);
        }
    }
}

} // namespace

std::vector<std::uint32_t> tile_lists(std::span<const VkRect2D> areas, Size size) {
    const std::uint32_t columns = (size.width + tile.width - 1) / tile.width;
    const std::uint32_t count = columns * ((size.height + tile.height - 1) / tile.height);
    std::vector<std::uint32_t> lists(count + 1);
    for (const VkRect2D& area : areas) {
        for_each_tile(area, columns, [&](std::size_t index) { ++lists[index]; });
    }
    std::exclusive_scan(lists.begin(), lists.end(), lists.begin(), count + 1);
    std::vector<std::uint32_t> next = lists;
    lists.resize(next.back());
    for (std::uint32_t number = 0; number < areas.size(); ++number) {
        for_each_tile(areas[number], columns,
                      [&](std::size_t index) { lists[next[index]++] = number; });
    }
    return lists;
}

} // namespace scoria::render
