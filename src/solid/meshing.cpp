#include "solid/meshing.h"

#include "body/flight.h"
#include "geometry/built_shape.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr int most_elements = 36, most_in_a_piece = 8;
constexpr double along_a_beam = 8;
constexpr double plain_block = 0.3; // m; one element will do for a smaller box that cannot dent.

Stance stance_along(const Shape& shape, const Mat3& axes) {
    std::array<std::tuple<Vec3, double, double>, 3> sides{{{axes.x, infinity, -infinity},
                                                           {axes.y, infinity, -infinity},
                                                           {axes.z, infinity, -infinity}}};
    for (auto& [axis, low, high] : sides) {
        for (const Block& block : blocks_of(shape)) {
            for (const Vec3 corner : block.corners) {
                low = std::min(low, dot(corner, axis));
                high = std::max(high, dot(corner, axis));
            }
        }
        if (!(low < high)) {
            low = dot(shape.bounds().center(), axis);
            high = low + 1e-6;
        }
    }
    const auto width = [&](std::size_t side) {
        return std::get<2>(sides[side]) - std::get<1>(sides[side]);
    };
    for (const std::size_t side : {0U, 1U, 0U}) {
        if (width(side) < width(side + 1)) {
            std::swap(sides[side], sides[side + 1]);
        }
    }
    const auto& [x, y, z] = sides;
    return {{std::get<0>(x), std::get<0>(y), std::get<0>(z)},
            {{std::get<1>(x), std::get<1>(y), std::get<1>(z)},
             {std::get<2>(x), std::get<2>(y), std::get<2>(z)}}};
}

double volume_of(const Stance& stance) {
    const Vec3 size = stance.box.size();
    return size.x * size.y * size.z;
}

GridPlace count_cells(Vec3 size, double edge, int most) {
    for (;; edge *= 1.05) {
        const GridPlace cells = max((size / edge + Vec3{0.55, 0.55, 0.55}).as<int>(), {1, 1, 1});
        if (cells.x * cells.y * cells.z <= most) {
            return cells;
        }
    }
}

/// Knots at the faces of the grips, and evenly between them. What a grip holds needs only one cell.
void lay_knots(Lattice& lattice, int axis, const Stance& stance, std::span<const Bounds> grips) {
    constexpr std::size_t most_marks = 6;
    const Vec3 way =
        std::array{stance.axes.x, stance.axes.y, stance.axes.z}[static_cast<std::size_t>(axis)];
    const double low = stance.box.min[axis];
    const double high = stance.box.max[axis];
    const double edge = (high - low) / lattice.cells[axis];
    const double least = std::min(edge / 10, std::max(stance.box.size().z / 20, edge / 100));
    std::array<double, most_marks> marks{low, high};
    std::size_t count = 2;
    for (const Bounds& grip : grips) {
        for (const double mark : {dot(grip.min, way), dot(grip.max, way)}) {
            const bool is_new =
                std::all_of(marks.begin(), marks.begin() + count,
                            [&](double other) { return std::abs(mark - other) > least; });
            // A pin on one face of a plate holds it through.
            if (is_new && mark > low && mark < high && count < most_marks &&
                lattice.cells[axis] > 1) {
                marks[count++] = mark;
            }
        }
    }
    std::fill(marks.begin() + count, marks.end(), infinity);
    std::ranges::sort(marks);
    auto& knots = lattice.knots[static_cast<std::size_t>(axis)];
    std::size_t laid = 0;
    for (std::size_t mark = 1; mark < count; ++mark) {
        const double width = marks[mark] - marks[mark - 1];
        const int parts = std::max(static_cast<int>(std::floor(width / edge + 0.5)), 1);
        for (int part = 0; part < parts; ++part) {
            knots[laid++] = marks[mark - 1] + width * part / parts;
        }
    }
    knots[laid] = high;
    lattice.cells[axis] = static_cast<int>(laid);
}

} // namespace

Stance Stance::of(const Shape& shape, bool upright) {
    const Stance own = stance_along(
        shape, upright ? identity : to_matrix(normalized(shape.source().pose.rotation)));
    if (upright || shape.source().kind <= ShapeKind::cylinder) {
        return own;
    }
    const Stance principal =
        stance_along(shape, to_matrix(Principal::of(spread_of(shape), 1).axes));
    return volume_of(principal) < 0.7 * volume_of(own) ? principal : own;
}

Lattice lattice_for(const Shape& shape, const Temper& temper, std::span<const Bounds> grips) {
    const Stance stance = Stance::of(shape, !grips.empty());
    const Vec3 size = stance.box.size();
    const bool is_plain = shape.source().kind == ShapeKind::box && shape.source().thickness == 0 &&
                          !temper.dents() && grips.empty();
    const double finest =
        is_plain ? std::min(size.z, std::max(plain_block, size.z / 3)) : size.z / 3;
    const double edge = std::max(size.x / along_a_beam,
                                 size.x > 4 * size.z ? std::max(finest, 0.8 * size.z) : finest);
    const bool is_light =
        temper.is_piece || (temper.is_soft() && size.x < 2 * plain_block && size.x < 2 * size.z);
    Lattice lattice{stance.axes,
                    count_cells(size, edge, is_light ? most_in_a_piece : most_elements)};
    Lattice gripped = lattice;
    for (int axis = 0; axis < 3; ++axis) {
        lay_knots(lattice, axis, stance, {});
        lay_knots(gripped, axis, stance, grips);
    }
    // Several small grips would multiply its elements, and then make do with the nearest knots.
    return gripped.element_count() <= std::size_t{3} * most_elements ? gripped : lattice;
}

} // namespace scoria
