#pragma once

#include "body/cell_skin.h"
#include "body/lanes.h"
#include "body/slots.h"
#include "geometry/surface.h"

namespace scoria {

/// The skins of a grid's bricks as one solid shape, in a tree of boxes that is eight wide.
class CellSurface final : public Shape {
public:
    explicit CellSurface(const CellGrid& grid);

    /// Replaces a brick's part, which is no_slot if it has none. Call `join` after the last.
    void replace(std::uint32_t& part, const BrickSkin& skin);
    void join();
    void set_solidity(const Solidity& of_matter) { solidity_ = of_matter; }
    Bounds bounds_of(std::uint32_t part) const;
    void reserve(std::size_t parts);
    void clear();

    using Shape::nearest;
    const ShapeSource& source() const override { return source_; }
    Bounds bounds() const override { return bounds_; }

    /// Beyond `reach` it does not answer inside either.
    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override;
    bool contains(Vec3 point) const override { return encloses(grid_.to_lattice(point)); }
    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override;
    Solidity solidity() const override { return solidity_; }
    void tessellate(TriangleMesh& mesh) const override;

private:
    static constexpr std::uint32_t leaf_flag = 1U << 31U;

    struct alignas(32) Node {
        Vec3Lanes low, high; // Empty in the lanes that are not used.
        std::array<std::uint32_t, lane_count> links;
        std::uint32_t count;
        CellBox box;
    };

    /// Up to four quads. Triangles 2 i and 2 i + 1 are corners 0, 1, 2 and 0, 2, 3 of quad i, and
    /// spare lanes repeat the last quad.
    struct alignas(32) Leaf {
        Vec3Lanes a, b, c;
        Lanes inverse_ab, inverse_ac, inverse_bc, inverse_span; // Of their squared lengths.
        struct Corner {
            Vec3f normal;
            float smoothness;
        };
        std::array<std::array<Corner, 4>, 4> corners;
        std::array<std::array<std::uint16_t, 4>, 4> vertices; // Their numbers in the brick.
        std::uint32_t triangle_count;

        Triangle triangle(std::size_t lane) const {
            return {lane_of(a, lane).as<double>(), lane_of(b, lane).as<double>(),
                    lane_of(c, lane).as<double>()};
        }
    };

    struct Child {
        std::uint32_t link;
        CellBox box;
    };
    struct Search;

    Child make_leaf(const BrickSkin& skin, std::span<const BrickSkin::Quad> quads);
    Child make_node(std::span<const Child> children);
    void release(std::uint32_t link);

    static void approach(const Leaf& leaf, Search& search);
    void descend(const Node& node, Search& search) const;
    bool search_nearby(Search& search) const;
    Nearest measure(const Leaf& leaf, std::size_t lane, Vec3f point) const;
    bool encloses(Vec3 point) const;

    template <class Visit>
    void for_each_leaf(std::uint32_t link, const CellBox& region, const Visit& visit) const;

    const CellGrid& grid_;
    ShapeSource source_;
    Slots<Node> nodes_;
    Slots<Leaf> leaves_;
    Vector<std::uint32_t> upper_nodes_; // Those above the bricks.
    Vector<Child> level_;
    std::uint32_t root_ = no_slot;
    Bounds bounds_;
    Solidity solidity_;
};

/// Visits the leaves under a node whose boxes overlap a region.
template <class Visit>
void CellSurface::for_each_leaf(std::uint32_t link, const CellBox& region,
                                const Visit& visit) const {
    if (link == no_slot) {
        return;
    }
    const Node& node = nodes_[link];
    const Vec3Lanes before = node.low - in_all_lanes(region.high);
    const Vec3Lanes after = in_all_lanes(region.low) - node.high;
    const Lanes gaps = greater(greater(greater(before.x, after.x), greater(before.y, after.y)),
                               greater(before.z, after.z));
    for (std::size_t lane = 0; lane < node.count; ++lane) {
        if (gaps[lane] > 0) {
            continue;
        }
        if ((node.links[lane] & leaf_flag) != 0) {
            visit(leaves_[node.links[lane] & ~leaf_flag]);
        } else {
            for_each_leaf(node.links[lane], region, visit);
        }
    }
}

} // namespace scoria
