#include "body/cell_voxels.h"

#include "body/cell_anchors.h"
#include "body/cut_cube.h"
#include "core/check.h"

namespace scoria {
namespace {

constexpr double most_cells = 2e6;
constexpr double most_spanned = 2e8; // Counting the empty cells in its bounds.
constexpr double heaviest_cell = 0x1p61;
constexpr double half_diagonal = 0.8661;

/// Some of the matter in one cell.
struct Tally {
    double volume = 0;
    Vec3 moment;
    Bounds box;

    void add(const Bounds& part, double part_volume) {
        if (part_volume > 1e-7 && !part.empty()) {
            volume += part_volume;
            moment += part.center() * part_volume;
            box.include(part);
        }
    }
    Mould mould(Vec3 corner) const {
        return volume > 0
                   ? Mould::of({(box.min - corner).as<float>(), (box.max - corner).as<float>()},
                               (moment / volume - corner).as<float>(),
                               volume > 0.9995 ? 1.0F : static_cast<float>(volume))
                   : Mould{};
    }
};

struct Cube {
    Vec3 center;
    double side;

    Bounds bounds() const { return Bounds{center, center}.grown(side / 2); }
    Cube child(unsigned number) const {
        return {center + (octant(number).as<double>() - all_axes(0.5)) * (side / 2), side / 2};
    }

    /// The bounds of what lies behind a plane at `height` over the centre.
    Bounds behind(Vec3 normal, double height) const {
        const Vec3 spread = absolute(normal) * (side / 2);
        Bounds part = bounds();
        for (int axis = 0; axis < 3; ++axis) {
            const double slack = height + spread.x + spread.y + spread.z - spread[axis];
            if (slack < spread[axis] && spread[axis] > 1e-6) {
                (normal[axis] > 0 ? part.max : part.min)[axis] =
                    center[axis] + slack / normal[axis];
            }
        }
        return part;
    }
};

/// Measures cells by halving them until the surface in each part is flat, or the part is small.
class CellMeasurer {
public:
    CellMeasurer(const CellGrid& grid, const Shape& shape)
        : shape_(grid, shape), two_sided_(has_sheets(shape.source())) {}

    void measure_brick(CellPlace first, std::array<Mould, brick_cells>& moulds) const {
        const Cube brick{first.as<double>() + all_axes(2.0), brick_side};
        if (const std::optional<bool> inside = uniform(brick)) {
            moulds.fill(*inside ? Mould::of({{}, {1, 1, 1}}, all_axes(0.5F), 1) : Mould{});
            return;
        }
        std::array<Vec3, brick_cells> centers;
        std::array<Nearest, brick_cells> answers;
        for (std::uint32_t cell = 0; cell < brick_cells; ++cell) {
            centers[cell] = (first + place_in_brick(cell)).as<double>() + all_axes(0.5);
        }
        shape_.nearest(centers, half_diagonal, answers);
        for (std::uint32_t cell = 0; cell < brick_cells; ++cell) {
            Tally tally;
            measure({centers[cell], 1}, answers[cell], tally);
            moulds[cell] = tally.mould(centers[cell] - all_axes(0.5));
        }
    }

private:
    static bool has_sheets(const ShapeSource& source) {
        return source.thickness == 0 &&
               (source.kind == ShapeKind::mesh || source.kind == ShapeKind::parts);
    }

    /// Whether a brick is all inside or all outside. Across a mesh's holes, no surface tells.
    std::optional<bool> uniform(const Cube& brick) const {
        const double reach = half_diagonal * brick.side;
        if (std::abs(shape_.nearest(brick.center, reach).distance) < reach) {
            return std::nullopt;
        }
        const bool inside = shape_.contains(brick.center);
        for (int corner = 0; corner < 8 && two_sided_; ++corner) {
            if (shape_.contains(brick.bounds().grown(-0.5).corner(corner)) != inside) {
                return std::nullopt;
            }
        }
        return inside;
    }

    void add_whole(const Cube& cube, bool inside, Tally& tally) const {
        if (inside) {
            tally.add(cube.bounds(), cube.side * cube.side * cube.side);
        }
    }

    void measure(const Cube& cube, Nearest surface, Tally& tally) const {
        if (!(std::abs(surface.distance) < half_diagonal * cube.side)) {
            add_whole(cube, shape_.contains(cube.center), tally);
            return;
        }
        if (cube.side < 0.3) {
            cut(cube, surface, tally);
            return;
        }
        std::array<Vec3, 8> centers;
        std::array<Nearest, 8> answers;
        for (unsigned child = 0; child < 8; ++child) {
            centers[child] = cube.child(child).center;
        }
        shape_.nearest(centers, 1.5 * cube.side, answers);
        bool flat = true;
        double bulge = 0;
        for (unsigned child = 0; child < 8 && flat; ++child) {
            const Nearest& answer = answers[child];
            const Vec3 foot = centers[child] - answer.normal * answer.distance;
            const double height = dot(foot - cube.center, surface.normal) + surface.distance;
            flat = std::abs(height) < 0.01 && std::abs(dot(answer.normal, surface.normal)) > 0.95;
            bulge += height / 6; // The children see three quarters of a curve's mean height.
        }
        if (flat) {
            cut(cube, {surface.distance - bulge, surface.normal}, tally, bulge);
            return;
        }
        for (unsigned child = 0; child < 8; ++child) {
            measure(cube.child(child), answers[child], tally);
        }
    }

    /// Takes the surface as a plane, with a second one behind it if the matter is thin.
    void cut(const Cube& cube, Nearest surface, Tally& tally, double bulge = 0) const {
        constexpr double step = 1e-3;
        const CutCube cutter(surface.normal.as<float>(), static_cast<float>(cube.side));
        if (std::abs(surface.distance) >= cutter.top() - 1e-4) {
            add_whole(cube, shape_.contains(cube.center), tally);
            return;
        }
        const Vec3 foot = cube.center - surface.normal * (surface.distance + bulge);
        if (two_sided_) {
            const bool in_front = shape_.contains(foot + surface.normal * step);
            if (in_front == shape_.contains(foot - surface.normal * step)) {
                add_whole(cube, in_front, tally);
                return;
            }
            surface = in_front ? Nearest{-surface.distance, -surface.normal} : surface;
        }
        const double top = -surface.distance;
        double inside = top + cutter.top();
        if (!shape_.contains(foot - surface.normal * inside)) {
            double outside = std::exchange(inside, 0);
            for (int round = 0; round < 20 && outside - inside > 0.02 * outside; ++round) {
                const double middle = (inside + outside) / 2;
                (shape_.contains(foot - surface.normal * middle) ? inside : outside) = middle;
            }
            inside = (inside + outside) / 2;
        }
        const double share =
            cutter.share(static_cast<float>(top)) - cutter.share(static_cast<float>(top - inside));
        Bounds part = cube.behind(surface.normal, top);
        if (inside < top + cutter.top()) {
            part = part.clipped(cube.behind(-surface.normal, inside - top));
        }
        tally.add(part, share * cube.side * cube.side * cube.side);
    }

    LatticeShape shape_;
    bool two_sided_;
};

void measure_box(const Bounds& box, CellPlace first, std::array<Mould, brick_cells>& moulds) {
    const Mould whole = Mould::of({{}, {1, 1, 1}}, all_axes(0.5F), 1);
    for (std::uint32_t cell = 0; cell < brick_cells; ++cell) {
        const Vec3 corner = (first + place_in_brick(cell)).as<double>();
        const Bounds cube{corner, corner + all_axes(1.0)};
        const Bounds part = box.clipped(cube);
        Tally tally;
        if (part != cube) {
            tally.add(part, part.size().x * part.size().y * part.size().z);
        }
        moulds[cell] = part == cube ? whole : tally.mould(corner);
    }
}

/// Chooses the cell and the origin, and returns how many cells span the shape.
CellPlace lay_out(CellGrid& grid, const Shape& shape, double size, MassTotal mass) {
    const Bounds bounds = shape.bounds();
    const double volume = shape.solidity().volume;
    const auto counts = [&] {
        const Vec3 spans = bounds.size() / size - all_axes(1e-4);
        return max(Vec3{std::ceil(spans.x), std::ceil(spans.y), std::ceil(spans.z)}, all_axes(1.0));
    };
    const auto too_heavy = [&] {
        return mass.kilograms() * quanta_per_kilogram * size * size * size > heaviest_cell * volume;
    };
    while (volume > 0 && too_heavy()) {
        size /= 1.125;
    }
    while (volume > most_cells * size * size * size || largest(counts()) > 4000 ||
           counts().x * counts().y * counts().z > most_spanned) {
        size *= 1.125;
    }
    if (volume > 0 && too_heavy()) {
        refuse("a body of " + to_text(mass.kilograms()) + " kg is too heavy to take heat");
    }
    // A base lies on the lattice, and the sides melt alike.
    grid.size = size;
    grid.origin = bounds.center() - counts() * (size / 2);
    grid.origin.y = bounds.min.y;
    return counts().as<int>();
}

/// Drops the specks that the planes leave in cells which the shape only grazes.
void drop_specks(CellGrid& grid) {
    for (CellIndex cell = 0; cell < grid.brick_count() * brick_cells; ++cell) {
        const float room = grid.mould(cell).room;
        for (unsigned side = 0; side < side_count && room > 0 && room < 0.003F; ++side) {
            const CellIndex other = grid.beside(cell, side);
            if (other != no_cell && grid.mould(other).room > 50 * room) {
                grid.remould(cell, {});
            }
        }
    }
}

void spread(CellGrid& grid, MassTotal mass, double enthalpy) {
    constexpr double unit = 0x1p30; // Whole numbers, so that the last cell's share is exactly one.
    const auto units = [&](CellIndex cell) { return std::ceil(grid.mould(cell).room * unit); };
    double volume = 0;
    for (CellIndex cell = 0; cell < grid.brick_count() * brick_cells; ++cell) {
        volume += units(cell);
    }
    grid.whole = mass.kilograms() * quanta_per_kilogram / (volume / unit);
    for (CellIndex cell = 0; volume > 0; ++cell) {
        const double own = units(cell);
        const double due = mass.kilograms() * quanta_per_kilogram * (own / volume);
        Mass share = own == volume ? mass.low : static_cast<Mass>(std::floor(due + 0.5));
        share = mass.high == 0 ? std::min(share, mass.low) : share;
        mass -= MassTotal{share, 0};
        volume -= own;
        grid.bricks[cell / brick_cells].mass[cell % brick_cells] = share;
    }
    for (CellIndex cell = 0; cell < grid.brick_count() * brick_cells; ++cell) {
        if (grid.mass(cell) == 0) {
            grid.detail(cell).moulds[cell % brick_cells] = {};
        } else {
            grid.bricks[cell / brick_cells].enthalpy[cell % brick_cells] = enthalpy;
            grid.detail(cell).occupied |= cell_bit(cell);
        }
    }
}

} // namespace

void voxelise(CellGrid& grid, const Shape& shape, double size, MassTotal mass, double enthalpy) {
    const CellPlace counts = lay_out(grid, shape, size, mass);
    if (mass == MassTotal{}) {
        return;
    }
    const ShapeSource& source = shape.source();
    const bool upright_box =
        source.kind == ShapeKind::box && source.thickness == 0 && source.pose.rotation == Quat{};
    const Bounds box{grid.to_lattice(shape.bounds().min), grid.to_lattice(shape.bounds().max)};
    const CellMeasurer measurer(grid, shape);
    const CellPlace last = brick_of(counts - all_axes(1));
    const auto likely = static_cast<std::size_t>(
        std::min((last.x + 1.0) * (last.y + 1.0) * (last.z + 1.0), upright_box ? infinity : 128.0));
    grid.reserve(likely + likely / 4);
    std::array<Mould, brick_cells> moulds;
    for_each_place({}, last, [&](CellPlace place) {
        if (upright_box) {
            measure_box(box.grown(1e-9), place * brick_side, moulds);
        } else {
            measurer.measure_brick(place * brick_side, moulds);
        }
        if (std::ranges::any_of(moulds, [](const Mould& mould) { return mould.room > 0; })) {
            const std::uint32_t brick = grid.make_brick(place);
            grid.details[brick].moulds = moulds;
        }
    });
    if (grid.bricks.empty()) { // It is too fine to be found, but its mass must be somewhere.
        grid.remould(grid.make_cell(counts / 2), Mould::for_casting());
    }
    drop_specks(grid);
    spread(grid, mass, enthalpy);
    grid.drop_empty_bricks();
    set_anchors(grid, shape);
}

} // namespace scoria
