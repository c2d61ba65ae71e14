// A lane is a child or a triangle, and each point is searched for alone, so neither the vector's
// width nor the other points of a batch can change a result. Packets of points do not pay: the
// triangles of real meshes are smaller than the spacing, so neighbours share few leaves.

#include "geometry/nearest_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/nearest_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, tree_width>;
using KeyTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Keys = hn::Vec<KeyTag>;

// A key is the bits of a squared distance, which sort as the distance does, with its lane in place
// of the lowest three. One minimum then finds both, and no two keys of a node are equal.
constexpr std::uint32_t lane_bits = tree_width - 1;

HWY_INLINE Floats load(const PerChild<float>& values, std::size_t lane) {
    return hn::Load(FloatTag(), values.data() + lane);
}

HWY_INLINE Keys to_keys(Floats squared, std::size_t lane) {
    return hn::OrAnd(hn::Iota(KeyTag(), static_cast<std::uint32_t>(lane)),
                     hn::BitCast(KeyTag(), squared), hn::Set(KeyTag(), ~lane_bits));
}

HWY_INLINE Floats coordinate(const FrameLanes& frame, std::size_t axis, std::size_t lane,
                             Vec3f point) {
    const FloatTag tag;
    Floats sum = hn::MulSub(load(frame.axes[axis][0], lane), hn::Set(tag, point.x),
                            load(frame.origin[axis], lane));
    sum = hn::MulAdd(load(frame.axes[axis][1], lane), hn::Set(tag, point.y), sum);
    return hn::MulAdd(load(frame.axes[axis][2], lane), hn::Set(tag, point.z), sum);
}

HWY_INLINE Floats squared_to_boxes(const SearchNode& node, std::size_t lane, Vec3f point) {
    Floats squared = hn::Zero(FloatTag());
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Floats from_center = hn::Abs(coordinate(node.frame, axis, lane, point));
        const Floats gap =
            hn::Max(hn::Sub(from_center, load(node.half[axis], lane)), hn::Zero(FloatTag()));
        squared = hn::MulAdd(gap, gap, squared);
    }
    return squared;
}

HWY_INLINE Floats squared_to_edge(Floats x, Floats y, Floats end_x, Floats end_y, Floats inverse) {
    const Floats share = hn::Clamp(hn::Mul(hn::MulAdd(x, end_x, hn::Mul(y, end_y)), inverse),
                                   hn::Zero(FloatTag()), hn::Set(FloatTag(), 1.0F));
    const Floats gap_x = hn::NegMulAdd(share, end_x, x);
    const Floats gap_y = hn::NegMulAdd(share, end_y, y);
    return hn::MulAdd(gap_x, gap_x, hn::Mul(gap_y, gap_y));
}

// In the triangle's own plane (Jones 1995, "3D distance from a point to a triangle"), which stays
// accurate for slivers. The apex lies over the base, so only one other edge can be the nearest.
HWY_INLINE Floats squared_to_triangles(const SearchLeaf& leaf, std::size_t lane, Vec3f point) {
    const Floats zero = hn::Zero(FloatTag());
    const Floats x = coordinate(leaf.frame, 0, lane, point);
    const Floats y = coordinate(leaf.frame, 1, lane, point);
    const Floats z = coordinate(leaf.frame, 2, lane, point);
    const Floats base = load(leaf.base, lane);
    const Floats apex_x = load(leaf.apex_x, lane);
    const Floats apex_y = load(leaf.apex_y, lane);

    const auto left = hn::Lt(x, apex_x);
    const Floats along = hn::IfThenElse(left, x, hn::Sub(base, x));
    const Floats end = hn::IfThenElse(left, apex_x, hn::Sub(base, apex_x));
    const Floats inverse =
        hn::IfThenElse(left, load(leaf.left_inverse, lane), load(leaf.right_inverse, lane));
    const Floats to_side = squared_to_edge(along, y, end, apex_y, inverse);
    const Floats past_base = hn::Min(along, zero);
    const Floats to_base = hn::MulAdd(past_base, past_base, hn::Mul(y, y));

    const auto inside = hn::And(hn::Gt(y, zero), hn::Lt(hn::Mul(y, end), hn::Mul(along, apex_y)));
    return hn::MulAdd(z, z, hn::IfThenZeroElse(inside, hn::Min(to_side, to_base)));
}

HWY_INLINE std::uint32_t nearest_in_leaf(const SearchLeaf& leaf, Vec3f point) {
    Keys least = hn::Set(KeyTag(), ~0U);
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(KeyTag())) {
        least = hn::Min(least, to_keys(squared_to_triangles(leaf, lane, point), lane));
    }
    return hn::ReduceMin(KeyTag(), least);
}

/// A node that the search is inside of.
struct alignas(32) Level {
    PerChild<std::uint32_t> keys; // Of the children that are still to visit.
    const SearchNode* node;
};

HWY_INLINE void enter(Level& level, const SearchNode& node, Vec3f point) {
    level.node = &node;
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(KeyTag())) {
        hn::Store(to_keys(squared_to_boxes(node, lane, point), lane), KeyTag(),
                  level.keys.data() + lane);
    }
}

HWY_INLINE std::uint32_t take_nearest_child(Level& level) {
    const KeyTag tag;
    const Keys taken = hn::Set(tag, ~0U);
    Keys least = taken;
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(tag)) {
        least = hn::Min(least, hn::Load(tag, level.keys.data() + lane));
    }
    least = hn::MinOfLanes(tag, least);
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(tag)) {
        const Keys keys = hn::Load(tag, level.keys.data() + lane);
        hn::Store(hn::IfThenElse(hn::Eq(keys, least), taken, keys), tag, level.keys.data() + lane);
    }
    return hn::GetLane(least);
}

std::uint32_t find_nearest(const SearchNode* nodes, const SearchLeaf* leaves, const Vec3f& query,
                           float squared_reach) {
    const Vec3f point = query;
    // The distance's bits above the triangle's index, so that ties go to the lower index.
    std::uint64_t best =
        std::uint64_t{std::bit_cast<std::uint32_t>(squared_reach) | lane_bits} << 32U | no_triangle;
    std::array<Level, tree_depth> levels;
    Level* level = levels.data();
    enter(*level, nodes[0], point);
    for (;;) {
        const std::uint32_t key = take_nearest_child(*level);
        if (key > best >> 32U) {
            if (level == levels.data()) {
                return static_cast<std::uint32_t>(best);
            }
            --level;
            continue;
        }
        const std::uint32_t link = level->node->links[key & lane_bits];
        if (link < leaf_flag) {
            enter(*++level, nodes[link], point);
            continue;
        }
        const std::uint32_t leaf = link - leaf_flag;
        const std::uint32_t found = nearest_in_leaf(leaves[leaf], point);
        best = std::min(best, std::uint64_t{found | lane_bits} << 32U |
                                  (leaf * tree_width + (found & lane_bits)));
    }
}

} // namespace
} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {

NearestKernel choose_nearest_kernel(SimdTarget target) {
    return SCORIA_SIMD_CHOOSE(target, find_nearest);
}

} // namespace scoria
#endif
