#include "body/cell_surface.h"

#include "geometry/path.h"

namespace scoria {
namespace {

constexpr float rounding = 2e-4F; // More than the search can be wrong by, in cells.

constexpr double nearby = 2.6; // In cells.

Lanes gaps_squared(const Vec3Lanes& low, const Vec3Lanes& high, const Vec3Lanes& point) {
    const Vec3Lanes before = low - point;
    const Vec3Lanes after = point - high;
    const Vec3Lanes gap{greater(greater(before.x, after.x), Lanes{}),
                        greater(greater(before.y, after.y), Lanes{}),
                        greater(greater(before.z, after.z), Lanes{})};
    return dot(gap, gap);
}

/// A bit for each triangle whose bounds overlap `box`.
unsigned lanes_overlapping(const Vec3Lanes& a, const Vec3Lanes& b, const Vec3Lanes& c,
                           const CellBox& box) {
    const auto along = [](Lanes first, Lanes second, Lanes third, float low, float high) {
        return (lesser(lesser(first, second), third) <= high) &
               (greater(greater(first, second), third) >= low);
    };
    return true_lanes(along(a.x, b.x, c.x, box.low.x, box.high.x) &
                      along(a.y, b.y, c.y, box.low.y, box.high.y) &
                      along(a.z, b.z, c.z, box.low.z, box.high.z));
}

/// For each set of lanes, as bits, their numbers in order.
constexpr auto chosen_lanes = [] {
    std::array<std::array<std::int32_t, lane_count>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
        std::size_t count = 0;
        for (int lane = 0; lane < int{lane_count}; ++lane) {
            if ((bits >> lane & 1U) != 0) {
                table[bits][count++] = lane;
            }
        }
    }
    return table;
}();

/// Writes eight numbers, which begin with the chosen lanes, and returns how many those are.
std::size_t store_chosen(IntLanes lanes, unsigned chosen, void* to) {
    const IntLanes order = load_lanes<IntLanes>(chosen_lanes[chosen].data());
#ifdef __AVX2__
    const IntLanes packed = __builtin_ia32_permvarsi256(lanes, order);
#else
    IntLanes packed{};
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        packed[lane] = lanes[order[lane]];
    }
#endif
    std::memcpy(to, &packed, sizeof packed);
    return static_cast<std::size_t>(std::popcount(chosen));
}

/// Lanes that are not negative, as whole numbers in the same order that end in their lane's number.
IntLanes numbered(Lanes lanes) {
    return (std::bit_cast<IntLanes>(lanes) & ~7) | IntLanes{0, 1, 2, 3, 4, 5, 6, 7};
}

/// How near a point comes to each edge of a triangle, and where it is over the face.
template <class T>
struct Approach {
    Approach(const Vector3<T>& point, const Vector3<T>& ab, const Vector3<T>& ac, T inverse_ab,
             T inverse_ac, T inverse_bc) {
        const auto on_edge = [](const Vector3<T>& from, const Vector3<T>& edge, T inverse, T& at) {
            at = lesser(greater(dot(from, edge) * inverse, T{}), T{} + 1);
            const Vector3<T> off = from - edge * at;
            return dot(off, off);
        };
        off_ab = on_edge(point, ab, inverse_ab, along_ab);
        off_ac = on_edge(point, ac, inverse_ac, along_ac);
        off_bc = on_edge(point - ab, ac - ab, inverse_bc, along_bc);
        span = cross(ab, ac);
        const Vector3<T> across = cross(span, point);
        toward_b = dot(across, ac);
        toward_c = -dot(across, ab);
        inwardness = lesser(lesser(toward_b, toward_c), dot(span, span) - toward_b - toward_c);
    }

    T along_ab, along_ac, along_bc;
    T off_ab, off_ac, off_bc; // Squared.
    Vector3<T> span;
    T toward_b, toward_c; // Barycentric, times the squared span.
    T inwardness;         // Positive over the face.
};

/// Which side of an edge a line along x passes. It is exact, and ties fall alike for both users.
bool passes_left(Vec3 from, Vec3 to) {
    const double side = from.y * to.z - from.z * to.y;
    return side != 0 ? side > 0 : (from.y != to.y ? from.y < to.y : from.z < to.z);
}

} // namespace

struct CellSurface::Search {
    Vec3Lanes point;
    std::int32_t best; // The bits of a squared distance.
    const Leaf* leaf = nullptr;
};

[[gnu::always_inline]] inline void CellSurface::approach(const Leaf& leaf, Search& search) {
    const Vec3Lanes point = search.point - leaf.a;
    const Approach<Lanes> way(point, leaf.b - leaf.a, leaf.c - leaf.a, leaf.inverse_ab,
                              leaf.inverse_ac, leaf.inverse_bc);
    const Lanes height = dot(point, way.span);
    const Lanes squared = way.inwardness > 0 ? height * height * leaf.inverse_span
                                             : lesser(lesser(way.off_ab, way.off_ac), way.off_bc);
    const std::int32_t found = least_lane(numbered(squared));
    search.leaf = found < search.best ? &leaf : search.leaf;
    search.best = std::min(found, search.best);
}

void CellSurface::descend(const Node& node, Search& search) const {
    IntLanes waiting = numbered(gaps_squared(node.low, node.high, search.point));
    for (std::int32_t next = least_lane(waiting); next < search.best; next = least_lane(waiting)) {
        waiting = waiting == next ? IntLanes{} + std::numeric_limits<std::int32_t>::max() : waiting;
        const std::uint32_t link = node.links[static_cast<std::size_t>(next & 7)];
        if ((link & leaf_flag) == 0) {
            descend(nodes_[link], search);
        } else {
            approach(leaves_[link & ~leaf_flag], search);
        }
    }
}

// With few boxes in reach it is quicker to list them all than to take them in order, as that has
// far fewer branches to guess. Returns false, having found nothing, if there are too many.
bool CellSurface::search_nearby(Search& search) const {
    constexpr std::size_t room = 48;
    std::array<std::uint32_t, room + lane_count> nodes;  // NOLINT(*-member-init)
    std::array<std::uint32_t, room + lane_count> leaves; // NOLINT(*-member-init)
    std::array<std::int32_t, room + lane_count> gaps;    // NOLINT(*-member-init)
    std::size_t node_count = 1;
    std::size_t leaf_count = 0;
    nodes[0] = root_;
    for (std::size_t next = 0; next < node_count; ++next) {
        const Node& node = nodes_[nodes[next]];
        const auto gap = std::bit_cast<IntLanes>(gaps_squared(node.low, node.high, search.point));
        const IntLanes links = load_lanes<IntLanes>(node.links.data());
        const unsigned near = true_lanes(gap < search.best);
        if (links[0] < 0) { // A node has leaves or nodes, and never both.
            store_chosen(gap, near, &gaps[leaf_count]);
            leaf_count += store_chosen(links, near, &leaves[leaf_count]);
        } else {
            node_count += store_chosen(links, near, &nodes[node_count]);
        }
        if (std::max(node_count, leaf_count) > room) {
            return false;
        }
    }
    if (leaf_count == 0) {
        return true;
    }
    std::int64_t closest = std::numeric_limits<std::int64_t>::max();
    for (std::size_t index = 0; index < leaf_count; ++index) {
        closest =
            std::min(closest, std::int64_t{gaps[index]} << 8 | static_cast<std::int64_t>(index));
    }
    const auto first = static_cast<std::size_t>(closest & 255);
    approach(leaves_[leaves[first] & ~leaf_flag], search);
    gaps[first] = std::numeric_limits<std::int32_t>::max();
    std::size_t rivals = 0;
    for (std::size_t index = 0; index < leaf_count; ++index) {
        leaves[rivals] = leaves[index];
        rivals += gaps[index] < search.best ? 1U : 0U;
    }
    for (const std::uint32_t link : std::span(leaves).first(rivals)) {
        approach(leaves_[link & ~leaf_flag], search);
    }
    return true;
}

Nearest CellSurface::measure(const Leaf& leaf, std::size_t lane, Vec3f point) const {
    const Vec3f a = lane_of(leaf.a, lane);
    const Vec3f ab = lane_of(leaf.b, lane) - a;
    const Vec3f ac = lane_of(leaf.c, lane) - a;
    const Approach<float> approach(point - a, ab, ac, leaf.inverse_ab[lane], leaf.inverse_ac[lane],
                                   leaf.inverse_bc[lane]);
    const bool over_face = approach.inwardness > 0;
    float u = 0;
    float v = 0;
    if (over_face) {
        u = approach.toward_b * leaf.inverse_span[lane];
        v = approach.toward_c * leaf.inverse_span[lane];
    } else if (approach.off_bc < std::min(approach.off_ab, approach.off_ac)) {
        u = 1 - approach.along_bc;
        v = approach.along_bc;
    } else if (approach.off_ab < approach.off_ac) {
        u = approach.along_ab;
    } else {
        v = approach.along_ac;
    }
    const auto& corners = leaf.corners[lane / 2];
    const auto blend = [&](auto Leaf::Corner::* member) {
        return corners[0].*member * (1 - u - v) + corners[1 + lane % 2].*member * u +
               corners[2 + lane % 2].*member * v;
    };
    const Vec3f smooth = blend(&Leaf::Corner::normal);
    const Vec3f face = approach.span * std::sqrt(leaf.inverse_span[lane]);
    const Vec3f offset = over_face ? face * dot(face, point - a) : point - a - ab * u - ac * v;
    const float distance = length(offset);

    // The face and the vertices nearly always agree on the side. Else it takes a ray.
    Vec3f outward = dot(face, smooth) > 0 ? face : smooth;
    bool inside = false;
    if (distance > rounding) {
        outward = offset / distance;
        const float by_face = dot(outward, face);
        const float by_vertices = dot(outward, smooth);
        const bool sure = std::abs(by_vertices) > 0.4F && by_face * by_vertices > -0.01F;
        inside = sure ? by_vertices < 0 : encloses(point.as<double>());
        outward = inside ? -outward : outward;
    }
    const float share = blend(&Leaf::Corner::smoothness) / (1 + 0.1F * distance * distance);
    return {(inside ? -1.0 : 1.0) * std::max(distance - rounding, 0.0F) * grid_.size,
            normalized((outward + (smooth - outward) * share).as<double>())};
}

void CellSurface::nearest(std::span<const Vec3> points, double reach,
                          std::span<Nearest> results) const {
    const double inverse_size = 1 / grid_.size;
    const double limit = std::clamp(reach * inverse_size, 0.0, 1e15) * 1.0001 + 2 * rounding;
    const Bounds near = bounds_.grown(limit * grid_.size);
    for (std::size_t index = 0; index < points.size(); ++index) {
        results[index] = {};
        if (root_ == no_slot || !near.contains(points[index])) {
            continue;
        }
        const Vec3f point = ((points[index] - grid_.origin) * inverse_size).as<float>();
        Search search{in_all_lanes(point),
                      std::bit_cast<std::int32_t>(static_cast<float>(limit * limit))};
        if (limit > nearby || !search_nearby(search)) {
            descend(nodes_[root_], search);
        }
        if (search.leaf != nullptr) {
            results[index] =
                measure(*search.leaf, static_cast<std::size_t>(search.best & 7), point);
        }
    }
}

bool CellSurface::encloses(Vec3 point) const {
    if (root_ == no_slot) {
        return false;
    }
    const CellBox& box = nodes_[root_].box;
    if (!Bounds{box.low.as<double>(), box.high.as<double>()}.contains(point)) {
        return false;
    }
    // With few enough bits, the products that tell the sides are exact.
    constexpr double steps = 0x1p20;
    point = {point.x, std::floor(point.y * steps) / steps, std::floor(point.z * steps) / steps};
    const Vec3f start = point.as<float>();
    int winding = 0;
    for_each_leaf(root_, {start, {box.high.x, start.y, start.z}}, [&](const Leaf& leaf) {
        for (std::size_t lane = 0; lane < leaf.triangle_count; ++lane) {
            const Triangle placed = leaf.triangle(lane);
            const Triangle face{placed.a - point, placed.b - point, placed.c - point};
            const bool left = passes_left(face.a, face.b);
            if (left == passes_left(face.b, face.c) && left == passes_left(face.c, face.a)) {
                const Vec3 span = face.span();
                winding += dot(span, face.a) * span.x > 0 ? (left ? 1 : -1) : 0;
            }
        }
    });
    return winding > 0;
}

std::optional<Hit> CellSurface::sweep(Vec3 from, Vec3 to) const {
    from = grid_.to_lattice(from);
    to = grid_.to_lattice(to);
    const Path path(from, to);
    const Bounds region = path.bounds().grown(1e-6 * (1 + largest(absolute(from))));
    std::optional<Hit> first;
    bool from_behind = false;
    const CellBox box{region.min.as<float>(), region.max.as<float>()};
    for_each_leaf(root_, box, [&](const Leaf& leaf) {
        unsigned near =
            lanes_overlapping(leaf.a, leaf.b, leaf.c, box) & ((1U << leaf.triangle_count) - 1);
        for (; near != 0; near &= near - 1) {
            const Triangle face = leaf.triangle(static_cast<std::size_t>(std::countr_zero(near)));
            const std::optional<Hit> hit = path.hit(face);
            if (hit && (!first || hit->share < first->share)) {
                first = hit;
                from_behind = dot(hit->normal, face.span()) < 0;
            }
        }
    });
    return from_behind && encloses(from) ? std::nullopt : first;
}

} // namespace scoria
