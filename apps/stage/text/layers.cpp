#include "stage/text/layers.h"

#include "scene/error.h"
#include "scene/world_builder.h"

#include <scoria/scoria.hpp>

#include <span>

namespace scoria::stage {
namespace {

using scene::check;

constexpr render::Size shadow_size{160, 160};

// Hot liquid has a paint for each of these degrees of glow.
constexpr std::uint32_t glow_levels = 8;

// It stands over the viewer's left shoulder, so that no side of a scene is dark.
render::Camera light_for(const render::Camera& camera) {
    return {camera.target, 10 * camera.distance, camera.yaw - 50, 55, camera.field_of_view / 4};
}

scoria_vec3 color_of(scoria_world world, scoria_material material) {
    if (material.id == 0) {
        return {0.62, 0.58, 0.52};
    }
    scoria_material_def def;
    scoria_material_def_init(&def);
    check(scoria_material_get(world, material, &def));
    const auto linear = [&](int channel) { return std::pow<double>(def.color[channel], 2.2); };
    return {linear(0), linear(1), linear(2)};
}

bool is_clear(scoria_world world, scoria_material material) {
    const std::string name = material.id == 0 ? "" : scene::name_of(world, material.id);
    return name == "glass" || name == "water";
}

double glow_at(double celsius) {
    constexpr double dull_red = 520, yellow = 1400;
    return std::clamp((celsius - dull_red) / (yellow - dull_red), 0.0, 1.0);
}

scoria_vec3 point_at(const float* coordinates, std::size_t index) {
    return {coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]};
}

} // namespace

Layers::Layers(scoria_world world, const render::Camera& camera, render::Size size,
               double line_width)
    : to_light(light_for(camera).axes().forward * -1), bodies(camera, size), tank(bodies),
      liquid(bodies), spray(bodies), solid_shadows(light_for(camera), shadow_size),
      liquid_shadows(solid_shadows), opaque_(bodies) {
    scoria_world_def_init(&laws);
    check(scoria_world_get(world, &laws));
    add_bodies(world);
    if (laws.has_walls) {
        add_tank(line_width);
    }
    add_liquid(world);
    add_spray(world);
}

void Layers::add_bodies(scoria_world world) {
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        SCORIA_SIZED(scoria_body_state, state);
        check(scoria_body_get_state(world, {id}, &state));
        const auto tag = static_cast<std::uint32_t>(paints.size());
        paints.push_back({color_of(world, state.material), glow_at(state.temperature)});

        SCORIA_SIZED(scoria_mesh_view, mesh);
        check(scoria_body_get_mesh(world, {id}, &mesh));
        const scene::Pose pose{state.position, state.rotation};
        std::vector<scoria_vec3> points(mesh.vertex_count);
        const std::array maps{&bodies, &solid_shadows, &opaque_};
        for (DepthMap* map : std::span(maps).first(is_clear(world, state.material) ? 1 : 3)) {
            for (std::size_t index = 0; index < points.size(); ++index) {
                points[index] = map->seen(pose.to_world(point_at(mesh.vertices, index)));
            }
            for (std::size_t triangle = 0; triangle < mesh.triangle_count; ++triangle) {
                const std::uint32_t* corner = mesh.indices + 3 * triangle;
                map->add_triangle({points[corner[0]], points[corner[1]], points[corner[2]]}, tag);
            }
        }
    }
}

void Layers::add_tank(double line_width) {
    Box box{laws.walls.min, laws.walls.max};
    if (laws.has_floor) {
        box.min.y = std::clamp(laws.floor_height, box.min.y, box.max.y);
    }
    const std::array<scoria_vec3, 8> corners = box.corners();
    for (std::size_t from = 0; from < corners.size(); ++from) {
        for (const std::size_t axis : {1U, 2U, 4U}) {
            if ((from & axis) == 0) {
                tank.add_line(tank.seen(corners[from]), tank.seen(corners[from | axis]), line_width,
                              0);
            }
        }
    }
}

void Layers::add_liquid(scoria_world world) {
    const auto first_tag = static_cast<std::uint32_t>(paints.size());
    for (const scoria_material material : scene::all_materials(world)) {
        const scoria_vec3 color = color_of(world, material);
        for (std::uint32_t level = 0; level < glow_levels; ++level) {
            paints.push_back({color, static_cast<double>(level) / (glow_levels - 1)});
        }
    }
    SCORIA_SIZED(scoria_particle_view, particles);
    constexpr std::uint32_t fields =
        SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_MATERIAL | SCORIA_PARTICLE_TEMPERATURE;
    check(scoria_particles_map(world, fields, liquid.eye(), &particles));
    const double radius = 0.8 * laws.particle_spacing;
    for (std::size_t index = 0; index < particles.count; ++index) {
        const scoria_vec3 point = liquid.eye() + point_at(particles.position, index);
        const double level = glow_at(particles.temperature[index]) * (glow_levels - 1);
        const std::uint32_t tag = first_tag + particles.material[index] * glow_levels +
                                  static_cast<std::uint32_t>(std::lround(level));
        liquid.add_ball(liquid.seen(point), radius, tag, &opaque_);
        liquid_shadows.add_ball(liquid_shadows.seen(point), radius, tag);
    }
    liquid.smooth(laws.particle_spacing);
}

void Layers::add_spray(scoria_world world) {
    SCORIA_SIZED(scoria_spray_view, drops);
    check(scoria_spray_map(world, spray.eye(), &drops));
    for (std::size_t index = 0; index < drops.count; ++index) {
        if (drops.kind[index] == SCORIA_BUBBLE) {
            continue;
        }
        const double life_left = std::max(1.0 - drops.age[index] / drops.lifetime[index], 0.0);
        const double radius = 0.3 * laws.particle_spacing * std::sqrt(life_left);
        const scoria_vec3 point = spray.turned(point_at(drops.position, index));
        const auto [x, y] = spray.place_of(point);
        // Foam lies within the balls that stand for the liquid, and still shows.
        const bool is_sunk = point.z > 0 && std::abs(x) + std::abs(y) < 1e6 &&
                             spray.has(static_cast<int>(x), static_cast<int>(y)) &&
                             point.z > liquid.at(static_cast<int>(x), static_cast<int>(y)).depth +
                                           3 * laws.particle_spacing;
        if (!is_sunk) {
            spray.add_ball(point, radius, 0, &opaque_);
        }
    }
}

} // namespace scoria::stage
