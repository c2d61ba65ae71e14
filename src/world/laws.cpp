#include "world/laws.h"

#include "core/check.h"

#include <tuple>

namespace scoria {
namespace {

void check_extent(const std::string& field, const Bounds& box) {
    for (int axis = 0; axis < 3; ++axis) {
        if (box.max[axis] <= box.min[axis]) {
            refuse(field + ".max." + "xyz"[axis] + " is " + to_text(box.max[axis]) +
                   " m; it must be greater than the " + to_text(box.min[axis]) + " m of min");
        }
    }
}

} // namespace

Bounds Laws::tank() const {
    Bounds box = has_walls ? walls : everywhere;
    if (has_floor) {
        box.min.y = std::max(box.min.y, floor_height);
    }
    return box;
}

void Laws::check() const {
    check_range("rate", rate, 1, 100'000, "steps a second");
    check_acceleration("gravity", gravity);
    check_temperature("air_temperature", air_temperature);
    check_range("floor_height", floor_height, -max_coordinate, max_coordinate, "m");
    check_position("walls.min", walls.min);
    check_position("walls.max", walls.max);
    check_position("bounds.min", bounds.min);
    check_position("bounds.max", bounds.max);
    if (has_walls) {
        check_extent("walls", walls);
    }
    if (has_bounds) {
        check_extent("bounds", bounds);
    }
    if (has_floor && has_walls && floor_height >= walls.max.y) {
        refuse("floor_height is " + to_text(floor_height) +
               " m; it must be below the top of the walls, at " + to_text(walls.max.y) + " m");
    }
    check_range("particle_spacing", particle_spacing, 0.0005, 10, "m");
    check_range("particle_budget", particle_budget, 0, max_particles);
    check_range("substeps", substeps, 0, 256);
    check_range("iterations", iterations, 0, 64);
    check_range("particle_stride", particle_stride, 0.2, 4, "spacings");
    check_range("vorticity", vorticity, 0, 1);
    check_range("spray_budget", spray.budget, 0, max_spray);
    check_range("spray_lifetime", spray.lifetime, 0.01, 1000, "s");
    check_range("heat_time_scale", heat_time_scale, 0, 1e6);
    check_velocity("wind", wind);
}

void Laws::visit(Archive& archive) {
    archive.chunk("LAWS", 1);
    archive.values(rate, seed, gravity, air_temperature, has_floor, has_walls, has_bounds,
                   floor_height, walls, bounds, particle_spacing, particle_budget, substeps,
                   iterations, vorticity, can_sleep, spray.on, spray.budget, spray.lifetime,
                   heat_time_scale, air_cooling, wind, debris_budget, particle_stride,
                   follows_breaks);
    archive.user_data(user_data);
}

} // namespace scoria
