#include "body/cell_anchors.h"

#include "body/corner_sheets.h"
#include "geometry/form.h"

namespace scoria {
namespace {

constexpr double reach = 1.8; // To the far corner of a cell.

/// Slides a point of the surface into a crease close by, which would else be cut across.
std::optional<Vec3> into_crease(const LatticeShape& shape, Vec3 foot, Vec3 normal) {
    constexpr double lift = 1;
    const Vec3 probe = foot + normal * lift;
    const Nearest second = shape.nearest(probe, lift);
    if (!(std::abs(second.distance) < 0.95 * lift) || std::abs(dot(second.normal, normal)) > 0.6) {
        return std::nullopt;
    }
    const Vec3 across = normalized(second.normal - normal * dot(second.normal, normal));
    const double gap = second.distance - dot(second.normal, probe - foot);
    const Vec3 crease = foot - across * (gap / dot(across, second.normal));

    const Vec3 along = cross(normal, across);
    const Vec3 next_probe = crease + (normal + across) * lift;
    const Nearest third = shape.nearest(next_probe, lift);
    if (std::abs(third.distance) < 0.95 * lift && std::abs(dot(third.normal, along)) > 0.8) {
        const double next_gap = third.distance - dot(third.normal, next_probe - crease);
        return crease - along * (next_gap / dot(along, third.normal));
    }
    return crease;
}

/// Slides it toward the middle of its neighbours, unless that would take it off an edge.
Vec3 evened_out(const LatticeShape& shape, Vec3 foot, Vec3 normal, Vec3 shift) {
    constexpr double lift = 0.3;
    const Vec3 slide = shift - normal * dot(shift, normal);
    const std::array probes{foot + normal * lift + slide, foot + normal * lift - slide};
    std::array<Nearest, 2> answers;
    shape.nearest(probes, 2 * lift, answers);
    const bool smooth = std::ranges::all_of(answers, [&](const Nearest& answer) {
        return answer.distance < 2 * lift && dot(answer.normal, normal) > 0.95;
    });
    return smooth ? probes[0] - answers[0].normal * answers[0].distance : foot;
}

std::optional<Vec3> find_offset(const LatticeShape& shape, Vec3 corner, const CornerSheet& sheet) {
    const Nearest surface = shape.nearest(corner, reach);
    if (!(std::abs(surface.distance) < reach)) {
        return std::nullopt;
    }
    Vec3 foot = corner - surface.normal * surface.distance;
    if (sheet.shift != Vec3f{}) {
        // On a mesh or just within it, the normal may point either way.
        const bool inward = dot(surface.normal, sheet.normal.as<double>()) < 0;
        const Vec3 normal = inward ? -surface.normal : surface.normal;
        const std::optional<Vec3> crease =
            std::popcount(sheet.cells) > 4 ? into_crease(shape, foot, normal) : std::nullopt;
        foot = crease && largest(absolute(*crease - corner)) < 1.01
                   ? *crease
                   : evened_out(shape, foot, normal, sheet.shift.as<double>());
    }
    return largest(absolute(foot - corner)) < 1.5 ? std::optional(foot - corner) : std::nullopt;
}

Anchor find_anchor(const CellGrid& grid, const LatticeShape& shape, std::uint32_t brick,
                   CellPlace corner, unsigned cells) {
    const CornerSheets& sheets = corner_sheets(cells);
    const Vec3 place = (grid.bricks[brick].place * brick_side + corner).as<double>();
    const std::optional<Vec3> offset =
        sheets.count == 1 ? find_offset(shape, place, sheets.sheets[0]) : std::nullopt;
    if (!offset) {
        return {};
    }
    float fill = 0;
    for_each_bit(cells, [&](unsigned k) {
        const CellPlace cell = corner + octant(k) - all_axes(1);
        fill += grid.mould(grid.near(CellGrid::cell_in(brick, 0), cell)).room;
    });
    const Vec3 steps = *offset * double{Anchor::steps} + all_axes(0.5);
    return {Vec3{std::floor(steps.x), std::floor(steps.y), std::floor(steps.z)}.as<std::int16_t>(),
            static_cast<std::uint16_t>(std::ceil(fill * Anchor::steps))};
}

} // namespace

void set_anchors(CellGrid& grid, const Shape& shape) {
    const LatticeShape on_lattice(grid, shape);
    for (std::uint32_t brick = 0; brick < grid.brick_count(); ++brick) {
        const CornerCells cells(grid, brick);
        BrickDetail& detail = grid.details[brick];
        cells.for_each_on_surface([&](CellPlace corner) {
            detail.anchors[corner_index(corner)] =
                find_anchor(grid, on_lattice, brick, corner, cells.at(corner));
            detail.anchored = true;
        });
    }
}

} // namespace scoria
