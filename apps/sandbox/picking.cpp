#include "sandbox/picking.h"

#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::sandbox {
namespace {

using scene::cross, scene::dot;
using scene::operator+, scene::operator-, scene::operator*; // NOLINT(misc-unused-using-decls)

constexpr double miss = HUGE_VAL;

struct Ray {
    scoria_vec3 origin, direction;

    scoria_vec3 at(double distance) const { return origin + direction * distance; }
};

// The stretch of a ray that lies in a box.
struct Stretch {
    double from = 0, to = miss;

    bool is_empty() const { return from > to; }
};

Stretch clip(const Ray& ray, const scoria_bounds& box) {
    Stretch stretch;
    for (const auto axis : {&scoria_vec3::x, &scoria_vec3::y, &scoria_vec3::z}) {
        const double a = (box.min.*axis - ray.origin.*axis) / ray.direction.*axis;
        const double b = (box.max.*axis - ray.origin.*axis) / ray.direction.*axis;
        stretch = {std::max(stretch.from, std::min(a, b)), std::min(stretch.to, std::max(a, b))};
    }
    return stretch;
}

// Möller and Trumbore 1997, "Fast, minimum storage ray-triangle intersection".
double meet_triangle(const Ray& ray, scoria_vec3 a, scoria_vec3 b, scoria_vec3 c) {
    const scoria_vec3 across = cross(ray.direction, c - a);
    const double area = dot(b - a, across);
    const double u = dot(ray.origin - a, across) / area;
    if (!(u >= 0 && u <= 1)) {
        return miss;
    }
    const scoria_vec3 along = cross(ray.origin - a, b - a);
    const double v = dot(ray.direction, along) / area, distance = dot(c - a, along) / area;
    return v >= 0 && u + v <= 1 && distance > 0 ? distance : miss;
}

double meet_body(scoria_world world, scoria_body body, const Ray& ray, double nearest) {
    auto state = cpp::sized<scoria_body_state>();
    auto mesh = cpp::sized<scoria_mesh_view>();
    cpp::check(scoria_body_get_state(world, body, &state));
    const Stretch stretch = clip(ray, state.bounds);
    if (stretch.is_empty() || stretch.from > nearest ||
        scoria_body_get_mesh(world, body, &mesh) != SCORIA_OK) {
        return nearest;
    }
    const Ray local{scene::Pose{state.position, state.rotation}.to_local(ray.origin),
                    scene::rotate(scene::inverse(state.rotation), ray.direction)};
    const auto corner = [&](std::size_t index) {
        const float* vertex = mesh.vertices + std::size_t{3} * mesh.indices[index];
        return scoria_vec3{vertex[0], vertex[1], vertex[2]};
    };
    for (std::size_t first = 0; first < std::size_t{3} * mesh.triangle_count; first += 3) {
        nearest = std::min(
            nearest, meet_triangle(local, corner(first), corner(first + 1), corner(first + 2)));
    }
    return nearest;
}

double meet_bodies(scoria_world world, const Ray& ray) {
    double nearest = miss;
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        nearest = meet_body(world, {id}, ray, nearest);
    }
    return nearest;
}

// A line's reach is to its last wet point, so this one runs towards the eye.
double meet_liquid(scoria_world world, const Ray& ray, double farthest) {
    auto line = cpp::sized<scoria_line_sample>();
    const bool is_wet =
        scoria_query_line(world, ray.at(farthest), ray.origin, &line) == SCORIA_OK &&
        line.reach > 0;
    return is_wet ? farthest - line.reach : miss;
}

} // namespace

scoria_vec3 pick(const scene::Simulation& simulation, const render::Camera& camera, double x,
                 double y, double reach) {
    const scoria_world_def& laws = simulation.specs().world;
    const Ray ray{camera.eye(), camera.ray(x, y)};

    // Just in front of a solid, so that what is made there is not inside it.
    const double solid = meet_bodies(simulation.world(), ray) - laws.particle_spacing;
    const double liquid =
        meet_liquid(simulation.world(), ray, std::min(solid, camera.distance + 10 * reach));
    if (std::min(solid, liquid) < miss) {
        return ray.at(std::min(solid, liquid));
    }

    const Stretch tank = laws.has_walls ? clip(ray, laws.walls) : Stretch{1, 0};
    double ground = laws.has_floor ? laws.floor_height : -miss;
    ground = laws.has_walls ? std::max(ground, laws.walls.min.y) : ground;
    const double to_ground = (ground - ray.origin.y) / ray.direction.y;
    if (!tank.is_empty()) {
        const bool lands = to_ground >= tank.from && to_ground <= tank.to * (1 + 1e-9);
        return ray.at(lands ? to_ground : (tank.from + tank.to) / 2);
    }
    if (to_ground > 0 && to_ground < camera.distance + reach) {
        return ray.at(to_ground);
    }
    return level_with(camera.target, camera, x, y);
}

std::optional<Ground> pick_ground(scoria_world world, const render::Camera& camera, double x,
                                  double y) {
    const Ray ray{camera.eye(), camera.ray(x, y)};
    std::optional<Ground> ground;
    double nearest = miss;
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        auto state = cpp::sized<scoria_body_state>();
        cpp::check(scoria_body_get_state(world, {id}, &state));
        const double distance =
            state.motion == SCORIA_MOTION_FIXED ? meet_body(world, {id}, ray, nearest) : miss;
        if (distance < nearest) {
            nearest = distance;
            ground = {{id}, ray.at(distance)};
        }
    }
    return ground;
}

scoria_vec3 level_with(scoria_vec3 anchor, const render::Camera& camera, double x, double y) {
    const Ray ray{camera.eye(), camera.ray(x, y)};
    const scoria_vec3 forward = camera.axes().forward;
    return ray.at(dot(anchor - ray.origin, forward) / dot(ray.direction, forward));
}

scoria_vec3 kept_inside(scoria_vec3 point, const scoria_world_def& world, double margin) {
    const auto keep_in = [&](const scoria_bounds& box) {
        for (const auto axis : {&scoria_vec3::x, &scoria_vec3::y, &scoria_vec3::z}) {
            const double middle = (box.min.*axis + box.max.*axis) / 2;
            point.*axis = std::clamp(point.*axis, std::min(box.min.*axis + margin, middle),
                                     std::max(box.max.*axis - margin, middle));
        }
    };
    if (world.has_bounds) {
        keep_in(world.bounds);
    }
    if (world.has_walls) {
        keep_in(world.walls);
    }
    if (world.has_floor) {
        point.y = std::max(point.y, world.floor_height + margin);
    }
    return point;
}

} // namespace scoria::sandbox
