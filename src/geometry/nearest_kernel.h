#pragma once

// The search for the nearest triangle. Its data is in single precision, about the tree's centre.

#include "geometry/triangle_tree.h"

namespace scoria {

/// Three axes at right angles, and where the frame's origin lies along each of them.
struct alignas(32) FrameLanes {
    std::array<std::array<PerChild<float>, 3>, 3> axes{};
    std::array<PerChild<float>, 3> origin{};
};

/// A box around each child, turned to lie along its patch of surface. From a few triangles' widths
/// away, an axis-aligned box around a sloping patch seems far nearer than the patch is.
struct alignas(32) SearchNode {
    FrameLanes frame;
    std::array<PerChild<float>, 3> half{};
    PerChild<std::uint32_t> links{}; // A node, or a leaf with `leaf_flag` set.
};

inline constexpr std::uint32_t leaf_flag = 1U << 31U;

/// Triangles, each in a frame where its corners are (0, 0), (base, 0) and (apex_x, apex_y).
/// The base is the longest edge.
struct alignas(32) SearchLeaf {
    FrameLanes frame;
    PerChild<float> base{}, apex_x{}, apex_y{};
    PerChild<float> left_inverse{}, right_inverse{}; // Of the other edges' squared lengths.
};

inline constexpr std::uint32_t no_triangle = ~0U;

inline constexpr std::size_t search_batch = 64;

struct SearchQuery {
    std::array<float, 3> point;
    std::uint32_t triangle; // The answer: the nearest, or `no_triangle` if none is within reach.
};

/// Takes at most `search_batch` queries.
using NearestKernel = void (*)(const SearchNode* nodes, const SearchLeaf* leaves,
                               std::span<SearchQuery> queries, float squared_reach);

NearestKernel choose_nearest_kernel(SimdTarget target);

} // namespace scoria
