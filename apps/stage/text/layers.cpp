#include "stage/text/layers.h"

#include "scene/error.h"

#include <glm/common.hpp>
#include <scoria/scoria.hpp>

#include <span>

namespace scoria::stage {
namespace {

using scene::check;

constexpr render::Size shadow_size{160, 160};

// It stands over the viewer's left shoulder, so that no side of a scene is dark.
render::Camera light_for(const render::Camera& camera) {
    return {camera.target, 10 * camera.distance, camera.yaw - 50, 55, camera.field_of_view / 4};
}

scoria_vec3 point_at(const float* coordinates, std::size_t index) {
    return {coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]};
}

} // namespace

Layers::Layers(scoria_world world, const render::Looks& looks, const render::Camera& camera,
               render::Size size, double line_width)
    : to_light(light_for(camera).axes().forward * -1), bodies(camera, size), tank(bodies),
      liquid(bodies), spray(bodies), steam(bodies), smoke(bodies), flames(bodies),
      solid_shadows(light_for(camera), shadow_size), liquid_shadows(solid_shadows), world_(world),
      opaque_(bodies) {
    scoria_world_def_init(&laws);
    check(scoria_world_get(world, &laws));
    add_bodies(world, looks);
    if (laws.has_walls) {
        add_tank(line_width);
    }
    add_liquid(world, looks);
    add_water(world, looks);
    add_spray(world);
    SCORIA_SIZED(scoria_steam_view, puffs);
    check(scoria_steam_map(world, steam.eye(), &puffs));
    add_puffs(puffs, steam);
    check(scoria_smoke_map(world, smoke.eye(), &puffs));
    add_puffs(puffs, smoke);
    add_flames(world);
}

Layers::Paint Layers::paint_at(std::uint32_t tag, scoria_vec3 point) const {
    const auto& [pose, finish, mean, cells, burnt] = bodies_[tag];
    const scoria_quat back{-pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w};
    const glm::vec3 own = render::to_glm(scene::rotate(back, point - pose.position));
    // Ice is paler than its water, or the two could not be told apart.
    const glm::vec3 color =
        finish.pattern == render::Pattern::ice ? 0.55F + 0.45F * finish.color : finish.color;
    if (burnt.id != 0) {
        scoria_burn burn{};
        check(scoria_body_sample_burn(world_, burnt, &own.x, 1, &burn));
        return {
            render::from_glm(glm::mix(color, glm::vec3(0.02F), std::min(2 * burn.charred, 1.0F))),
            render::from_glm(finish.glow(burn.temperature))};
    }
    return {render::from_glm(color),
            render::from_glm(finish.glow(cells ? cells->celsius_at(own, mean) : mean))};
}

void Layers::add_bodies(scoria_world world, const render::Looks& looks) {
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        SCORIA_SIZED(scoria_body_state, state);
        check(scoria_body_get_state(world, {id}, &state));
        const auto tag = static_cast<std::uint32_t>(bodies_.size());
        const scene::Pose pose{state.position, state.rotation};
        const render::SolidFinish finish = render::solid_finish(world, state.material, looks);
        SCORIA_SIZED(scoria_patch_view, patches);
        check(scoria_body_map_patches(world, {id}, &patches));
        bodies_.push_back({pose,
                           finish,
                           static_cast<float>(state.temperature),
                           render::CellGrid::of(world, {id}),
                           {patches.count > 0 ? id : 0}});

        SCORIA_SIZED(scoria_mesh_view, mesh);
        check(scoria_body_get_mesh(world, {id}, &mesh));
        std::vector<scoria_vec3> points(mesh.vertex_count);
        const std::array maps{&bodies, &solid_shadows, &opaque_};
        for (DepthMap* map : std::span(maps).first(finish.is_clear() ? 1 : 3)) {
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

void Layers::add_liquid(scoria_world world, const render::Looks& looks) {
    const std::vector<render::LiquidFinish> finishes = render::liquid_finishes(world, looks);
    SCORIA_SIZED(scoria_particle_view, particles);
    constexpr std::uint32_t fields = SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_MATERIAL |
                                     SCORIA_PARTICLE_TEMPERATURE | SCORIA_PARTICLE_SOLID_SHARE;
    check(scoria_particles_map(world, fields, liquid.eye(), &particles));
    const double radius = 0.8 * laws.particle_spacing;
    for (std::size_t index = 0; index < particles.count; ++index) {
        const scoria_vec3 point = liquid.eye() + point_at(particles.position, index);
        const render::LiquidFinish& finish = finishes[particles.material[index]];
        const glm::vec3 glow =
            finish.glow(particles.temperature[index], particles.solid_share[index]);
        const auto tag = static_cast<std::uint32_t>(liquid_paints.size());
        liquid_paints.push_back({render::from_glm(finish.color), render::from_glm(glow)});
        liquid.add_ball(liquid.seen(point), radius, tag, &opaque_);
        liquid_shadows.add_ball(liquid_shadows.seen(point), radius, tag);
    }
    liquid.smooth(laws.particle_spacing);
}

void Layers::add_water(scoria_world world, const render::Looks& looks) {
    SCORIA_SIZED(scoria_water_view, water);
    check(scoria_water_map(world, liquid.eye(), &water));
    if (water.count == 0) {
        return;
    }
    const std::vector<render::LiquidFinish> finishes = render::liquid_finishes(world, looks);
    DepthMap surface = spray; // It is still empty.
    for (const scoria_water_part& part : std::span(water.parts, water.count)) {
        const render::LiquidFinish& finish = finishes[part.material];
        const glm::vec3 glow = finish.glow(part.vertices[part.indices[0]].temperature, 0);
        const auto tag = static_cast<std::uint32_t>(liquid_paints.size());
        liquid_paints.push_back({render::from_glm(finish.color), render::from_glm(glow)});
        const auto corner = [&](std::size_t index) {
            return surface.seen(part.origin +
                                point_at(part.vertices[part.indices[index]].position, 0));
        };
        for (std::size_t first = 0; first < std::size_t{3} * part.triangle_count; first += 3) {
            surface.add_triangle({corner(first), corner(first + 1), corner(first + 2)}, tag);
        }
    }
    auto grid = cpp::defaults<scoria_water_def>();
    check(scoria_water_get(world, &grid));
    // A cell of it is as deep in colour as a particle.
    liquid.add_pool(surface, opaque_, 12 * grid.cell, 2 * laws.particle_spacing / grid.cell);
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

void Layers::add_puffs(const scoria_steam_view& puffs, DepthMap& map) const {
    for (std::size_t index = 0; index < puffs.count; ++index) {
        const double radius = 0.7 * puffs.radius[index];
        map.add_ball(map.turned(point_at(puffs.position, index)), radius, 0, &opaque_,
                     puffs.density[index] / (2 * radius));
    }
}

// Each is a row of ever smaller balls, whose length flickers.
void Layers::add_flames(scoria_world world) {
    SCORIA_SIZED(scoria_fire_view, fire);
    check(scoria_fire_map(world, flames.eye(), &fire));
    const double time = cpp::stats(world).time;
    for (const scoria_flame& flame : std::span(fire.flames, fire.flame_count)) {
        const double height = flame.height * (1.2 + 0.4 * std::sin(11 * time + flame.seed % 64));
        for (const double share : {0.15, 0.4, 0.65, 0.85}) {
            const double radius = 0.3 * height * (1 - share);
            const scoria_vec3 center =
                point_at(flame.position, 0) + point_at(flame.lean, 0) * (share * height);
            if (radius > 0) {
                flames.add_ball(flames.turned(center), radius, 0, &opaque_, 0.3 / radius);
            }
        }
    }
}

} // namespace scoria::stage
