#include "solid/model.h"

#include "geometry/built_shape.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr double least_fill = 1e-4;
constexpr double twist_share = 0.25; // About what a cube's full integral would give.
constexpr double filler_share = 1e-5;

Mat3 lower_root(const Mat3& m, Vec3 least) {
    const double xx = std::sqrt(std::max(m.x.x, least.x * least.x));
    const Vec3 x{xx, m.x.y / xx, m.x.z / xx};
    const double yy = std::sqrt(std::max(m.y.y - x.y * x.y, least.y * least.y));
    const Vec3 y{0, yy, (m.y.z - x.y * x.z) / yy};
    return {x, y, {0, 0, std::sqrt(std::max(m.z.z - x.z * x.z - y.z * y.z, least.z * least.z))}};
}

/// About the middle of the box, and along the lattice's axes.
VolumeSums matter_in(const Bounds& box, const Mat3& axes, std::span<const Block> blocks,
                     std::span<const Bounds> extents, Block& part, Block& spare) {
    VolumeSums sums;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (!extents[index].overlaps(box)) {
            continue;
        }
        part = blocks[index];
        for (const auto& [axis, low, high] :
             {std::tuple(axes.x, box.min.x, box.max.x), std::tuple(axes.y, box.min.y, box.max.y),
              std::tuple(axes.z, box.min.z, box.max.z)}) {
            part.clip({axis, high}, seam_side, spare);
            part.clip({-axis, -low}, seam_side, spare);
        }
        part.add_to(sums, axes * box.center());
    }
    return {sums.volume, axes.along(sums.first), axes.transposed() * sums.second * axes};
}

void integrate(Element& element, const Lattice& lattice, Vec3 mean, const Mat3& root) {
    const GridPlace place = lattice.place_of(element.index);
    for (std::size_t point = 0; point < element_points; ++point) {
        Slopes slopes;
        lattice.blend_in(place, mean + root * point_sides(point), &slopes);
        for (std::size_t node = 0; node < element_nodes; ++node) {
            const Vec3 slope = lattice.axes * slopes[node];
            Vector3<Quad>& lanes = element.slopes[point / 4][node];
            lanes.x[point % 4] = slope.x;
            lanes.y[point % 4] = slope.y;
            lanes.z[point % 4] = slope.z;
        }
    }
    // Gauss's rule of three points each way.
    for (int code = 0; code < 27; ++code) {
        const Vec3 side =
            (GridPlace{code % 3, code / 3 % 3, code / 9} - GridPlace{1, 1, 1}).as<double>();
        const auto share = [](double along) { return along == 0 ? 8.0 / 18 : 5.0 / 18; };
        const double weight = element.volume * share(side.x) * share(side.y) * share(side.z);
        const Blend blend = lattice.blend_in(place, mean + root * side * std::sqrt(1.8));
        for (std::size_t row = 0; row < element_nodes; ++row) {
            for (std::size_t column = 0; column < element_nodes; ++column) {
                element.mass[row][column] += weight * blend.weights[row] * blend.weights[column];
            }
        }
    }
}

// A form that lies along a plate is bending, and its spring must be as soft as that is.
void spring_twists(Element& element, Vec3 size, double thickness, double shear) {
    for (std::size_t form = 0; form < element_twists; ++form) {
        const int axis = form < 9 ? static_cast<int>(form / 3) : largest_axis(size);
        const double next = size[(axis + 1) % 3];
        const double last = size[(axis + 2) % 3];
        const double other =
            form < 9 && form % 3 < 2 ? (form % 3 == 0 ? next : last) : std::min(next, last);
        const double per_strain =
            size[axis] * std::max(std::min(size[axis], other) / thickness, 1.0);
        element.twist_per_strain[form] = per_strain;
        element.twist_stiffness[form] =
            twist_share * shear * element.volume / (per_strain * per_strain);
    }
}

void add_fillers(Model& model, const ElementNodes& nodes, double mass, double stiffness) {
    for (std::size_t middle = 8; middle < element_nodes; ++middle) {
        for (std::size_t corner = 0; corner < 8; ++corner) {
            if (const GridPlace gap = node_places[middle] - node_places[corner];
                dot(gap, gap) == 1) {
                model.fillers.push_back({nodes[corner], nodes[middle], mass, stiffness});
            }
        }
    }
}

/// The nodes in a grip; or, along an axis where it has none, the nearest.
void pin(Model& model, const Bounds& grip) {
    const Lattice& lattice = model.lattice;
    const Vec3 first = lattice.axes.along(grip.min);
    const Vec3 second = lattice.axes.along(grip.max);
    Bounds held{min(first, second), max(first, second)};
    for (int axis = 0; axis < 3; ++axis) {
        const auto knots = std::span(lattice.knots[static_cast<std::size_t>(axis)])
                               .first(static_cast<std::size_t>(lattice.cells[axis]) + 1);
        const auto nearest = [&](double mark) {
            return *std::ranges::min_element(knots, {},
                                             [&](double knot) { return std::abs(knot - mark); });
        };
        held.min[axis] = knots.size() == 2 ? knots[0] : nearest(held.min[axis]);
        held.max[axis] = knots.size() == 2 ? knots[1] : nearest(held.max[axis]);
    }
    held = held.grown(1e-7 * largest(lattice.bounds().size()));
    for (std::size_t node = 0; node < model.node_count(); ++node) {
        if (held.contains(lattice.axes.along(model.rest[node]))) {
            model.pinned[node] = 1;
        }
    }
}

void sum_up(Model& model) {
    for (Element& element : model.elements) {
        for (std::size_t row = 0; row < element_nodes; ++row) {
            for (const double mass : element.mass[row]) {
                model.volumes[element.nodes[row]] += mass;
            }
        }
        model.center += element.center * (element.volume / model.volume);
    }
    model.weigh(model.rest, model.moments);
    for (std::size_t node = 0; node < model.node_count(); ++node) {
        model.moments[node] -= model.center * model.volumes[node];
    }
}

} // namespace

const std::array<std::array<double, element_nodes>, element_twists>& twist_weights() {
    static constexpr auto weights = [] {
        std::array<std::array<double, element_nodes>, element_twists> made{};
        for (std::size_t node = 0; node < element_nodes; ++node) {
            const Vec3 side = node_places[node].as<double>();
            made[9][node] = side.x * side.y * side.z / 8;
            for (int axis = 0; axis < 3; ++axis) {
                const double square = node < 8 ? 0.125 : (side[axis] == 0 ? -0.25 : 0);
                const auto first = 3 * static_cast<std::size_t>(axis);
                made[first][node] = square * side[(axis + 1) % 3];
                made[first + 1][node] = square * side[(axis + 2) % 3];
                made[first + 2][node] = square * side[(axis + 1) % 3] * side[(axis + 2) % 3];
            }
        }
        return made;
    }();
    return weights;
}

Model::Model(const Shape& shape, const Lattice& grid, double poisson, std::span<const Bounds> grips,
             Memory& memory)
    : lattice(grid), shear(1 / (2 * (1 + poisson))), bulk(1 / (3 * (1 - 2 * poisson))),
      is_pinned(!grips.empty()), elements(&memory), fillers(&memory), rest(&memory),
      volumes(grid.node_count(), &memory), moments(grid.node_count(), &memory),
      pinned(grid.node_count(), &memory), lowest_neighbour(grid.node_count(), ~0U, &memory) {
    lattice.for_each_node([this](std::uint32_t, Vec3 position) { rest.push_back(position); });
    const Blocks& blocks = blocks_of(shape);
    Vector<Bounds> extents(blocks.size(), &memory);
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        for (const Vec3 corner : blocks[index].corners) {
            extents[index].include(lattice.axes.along(corner));
        }
    }
    // Blocks stand a little proud of a curved shape.
    const double total = sums_of(blocks).volume;
    const double true_share = shape.solidity().volume / total;
    Block part(memory);
    Block spare(memory);
    elements.reserve(lattice.element_count());
    for (std::size_t index = 0; index < lattice.element_count(); ++index) {
        const Bounds box = lattice.box_of(lattice.place_of(index));
        const ElementNodes nodes = lattice.nodes_of(lattice.place_of(index));
        const VolumeSums matter = matter_in(box, lattice.axes, blocks, extents, part, spare);
        const double room = box.size().x * box.size().y * box.size().z;
        const double edge = largest(box.size());
        const double flatness = -largest(-box.size()) / edge;
        for (const std::uint32_t node : nodes) {
            lowest_neighbour[node] = std::min(lowest_neighbour[node], nodes[0]);
        }
        if (matter.volume < 0.6 * room) {
            add_fillers(*this, nodes, filler_share * room,
                        filler_share * room * flatness * flatness / (edge * edge));
        }
        // A small piece keeps the lattice of what it came from.
        if (matter.volume < least_fill * std::min(room, total)) {
            continue;
        }
        const Mat3 root = lower_root(matter.covariance(), box.size() / 300.0);
        const double thickness = std::sqrt(12.0) * std::min({root.x.x, root.y.y, root.z.z});
        Element& element = elements.emplace_back();
        element.nodes = nodes;
        element.index = index;
        element.volume = matter.volume * true_share;
        element.center = lattice.axes * (box.center() + matter.mean());
        element.spread = lattice.axes * root;
        spring_twists(element, box.size(), thickness, shear);
        integrate(element, lattice, box.center() + matter.mean(), root);
        volume += element.volume;
        longest_edge = std::max(longest_edge, edge);
        slenderness = std::max(slenderness, 1 / flatness);
    }
    sum_up(*this);
    for (const Bounds& grip : grips) {
        pin(*this, grip);
    }
}

void Model::weigh(std::span<const Vec3> field, std::span<Vec3> weighed) const {
    std::ranges::fill(weighed, Vec3{});
    for (const Element& element : elements) {
        std::array<Vector3<Quad>, element_nodes / 4> sums{};
        for (std::size_t column = 0; column < element_nodes; ++column) {
            const Vector3<Quad> value = in_all_points(field[element.nodes[column]]);
            for (std::size_t part = 0; part < sums.size(); ++part) {
                sums[part] += value * load_lanes<Quad>(&element.mass[column][4 * part]);
            }
        }
        for (std::size_t row = 0; row < element_nodes; ++row) {
            const Vector3<Quad>& sum = sums[row / 4];
            weighed[element.nodes[row]] += Vec3{sum.x[row % 4], sum.y[row % 4], sum.z[row % 4]};
        }
    }
}

} // namespace scoria
