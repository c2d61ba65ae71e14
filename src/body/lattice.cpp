#include "body/lattice.h"

#include "core/archives.h"
#include "core/check.h"
#include "geometry/form.h"

namespace scoria {

GridPlace Lattice::place_of(std::size_t element) const {
    const auto index = static_cast<int>(element);
    return {index / (cells.y * cells.z), index / cells.z % cells.y, index % cells.z};
}

Bounds Lattice::bounds() const {
    return {{knot(0, 0), knot(1, 0), knot(2, 0)},
            {knot(0, cells.x), knot(1, cells.y), knot(2, cells.z)}};
}

Bounds Lattice::box_of(GridPlace element) const {
    const auto [x, y, z] = element;
    return {{knot(0, x), knot(1, y), knot(2, z)}, {knot(0, x + 1), knot(1, y + 1), knot(2, z + 1)}};
}

ElementNodes Lattice::nodes_of(GridPlace element) const {
    ElementNodes nodes;
#pragma GCC unroll 20
    for (std::size_t node = 0; node < element_nodes; ++node) {
        nodes[node] = node_at(element * 2 + node_places[node] + GridPlace{1, 1, 1});
    }
    return nodes;
}

GridPlace Lattice::element_at(Vec3 along) const {
    const auto find = [this](int axis, double distance) {
        int cell = 0;
        while (cell + 1 < cells[axis] && distance > knot(axis, cell + 1)) {
            ++cell;
        }
        return cell;
    };
    return {find(0, along.x), find(1, along.y), find(2, along.z)};
}

// The serendipity functions (Ergatoudis, Irons and Zienkiewicz 1968).
Blend Lattice::blend_in(GridPlace element, Vec3 along, Slopes* slopes) const {
    const Bounds box = box_of(element);
    const Vec3 scale = over({2, 2, 2}, box.size());
    const Vec3 at = times(along - box.center(), scale);
    Blend blend{nodes_of(element)};
#pragma GCC unroll 20
    for (std::size_t node = 0; node < element_nodes; ++node) {
        const Vec3 side = node_places[node].as<double>();
        const auto factor = [](double sign, double x) {
            return sign != 0 ? 1 + sign * x : 1 - x * x;
        };
        const auto rise = [](double sign, double x) { return sign != 0 ? sign : -2 * x; };
        const Vec3 f{factor(side.x, at.x), factor(side.y, at.y), factor(side.z, at.z)};
        const double product = f.x * f.y * f.z;
        const double last = node < 8 ? (dot(side, at) - 2) / 8 : 0.25;
        blend.weights[node] = product * last;
        if (slopes != nullptr) {
            const Vec3 of_product{rise(side.x, at.x) * f.y * f.z, f.x * rise(side.y, at.y) * f.z,
                                  f.x * f.y * rise(side.z, at.z)};
            (*slopes)[node] = times(
                node < 8 ? of_product * last + side * (product / 8) : of_product * last, scale);
        }
    }
    return blend;
}

Blend Lattice::blend_at(Vec3 point, Slopes* slopes) const {
    const Bounds box = bounds();
    const Vec3 along = min(max(axes.along(point), box.min), box.max);
    return blend_in(element_at(along), along, slopes);
}

std::uint64_t Lattice::key() const {
    HashArchive archive;
    Lattice(*this).visit(archive);
    return archive.hash();
}

void Lattice::visit(Archive& archive) {
    archive.values(axes, cells, knots);
    if (!archive.loading()) {
        return;
    }
    check_range("the skew of a lattice's axes",
                (axes.transposed() * axes - identity).squared_norm(), 0, 1e-9);
    for (int axis = 0; axis < 3; ++axis) {
        check_range("the number of a lattice's cells", cells[axis], 1, most_cells);
        for (int cell = 0; cell < cells[axis]; ++cell) {
            check_range("the size of an element", knot(axis, cell + 1) - knot(axis, cell), 1e-12,
                        1e13, "m");
        }
    }
    check_range("the number of elements", static_cast<double>(element_count()), 1, 256);
}

} // namespace scoria
