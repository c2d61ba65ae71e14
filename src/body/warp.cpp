#include "body/warp.h"

#include "geometry/form.h"

#include <algorithm>

namespace scoria {

void Warp::lay_over(const Lattice& grid) {
    lattice = grid;
    shifts.assign(grid.node_count(), {});
    refresh();
}

void Warp::refresh() {
    middles_.clear();
    bounds_ = {};
    finest_ = infinity;
    for (std::size_t element = 0; element < lattice.element_count(); ++element) {
        const Bounds box = lattice.box_of(lattice.place_of(element));
        middles_.push_back(at(lattice.axes * box.center()));
        finest_ = std::min(finest_, -largest(-box.size()));
        // The middle of a face, and how far its edges bow, bound what lies between the nodes.
        const ElementNodes nodes = lattice.nodes_of(lattice.place_of(element));
        std::array<Vec3, 6> faces{};
        for (std::size_t node = 0; node < element_nodes; ++node) {
            const GridPlace side = node_places[node];
            const Vec3 position =
                lattice.axes * (box.center() + times(side.as<double>(), box.size() / 2.0)) +
                shifts[nodes[node]];
            bounds_.include(position);
            for (int axis = 0; axis < 3; ++axis) {
                if (side[axis] != 0) {
                    faces[2 * static_cast<std::size_t>(axis) + (side[axis] > 0 ? 1 : 0)] +=
                        position * (node < 8 ? -0.25 : 0.5);
                }
            }
        }
        for (const Vec3 middle : faces) {
            bounds_.include(middle);
        }
    }
    double squared = 0;
    for (const Vec3 shift : shifts) {
        squared = std::max(squared, dot(shift, shift));
    }
    longest_shift_ = std::sqrt(squared);
    bounds_ = bounds_.grown(std::min(longest_shift_, finest_) / 16);
}

Vec3 Warp::position_of(Vec3 rest) const {
    return lattice.bounds().contains(lattice.axes.along(rest))
               ? rest + lattice.blend_at(rest).of(shifts)
               : at(rest).position;
}

Warp::Spot Warp::at(Vec3 rest) const {
    const Bounds box = lattice.bounds();
    const Vec3 along = lattice.axes.along(rest);
    const Vec3 within = min(max(along, box.min), box.max);
    Slopes slopes;
    const Blend blend = lattice.blend_in(lattice.element_at(within), within, &slopes);
    Mat3 rise;
    for (std::size_t node = 0; node < element_nodes; ++node) {
        rise += Mat3::outer(shifts[blend.nodes[node]], slopes[node]);
    }
    return {rest, rest + blend.of(shifts) + rise * (along - within),
            identity + rise * lattice.axes.transposed()};
}

// Newton's method, from the nearest element.
Warp::Spot Warp::find(Vec3 position) const {
    constexpr int most_rounds = 6;
    Spot spot = *std::ranges::min_element(middles_, {}, [&](const Spot& middle) {
        return dot(middle.position - position, middle.position - position);
    });
    const Mat3 usual = spot.gradient;
    for (int round = 0; round < most_rounds; ++round) {
        if (spot.gradient.determinant() < 0.2) { // It is crushed there, and would mislead.
            spot.gradient = to_matrix(rotation_in(usual));
        }
        const Vec3 step =
            spot.gradient.cofactors().along(position - spot.position) / spot.gradient.determinant();
        if (round == most_rounds - 1 || (round > 0 && length(step) < finest_ / 32)) {
            return {spot.rest + step, position, spot.gradient};
        }
        spot = at(spot.rest + step);
    }
    return spot;
}

Nearest Warp::nearest(const Shape& shape, Vec3 position, double reach, Vec3* rest) const {
    if (squared_distance(bounds_, position) > reach * reach) {
        return {};
    }
    const Spot spot = find(position);
    const Nearest plain = shape.nearest(spot.rest, 2 * reach);
    if (rest != nullptr) {
        *rest = spot.rest;
    }
    if (plain.distance == infinity) {
        return {};
    }
    const Vec3 rise = spot.gradient.cofactors() * plain.normal / spot.gradient.determinant();
    return {plain.distance / length(rise), rise / length(rise)};
}

} // namespace scoria
