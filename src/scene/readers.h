#pragma once

// The readers of a scene's tables, and what they share. tables.cpp says which reads what.

#include "scene/field.h"
#include "scene/specs.h"

#include <array>

namespace scoria::scene {

/// What has been read so far, and the files that it may name.
struct Reading {
    Specs& specs;
    Assets& assets;
};

void read_world(Table& table, Reading reading);
void read_particles(Table& table, Reading reading);
void read_water(Table& table, Reading reading);
void read_view(Table& table, Reading reading);
void read_materials(Table& table, Reading reading);
void read_spawn(Table& table, Reading reading);

BodySpec read_body(Table& table, Reading reading);
JointSpec read_joint(Table& table, Reading reading);
LiquidSpec read_liquid(Table& table, Reading reading);
EmitterSpec read_emitter(Table& table, Reading reading);
DrainSpec read_drain(Table& table, Reading reading);
PipeSpec read_pipe(Table& table, Reading reading);
GravitySpec read_gravity(Table& table, Reading reading);
SensorSpec read_sensor(Table& table, Reading reading);
ActionSpec read_action(Table& table, Reading reading);
ControlSpec read_control(Table& table, Reading reading);
ReadoutSpec read_readout(Table& table, Reading reading);

/// The keys that give a shape its kind.
constexpr std::array shape_keys{"box",  "sphere", "cylinder", "tetrahedron",
                                "mesh", "tets",   "heights",  "parts"};

/// Whether the table has one of them.
bool has_shape(Table& table);

/// The shape whose keys are among the table's own.
ShapeSpec read_shape(Table& table, Reading reading);

/// A list of shapes; none if the field is absent.
std::vector<ShapeSpec> read_shapes(const Field& field, Reading reading);

/// The material that a field names, or null if the field is absent.
const MaterialSpec* read_material_name(const Field& field, const Specs& specs);

/// The keys `material` and `temperature`.
enum class Form : std::uint8_t { solid, liquid };
Matter read_matter(Table& table, Specs& specs, Form form);

/// The name of a body of the scene; empty if the field is absent.
std::string read_body_name(const Field& field, const Specs& specs);

/// The key `can`: a list of what may happen, into SCORIA_CAN_ bits.
void read_can(Table& table, std::uint32_t& bits);
void read_fire_dials(Table& table, scoria_fire_dials& dials);
void read_pattern(Table& table, scoria_pattern& pattern);

/// The key `mask`: a list of layers, or their bits.
std::uint32_t read_mask(Table& table);

} // namespace scoria::scene
