#pragma once

#include "geometry/surface.h"

#include <numeric>

namespace scoria {

/// A triangle's use of an edge.
struct EdgeUse {
    std::uint32_t high;     // The edge's higher vertex.
    std::uint32_t opposite; // The triangle's third.
    std::uint32_t triangle;
    bool upward; // From the lower vertex to the higher.

    friend auto operator<=>(const EdgeUse&, const EdgeUse&) = default;
};

/// Calls `visit(lower_vertex, uses)` for each edge of a welded surface, with its uses in order of
/// third vertex, then of triangle.
template <class Visit>
void for_each_edge(const Surface& surface, const Visit& visit) {
    Vector<std::uint32_t> starts(surface.vertices.size() + 1, 0, &surface.memory());
    for (const Corners& corners : surface.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            ++starts[std::min(corners[i], corners[(i + 1) % 3])];
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Vector<EdgeUse> uses(starts.back(), &surface.memory());
    for (std::uint32_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
        const Corners& corners = surface.triangles[triangle];
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3]);
            uses[--starts[low]] = {high, corners[(i + 2) % 3], triangle, low == corners[i]};
        }
    }
    for (std::size_t low = 0; low < surface.vertices.size(); ++low) {
        const auto end = uses.begin() + starts[low + 1];
        std::sort(uses.begin() + starts[low], end);
        for (auto first = uses.begin() + starts[low]; first != end;) {
            const auto last = std::find_if(
                first, end, [&](const EdgeUse& use) { return use.high != first->high; });
            visit(low, std::span<const EdgeUse>(first, last));
            first = last;
        }
    }
}

} // namespace scoria
