#include "brine/parameters.h"

#include <algorithm>
#include <cmath>

namespace scoria::brine {
namespace {

// Beyond this a liquid is neither stiff nor quick to simulate.
constexpr float strongest_gravity = 1e4F;

// Up to here the solver's own choice is at least as good.
constexpr int usual_iterations = 4;
constexpr int most_iterations = 32;

void settle(float& value, float usual, float least, float most) {
    value = std::clamp(std::isfinite(value) ? value : usual, least, most);
}

void settle_positive(float& value, float usual) {
    value = value > 0 ? value : usual;
    settle(value, usual, 1e-6F, 1e9F);
}

scoria_world_def laws_of(const BrineParams& params, double spacing) {
    auto def = cpp::defaults<scoria_world_def>();
    def.rate = steps_a_second;
    def.gravity = {0, -params.gravity, 0};
    def.has_floor = false;
    def.has_walls = true;
    const auto far_wall = [&](int axis) {
        return std::max<double>(params.bounds_max[axis], params.bounds_min[axis] + spacing);
    };
    def.walls = {{params.bounds_min[0], params.bounds_min[1], params.bounds_min[2]},
                 {far_wall(0), far_wall(1), far_wall(2)}};
    def.particle_spacing = spacing;
    def.iterations = params.iterations > usual_iterations
                         ? static_cast<uint32_t>(std::min(params.iterations, most_iterations))
                         : 0;
    def.vorticity = params.vorticity;
    def.spray = params.secondary != 0;
    def.spray_lifetime = 3 * foam_lifetime; // So that the shortest-lived last long enough.
    return def;
}

} // namespace

BrineParams made_sound(BrineParams params) {
    const BrineParams usual = brine_default_params();
    settle(params.gravity, usual.gravity, -strongest_gravity, strongest_gravity);
    settle_positive(params.rest_density, usual.rest_density);
    settle_positive(params.h, usual.h);
    settle(params.mass, usual.mass, 0, 1e12F);
    settle(params.viscosity, usual.viscosity, 0, 1);
    settle(params.restitution, usual.restitution, 0, 1);
    settle(params.damping, usual.damping, 0, 1e9F);
    settle(params.surface_tension, usual.surface_tension, 0, 100);
    settle(params.vorticity, usual.vorticity, 0, 1);
    for (int axis = 0; axis < 3; ++axis) {
        settle(params.bounds_min[axis], usual.bounds_min[axis], -farthest, farthest);
        settle(params.bounds_max[axis], usual.bounds_max[axis], -farthest, farthest);
    }
    return params;
}

// Rounding to a float hides the last bits of the cube root, which differ between C libraries.
double rest_spacing(const BrineParams& params) {
    const auto spacing = static_cast<float>(std::cbrt(double{params.mass} / params.rest_density));
    return std::clamp<double>(spacing, 0.0005, 10);
}

// One liquid alone moves the same at any density, so the water keeps its own.
cpp::World make_world(const BrineParams& params) {
    const double spacing = rest_spacing(params);
    cpp::World world(laws_of(params, spacing));
    scoria_material water{};
    cpp::check(scoria_material_find(world, "water", &water, nullptr));
    auto def = cpp::defaults<scoria_material_def>();
    cpp::check(scoria_material_get(world, water, &def));
    const double section = def.liquid_density * spacing * spacing;
    // At 1 this is what blending each velocity with its neighbours' 120 times a second comes to.
    // Small blends only keep brine's solver calm, which ours does for itself; hence the cube.
    const double blend = params.viscosity;
    def.viscosity = 22 * section * blend * blend * blend;
    // At 0.1, tension is to weight as it is for water at Scoria's usual spacing.
    def.surface_tension = std::min(1.8 * section * params.surface_tension, 1000.0);
    cpp::check(scoria_material_set(world, water, &def));
    return world;
}

} // namespace scoria::brine
