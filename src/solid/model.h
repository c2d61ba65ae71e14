#pragma once

// A body's finite elements, for a modulus and a density of 1. The shape need not fill them: each is
// integrated at points that match the mean and the spread of the matter that it has.

#include "body/flesh.h"
#include "body/lanes.h"

namespace scoria {

/// Half of an element's points.
using Quad = double __attribute__((vector_size(32)));

inline double sum_of(Quad quad) {
    return (quad[0] + quad[2]) + (quad[1] + quad[3]);
}

inline Vector3<Quad> in_all_points(Vec3 value) {
    return {value.x - Quad{}, value.y - Quad{}, value.z - Quad{}};
}

/// Point `index` of an element lies on these sides of its centre.
constexpr Vec3 point_sides(std::size_t index) {
    return node_places[index].as<double>();
}

struct Element {
    /// Of the nodes' weights, in the body's frame.
    std::array<std::array<Vector3<Quad>, element_nodes>, 2> slopes{};
    std::array<std::array<double, element_nodes>, element_nodes> mass{};
    ElementNodes nodes{};
    std::size_t index = 0; // In the lattice.
    double volume = 0;
    Vec3 center;
    Mat3 spread; // Times point_sides(), it leads from the centre to a point.
    std::array<double, element_twists> twist_stiffness{}, twist_per_strain{};
};

/// The weights by which the nodes make each of the cubic and quartic forms of an element. Its eight
/// points cannot see all of those, so they have springs of their own, which no turn stretches.
const std::array<std::array<double, element_nodes>, element_twists>& twist_weights();

struct Model {
    /// Holds the nodes together where there is little matter or none.
    struct Filler {
        std::uint32_t first = 0, second = 0;
        double mass = 0, stiffness = 0;
    };

    Model(const Shape& shape, const Lattice& grid, double poisson, std::span<const Bounds> grips,
          Memory& memory);

    std::size_t node_count() const { return rest.size(); }
    /// How many Lanes hold three numbers for each node.
    std::size_t lanes() const { return (3 * node_count() + lane_count - 1) / lane_count; }
    /// The mass matrix times a field.
    void weigh(std::span<const Vec3> field, std::span<Vec3> weighed) const;

    Lattice lattice;
    double shear = 0, bulk = 0;
    double volume = 0;
    Vec3 center;
    double longest_edge = 0, slenderness = 1; // Of an element.
    bool is_pinned = false;
    Vector<Element> elements; // Those that have matter.
    Vector<Filler> fillers;
    // By node.
    Vector<Vec3> rest;
    Vector<double> volumes;
    Vector<Vec3> moments; // The mass matrix times the offsets from the centre.
    Vector<std::uint8_t> pinned;
    Vector<std::uint32_t> lowest_neighbour;
};

} // namespace scoria
