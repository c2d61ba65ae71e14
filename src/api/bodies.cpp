#include "api/arguments.h"
#include "body/flesh.h"
#include "body/hardening.h"

using namespace scoria;
using namespace scoria::api;

namespace {

scoria_body_def default_def() {
    scoria_body_def def{};
    def.temperature = SCORIA_USUAL_TEMPERATURE;
    def.rotation = no_rotation;
    def.mask = SCORIA_ALL_LAYERS;
    def.can = SCORIA_CAN_ALL;
    def.fire = std::bit_cast<scoria_fire_dials>(FireDials::unset());
    return def;
}

void start_motion(Motion& motion, const scoria_body_def& def, const World& world) {
    const Twist twist{from_c(def.velocity), from_c(def.spin)};
    motion.drive(from_c(def.position, def.rotation), twist, world.state().now());
    if (def.motion == SCORIA_MOTION_FIXED && (twist != Twist{} || def.path_count > 0)) {
        refuse("motion is fixed; a body with a velocity, a spin or a path must be driven");
    }
    Vector<PathKey> path(&world.memory());
    for (const scoria_path_key& key : array_of("path", def.path, def.path_count)) {
        check_entry("path", path.size(),
                    [&] { path.push_back({key.time, from_c(key.position, key.rotation)}); });
    }
    if (!path.empty()) {
        motion.follow(path, world.state().now());
    }
}

void release(Body& body, const scoria_body_def& def) {
    if (body.inert) {
        refuse("motion is dynamic, so the body needs a material to give it mass");
    }
    if (def.path_count > 0) {
        refuse("motion is dynamic; a body with a path must be driven");
    }
    if (body.mass == MassTotal{}) {
        refuse("motion is dynamic, but the shape has no inside to weigh; give it a thickness");
    }
    body.release(from_c(def.position, def.rotation), {from_c(def.velocity), from_c(def.spin)});
}

Body body_of(const scoria_body_def& def, const World& world) {
    const State& state = world.state();
    Body body(world.memory());
    body.surface = state.shapes.at({def.shape.id}).shared;
    body.mask = def.mask;
    check_range("can", def.can, 0, can_all);
    check_range("cell", def.cell, 0, max_coordinate, "m");
    body.can = def.can;
    body.cell_size = def.cell;
    body.dials = std::bit_cast<FireDials>(def.fire);
    body.dials.over({}).check();
    check_range("pieces", def.pieces, 0, most_pieces);
    check_range("pattern", static_cast<std::uint32_t>(def.pattern), 0,
                static_cast<int>(SCORIA_PATTERN_SPLINTERS));
    body.frailty.pieces = def.pieces;
    body.frailty.pattern = static_cast<Pattern>(def.pattern);
    check_range("motion", static_cast<std::uint32_t>(def.motion), 0,
                static_cast<int>(SCORIA_MOTION_DYNAMIC));
    if (def.motion != SCORIA_MOTION_DYNAMIC) {
        start_motion(body.motion, def, world);
    }
    check_starting_temperature(def.temperature);
    if (def.material.id != 0) {
        body.make_of(state.materials, state.materials.row_of({def.material.id}), def.temperature,
                     state.laws.air_temperature);
    }
    if (def.motion == SCORIA_MOTION_DYNAMIC) {
        release(body, def);
    }
    return body;
}

scoria_motion motion_of(const Motion& motion, Moment now) {
    if (motion.dynamic()) {
        return SCORIA_MOTION_DYNAMIC;
    }
    return motion.at_rest(now) ? SCORIA_MOTION_FIXED : SCORIA_MOTION_DRIVEN;
}

scoria_body_state state_of(Handle handle, const State& state) {
    const Body& body = state.bodies.at(handle);
    const Pose& pose = body.motion.pose();
    const Twist twist = body.motion.twist(state.latest_rate());
    const Vec3 center = pose.rotation.rotate(body.center());
    const Flesh::Gauges gauges =
        body.bent && !body.reshaped() ? body.bent->flesh.gauges : Flesh::Gauges{};
    return {.struct_size = 0,
            .position = to_c(pose.position),
            .rotation = to_c(pose.rotation),
            .velocity = to_c(twist.at(center)),
            .spin = to_c(twist.spin),
            .center_of_mass = to_c(pose.position + center),
            .bounds = to_c(body.region().bounds()),
            .mass = body.mass.kilograms() + body.melt.mass.kilograms(),
            .temperature = body.temperature(state.materials, state.laws.air_temperature),
            .asleep =
                body.motion.dynamic() ? body.footing.rest != Rest::awake : !body.motion.moved(),
            .material = {body.inert ? 0 : state.materials.handle_at(body.material).id},
            .mesh_key = body.form_key(),
            .motion = motion_of(body.motion, state.now()),
            .origin = {(body.origin ? body.origin : handle).id},
            .casting = body.casting,
            .reshaped = body.reshaped() || has_hardened(body),
            .melt = body.melt.mass.kilograms(),
            .deformed = body.deformed() && !has_hardened(body),
            .strain_energy = gauges.strain_energy,
            .stress = gauges.stress,
            .plastic_strain = gauges.plastic_strain,
            .burning = body.burning()};
}

} // namespace

void scoria_body_def_defaults(scoria_body_def* def, size_t struct_size) {
    copy_out(def, default_def(), struct_size);
}

scoria_status scoria_body_create(scoria_world world, const scoria_body_def* def,
                                 scoria_body* body) {
    return with_input(world, std::tuple(def), [&](World& self) {
        scoria_body& out = required("body", body);
        const scoria_body_def given = read_def(def, default_def());
        out = {self.add_body(label_of(given), body_of(given, self)).id};
    });
}

scoria_status scoria_body_destroy(scoria_world world, scoria_body body) {
    return with_input(world, std::tuple(body), [&](World& self) { self.remove_body({body.id}); });
}

scoria_status scoria_body_get_state(scoria_world world, scoria_body body,
                                    scoria_body_state* state) {
    return with_world(world, [&](World& self) {
        write_result("state", state, state_of({body.id}, self.state()));
    });
}

scoria_status scoria_body_get_mesh(scoria_world world, scoria_body body, scoria_mesh_view* mesh) {
    return with_world(world, [&](World& self, Instance& instance) {
        const Body& shown = self.state().bodies.at({body.id});
        TriangleMesh& triangles = instance.views.mesh;
        const bool changes = shown.reshaped() || shown.bent;
        if (instance.views.meshed != shown.surface.shape || changes) {
            instance.views.meshed = nullptr;
            triangles.vertices.clear();
            triangles.indices.clear();
            shown.shape().tessellate(triangles);
            instance.views.meshed = changes ? nullptr : shown.surface.shape;
        }
        write_result("mesh", mesh,
                     {0, triangles.vertices.data(), triangles.indices.data(),
                      static_cast<uint32_t>(triangles.vertices.size() / 3),
                      static_cast<uint32_t>(triangles.indices.size() / 3)});
    });
}

scoria_status scoria_body_teleport(scoria_world world, scoria_body body, scoria_vec3 position,
                                   scoria_quat rotation) {
    return with_input(world, std::tuple(body, position, rotation),
                      [&](World& self) { self.teleport({body.id}, from_c(position, rotation)); });
}

scoria_status scoria_body_drive(scoria_world world, scoria_body body, scoria_vec3 velocity,
                                scoria_vec3 spin) {
    return with_input(world, std::tuple(body, velocity, spin), [&](World& self) {
        self.drive({body.id}, {from_c(velocity), from_c(spin)});
    });
}

scoria_status scoria_body_drive_to(scoria_world world, scoria_body body, scoria_vec3 position,
                                   scoria_quat rotation) {
    return with_input(world, std::tuple(body, position, rotation),
                      [&](World& self) { self.drive_to({body.id}, from_c(position, rotation)); });
}

scoria_status scoria_body_apply_impulse(scoria_world world, scoria_body body, scoria_vec3 impulse,
                                        scoria_vec3 point) {
    return with_input(world, std::tuple(body, impulse, point), [&](World& self) {
        self.apply_impulse({body.id}, from_c(impulse), from_c(point));
    });
}

scoria_status scoria_body_set_velocity(scoria_world world, scoria_body body, scoria_vec3 velocity,
                                       scoria_vec3 spin) {
    return with_input(world, std::tuple(body, velocity, spin), [&](World& self) {
        self.set_velocity({body.id}, {from_c(velocity), from_c(spin)});
    });
}

scoria_status scoria_body_set_mask(scoria_world world, scoria_body body, uint32_t mask) {
    return with_input(world, std::tuple(body, mask),
                      [&](World& self) { self.set_mask({body.id}, mask); });
}
