#include "geometry/nearest_search.h"

namespace scoria {
namespace {

using Axes = std::array<Vec3, 3>;

constexpr Axes world_axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};

Vec3 along(const Axes& axes, Vec3 v) {
    return {dot(axes[0], v), dot(axes[1], v), dot(axes[2], v)};
}

/// Axes whose first is `first`, and whose last is as near to `last` as it can be.
Axes axes_from(Vec3 first, Vec3 last) {
    const Vec3 x = normalized(first);
    Vec3 y = cross(normalized(last), x);
    if (dot(y, y) < 1e-6) {
        y = cross(world_axes[static_cast<std::size_t>(largest_axis(-absolute(x)))], x);
    }
    y = normalized(y);
    return {x, y, cross(x, y)};
}

void set_lane(FrameLanes& frame, std::size_t lane, const Axes& axes, Vec3 origin) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        frame.axes[axis][0][lane] = static_cast<float>(axes[axis].x);
        frame.axes[axis][1][lane] = static_cast<float>(axes[axis].y);
        frame.axes[axis][2][lane] = static_cast<float>(axes[axis].z);
        frame.origin[axis][lane] = static_cast<float>(origin[static_cast<int>(axis)]);
    }
}

void set_triangle(SearchLeaf& leaf, std::size_t lane, const Triangle& triangle, Vec3 center) {
    const std::array corners{triangle.a, triangle.b, triangle.c};
    const auto squared = [](Vec3 edge) { return dot(edge, edge); };
    const auto first = static_cast<std::size_t>(
        largest_axis({squared(triangle.b - triangle.a), squared(triangle.c - triangle.b),
                      squared(triangle.a - triangle.c)}));
    const Vec3 base = corners[(first + 1) % 3] - corners[first];
    const Vec3 side = corners[(first + 2) % 3] - corners[first];
    const Axes axes = axes_from(base, cross(base, side));
    const auto inverse = [&](Vec3 edge) {
        return static_cast<float>(1 / std::max(squared(edge), 1e-30));
    };
    set_lane(leaf.frame, lane, axes, along(axes, corners[first] - center));
    leaf.base[lane] = static_cast<float>(length(base));
    leaf.apex_x[lane] = static_cast<float>(dot(side, axes[0]));
    leaf.apex_y[lane] = static_cast<float>(dot(side, axes[1]));
    leaf.left_inverse[lane] = inverse(side);
    leaf.right_inverse[lane] = inverse(side - base);
}

// The last axis is the patch's mean normal, with both faces of a thin wall counted the same way.
// The first is where its vertices spread most (Gottschalk, Lin and Manocha 1996, "OBBTree").
Axes patch_axes(const Surface& surface, TriangleRange range) {
    const std::uint32_t stride = range.size() / 64 | 1U;
    Vec3 normal;
    Vec3 mean;
    double samples = 0;
    for (std::uint32_t k = range.begin; k < range.end; k += stride) {
        const Triangle triangle = surface.triangle(k);
        const Vec3 span = triangle.span();
        normal += dot(span, normal) < 0 ? -span : span;
        mean += triangle.center();
        ++samples;
    }
    mean = mean / samples;
    const Axes plane = axes_from(normal, normal);
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (std::uint32_t k = range.begin; k < range.end; k += stride) {
        for (const std::uint32_t corner : surface.triangles[k]) {
            const double x = dot(surface.vertices[corner] - mean, plane[1]);
            const double y = dot(surface.vertices[corner] - mean, plane[2]);
            xx += x * x;
            xy += x * y;
            yy += y * y;
        }
    }
    const double greatest = (xx + yy) / 2 + std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    const Vec3 spread = xx > yy ? plane[1] * (greatest - yy) + plane[2] * xy
                                : plane[1] * xy + plane[2] * (greatest - xx);
    return axes_from(normalized(spread, plane[1]), normal);
}

double half_area(const Bounds& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

void set_child(SearchNode& node, std::size_t lane, const TriangleTree& tree, TriangleRange range) {
    const Surface& surface = tree.surface();
    Axes axes = patch_axes(surface, range);
    Bounds box;
    Bounds upright;
    for (std::uint32_t k = range.begin; k < range.end; ++k) {
        for (const std::uint32_t corner : surface.triangles[k]) {
            const Vec3 vertex = surface.vertices[corner] - tree.center();
            box.include(along(axes, vertex));
            upright.include(vertex);
        }
    }
    if (half_area(upright) <= half_area(box)) {
        axes = world_axes;
        box = upright;
    }
    set_lane(node.frame, lane, axes, box.center());
    const Vec3f half = (box.grown(tree.rounding()).size() / 2.0).as<float>();
    node.half[0][lane] = half.x;
    node.half[1][lane] = half.y;
    node.half[2][lane] = half.z;
}

} // namespace

NearestSearch::NearestSearch(const TriangleTree& tree, SimdTarget simd)
    : bounds_(tree.bounds()), rounding_(tree.rounding()),
      nodes_(tree.nodes().size(), &tree.surface().memory()),
      leaves_((tree.surface().triangles.size() + tree_width - 1) / tree_width,
              &tree.surface().memory()),
      kernel_(choose_nearest_kernel(simd)) {
    // Spare lanes repeat the last triangle, and lose the tie to it.
    const std::size_t last = tree.surface().triangles.size() - 1;
    for (std::size_t k = 0; k < leaves_.size() * tree_width; ++k) {
        set_triangle(leaves_[k / tree_width], k % tree_width,
                     tree.surface().triangle(std::min(k, last)), tree.center());
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const TreeNode& node = tree.nodes()[i];
        nodes_[i].half[0].fill(-std::numeric_limits<float>::infinity());
        for (std::size_t child = 0; child < node.children; ++child) {
            set_child(nodes_[i], child, tree, node.triangles[child]);
            nodes_[i].links[child] = node.nodes[child] != 0
                                         ? node.nodes[child]
                                         : leaf_flag + node.triangles[child].begin / tree_width;
        }
    }
}

} // namespace scoria
