#include "body/cell_recast.h"

#include "body/cell_readings.h"

namespace scoria {
namespace {

double enthalpy_near(const Cells& cells, Vec3 point) {
    const Vec3 at = (point - cells.origin()) / (cells.size() * brick_side);
    const auto distance_to = [&](CellPlace place, double side) {
        const Vec3 offset = (place.as<double>() + Vec3{0.5, 0.5, 0.5}) * side - at;
        return dot(offset, offset);
    };
    const auto is_empty = [](const Brick& brick) { return std::ranges::max(brick.mass) == 0; };
    const std::uint32_t own = cells.brick_at(
        Vec3{std::floor(at.x), std::floor(at.y), std::floor(at.z)}.as<std::int32_t>());
    const Brick& brick =
        own != no_brick && !is_empty(cells.bricks()[own])
            ? cells.bricks()[own]
            : *std::ranges::min_element(cells.bricks(), {}, [&](const Brick& other) {
                  return other.patch_count == 0 ? infinity : distance_to(other.place, 1);
              });
    std::pair best(infinity, 0.0);
    for (std::size_t cell = 0; cell < brick_cells; ++cell) {
        if (brick.mass[cell] > 0) {
            best = std::min(
                best, {distance_to(place_of(brick, cell), 1.0 / brick_side), brick.enthalpy[cell]});
        }
    }
    return best.second;
}

} // namespace

CellsRef recast(const Cells& old, const Shape& shape, MassTotal mass, Memory& memory, double size) {
    CellsRef cells = make_cells(shape, size > 0 ? size : old.size(), mass, 0, memory);
    for (Brick& brick : cells->bricks_to_heat()) {
        for (std::size_t cell = 0; cell < brick_cells; ++cell) {
            if (brick.mass[cell] > 0) {
                brick.enthalpy[cell] = enthalpy_near(
                    old, center_of(place_of(brick, cell), cells->origin(), cells->size()));
            }
        }
    }
    return cells;
}

void add_enthalpy(Cells& cells, double joules_per_kilogram) {
    for (Brick& brick : cells.bricks_to_heat()) {
        for (std::size_t cell = 0; cell < brick_cells; ++cell) {
            brick.enthalpy[cell] += brick.mass[cell] > 0 ? joules_per_kilogram : 0;
        }
    }
}

std::pair<double, double> enthalpy_range(const Cells& cells) {
    std::pair range(infinity, -infinity);
    for_each_cell(cells, [&](const Brick& brick, std::size_t cell) {
        range = {std::min(range.first, brick.enthalpy[cell]),
                 std::max(range.second, brick.enthalpy[cell])};
    });
    return range;
}

CellsRef recast_whole(const Cells& old, const Shape& shape, MassTotal mass, Memory& memory,
                      double size) {
    CellsRef cells = recast(old, shape, mass, memory, size);
    add_enthalpy(*cells, (old.amount().heat - cells->amount().heat) / mass.kilograms());
    return cells;
}

} // namespace scoria
