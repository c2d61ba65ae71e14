#pragma once

#include "geometry/form.h"

#include <bit>

namespace scoria {

/// Children to a node, and triangles to a leaf. It is the same on every target, and so is the tree.
inline constexpr std::uint32_t tree_width = 8;

/// Enough levels for a billion triangles.
inline constexpr std::size_t tree_depth = 9;

template <class T>
using PerChild = std::array<T, tree_width>;

/// A run of triangles, in the tree's order.
struct TriangleRange {
    std::uint32_t begin = 0, end = 0;

    std::uint32_t size() const { return end - begin; }
};

struct TreeNode {
    /// Boxes about the tree's centre, rounded outward. Those of unused children are empty.
    std::array<PerChild<float>, 3> low{}, high{};
    PerChild<TriangleRange> triangles{};
    PerChild<std::uint32_t> nodes{}; // Zero where the child is a leaf.
    std::uint32_t children = 0;
};

/// A bounding volume hierarchy. Every leaf but the last is full, so leaf i starts at triangle 8 i.
class TriangleTree {
public:
    /// Takes a surface that has triangles, and reorders them.
    explicit TriangleTree(Surface&& surface);

    const Surface& surface() const { return surface_; }
    const Bounds& bounds() const { return bounds_; }
    Vec3 center() const { return bounds_.center(); }
    std::span<const TreeNode> nodes() const { return nodes_; }

    /// More than the error of a distance that is worked out in single precision about the centre.
    double rounding() const { return 2e-7 * length(bounds_.size()); }

    /// Calls `visit(triangle_index)` for every leaf that overlaps `region`, and for which
    /// `wanted(box)` holds all the way down.
    template <class Wanted, class Visit>
    void search(const Bounds& region, const Wanted& wanted, const Visit& visit) const {
        const Bounds clipped = region.clipped(bounds_);
        if (!clipped.empty()) {
            search_node(nodes_[0], (clipped.min - center()).as<float>(),
                        (clipped.max - center()).as<float>(), wanted, visit);
        }
    }

    template <class Visit>
    void search(const Bounds& region, const Visit& visit) const {
        search(region, [](const Bounds&) { return true; }, visit);
    }

private:
    struct Entry;

    std::uint32_t build_node(std::span<Entry> entries, TriangleRange range);
    Bounds fit_boxes(TreeNode& node);

    template <class Wanted, class Visit>
    void search_node(const TreeNode& node, Vec3f low, Vec3f high, const Wanted& wanted,
                     const Visit& visit) const {
        PerChild<float> gaps;
        for (std::size_t i = 0; i < tree_width; ++i) {
            gaps[i] = std::max(std::max(std::max(node.low[0][i] - high.x, low.x - node.high[0][i]),
                                        std::max(node.low[1][i] - high.y, low.y - node.high[1][i])),
                               std::max(node.low[2][i] - high.z, low.z - node.high[2][i]));
        }
        std::uint32_t overlapping = 0;
        for (std::size_t i = 0; i < tree_width; ++i) {
            overlapping |= (gaps[i] <= 0 ? 1U : 0U) << i;
        }
        for (; overlapping != 0; overlapping &= overlapping - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(overlapping));
            if (!wanted(
                    Bounds{center() + Vec3{node.low[0][i], node.low[1][i], node.low[2][i]},
                           center() + Vec3{node.high[0][i], node.high[1][i], node.high[2][i]}})) {
                continue;
            }
            if (node.nodes[i] != 0) {
                search_node(nodes_[node.nodes[i]], low, high, wanted, visit);
                continue;
            }
            for (std::uint32_t k = node.triangles[i].begin; k < node.triangles[i].end; ++k) {
                visit(k);
            }
        }
    }

    Surface surface_;
    Bounds bounds_;
    Vector<TreeNode> nodes_;
};

} // namespace scoria
