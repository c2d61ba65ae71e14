#include "particles/waterline.h"

namespace scoria {
namespace {

// In spacings.
constexpr double meniscus = 1.5; // The surface that is nearer the body than this bends to it.
constexpr double roughest = 0.7; // Between the quartiles of the columns' heights.

constexpr std::size_t lattice_side = 6;
using Lattice = std::array<bool, lattice_side * lattice_side * lattice_side>;

/// Half the extent of a box along a direction in its own frame.
double half_extent(Vec3 size, Vec3 direction) {
    return dot(size, max(direction, -direction)) / 2;
}

/// Whether every row has its solid sites in one run.
bool is_convex(const Lattice& solid) {
    for (std::size_t stride = 1; stride < solid.size(); stride *= lattice_side) {
        for (std::size_t first = 0; first < solid.size(); ++first) {
            int runs = 0;
            for (std::size_t step = 0; step < lattice_side && first / stride % lattice_side == 0;
                 ++step) {
                const std::size_t site = first + step * stride;
                runs += solid[site] && (step == 0 || !solid[site - stride]) ? 1 : 0;
            }
            if (runs > 1) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

std::array<Vec3, 2> level_axes(Vec3 up) {
    const Vec3 first = normalized(cross(up, std::abs(up.z) < 0.7 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    return {first, cross(first, up)};
}

Shoreline::Shoreline(const Region& body, Vec3 up, double particle_spacing)
    : middle(body.pose.to_world(body.shape->bounds().center())),
      axes{level_axes(up)[0], up, level_axes(up)[1]}, spacing(particle_spacing) {
    const auto extent = [&](Vec3 way) {
        return half_extent(body.shape->bounds().size(), body.pose.rotation.inverse().rotate(way)) /
               spacing;
    };
    const Vec3 half{extent(axes[0]), extent(up), extent(axes[2])};
    hole = half + Vec3{meniscus, 0, meniscus};
    reach = max(half * 1.3, half + Vec3{5, 5, 5});
    pitch = std::max(column_width, 2 * std::max(reach.x, reach.z) / side);
    tops.fill(-infinity);
}

void Shoreline::add(Vec3 position) {
    const Vec3 offset = (position - middle) * (1 / spacing);
    const Vec3 place{dot(offset, axes[0]), dot(offset, axes[1]), dot(offset, axes[2])};
    const Vec3 apart = max(place, -place);
    if (apart.x >= reach.x || apart.y >= reach.y || apart.z >= reach.z ||
        (apart.x < hole.x && apart.z < hole.z)) {
        return;
    }
    const Vec3 cell = (place + reach) / pitch;
    const Vec3 corner{std::floor(cell.x), 0, std::floor(cell.z)};
    if (std::max(cell.x - corner.x, cell.z - corner.z) * pitch < column_width) {
        double& top =
            tops[std::min(static_cast<std::size_t>(corner.z * side + corner.x), tops.size() - 1)];
        top = std::max(top, place.y);
    }
}

std::optional<double> Shoreline::level_over(Vec3 center) {
    const std::span<double> wet(tops.begin(), std::ranges::remove(tops, -infinity).begin());
    std::ranges::sort(wet);
    if (wet.size() < 8 || wet[wet.size() * 3 / 4] - wet[wet.size() / 4] > roughest) {
        return std::nullopt;
    }
    return (wet[wet.size() / 2] + 0.5) * spacing + dot(middle - center, axes[1]);
}

std::optional<Screw> way_to_balance(const Region& body, Vec3 center, Vec3 up, double level,
                                    double share) {
    const Bounds bounds = body.shape->bounds();
    const Vec3 cell = bounds.size() / lattice_side;
    const double thickness = 2 * half_extent(cell, body.pose.rotation.inverse().rotate(up));
    Lattice solid{};
    double count = 0;
    double under = 0;
    double squares = 0;
    Vec3 moment;
    Vec3 under_moment;
    for (std::size_t site = 0; site < solid.size(); ++site) {
        const Vec3 place =
            Vector3<std::size_t>{site % lattice_side, site / lattice_side % lattice_side,
                                 site / (lattice_side * lattice_side)}
                .as<double>();
        const Vec3 local = bounds.min + Vec3{cell.x * (place.x + 0.5), cell.y * (place.y + 0.5),
                                             cell.z * (place.z + 0.5)};
        solid[site] = body.shape->contains(local);
        if (solid[site]) {
            const Vec3 offset = body.pose.to_world(local) - center;
            const double wet = std::clamp((level - dot(offset, up)) / thickness + 0.5, 0.0, 1.0);
            count += 1;
            under += wet;
            squares += dot(cross(offset, up), cross(offset, up)) / 2;
            moment += offset;
            under_moment += offset * wet;
        }
    }
    if (count < 0.3 * static_cast<double>(solid.size()) || !is_convex(solid)) {
        return std::nullopt;
    }
    const double height = thickness * lattice_side;
    return Screw{up * ((under / count - share) * height),
                 cross(under_moment - moment * (under / count), up) * (height / squares)};
}

} // namespace scoria
