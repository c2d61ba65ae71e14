#include "scene/world_builder.h"

#include "scene/error.h"
#include "scene/shape_builder.h"
#include "scene/text.h"

namespace scoria::scene {
namespace {

template <class Def, class Handle>
void create_or_set(scoria_world world, scoria_kind kind, const Entry& entry, Def def,
                   scoria_status (*create)(scoria_world, const Def*, Handle*),
                   scoria_status (*set)(scoria_world, Handle, const Def*)) {
    def.name = entry.name.c_str();
    Handle handle{find_id(world, kind, entry.name)};
    check(handle.id != 0 ? set(world, handle, &def) : create(world, &def, &handle), entry.where);
}

// Null for the world's frame, and none while the body is absent.
std::optional<scoria_body> find_carrier(scoria_world world, const std::string& on) {
    const scoria_body body{find_id(world, SCORIA_KIND_BODY, on)};
    return on.empty() || body.id != 0 ? std::optional(body) : std::nullopt;
}

scoria_liquid_def def_of(scoria_world world, const LiquidSpec& liquid) {
    scoria_liquid_def def;
    scoria_liquid_def_init(&def);
    def.material = find_substance(world, liquid.matter.substance);
    def.temperature = liquid.matter.temperature;
    def.velocity = liquid.velocity;
    def.layer = liquid.layer;
    def.solver = liquid.solver;
    return def;
}

} // namespace

std::uint64_t find_id(scoria_world world, scoria_kind kind, const std::string& name) {
    std::uint64_t id = 0;
    return !name.empty() && scoria_find(world, kind, name.c_str(), &id) == SCORIA_OK ? id : 0;
}

std::string name_of(scoria_world world, std::uint64_t id) {
    const char* name = "";
    check(scoria_get_name(world, id, &name));
    return name;
}

bool is_joint(scoria_world world, std::uint64_t id) {
    SCORIA_SIZED(scoria_joint_state, state);
    return scoria_joint_get_state(world, {id}, &state) == SCORIA_OK;
}

scoria_material find_substance(scoria_world world, const std::string& name) {
    return {find_id(world, SCORIA_KIND_MATERIAL, name)};
}

std::vector<scoria_material> all_materials(scoria_world world) {
    std::vector<scoria_material> rows;
    scoria_material row{};
    while (scoria_material_at(world, static_cast<std::uint32_t>(rows.size()), &row) == SCORIA_OK) {
        rows.push_back(row);
    }
    return rows;
}

std::optional<scoria_body_state> body_state(scoria_world world, const std::string& name) {
    const scoria_body body{find_id(world, SCORIA_KIND_BODY, name)};
    if (body.id == 0) {
        return std::nullopt;
    }
    SCORIA_SIZED(scoria_body_state, state);
    check(scoria_body_get_state(world, body, &state));
    return state;
}

std::optional<Pose> frame_of(scoria_world world, const std::string& on) {
    if (on.empty()) {
        return Pose{};
    }
    const std::optional<scoria_body_state> state = body_state(world, on);
    return state ? std::optional(Pose{state->position, state->rotation}) : std::nullopt;
}

void put_laws(scoria_world world, const Specs& specs) {
    scoria_world_def def = specs.world;
    check(scoria_get_user_data(world, 0, &def.user_data));
    check(scoria_world_set(world, &def), specs.world_where);
}

void put_water(scoria_world world, const Specs& specs) {
    scoria_water_def def;
    scoria_water_def_init(&def);
    def.cell = specs.water.cell;
    def.budget = specs.water.budget;
    def.viewers = specs.water.viewers.data();
    def.viewer_count = static_cast<std::uint32_t>(specs.water.viewers.size());
    check(scoria_water_set(world, &def), specs.water.where);
}

void put_material(scoria_world world, const MaterialRow& row) {
    create_or_set(world, SCORIA_KIND_MATERIAL, {row.name, row.where}, row.def,
                  scoria_material_create, scoria_material_set);
}

void put_materials(scoria_world world, const Specs& specs) {
    for (const MaterialRow& row : specs.material_rows) {
        put_material(world, row);
    }
}

void put_emitter(scoria_world world, const EmitterSpec& emitter) {
    if (const auto carrier = find_carrier(world, emitter.on)) {
        scoria_emitter_def def = emitter.def;
        def.material = find_substance(world, emitter.matter.substance);
        def.temperature = emitter.matter.temperature;
        def.flow = emitter.is_enabled ? def.flow : 0;
        def.on = *carrier;
        create_or_set(world, SCORIA_KIND_EMITTER, emitter, def, scoria_emitter_create,
                      scoria_emitter_set);
    }
}

void put_drain(scoria_world world, const DrainSpec& drain) {
    if (const auto carrier = find_carrier(world, drain.on)) {
        ShapeBuilder shapes(world);
        scoria_drain_def def;
        scoria_drain_def_init(&def);
        def.region = shapes.region(drain.shape, *carrier);
        def.mask = drain.mask;
        create_or_set(world, SCORIA_KIND_DRAIN, drain, def, scoria_drain_create, scoria_drain_set);
    }
}

void put_pipe(scoria_world world, const PipeSpec& pipe) {
    if (const auto carrier = find_carrier(world, pipe.on)) {
        scoria_pipe_def def = pipe.def;
        def.flow = pipe.is_enabled ? def.flow : 0;
        def.area = pipe.is_enabled ? def.area : 0;
        def.on = *carrier;
        create_or_set(world, SCORIA_KIND_PIPE, pipe, def, scoria_pipe_create, scoria_pipe_set);
    }
}

void put_gravity(scoria_world world, const GravitySpec& gravity) {
    create_or_set(world, SCORIA_KIND_GRAVITY, gravity, gravity.def, scoria_gravity_create,
                  scoria_gravity_set);
}

void put_sensor(scoria_world world, const SensorSpec& sensor) {
    // The other kinds are queries, and keep nothing in the world.
    const auto carrier = find_carrier(world, sensor.on);
    if (carrier && sensor.kind == SensorSpec::Kind::region) {
        ShapeBuilder shapes(world);
        scoria_sensor_def def;
        scoria_sensor_def_init(&def);
        def.region = shapes.region(sensor.shape, *carrier);
        def.material = find_substance(world, sensor.substance);
        def.mask = sensor.mask;
        create_or_set(world, SCORIA_KIND_SENSOR, sensor, def, scoria_sensor_create,
                      scoria_sensor_set);
    }
}

void put_force(scoria_world world, const ActionSpec& action) {
    if (const auto carrier = find_carrier(world, action.on)) {
        ShapeBuilder shapes(world);
        scoria_force_def def;
        scoria_force_def_init(&def);
        def.region = shapes.centered_region(action.shape, *carrier);
        def.acceleration = action.acceleration;
        def.attract = action.attract;
        def.mask = action.mask;
        create_or_set(world, SCORIA_KIND_FORCE, action, def, scoria_force_create, scoria_force_set);
    }
}

void put_heater(scoria_world world, const ActionSpec& action, double power) {
    if (const auto carrier = find_carrier(world, action.on)) {
        ShapeBuilder shapes(world);
        scoria_heater_def def;
        scoria_heater_def_init(&def);
        def.region = shapes.region(action.shape, *carrier);
        def.power = power;
        def.mask = action.mask;
        create_or_set(world, SCORIA_KIND_HEATER, action, def, scoria_heater_create,
                      scoria_heater_set);
    }
}

void ignite(scoria_world world, const ActionSpec& action) {
    if (const auto carrier = find_carrier(world, action.on)) {
        ShapeBuilder shapes(world);
        const scoria_region region = shapes.region(action.shape, *carrier);
        check(scoria_world_ignite(world, &region), action.where);
    }
}

void edit_body(scoria_world world, const ActionSpec& action) {
    const auto carrier = find_carrier(world, action.on);
    if (const std::uint64_t id = find_id(world, SCORIA_KIND_BODY, action.body);
        carrier && id != 0) {
        ShapeBuilder shapes(world);
        const scoria_region region = shapes.region(action.shape, *carrier);
        const auto edit = action.kind == ActionSpec::Kind::cut ? scoria_body_cut : scoria_body_add;
        check(edit(world, {id}, &region), action.where);
    }
}

void put_riders(scoria_world world, const Specs& specs, const BodySpec* on) {
    const auto put_each = [&](const auto& riders, auto put) {
        for (const auto& rider : riders) {
            if (on == nullptr || rider.on == on->name) {
                put(world, rider);
            }
        }
    };
    put_each(specs.emitters, put_emitter);
    put_each(specs.drains, put_drain);
    put_each(specs.pipes, put_pipe);
    put_each(specs.sensors, put_sensor);
}

scoria_body create_body(scoria_world world, const BodySpec& body) {
    ShapeBuilder shapes(world);
    scoria_body_def def;
    scoria_body_def_init(&def);
    def.name = body.name.c_str();
    def.shape = shapes.shape(body.shape);
    def.material = find_substance(world, body.matter.substance);
    def.temperature = body.matter.temperature;
    def.motion = body.motion;
    def.position = body.shape.pose.position;
    def.rotation = body.shape.pose.rotation;
    def.velocity = body.velocity;
    def.spin = body.spin;
    def.path = body.path.data();
    def.path_count = static_cast<std::uint32_t>(body.path.size());
    def.mask = body.mask;
    def.can = body.can;
    def.cell = body.cell;
    def.pattern = body.pattern;
    def.pieces = body.pieces;
    def.fire = body.fire;
    scoria_body made{};
    check(scoria_body_create(world, &def, &made), body.where);
    return made;
}

void drive_body(scoria_world world, const BodySpec& body) {
    if (const std::uint64_t id = find_id(world, SCORIA_KIND_BODY, body.name); id != 0) {
        const auto drive =
            body.motion == SCORIA_MOTION_DYNAMIC ? scoria_body_set_velocity : scoria_body_drive;
        check(drive(world, {id}, body.velocity, body.spin), body.where);
    }
}

void pour_nothing(scoria_world world, const LiquidSpec& liquid) {
    scoria_liquid_def def = def_of(world, liquid);
    def.solver = SCORIA_SOLVER_PARTICLES;
    check(scoria_liquid_spawn(world, &def, nullptr, 0, nullptr), liquid.shape.where);
}

void check_fills(scoria_world world, const Specs& specs) {
    const scoria_world_def& laws = specs.world;
    double particles = 0;
    for (const LiquidSpec& liquid : specs.liquids) {
        if (liquid.solver != SCORIA_SOLVER_PARTICLES || !liquid.dry.empty()) {
            continue;
        }
        ShapeBuilder shapes(world);
        SCORIA_SIZED(scoria_shape_info, info);
        check(scoria_shape_get_info(world, shapes.shape(liquid.shape), &info));
        // Only the engine can tell how much of one lies within walls or over the floor.
        const double middle = liquid.shape.pose.position.y + info.center_of_volume.y;
        if (!laws.has_walls && (!laws.has_floor || middle > laws.floor_height)) {
            particles += info.volume / std::pow(laws.particle_spacing, 3);
        }
        if (particles > 1.2 * SCORIA_MAX_PARTICLES) {
            throw InputError(concat(liquid.shape.where, ": the fills up to this would make about ",
                                    to_text(particles, 3), " particles, over the limit of ",
                                    SCORIA_MAX_PARTICLES, "; use a larger spacing or less liquid"));
        }
    }
}

std::uint32_t fill_liquid(scoria_world world, const LiquidSpec& liquid) {
    ShapeBuilder shapes(world);
    const scoria_liquid_def def = def_of(world, liquid);
    const scoria_region region = shapes.region(liquid.shape);
    std::vector<scoria_region> dry;
    dry.reserve(liquid.dry.size());
    for (const ShapeSpec& shape : liquid.dry) {
        dry.push_back(shapes.region(shape));
    }
    std::uint32_t added = 0;
    check(scoria_liquid_fill(world, &def, &region, dry.data(),
                             static_cast<std::uint32_t>(dry.size()), &added),
          liquid.shape.where);
    return added;
}

} // namespace scoria::scene
