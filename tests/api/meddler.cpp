#include "api/meddler.h"

#include <cmath>

namespace scoria::test {

scoria_world_def Meddler::any_laws(uint64_t seed) {
    Meddler dice({}, seed);
    auto def = defaults<scoria_world_def>();
    def.seed = seed;
    def.rate = std::array{30, 60, 120}[dice.below(3)];
    def.has_walls = dice.below(3) != 0;
    def.walls = {{-0.6, 0, -0.6}, {0.6, 3, 0.6}};
    def.has_bounds = true;
    def.bounds = {{-2, -1, -2}, {2, 4, 2}};
    def.particle_spacing = 0.06;
    def.particle_budget = 300;
    def.debris_budget = 12;
    def.spray = dice.below(3) == 0;
    def.spray_budget = 200;
    def.heat_time_scale = std::array{1, 100, 2000}[dice.below(3)];
    return def;
}

uint64_t Meddler::any(scoria_kind kind) {
    std::array<uint64_t, 32> ids{};
    uint32_t count = 0;
    scoria_world_list(world_, kind, ids.data(), ids.size(), &count);
    if (count == 0 || below(8) == 0) {
        return seen_[below(static_cast<uint32_t>(seen_.size()))];
    }
    return seen_.emplace_back(ids[below(std::min<uint32_t>(count, ids.size()))]);
}

scoria_material Meddler::any_of(std::initializer_list<const char*> materials) {
    scoria_material found{};
    scoria_material_find(world_, materials.begin()[below(static_cast<uint32_t>(materials.size()))],
                         &found, nullptr);
    return found;
}

scoria_shape Meddler::new_shape() {
    static constexpr std::array<float, 12> corners{0, 0, 0, 0.3F, 0, 0, 0, 0.3F, 0, 0, 0, 0.3F};
    static constexpr std::array<uint32_t, 12> faces{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    auto def = defaults<scoria_shape_def>();
    def.kind = static_cast<scoria_shape_kind>(below(2) == 0 ? 0 : below(6));
    def.size = {between(0.02, 0.35), between(0.1, 0.3), between(0.1, 0.3)};
    def.radius = between(0.05, 0.15);
    def.height = between(0.05, 0.3);
    def.vertices = def.heights = corners.data();
    def.indices = faces.data();
    def.vertex_count = def.triangle_count = def.columns = 4;
    def.rows = 3;
    std::array<scoria_shape_part, 2> parts{};
    if (def.kind == SCORIA_SHAPE_PARTS) {
        parts = {{{new_shape(), false}, {{any(SCORIA_KIND_SHAPE)}, below(2) == 0}}};
    }
    def.parts = parts.data();
    def.part_count = parts.size();
    def.thickness = def.kind == SCORIA_SHAPE_BOX && below(10) == 0 ? 0.02 : 0;
    scoria_shape shape{};
    scoria_shape_create(world_, &def, &shape);
    return shape;
}

scoria_region Meddler::region() {
    return {new_shape(), place(), turn(), below(8) == 0 ? any_body() : scoria_body{}};
}

scoria_body_def Meddler::body_def() {
    auto def = defaults<scoria_body_def>();
    def.shape = new_shape();
    def.material = any_of({"ice", "wax", "pine", "glass", "brick", "rubber", "aluminium", "paper"});
    def.motion = SCORIA_MOTION_DYNAMIC;
    def.position = place();
    def.rotation = turn();
    def.velocity = vector(below(4) == 0 ? 12 : 1);
    def.spin = vector(3);
    def.cell = 0.05;
    def.pieces = 4;
    return def;
}

scoria_status Meddler::add_body() {
    scoria_body_def def = body_def();
    if (below(3) == 0) {
        def.motion = below(2) == 0 ? SCORIA_MOTION_FIXED : SCORIA_MOTION_DRIVEN;
        def.velocity = def.spin = def.motion == SCORIA_MOTION_DRIVEN ? vector(0.5) : scoria_vec3{};
        def.material = below(2) == 0 ? def.material : scoria_material{};
    }
    def.temperature = below(4) == 0 ? between(-50, 600) : def.temperature;
    scoria_body body{};
    return scoria_body_create(world_, &def, &body);
}

scoria_status Meddler::add_liquid() {
    auto def = defaults<scoria_liquid_def>();
    def.material = any_liquid();
    def.velocity = vector(2);
    def.solver = below(4) == 0 ? SCORIA_SOLVER_GRID : SCORIA_SOLVER_PARTICLES;
    const scoria_region where = region();
    return scoria_liquid_fill(world_, &def, &where, nullptr, 0, nullptr);
}

scoria_status Meddler::add_passive_matter() {
    scoria_body_def def = body_def();
    def.material = any_of({"pine", "glass", "brick", "rubber", "aluminium"});
    def.position.y += 0.3 + 2 * between(0, 1);
    // What starts inside something else is thrown out.
    uint32_t touching = 0;
    scoria_query_overlap(world_, {def.position, def.position, 0.33}, SCORIA_SORT_ALL, {}, nullptr,
                         0, &touching);
    scoria_body body{};
    if (below(3) != 0) {
        return touching == 0 ? scoria_body_create(world_, &def, &body) : SCORIA_OK;
    }
    const scoria_region where{def.shape, def.position, upright, {}};
    return scoria_liquid_fill(world_, nullptr, &where, nullptr, 0, nullptr);
}

scoria_status Meddler::add_joint() {
    auto def = defaults<scoria_joint_def>();
    def.kind = static_cast<scoria_joint_kind>(below(5));
    def.body = any_body();
    def.other = below(2) == 0 ? any_body() : scoria_body{};
    def.point = place();
    def.other_point = place();
    def.axis = vector(1);
    def.strength = below(2) == 0 ? between(10, 1000) : 0;
    scoria_joint joint{};
    return scoria_joint_create(world_, &def, &joint);
}

scoria_status Meddler::add_fixture() {
    const auto make =
        [&]<class Def, class Made>(scoria_status (*create)(scoria_world, const Def*, Made*),
                                   const auto& fill) {
            auto def = defaults<Def>();
            fill(def);
            Made made{};
            return create(world_, &def, &made);
        };
    const auto anywhere = [&](auto& def) { def.region = region(); };
    switch (below(7)) {
    case 0:
        return make(scoria_emitter_create, [&](scoria_emitter_def& def) {
            def.material = any_liquid();
            def.position = place();
            def.velocity = vector(2);
            def.flow = between(0, 0.02);
            def.solver = below(4) == 0 ? SCORIA_SOLVER_GRID : SCORIA_SOLVER_PARTICLES;
            def.on = below(4) == 0 ? any_body() : scoria_body{};
        });
    case 1:
        return make(scoria_drain_create, anywhere);
    case 2:
        return make(scoria_force_create, [&](scoria_force_def& def) {
            anywhere(def);
            def.acceleration = vector(20);
            def.attract = between(-10, 10);
        });
    case 3:
        return make(scoria_heater_create, [&](scoria_heater_def& def) {
            anywhere(def);
            def.power = between(-5e3, 2e4);
        });
    case 4:
        return make(scoria_gravity_create,
                    [&](scoria_gravity_def& def) { def.position = place(); });
    case 5:
        return make(scoria_pipe_create, [&](scoria_pipe_def& def) {
            def.from = place();
            def.to = place();
            def.is_pump = below(2) == 0;
            def.flow = between(-0.05, 0.05);
        });
    default:
        return make(scoria_sensor_create, anywhere);
    }
}

scoria_status Meddler::change_body() {
    const scoria_body body = any_body();
    const scoria_vec3 point = place(), way = vector(3);
    const uint32_t choice = below(12);
    const scoria_region where = choice < 2 ? region() : scoria_region{};
    switch (choice) {
    case 0:
        return scoria_body_cut(world_, body, &where);
    case 1:
        return scoria_body_add(world_, body, &where);
    case 2:
        return scoria_body_teleport(world_, body, point, turn());
    case 3:
        return scoria_body_drive(world_, body, way, {});
    case 4:
        return scoria_body_drive_to(world_, body, point, upright);
    case 5:
        return scoria_body_set_velocity(world_, body, way, vector(10));
    case 6:
        return scoria_body_apply_impulse(world_, body, way, point);
    case 7:
        return scoria_body_apply_force(world_, body, vector(3000), point);
    case 8:
        return scoria_body_reset(world_, body);
    case 9:
        return scoria_body_set_mask(world_, body, below(3));
    case 10:
        return scoria_body_mirror(world_, body, point, turn(), way, {});
    default:
        return scoria_joint_set_motor(world_, {any(SCORIA_KIND_JOINT)}, true, way.x);
    }
}

scoria_status Meddler::change_liquid() {
    const uint64_t id = below(200);
    const scoria_vec3 point = place(), way = vector(3);
    switch (below(4)) {
    case 0:
        return scoria_liquid_insert(world_, nullptr, &point, 1, nullptr);
    case 1:
        return scoria_liquid_edit(world_, &id, &point, &way, 1);
    case 2:
        return scoria_liquid_remove_ids(world_, &id, 1, nullptr);
    default:
        const scoria_region where = region();
        return scoria_liquid_remove(world_, &where, SCORIA_ALL_LAYERS, nullptr);
    }
}

scoria_status Meddler::change_laws() {
    auto def = defaults<scoria_world_def>();
    scoria_world_get(world_, &def);
    def.gravity = below(2) == 0 ? def.gravity : vector(below(2) == 0 ? 0 : 10);
    def.air_temperature = between(-30, 80);
    def.wind = vector(3);
    def.can_sleep = below(4) != 0;
    def.has_walls = below(4) != 0;
    return scoria_world_set(world_, &def);
}

scoria_status Meddler::destroy_something() {
    switch (below(8)) {
    case 0:
        return scoria_shape_destroy(world_, {any(SCORIA_KIND_SHAPE)});
    case 1:
        return scoria_emitter_destroy(world_, {any(SCORIA_KIND_EMITTER)});
    case 2:
        return scoria_joint_destroy(world_, {any(SCORIA_KIND_JOINT)});
    case 3:
        return scoria_heater_destroy(world_, {any(SCORIA_KIND_HEATER)});
    case 4:
        return scoria_force_destroy(world_, {any(SCORIA_KIND_FORCE)});
    default:
        return scoria_body_destroy(world_, any_body());
    }
}

scoria_status Meddler::call() {
    static constexpr std::array makers{
        &Meddler::add_body,    &Meddler::add_body,         &Meddler::add_body,
        &Meddler::add_liquid,  &Meddler::add_liquid,       &Meddler::add_joint,
        &Meddler::add_fixture, &Meddler::add_fixture,      &Meddler::change_body,
        &Meddler::change_body, &Meddler::change_body,      &Meddler::change_liquid,
        &Meddler::change_laws, &Meddler::destroy_something};
    const uint32_t choice = below(makers.size() + 3);
    if (choice < makers.size()) {
        return (this->*makers[choice])();
    }
    if (choice == makers.size()) {
        return below(2) == 0 ? scoria_world_blast(world_, place(), between(1, 1e4))
                             : scoria_world_step_for(world_, between(1e-4, 0.008));
    }
    const scoria_region where = region();
    return scoria_world_ignite(world_, &where);
}

scoria_status Meddler::query() {
    const scoria_vec3 from = place(), to = place();
    std::array<scoria_hit, 4> hits{};
    scoria_probe probe{};
    auto reading = sized<scoria_reading>();
    auto mesh = sized<scoria_mesh_view>();
    auto water = sized<scoria_water_view>();
    auto fire = sized<scoria_fire_view>();
    auto bodies = sized<scoria_body_view>();
    uint32_t count = 0;
    const std::array statuses{
        scoria_query_ray(world_, from, to, SCORIA_SORT_ALL, {}, hits.data()),
        scoria_query_overlap(world_, {from, to, 0.1}, SCORIA_SORT_ALL, {}, &hits[1], 3, &count),
        scoria_query_points(world_, &from, 1, any_body(), &probe),
        scoria_sensor_read(world_, {any(SCORIA_KIND_SENSOR)}, &reading),
        scoria_body_get_mesh(world_, any_body(), &mesh),
        scoria_water_map(world_, from, &water),
        scoria_fire_map(world_, from, &fire),
        scoria_bodies_map(world_, between(0, 1), &bodies)};
    double sum = probe.depth + probe.heat_flux + probe.flow.x + reading.mass + reading.temperature;
    for (const scoria_hit& hit : hits) {
        sum += hit.distance + hit.share + hit.normal.y + hit.position.x + hit.temperature;
    }
    return std::isfinite(sum) ? std::ranges::max(statuses) : SCORIA_INTERNAL_ERROR;
}

} // namespace scoria::test
