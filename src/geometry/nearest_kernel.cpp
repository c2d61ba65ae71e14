// A lane is a child or a triangle, and each point takes its own way through the tree, so neither
// the vector's width nor the other points of a batch can change a result. Lanes are not points
// because the triangles of real meshes are often smaller than the spacing: neighbours share few
// leaves.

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
using Point = std::array<float, 3>;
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
                             const Point& point) {
    const FloatTag tag;
    Floats sum = hn::MulSub(load(frame.axes[axis][0], lane), hn::Set(tag, point[0]),
                            load(frame.origin[axis], lane));
    sum = hn::MulAdd(load(frame.axes[axis][1], lane), hn::Set(tag, point[1]), sum);
    return hn::MulAdd(load(frame.axes[axis][2], lane), hn::Set(tag, point[2]), sum);
}

HWY_INLINE Floats squared_to_boxes(const SearchNode& node, std::size_t lane, const Point& point) {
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
HWY_INLINE Floats squared_to_triangles(const SearchLeaf& leaf, std::size_t lane,
                                       const Point& point) {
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

/// A squared distance's bits above a triangle's index, so that ties go to the lower index.
using Candidate = std::uint64_t;

HWY_INLINE Candidate to_candidate(std::uint32_t key, std::uint32_t triangle) {
    return Candidate{key | lane_bits} << 32U | triangle;
}

HWY_INLINE bool may_beat(std::uint32_t key, Candidate best) {
    return key <= best >> 32U;
}

HWY_INLINE Candidate nearest_in_leaf(const SearchLeaf* leaves, std::uint32_t link,
                                     const Point& point) {
    const std::uint32_t leaf = link - leaf_flag;
    Keys least = hn::Set(KeyTag(), ~0U);
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(KeyTag())) {
        least = hn::Min(least, to_keys(squared_to_triangles(leaves[leaf], lane, point), lane));
    }
    const std::uint32_t key = hn::ReduceMin(KeyTag(), least);
    return to_candidate(key, leaf * tree_width + (key & lane_bits));
}

/// The keys of the children that a search has still to visit in a node.
struct alignas(32) Level {
    PerChild<std::uint32_t> keys;
    const SearchNode* node;
};

HWY_INLINE void enter(Level& level, const SearchNode& node, const Point& point) {
    level.node = &node;
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(KeyTag())) {
        hn::Store(to_keys(squared_to_boxes(node, lane, point), lane), KeyTag(),
                  level.keys.data() + lane);
    }
}

HWY_INLINE std::uint32_t take_nearest_child(Level& level) {
    const KeyTag tag;
    Keys least = hn::Set(tag, ~0U);
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(tag)) {
        least = hn::Min(least, hn::Load(tag, level.keys.data() + lane));
    }
    least = hn::MinOfLanes(tag, least);
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(tag)) {
        const Keys keys = hn::Load(tag, level.keys.data() + lane);
        // Sets all bits of the least. Clang would make a select into a masked store, which is slow.
        const auto margin =
            hn::BitCast(hn::RebindToSigned<KeyTag>(), hn::Add(keys, hn::Not(least)));
        hn::Store(hn::Or(keys, hn::BitCast(tag, hn::BroadcastSignBit(margin))), tag,
                  level.keys.data() + lane);
    }
    return hn::GetLane(least);
}

/// Depth first, and nearest child first.
Candidate search_alone(const SearchNode* nodes, const SearchLeaf* leaves, const Point& point,
                       Candidate best) {
    std::array<Level, tree_depth> levels;
    Level* level = levels.data();
    enter(*level, nodes[0], point);
    for (;;) {
        const std::uint32_t key = take_nearest_child(*level);
        if (!may_beat(key, best)) {
            if (level == levels.data()) {
                return best;
            }
            --level;
        } else if (const std::uint32_t link = level->node->links[key & lane_bits];
                   link < leaf_flag) {
            enter(*++level, nodes[link], point);
        } else {
            best = std::min(best, nearest_in_leaf(leaves, link, point));
        }
    }
}

/// The state of `search_alone` between two of its steps.
struct Search {
    std::array<Level, tree_depth> levels;
    Level* next_level;
    Candidate best;
    Point point;
    std::uint32_t link, worthwhile; // Of the child that was taken last.
};

/// Searches that are waiting for the same kind of step.
struct Queue {
    HWY_INLINE void add_if(std::uint32_t wanted, Search* search) {
        *end = search;
        end += wanted;
    }
    HWY_INLINE std::span<Search*> waiting() const { return {first, end}; }
    HWY_INLINE std::span<Search*> take() { return {first, std::exchange(end, first)}; }

    Search** first;
    Search** end = first;
};

// Alone, a search spends its time waiting: for a minimum across lanes, and then for the branch on
// it, which cannot be predicted. Taking the same steps in turns leaves no such branch, and the
// processor overlaps the searches. Queueing has a loop of its own, since loads wait behind a store
// whose address is not yet known.
void search_in_turns(const SearchNode* nodes, const SearchLeaf* leaves,
                     std::span<Search> searches) {
    std::array<std::array<Search*, search_batch + 1>, 3> storage;
    Queue active{storage[0].data()};
    Queue at_node{storage[1].data()};
    Queue at_leaf{storage[2].data()};
    for (Search& search : searches) {
        enter(search.levels[0], nodes[0], search.point);
        search.next_level = &search.levels[1];
        active.add_if(1, &search);
    }
    while (!active.waiting().empty()) {
        for (Search* search : active.waiting()) {
            Level& level = search->next_level[-1];
            const std::uint32_t key = take_nearest_child(level);
            search->link = level.node->links[key & lane_bits];
            search->worthwhile = may_beat(key, search->best) ? 1 : 0;
        }
        for (Search* search : active.take()) {
            const std::uint32_t worthwhile = search->worthwhile;
            const std::uint32_t is_leaf = search->link / leaf_flag;
            search->next_level -= 1 - worthwhile;
            active.add_if(search->next_level != search->levels.data() ? 1 : 0, search);
            at_node.add_if(worthwhile & ~is_leaf, search);
            at_leaf.add_if(worthwhile & is_leaf, search);
        }
        for (Search* search : at_node.take()) {
            enter(*search->next_level++, nodes[search->link], search->point);
        }
        for (Search* search : at_leaf.take()) {
            search->best =
                std::min(search->best, nearest_in_leaf(leaves, search->link, search->point));
        }
    }
}

void find_nearest(const SearchNode* nodes, const SearchLeaf* leaves, std::span<SearchQuery> queries,
                  float squared_reach) {
    constexpr std::size_t fewest_for_turns = 6;
    const Candidate none = to_candidate(std::bit_cast<std::uint32_t>(squared_reach), no_triangle);
    if (queries.size() < fewest_for_turns) {
        for (SearchQuery& query : queries) {
            query.triangle =
                static_cast<std::uint32_t>(search_alone(nodes, leaves, query.point, none));
        }
        return;
    }
    std::array<Search, search_batch> searches;
    for (std::size_t i = 0; i < queries.size(); ++i) {
        searches[i].point = queries[i].point;
        searches[i].best = none;
    }
    search_in_turns(nodes, leaves, {searches.data(), queries.size()});
    for (std::size_t i = 0; i < queries.size(); ++i) {
        queries[i].triangle = static_cast<std::uint32_t>(searches[i].best);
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
