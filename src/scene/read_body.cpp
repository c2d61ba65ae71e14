// [[body]] and [spawn], and the ways in which other tables refer to bodies.

#include "scene/extends.h"
#include "scene/readers.h"
#include "scene/text.h"

namespace scoria::scene {
namespace {

std::vector<scoria_path_key> read_path(const Field& field, const Pose& pose) {
    std::vector<scoria_path_key> path;
    scoria_path_key key{0, pose.position, pose.rotation};
    for (const Field& item : field.items("a list, as in [{ time = 0, position = [0, 1, 0] }]")) {
        Table table(item);
        table.require("time", "1.5").read(key.time, seconds);
        table["position"].read(key.position);
        table["rotation"].read(key.rotation);
        table.finish();
        if (!path.empty() && key.time <= path.back().time) {
            table["time"].fail(concat("found ", key.time, " after ", path.back().time,
                                      "; each key must be later than the one before"));
        }
        path.push_back(key);
    }
    if (field && path.empty()) {
        field.fail("it has no keys; add one, or leave the path out");
    }
    return path;
}

scoria_motion read_motion(Table& table, const BodySpec& body) {
    const Field field = table["motion"];
    const std::string motion = field.choice("motion", {"dynamic", "fixed", "driven"});
    const bool has_material = !body.matter.substance.empty();
    const bool has_path = !body.path.empty();
    const bool has_speed = length(body.velocity) > 0 || length(body.spin) > 0;
    const Field mover = table[length(body.velocity) > 0 ? "velocity" : "spin"];
    if (has_path && has_speed) {
        mover.fail("the body has a path; drive it by a path or by velocity and spin, not both");
    }
    if (motion == "fixed" && (has_path || has_speed)) {
        (has_path ? table["path"] : mover)
            .fail("a fixed body does not move; use motion = \"driven\"");
    }
    if (motion == "dynamic" && has_path) {
        table["path"].fail("a dynamic body follows no path; use motion = \"driven\"");
    }
    if (motion == "dynamic" && !has_material) {
        table.lacks(
            "a dynamic body needs a material for its mass; add, for example, material = \"oak\"");
    }
    if (motion == "dynamic" || (motion.empty() && has_material && !has_path)) {
        return SCORIA_MOTION_DYNAMIC;
    }
    return motion == "driven" || has_path || has_speed ? SCORIA_MOTION_DRIVEN : SCORIA_MOTION_FIXED;
}

} // namespace

BodySpec read_body(Table& table, Reading reading) {
    BodySpec body;
    body.shape = read_shape(table, reading);
    body.matter = read_matter(table, reading.specs, Form::solid);
    table["velocity"].read(body.velocity);
    table["spin"].read(body.spin);
    table["start"].read(body.start, seconds);
    body.path = read_path(table["path"], body.shape.pose);
    body.mask = read_mask(table);
    body.motion = read_motion(table, body);
    read_can(table, body.can);
    table["cell"].read(body.cell, positive);
    read_pattern(table, body.pattern);
    table["pieces"].read(body.pieces, {1, 2000});
    scoria_body_def usual;
    scoria_body_def_init(&usual);
    body.fire = usual.fire;
    read_fire_dials(table, body.fire);
    body.pins = read_shapes(table["pin"], reading);
    if (!body.pins.empty() && body.motion != SCORIA_MOTION_DYNAMIC) {
        table["pin"].fail(
            "only a dynamic body can be pinned; give it a material, and no other motion");
    }
    return body;
}

void read_spawn(Table& table, Reading reading) {
    SpawnSpec spawn;
    spawn.where = table.field().where();
    if (has_shape(table)) {
        spawn.body = read_body(table, reading);
        spawn.body->name = "body";
        spawn.body->where = spawn.where;
    }
    spawn.matter = spawn.body ? spawn.body->matter : read_matter(table, reading.specs, Form::solid);
    if (const Field scene = table["scene"]) {
        spawn.scene = read_scene_name(scene, reading.assets);
    }
    if (const Field field = table["material_for"]) {
        table.require("material", "\"wood\"");
        Table bodies(field);
        for (const Value& member : field.value().items) {
            std::string name;
            bodies[member.key].read(name);
            Value scene = Value::of(member.key);
            scene.place = member.key_place;
            if (read_scene_name(Field(&scene, field.path()), reading.assets) == spawn.scene) {
                spawn.material_for = member;
            }
        }
    }
    reading.specs.spawn = std::move(spawn);
}

std::string read_body_name(const Field& field, const Specs& specs) {
    std::string name;
    field.read(name);
    if (field && !specs.body_indices.contains(name)) {
        if (const auto found = specs.body_indices.find(name);
            found && *found < specs.bodies.size()) {
            return specs.bodies[*found].name;
        }
        std::vector<std::string> names;
        names.reserve(specs.bodies.size());
        for (const BodySpec& body : specs.bodies) {
            names.push_back(body.name);
        }
        field.fail(concat("no body is named ", in_quotes(name), "; ", suggest(name, names)));
    }
    return name;
}

} // namespace scoria::scene
