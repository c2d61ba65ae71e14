#pragma once

// Finite elements with 20 nodes each, on a grid of boxes that holds a body. They are quadratic, so
// one layer of them bends as a beam or a plate does.

#include "core/archive.h"
#include "core/matrix.h"

#include <array>
#include <span>

namespace scoria {

inline constexpr std::size_t element_nodes = 20;

using GridPlace = Vector3<int>;
using ElementNodes = std::array<std::uint32_t, element_nodes>;

/// Where each node lies in its element, from -1 to 1. The corners come first.
inline constexpr std::array<GridPlace, element_nodes> node_places{
    {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1},  {-1, 1, 1},
     {1, 1, 1},    {0, -1, -1}, {0, 1, -1},  {0, -1, 1}, {0, 1, 1},   {-1, 0, -1}, {1, 0, -1},
     {-1, 0, 1},   {1, 0, 1},   {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0},  {1, 1, 0}}};

/// How much each node of one element counts at a point.
struct Blend {
    ElementNodes nodes{};
    std::array<double, element_nodes> weights{};

    Vec3 of(std::span<const Vec3> field) const {
        Vec3 sum;
        for (std::size_t node = 0; node < element_nodes; ++node) {
            sum += field[nodes[node]] * weights[node];
        }
        return sum;
    }
};

/// The gradients of a Blend's weights, along the lattice's axes.
using Slopes = std::array<Vec3, element_nodes>;

struct Lattice {
    static constexpr int most_cells = 16; // Along an axis.

    /// Unit vectors in the body's frame. The first has the most cells, which keeps matrices narrow.
    Mat3 axes = identity;
    GridPlace cells{1, 1, 1};
    std::array<std::array<double, most_cells + 1>, 3> knots{}; // Rising, along each axis.

    double knot(int axis, int index) const {
        return knots[static_cast<std::size_t>(axis)][static_cast<std::size_t>(index)];
    }
    std::size_t element_count() const {
        const int count = cells.x * cells.y * cells.z;
        return static_cast<std::size_t>(count);
    }
    std::size_t node_count() const { return node_at(cells * 2) + 1; }
    GridPlace place_of(std::size_t element) const;
    /// These two are along the lattice's axes.
    Bounds bounds() const;
    Bounds box_of(GridPlace element) const;

    ElementNodes nodes_of(GridPlace element) const;
    /// Calls `visit(node, position)` once for each, with positions in the body's frame.
    template <class Visit>
    void for_each_node(const Visit& visit) const {
        const auto along = [this](int axis, int half) {
            return (knot(axis, half / 2) + knot(axis, (half + 1) / 2)) / 2;
        };
        std::uint32_t node = 0;
        for (int x = 0; x <= 2 * cells.x; ++x) {
            for (int y = 0; y <= 2 * cells.y; y += 1 + x % 2) {
                for (int z = 0; z <= 2 * cells.z; z += 1 + (x | y) % 2) {
                    visit(node++, axes * Vec3{along(0, x), along(1, y), along(2, z)});
                }
            }
        }
    }

    /// The element that holds a point which is given along the axes, or else the nearest.
    GridPlace element_at(Vec3 along) const;
    Blend blend_in(GridPlace element, Vec3 along, Slopes* slopes = nullptr) const;
    /// At the nearest point of the lattice to one in the body's frame.
    Blend blend_at(Vec3 point, Slopes* slopes = nullptr) const;

    std::uint64_t key() const;
    /// Loading, it checks what it reads.
    void visit(Archive& archive);
    friend bool operator==(const Lattice&, const Lattice&) = default;

private:
    /// @param half  In halves of a cell, of which at most one is odd.
    std::uint32_t node_at(GridPlace half) const {
        const int sparse = cells.z + 1;
        const int rows = 2 * cells.z + 1 + sparse;
        const int face = cells.y * rows + 2 * cells.z + 1;
        const int before = half.x / 2 * (face + (cells.y + 1) * sparse);
        const int in_row = half.y % 2 == 0 ? half.z : 2 * cells.z + 1 + half.z / 2;
        return static_cast<std::uint32_t>(before + (half.x % 2 == 0
                                                        ? half.y / 2 * rows + in_row
                                                        : face + half.y / 2 * sparse + half.z / 2));
    }
};

} // namespace scoria
