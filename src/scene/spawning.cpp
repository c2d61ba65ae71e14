#include "scene/spawning.h"

#include "scene/error.h"
#include "scene/pieces.h"
#include "scene/readers.h"
#include "scene/scene.h"
#include "scene/shape_builder.h"
#include "scene/text.h"
#include "scene/world_builder.h"

#include <scoria/scoria.hpp>

namespace scoria::scene {
namespace {

void shift(Specs& guest, scoria_vec3 offset) {
    for (BodySpec& body : guest.bodies) {
        body.shape.pose.position = body.shape.pose.position + offset;
        for (scoria_path_key& key : body.path) {
            key.position = key.position + offset;
        }
        for (ShapeSpec& pin : body.pins) {
            pin.pose.position = pin.pose.position + offset;
        }
    }
    for (JointSpec& joint : guest.joints) {
        for (std::optional<scoria_vec3>* point : {&joint.point, &joint.body_point}) {
            *point = *point ? std::optional(**point + offset) : std::nullopt;
        }
    }
}

scoria_bounds bounds_of(scoria_world world, const Specs& specs, const BodySpec& body) {
    ShapeSpec shape = body.shape;
    shape.pose = starting_pose(specs, body);
    ShapeBuilder shapes(world);
    SCORIA_SIZED(scoria_shape_info, info);
    check(scoria_shape_get_info(world, shapes.placed(shape), &info));
    return info.bounds;
}

scoria_bounds bounds_of(scoria_world world, const Specs& guest) {
    scoria_bounds all{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (const BodySpec& body : guest.bodies) {
        const scoria_bounds own = bounds_of(world, guest, body);
        all = {lowest(all.min, own.min), highest(all.max, own.max)};
    }
    return all;
}

// One may stand on the other.
bool overlap(const scoria_bounds& one, const scoria_bounds& other) {
    const scoria_vec3 shared = lowest(one.max, other.max) - highest(one.min, other.min);
    constexpr double touching = 1e-4; // m
    return std::min({shared.x, shared.y, shared.z}) > touching;
}

bool is_beyond(const scoria_bounds& box, const scoria_bounds& limits) {
    return box.min.x < limits.min.x || box.max.x > limits.max.x || box.min.z < limits.min.z ||
           box.max.z > limits.max.z;
}

bool is_debris(const Piece& piece) {
    return piece.state.origin.id != piece.body.id && piece.state.motion == SCORIA_MOTION_DYNAMIC;
}

scoria_world_def laws_of(scoria_world world) {
    auto laws = cpp::defaults<scoria_world_def>();
    check(scoria_world_get(world, &laws));
    return laws;
}

std::uint64_t user_data_of(scoria_world world, std::uint64_t id) {
    std::uint64_t user_data = 0;
    check(scoria_get_user_data(world, id, &user_data));
    return user_data;
}

} // namespace

Guest body_to_spawn(const Specs& host) {
    if (!host.spawn.body) {
        throw InputError(
            concat(host.world_where, ": there is no body to spawn; give [spawn] a shape"));
    }
    Guest guest{"spawn", {}};
    guest.specs.world = host.world;
    guest.specs.bodies = {*host.spawn.body};
    return guest;
}

Guest scene_to_spawn(const Specs& host) {
    const SpawnSpec& spawn = host.spawn;
    if (spawn.scene.empty()) {
        throw InputError(
            concat(host.world_where, ": there is no scene to spawn; give [spawn] one"));
    }
    Guest guest{std::filesystem::path(spawn.scene).stem().string(),
                Scene::load(spawn.scene).specs()};
    Specs& specs = guest.specs;
    if (specs.bodies.empty()) {
        throw InputError(concat(spawn.where, ": ", spawn.scene, " has no bodies to spawn"));
    }
    if (!specs.liquids.empty() || !specs.emitters.empty() || !specs.actions.empty()) {
        specs.warnings.push_back(
            concat(spawn.scene, " is spawned without its liquid, emitters and actions"));
    }
    if (spawn.material_for) {
        const std::string name =
            read_body_name(Field(&*spawn.material_for, "spawn.material_for"), specs);
        specs.bodies[specs.body_indices.at(name)].matter = spawn.matter;
    }
    if (host.world.has_floor && specs.world.has_floor) {
        shift(specs, {0, host.world.floor_height - specs.world.floor_height, 0});
    }
    return guest;
}

void make_room(scoria_world world, const Specs& host, std::span<const std::size_t> awaited,
               Specs& guest) {
    const scoria_bounds written = bounds_of(world, guest);
    const scoria_vec3 size = written.max - written.min;
    const double stride = (size.x + size.z) / 16;
    const scoria_vec3 margin{stride / 2, 0, stride / 2};
    const std::vector<Piece> pieces = all_pieces(world);
    const auto laws = laws_of(world);
    std::vector<scoria_bounds> taken;
    for (const std::size_t index : awaited) {
        taken.push_back(bounds_of(world, host, host.bodies[index]));
    }
    for (const Piece& piece : pieces) {
        if (!is_debris(piece)) {
            taken.push_back(piece.state.bounds);
        }
    }

    // Places wind outward as a sunflower's seeds do, so they are evenly spread and nearest first.
    constexpr int most_places = 20'000;
    constexpr double golden_angle = 137.5078;
    for (int place = 0; place < most_places; ++place) {
        const scoria_vec3 offset = rotate(rotation_from_degrees({0, golden_angle * place, 0}),
                                          {stride * std::sqrt(place), 0, 0});
        const scoria_bounds box{written.min + offset, written.max + offset};
        const auto is_in_way = [&](const scoria_bounds& other) {
            return overlap({box.min - margin, box.max + margin}, other);
        };
        if ((laws.has_walls && is_beyond(box, laws.walls)) ||
            (laws.has_bounds && is_beyond(box, laws.bounds)) ||
            std::ranges::any_of(taken, is_in_way)) {
            continue;
        }
        for (const Piece& piece : pieces) {
            if (is_in_way(piece.state.bounds)) {
                check(scoria_body_destroy(world, piece.body));
            }
        }
        shift(guest, offset);
        return;
    }
    throw InputError(concat(host.spawn.where, ": there is no room for ", to_text(size.x, 3), " by ",
                            to_text(size.z, 3), " m more; clear the world, or widen its walls"));
}

void admit(scoria_world world, Guest guest, double now, Specs& cast) {
    // All spawns of a scene share its materials, as the world's table is small.
    const std::vector<MaterialRow>& rows = guest.specs.material_rows;
    const auto own_row = [&](const std::string& name) { return concat(guest.name, "/", name); };
    for (MaterialRow row : rows) {
        row.name = own_row(row.name);
        put_material(world, row);
        std::erase_if(cast.material_rows,
                      [&](const MaterialRow& old) { return old.name == row.name; });
        cast.material_rows.push_back(std::move(row));
    }
    const std::string prefix = concat(guest.name, "-", cast.bodies.size() + 1, "/");
    for (BodySpec& body : guest.specs.bodies) {
        std::string& substance = body.matter.substance;
        if (std::ranges::find(rows, substance, &MaterialRow::name) != rows.end()) {
            substance = own_row(substance);
        }
        body.name.insert(0, prefix);
        body.start += now;
        for (scoria_path_key& key : body.path) {
            key.time += now;
        }
        cast.body_indices.add(body.name, cast.bodies.size());
        cast.bodies.push_back(std::move(body));
    }
    for (JointSpec& joint : guest.specs.joints) {
        for (std::string* name : {&joint.name, &joint.body, &joint.other}) {
            name->insert(0, name->empty() ? "" : prefix);
        }
        cast.joints.push_back(std::move(joint));
    }
}

void clear_world(scoria_world world, const Specs& host, const Specs& cast) {
    const auto was_spawned = [&](std::uint64_t id) {
        const std::uint64_t tag = user_data_of(world, id);
        return tag > host.bodies.size() && tag <= cast.bodies.size();
    };
    for (const std::uint64_t joint : cpp::list(world, SCORIA_KIND_JOINT)) {
        if (was_spawned(joint)) {
            check(scoria_joint_destroy(world, {joint}));
        }
    }
    for (const auto& [body, state] : all_pieces(world)) {
        if (state.motion == SCORIA_MOTION_DYNAMIC || was_spawned(body.id)) {
            check(scoria_body_destroy(world, body));
        }
    }
}

} // namespace scoria::scene
