// What the host and the shaders both read. Lengths are in kernel radii, moves are those of one
// substep, and masses are in the kernel's unit, unless a comment says otherwise.

#ifndef SCORIA_GPU_LAYOUT_H
#define SCORIA_GPU_LAYOUT_H

#include "core/law.h"

#ifdef __cplusplus
#include "particles/particle.h"

namespace scoria::gpu {
using uint = std::uint32_t;
using std::int64_t, std::uint64_t;
using vec3 = Vec3f;
using ivec3 = Vector3<std::int32_t>;
using i64vec3 = Ticks;
using vec4 = std::array<float, 4>;
#define SCORIA_ADDRESS(Array) std::uint64_t
#else
#define SCORIA_ADDRESS(Array) Array
#endif

// NOLINTBEGIN(modernize-avoid-c-arrays)

SCORIA_LAW uint group_size = 256;
SCORIA_LAW uint scanned_by_a_group = 16 * group_size;

/// A list of neighbours is chunks of five 25-bit indices. The last is filled out with its owner's.
SCORIA_LAW uint chunks_in_a_list = 8, entries_in_a_chunk = 5, entry_bits = 25;
SCORIA_LAW uint lists_interleaved = 32; // So that neighbouring threads read neighbouring words.

/// A particle's tag is one of these, or else the pool that it sleeps in, counted from 1.
SCORIA_LAW uint tag_awake = 0, tag_gone = 0xFFFFFFFFU;
SCORIA_LAW uint no_party = 0xFFFFFFFFU;

/// Bits of a shader's variant, which leaves out the code that a world has no use for.
SCORIA_LAW uint with_pieces = 1, with_meshes = 2, with_parties = 4, with_option = 8;

/// Why a substep must not end as it was recorded.
SCORIA_LAW uint halt_for_room = 1, halt_for_pressure = 2, halt_for_viscosity = 4;

/// Sums over particles are whole numbers of these, and so do not depend on their order.
SCORIA_LAW float coarse_steps = 4096.0F, fine_steps = 16777216.0F, finest_steps = 68719476736.0F;

SCORIA_LAW uint piece_box = 0, piece_sphere = 1, piece_cylinder = 2, piece_sheets = 3,
                piece_polyhedron = 4;
SCORIA_LAW uint triangles_in_a_leaf = 4;

/// What a body's liquid is summed for.
SCORIA_LAW uint after_forces = 0, after_pressure = 1, shear_begins = 2, shear_goes_on = 3,
                shear_ends = 4, after_strikes = 5;

/// The parts of the viscous solve.
SCORIA_LAW uint descent_prepares = 0, descent_starts = 1, descent_turns = 2, descent_probes = 3,
                descent_advances = 4;

SCORIA_LAW uint tile_supported = 1, tile_disturbed = 2, tile_has_trapped = 4;
SCORIA_LAW uint shoreline_side = 24;

/// The children of node n are 2 n and 2 n + 1, and the leaves come last.
struct Node {
    vec3 low, high;
};

/// A primitive or a mesh of a body, a drain, a force or a sensor, as it moves through a substep.
struct Piece {
    i64vec3 origin;
    uint64_t nodes, corners; // Addresses.
    vec4 turn, end_turn;
    vec3 shift;
    vec3 low, high; // Around all of its way, from Params::origin.
    vec3 half_size;
    vec3 pivot; // From `origin` to its body's centre at the end, or to what a force attracts to.
    vec3 acceleration; // m/s²
    float attract;     // Likewise.
    float scale;       // From a mesh's own lengths.
    float half_thickness, travel, fullness;
    uint kind, leaves, mask;
    uint party;
    uint whole;  // Pieces of one thing follow each other, and have the same number.
    uint warmth; // As the enum.
};

/// A wall near a particle.
struct Contact {
    vec3 normal;
    float distance; // From where the particle was predicted to end.
    vec3 move;
    float share; // Of it that no nearer wall stands for.
    uint party;
    float clearance; // In a particle's first: no body was nearer at the start.

    // These are for a party's alone; see particles/reaction.h.
    vec3 offset;
    float push, taken, following;
    vec3 drag;
    float yielding; // As Substep::drags' w.
};

struct Line {
    vec3 linear, angular;
};

struct SeepOnDevice {
    Line line;
    float least_move, most_push, push;
};

/// A matrix is the lower half of a symmetric one, row by row.
struct PartyOnDevice {
    int64_t pushes[6], resistance[21]; // Sums, which each solve uses up.
    float own[21], added[21], viscous[21];
    SeepOnDevice seeps[7];
    Line correction, pressed_correction, latest, load, struck;
    uint seep_count, asleep, touches, was_struck;
};

/// A sample of the touches, for the host.
struct TouchOnDevice {
    uint party, particle, layer, matter;
    vec3 normal, offset, flow;
    float gap, mass, pressure;
    vec4 walls[2];
};

struct TileSums {
    uint64_t key;
    int64_t velocity[3], squares, pressure, compression; // In SI units.
    int64_t drift[3], calm_squares;                      // In those of Calm.
    ivec3 place;
    uint count;
    uint low[3], high[3]; // Ticks from the far corner, and from the near one.
    uint lightest, heaviest, capillary, calm_fastest; // The bits of floats.
    uint missed_checks, flags;
    uint slot, spare;
};
SCORIA_LAW uint pairs_in_a_tile = 20; // Of words.
SCORIA_LAW uint tiles_listed_by_a_group = group_size / pairs_in_a_tile;

/// Masses are in quanta, split at 2^24, and the rest is weighted by the kernel's mass.
struct MatterSums {
    int64_t mass_low, mass_high, heat, temperature, frozen, momentum[3];
    uint count, fastest;
};

/// What the host reads after each batch.
struct Status {
    MatterSums drained, out_of_bounds;
    int64_t from_air, to_air;
    uint halt, contacts, touches, tiles, slowed, stirs, thick, strikes;
    uint selected, specks, strays;      // The last is of those outside their enthalpy's range.
    uint fastest_heat, greatest_change; // The bits of floats.
    uint viscous_iterations;
    float size, allowed, stride, keep; // Of the viscous solve.
    uint materials[8];                 // A bit for each that is present.
};

/// A row of the material table, in SI units.
struct MaterialRow {
    float viscosity, surface_tension, quoted_temperature;
    float plateau, solid_until, liquid_from, boils_from, cold_slope, hot_slope;
    uint changes;
    float calm_low, calm_high, plain_low, plain_high;
    float solid_conductivity, liquid_conductivity, emissivity, raises_bubbles;
};

struct Attractor {
    i64vec3 position;
    float radius, strength; // The second is in m/s².
};

struct Box {
    i64vec3 low, high;
};

/// A change that the host makes to one particle.
struct Edit {
    i64vec3 position;
    vec3 kick; // m/s
    uint index, moves, removes;
};

/// Shoreline, in spacings.
struct Ring {
    i64vec3 middle;
    vec3 axes[3], hole, reach;
    float pitch, column_width;
};

/// What scoria_vulkan_map fills.
struct ViewRequest {
    i64vec3 origin;
    uint64_t position, velocity, material, warmth, specks, samples; // Addresses, or 0.
    float sample_above;
    uint sample_one_in, most_samples, is_dense;
};

#ifndef __cplusplus
#include "gpu/shaders/arrays.glsl"
#endif

struct Params {
    // The state, 16 bytes of each particle in each plane; see shaders/particle.glsl.
    SCORIA_ADDRESS(Words) positions;
    SCORIA_ADDRESS(Words) velocities;
    SCORIA_ADDRESS(Words) matters;
    SCORIA_ADDRESS(Words) identities;
    SCORIA_ADDRESS(Vectors) viscous; // 0 until some liquid is thick.

    // The sort copies from these. After it they are room to work in.
    SCORIA_ADDRESS(Words) old_positions;
    SCORIA_ADDRESS(Words) old_velocities;
    SCORIA_ADDRESS(Words) old_matters;
    SCORIA_ADDRESS(Words) old_identities;
    SCORIA_ADDRESS(Vectors) old_viscous;

    SCORIA_ADDRESS(Vectors) spares[3]; // Each is 0 until it is needed.
    SCORIA_ADDRESS(Counts) marks;      // A word for each particle, and one more.
    SCORIA_ADDRESS(Words) lists;
    SCORIA_ADDRESS(Counts) cells; // Where each one's particles begin.
    SCORIA_ADDRESS(Counts) partial_sums;
    SCORIA_ADDRESS(Contacts) contacts;
    SCORIA_ADDRESS(Pieces) pieces;
    SCORIA_ADDRESS(Parties) parties;
    SCORIA_ADDRESS(Materials) materials;
    SCORIA_ADDRESS(Attractors) attractors;
    SCORIA_ADDRESS(Tiles) tiles;
    SCORIA_ADDRESS(Counts) stirred; // By pool.
    SCORIA_ADDRESS(StatusAt) status_at;

    i64vec3 origin; // Somewhere in the liquid.
    Box tank, bounds;
    uint64_t seed;

    vec3 gravity;       // m/s²
    float metres_apart; // The spacing.
    float seconds, carried_share, ceiling;
    float mass_of_a_quantum;

    uint slots; // Of the planes before the sort, with the particles that have gone.
    uint count;
    uint cell_mask, row_stride, slab_stride;
    uint is_compact; // No two particles are so far apart that the low words could confuse them.
    uint has_sleepers, has_bounds, some_move;
    uint body_end, drain_end, force_end; // Of the pieces.
    uint party_count, attractor_count, contact_room, tile_mask;
};

/// What each dispatch is given; its shader says what they mean.
struct Arguments {
    uint64_t first, second, third;
    uint count, mode;
    float a, b, c, d;
};

// NOLINTEND(modernize-avoid-c-arrays)

#ifdef __cplusplus
} // namespace scoria::gpu
#endif

#endif
