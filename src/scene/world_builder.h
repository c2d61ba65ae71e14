#pragma once

// Specs into a world. Things are found by name and no handle is kept, so a world that was loaded
// from a save needs no other set-up.

#include "scene/specs.h"

namespace scoria::scene {

/// The id of the handle with this name, or 0 if there is none now.
std::uint64_t find_id(scoria_world world, scoria_kind kind, const std::string& name);
std::string name_of(scoria_world world, std::uint64_t id);

bool is_joint(scoria_world world, std::uint64_t id);

/// Null for an empty name.
scoria_material find_substance(scoria_world world, const std::string& name);

/// Every row of the world's table, in order.
std::vector<scoria_material> all_materials(scoria_world world);

/// None while the body is not in the world.
std::optional<scoria_body_state> body_state(scoria_world world, const std::string& name);

/// The frame that `on` names: the world's if it is empty, and none while that body is absent.
std::optional<Pose> frame_of(scoria_world world, const std::string& on);

// Each `put` makes the thing, or changes the one of that name. What rides on a body that is not in
// the world is passed over.
void put_laws(scoria_world world, const Specs& specs);
void put_water(scoria_world world, const Specs& specs);
void put_material(scoria_world world, const MaterialRow& row);
void put_materials(scoria_world world, const Specs& specs);
void put_emitter(scoria_world world, const EmitterSpec& emitter);
void put_drain(scoria_world world, const DrainSpec& drain);
void put_pipe(scoria_world world, const PipeSpec& pipe);
void put_gravity(scoria_world world, const GravitySpec& gravity);
void put_sensor(scoria_world world, const SensorSpec& sensor);
void put_force(scoria_world world, const ActionSpec& action);
void put_heater(scoria_world world, const ActionSpec& action, double power);
void ignite(scoria_world world, const ActionSpec& action);
void edit_body(scoria_world world, const ActionSpec& action);

/// Puts what rides on this body; or for null, all the emitters, drains, pipes and sensors.
void put_riders(scoria_world world, const Specs& specs, const BodySpec* on);

scoria_body create_body(scoria_world world, const BodySpec& body);

/// Gives the body its spec's velocity and spin, if it is in the world.
void drive_body(scoria_world world, const BodySpec& body);

/// Has the engine check a fill's speed and temperature, without building it.
void pour_nothing(scoria_world world, const LiquidSpec& liquid);

/// Refuses fills that together would be past the limit on particles, before any is made.
void check_fills(scoria_world world, const Specs& specs);

/// Returns how many particles it made.
std::uint32_t fill_liquid(scoria_world world, const LiquidSpec& liquid);

} // namespace scoria::scene
