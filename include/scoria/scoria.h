/// @file
/// Scoria's C API. This header is its reference.
///
/// **Units** are SI, with temperatures in degrees Celsius. Y is up by default.
///
/// **Errors.** A function that can fail returns a scoria_status, and scoria_last_error() then names
/// the cause. A failed call leaves the world as it was, unless its comment says otherwise. The
/// library never aborts, prints or throws.
///
/// **Structs that can grow** start with `struct_size`. Fill a `def` with its `_init` macro before
/// setting fields, and declare a result with SCORIA_SIZED. The library copies what a def points to.
/// Fields that an older program's def lacks take their defaults, or in a `_set` stay as they are.
///
/// **Limits.** Every number must be finite. Positions lie within 1e8 m of zero on each axis, speeds
/// within 1000 m/s, accelerations within 1e6 m/s², and temperatures from -273.15 to 100,000.
///
/// **Handles** are small values; zero is null, and a destroyed object's handle is an error for
/// ever. The same calls give the same handles, and they stay valid across snapshots and saves.
///
/// **Threads.** Use a world from one thread at a time. Different worlds are independent. A call
/// into a world from one of its own callbacks is refused with SCORIA_BAD_ARGUMENT.
#ifndef SCORIA_SCORIA_H
#define SCORIA_SCORIA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SCORIA_VERSION_MAJOR 0
#define SCORIA_VERSION_MINOR 1
#define SCORIA_VERSION_PATCH 0

#ifndef SCORIA_API
#if defined(__GNUC__)
#define SCORIA_API __attribute__((visibility("default")))
#else
#define SCORIA_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics ------------------------------------------------------------------------------------

/// Declares a result struct that tells the library its size: `SCORIA_SIZED(scoria_stats, stats);`
#ifdef __cplusplus
#define SCORIA_SIZED(type, name) \
    type name{};                 \
    (name).struct_size = sizeof(type)
#else
#define SCORIA_SIZED(type, name) type name = {.struct_size = sizeof(type)}
#endif

// An enum that the host passes in may hold any number, which C++ allows only with a stated type.
#ifdef __cplusplus
#define SCORIA_ANY_VALUE : uint32_t
#else
#define SCORIA_ANY_VALUE
#endif

typedef enum scoria_status {
    SCORIA_OK = 0,
    SCORIA_BAD_ARGUMENT = 1,   ///< Null, out of range, not finite, or a name that is taken.
    SCORIA_STALE_HANDLE = 2,   ///< Null, destroyed, or of another kind.
    SCORIA_OUT_OF_MEMORY = 3,  ///< The allocator said no, or the GPU is full.
    SCORIA_OVER_BUDGET = 4,    ///< More than a budget or a stated limit allows.
    SCORIA_BAD_SAVE = 5,       ///< Not a save, damaged, cut off, or from a newer version.
    SCORIA_NOT_FOUND = 6,      ///< Nothing has that name or index.
    SCORIA_UNSUPPORTED = 7,    ///< This processor, GPU or build cannot do it.
    SCORIA_INTERNAL_ERROR = 8, ///< A fault in Scoria; please report it.
    /// The GPU stopped working, and the particles on it are gone. To go on, restore a snapshot and
    /// call scoria_world_set_device, or load a save.
    SCORIA_DEVICE_LOST = 9
} scoria_status;

typedef struct scoria_vec3 {
    double x, y, z;
} scoria_vec3;

/// A rotation. It need not have unit length, but must not be zero. {0, 0, 0, 1} is none.
typedef struct scoria_quat {
    double x, y, z, w;
} scoria_quat;

typedef struct scoria_bounds {
    scoria_vec3 min, max;
} scoria_bounds;

// clang-format off
typedef struct scoria_world { uint64_t id; } scoria_world;
typedef struct scoria_material { uint64_t id; } scoria_material;
typedef struct scoria_shape { uint64_t id; } scoria_shape;
typedef struct scoria_body { uint64_t id; } scoria_body;
typedef struct scoria_emitter { uint64_t id; } scoria_emitter;
typedef struct scoria_drain { uint64_t id; } scoria_drain;
typedef struct scoria_force { uint64_t id; } scoria_force;
typedef struct scoria_gravity { uint64_t id; } scoria_gravity;
typedef struct scoria_sensor { uint64_t id; } scoria_sensor;
typedef struct scoria_heater { uint64_t id; } scoria_heater;
typedef struct scoria_joint { uint64_t id; } scoria_joint;
typedef struct scoria_pipe { uint64_t id; } scoria_pipe;
typedef struct scoria_snapshot { uint64_t id; } scoria_snapshot;
// clang-format on

/// A mask with all 32 collision layers. Liquid is on one layer, and a body, drain, force or sensor
/// meets it only if its `mask` has that layer's bit.
#define SCORIA_ALL_LAYERS 0xFFFFFFFFu

/// As a temperature: the material's usual one. See scoria_material_find.
#define SCORIA_USUAL_TEMPERATURE (-1.0e30)

/// The library's version, as "major.minor.patch".
SCORIA_API const char* scoria_version(void);

/// Why this thread's latest failed call failed. Valid until its next failure; never NULL.
SCORIA_API const char* scoria_last_error(void);

/// The name of a SIMD target that this build has and this processor can run, best first.
/// @return NULL when `index` is past the last. All targets give the same bits.
SCORIA_API const char* scoria_simd_target(uint32_t index);

// ---- Worlds ------------------------------------------------------------------------------------

/// The host's memory. Both functions may be called from any thread that runs the world's jobs, and
/// must stay usable until the world and its snapshots are destroyed.
typedef struct scoria_allocator {
    void* (*allocate)(void* context, size_t size,
                      size_t alignment); ///< NULL if there is no memory.
    void (*free)(void* context, void* memory, size_t size, size_t alignment);
    void* context;
} scoria_allocator;

/// The host's job system. `run` must call `task(task_context, index)` once for each index below
/// `count`, on any threads and in any order, and return when all have ended. Tasks never wait for
/// each other, so running them one after another is correct. `count` is at most `threads`.
typedef struct scoria_jobs {
    void (*run)(void* context, void (*task)(void* task_context, uint32_t index), void* task_context,
                uint32_t count);
    void* context;
} scoria_jobs;

/// The signed distance in metres from `point` to the host's surface: negative inside. It may
/// underestimate, but never overestimate. It is called from several threads at once, and must give
/// the same answer for the same point. It must not call Scoria.
typedef double (*scoria_distance_fn)(void* context, scoria_vec3 point);

/// Told of each stage of a step, on the thread that steps. Names live as long as the program.
typedef struct scoria_profiler {
    void (*begin)(void* context, const char* name);
    void (*end)(void* context, const char* name);
    void* context;
} scoria_profiler;

/// A GPU for particles to run on. scoria_vulkan.h makes one.
typedef struct scoria_device scoria_device;

/// What a world takes from its host. None of it is saved, and only `device` changes the result.
typedef struct scoria_host_def {
    size_t struct_size;
    uint32_t threads;           ///< 1 to 256, or 0 (the default) for one per processor.
    const char* simd;           ///< From scoria_simd_target; NULL (the default) for the best.
    scoria_allocator allocator; ///< Default: the C++ heap.
    scoria_jobs jobs;           ///< Default: threads that the world owns.
    /// Bytes cannot hold a function, so scoria_world_load and scoria_inputs_replay ask for each
    /// callback shape's by the shape's `callback_key`. Return false if the key is unknown, and they
    /// fail with SCORIA_NOT_FOUND.
    bool (*find_callback)(void* context, uint64_t key, scoria_distance_fn* distance,
                          void** distance_context);
    void* find_callback_context;
    const scoria_device* device; ///< NULL (the default) for the CPU.
    scoria_profiler profiler;    ///< Default: none.
} scoria_host_def;

/// A world's laws. All but `rate` and `particle_spacing` can be changed later.
typedef struct scoria_world_def {
    size_t struct_size;
    double rate;            ///< Steps a second, 1 to 100,000. Default 60.
    uint64_t seed;          ///< Default 1.
    scoria_vec3 gravity;    ///< m/s². Default {0, -9.81, 0}.
    double air_temperature; ///< Default 20.
    bool has_floor;         ///< An endless floor. Default true.
    bool has_walls;         ///< A closed tank. Default false.
    bool has_bounds;        ///< What leaves `bounds` is removed. Default false.
    double floor_height;    ///< Default 0.
    scoria_bounds walls;
    scoria_bounds bounds;
    double particle_spacing; ///< 0.0005 to 10 m. A particle stands for its cube. Default 0.02.
    /// The most particles at once, up to SCORIA_MAX_PARTICLES. At the limit emitters pause and say
    /// so in an event. 0 (the default) is all that fills and spawns have made, plus 200,000.
    uint32_t particle_budget;
    uint32_t substeps;   ///< Liquid substeps a step, up to 256. 0 (the default) chooses for you.
    uint32_t iterations; ///< Pressure iterations a substep, up to 64. 0 (the default) chooses.
    double vorticity;    ///< Vorticity confinement, from 0 (the default: none) to 1 (lively).
    bool can_sleep;      ///< Liquid at rest stops costing time. Default true.
    uint64_t user_data;
    /// Churning liquid makes spray, foam and bubbles; see scoria_spray_map. They have no mass, and
    /// never change the liquid. Default false; turning it off removes them at once.
    bool spray;
    /// The most of them at once, up to SCORIA_MAX_SPRAY. At the limit fewer are made, evenly, and
    /// no event is raised. 0 (the default) is half of what fills and spawns have made, plus 60,000.
    uint32_t spray_budget;
    /// The longest that one lasts, 0.01 to 1000 s. Each is given at least a third of it. Default 4.
    double spray_lifetime;
    /// Speeds up all flow of heat, heaters too, and no motion. 0 (no heat flows) to 1e6. Default 1.
    double heat_time_scale;
    /// Matter trades heat with the air by convection and radiation. Default true. The floor, the
    /// walls and inert bodies never take any.
    bool air_cooling;
    scoria_vec3 wind; ///< m/s. It carries steam, and cools faster than still air.
    /// The most pieces at once. Past it the oldest that sleeps is cleared away, or else the oldest.
    /// A body's largest piece never is, nor is a casting; but with this many castings, frozen
    /// liquid waits as particles. Default 200; 0 is no limit.
    uint32_t debris_budget;
    /// Where substeps are chosen for you: how far liquid may go toward other matter in one, from
    /// 0.2 to 4 spacings. More is quicker, and makes fast impacts softer. Default 0.8.
    double particle_stride;
    /// Stress breaks nothing here; only scoria_body_break does. Default false.
    bool follows_breaks;
} scoria_world_def;

#define SCORIA_MAX_PARTICLES 50000000u
#define SCORIA_MAX_SPRAY 10000000u

SCORIA_API void scoria_host_def_defaults(scoria_host_def* def, size_t struct_size);
SCORIA_API void scoria_world_def_defaults(scoria_world_def* def, size_t struct_size);
#define scoria_host_def_init(def) scoria_host_def_defaults((def), sizeof(scoria_host_def))
#define scoria_world_def_init(def) scoria_world_def_defaults((def), sizeof(scoria_world_def))

/// @param def, host  Either may be NULL for the defaults.
SCORIA_API scoria_status scoria_world_create(const scoria_world_def* def,
                                             const scoria_host_def* host, scoria_world* world);

/// Destroys the world and everything in it, its snapshots too.
SCORIA_API scoria_status scoria_world_destroy(scoria_world world);

/// Reads the world's laws into an initialised def; change it and pass it to scoria_world_set.
SCORIA_API scoria_status scoria_world_get(scoria_world world, scoria_world_def* def);
SCORIA_API scoria_status scoria_world_set(scoria_world world, const scoria_world_def* def);

/// Moves the particles to a GPU, or with NULL to the CPU. No state changes.
/// @return SCORIA_UNSUPPORTED if the world has something that the device cannot do.
SCORIA_API scoria_status scoria_world_set_device(scoria_world world, const scoria_device* device);

/// Advances the world by exactly 1 / rate. Once warm, a steady step allocates nothing.
/// After SCORIA_OUT_OF_MEMORY no matter is lost, but part of the step may have been taken.
SCORIA_API scoria_status scoria_world_step(scoria_world world);

/// Takes a step that may be shorter than 1 / rate: for slow motion, or to follow a frame time that
/// varies. Liquid rests best under steps of one length.
/// @param seconds  From 0.00001 to 1 / rate.
SCORIA_API scoria_status scoria_world_step_for(scoria_world world, double seconds);

/// Sets the host's own value on the world (`id` is 0) or on the handle with that `id`. It is kept
/// in snapshots and saves, and left out of the hash.
SCORIA_API scoria_status scoria_set_user_data(scoria_world world, uint64_t id, uint64_t user_data);
SCORIA_API scoria_status scoria_get_user_data(scoria_world world, uint64_t id, uint64_t* user_data);

typedef enum scoria_kind SCORIA_ANY_VALUE {
    SCORIA_KIND_MATERIAL = 1,
    SCORIA_KIND_SHAPE = 2,
    SCORIA_KIND_BODY = 3,
    SCORIA_KIND_EMITTER = 4,
    SCORIA_KIND_DRAIN = 5,
    SCORIA_KIND_FORCE = 6,
    SCORIA_KIND_GRAVITY = 7,
    SCORIA_KIND_SENSOR = 8,
    SCORIA_KIND_HEATER = 9,
    SCORIA_KIND_JOINT = 10,
    SCORIA_KIND_PIPE = 11
} scoria_kind;

/// Finds the `id` of the handle that was created with this name. Names are optional, up to
/// 255 bytes long, and unique within a kind.
SCORIA_API scoria_status scoria_find(scoria_world world, scoria_kind kind, const char* name,
                                     uint64_t* id);

/// Lists the `id` of every handle of a kind. The same calls give the same order.
/// @param[out] ids  Takes the first `capacity` of them. May be NULL if that is 0.
/// @param[out] count  How many there are, which may be more than `capacity`.
SCORIA_API scoria_status scoria_world_list(scoria_world world, scoria_kind kind, uint64_t* ids,
                                           uint32_t capacity, uint32_t* count);

/// The name of the handle with this `id`, or "". Like the `name` in a def that was read back, it
/// is valid until the thing is renamed or destroyed, or the world is restored.
SCORIA_API scoria_status scoria_get_name(scoria_world world, uint64_t id, const char** name);

// ---- Materials ---------------------------------------------------------------------------------

/// What may happen to a body, as bits. Each is a permission: it happens only where the material's
/// figures and this version of the library provide for it.
enum {
    SCORIA_CAN_BEND = 1,
    SCORIA_CAN_DENT = 2,
    SCORIA_CAN_BREAK = 4,
    SCORIA_CAN_MELT = 8, ///< Also to soften, and to grow as its own liquid freezes on it.
    SCORIA_CAN_BURN = 16,
    SCORIA_CAN_ALL = 31
};

/// How a body breaks.
typedef enum scoria_pattern SCORIA_ANY_VALUE {
    SCORIA_PATTERN_USUAL = 0,    ///< For a body, its material's; for a material, Voronoi.
    SCORIA_PATTERN_RADIAL = 1,   ///< Small shards at the hit, and long wedges further out.
    SCORIA_PATTERN_VORONOI = 2,  ///< Chunks.
    SCORIA_PATTERN_SPLINTERS = 3 ///< Along the grain, which runs the long way.
} scoria_pattern;

/// As one of a body's fire dials: whatever its material has.
#define SCORIA_AS_MATERIAL (-1.0e30)

/// A designer's dials for fire, on a material or on one body. This struct never grows.
typedef struct scoria_fire_dials {
    double ignition_point; ///< Of its surface; for a liquid, its flash point.
    double ignition_delay; ///< Seconds of heat's clock that a solid holds out first. Default 0.
    /// A multiple of the real amount: it burns so much longer. With 0 it is fireproof. Default 1.
    double fuel;
    double fuel_variation; ///< 0 to 1: fuel differs by this share, place by place. Default 0.2.
    /// K by which places start nearer to their ignition point, or further. Default 0.
    double temperature_variation;
    /// m/s on the world's clock, the same every way; the fire then never starves. With 0 (the
    /// default) physics decides.
    double spread_speed;
    /// Fire jumps any open gap up to this, to or from it, and never a wider one. With -1 (the
    /// default) radiation, the plume and embers decide.
    double jump_distance;
    double flame_size, smoke; ///< Multiples, for looks alone. Default 1.
    scoria_vec3 flame_color;  ///< sRGB; zero (the default) for a black body's.
} scoria_fire_dials;

/// One substance in all its phases: ice, water and steam are one. A value of 0 means that it does
/// not apply or is not known; docs/materials.md gives the fallbacks.
typedef struct scoria_material_def {
    size_t struct_size;
    const char* name;
    bool has_solid;                       ///< False for what is only ever a liquid, such as honey.
    bool has_liquid;                      ///< False for what never flows, such as wood.
    bool melts;                           ///< Whether `melting_point` applies.
    bool boils;                           ///< Whether `boiling_point` applies.
    double solid_density, liquid_density; ///< kg/m³
    double solid_specific_heat, liquid_specific_heat; ///< J/(kg K)
    double solid_conductivity, liquid_conductivity;   ///< W/(m K)
    double melting_point, boiling_point;
    double latent_fusion, latent_vaporisation; ///< J/kg
    double viscosity;                          ///< Pa s
    double surface_tension;                    ///< N/m
    double emissivity;                         ///< 0 to 1
    float color[3];                            ///< sRGB, 0 to 1
    uint64_t user_data;
    double supercooling;   ///< K below `melting_point` at which the liquid sets.
    double softening;      ///< K below `melting_point` at which the solid begins to sag.
    double friction;       ///< Coulomb's coefficient, 0 to 10.
    double restitution;    ///< 0 to 1
    uint32_t can;          ///< SCORIA_CAN_ bits. Without SCORIA_CAN_MELT it does not freeze either.
    double youngs_modulus; ///< Pa. With 0 the solid is rigid, and neither dents nor breaks.
    double poisson;        ///< 0 to 0.5
    double damping;        ///< Of its ringing, as a share of critical: 0 to 1.
    double yield_strength; ///< Pa. With 0, or no less than the next, it breaks before it dents.
    double tensile_strength; ///< Pa. With 0 it never breaks.
    double toughness_scale;  ///< Multiplies both strengths. Above 0; default 1.
    double elongation;       ///< The lasting strain at which what dents tears.
    double fracture_energy;  ///< J/m² of crack. The less, the more pieces a blow makes.
    double weakening_point;  ///< Half of its strength and stiffness are left at this temperature.
    scoria_pattern pattern;
    double heat_of_combustion; ///< J/kg. With 0 it never burns. What melts burns only as a liquid.
    double char_yield;         ///< The share that flames leave as char, which then glows away.
    scoria_fire_dials fire;
} scoria_material_def;

/// Starts as a nameless copy of water whose solid is rigid. To start from another, use
/// scoria_material_get.
SCORIA_API void scoria_material_def_defaults(scoria_material_def* def, size_t struct_size);
#define scoria_material_def_init(def) \
    scoria_material_def_defaults((def), sizeof(scoria_material_def))

/// Finds a material by its name, or by an alias: "ice", "lava", "stone" or "wood".
/// @param[out] temperature  What the name implies (-10 for ice, 1200 for lava), or else
///     SCORIA_USUAL_TEMPERATURE, which stands for the air's; or, for a liquid that would be solid
///     there, for 1 K above its melting point; or, for a body that would melt there, for 10 K
///     below it. May be NULL.
SCORIA_API scoria_status scoria_material_find(scoria_world world, const char* name,
                                              scoria_material* material, double* temperature);

/// Adds a row to the world's table, which holds up to 256. It needs a name, which may be that
/// of an alias and then takes its place.
SCORIA_API scoria_status scoria_material_create(scoria_world world, const scoria_material_def* def,
                                                scoria_material* material);
SCORIA_API scoria_status scoria_material_get(scoria_world world, scoria_material material,
                                             scoria_material_def* def);

/// Changes a row, at once for all matter made of it. What exists keeps its mass and its enthalpy.
/// A phase that matter or an emitter uses cannot be taken away.
SCORIA_API scoria_status scoria_material_set(scoria_world world, scoria_material material,
                                             const scoria_material_def* def);

/// The material in a row of the table. A particle's `material` is such an index.
/// @return SCORIA_NOT_FOUND when `index` is past the last.
SCORIA_API scoria_status scoria_material_at(scoria_world world, uint32_t index,
                                            scoria_material* material);

// ---- Shapes ------------------------------------------------------------------------------------

typedef enum scoria_shape_kind SCORIA_ANY_VALUE {
    SCORIA_SHAPE_BOX = 0,      ///< `size`, centred on the origin.
    SCORIA_SHAPE_SPHERE = 1,   ///< `radius`.
    SCORIA_SHAPE_CYLINDER = 2, ///< `radius` and `height`, along y and centred.
    /// `vertices` and `indices`: any triangles, also thin, open or overlapping ones. Both sides of
    /// each stop liquid. The inside is where the generalised winding number exceeds one half.
    SCORIA_SHAPE_MESH = 3,
    /// `heights` times `size.y`, over `size.x` by `size.z` centred on the origin; solid below.
    SCORIA_SHAPE_HEIGHTS = 4,
    SCORIA_SHAPE_PARTS = 5,   ///< The union of `parts`, less those that are cut.
    SCORIA_SHAPE_CALLBACK = 6 ///< `distance`, asked only in and near `callback_bounds`.
} scoria_shape_kind;

typedef struct scoria_shape_part {
    scoria_shape shape;
    bool cut;
} scoria_shape_part;

/// A shape is made from its kind's fields, then scaled, rotated and moved, in that order.
typedef struct scoria_shape_def {
    size_t struct_size;
    scoria_shape_kind kind;
    scoria_vec3 size;
    double radius, height;
    const float* vertices;   ///< x, y, z for each vertex.
    const uint32_t* indices; ///< Three for each triangle.
    uint32_t vertex_count, triangle_count;
    const float* heights; ///< `rows` (along z) of `columns` (along x) samples; at least 2 by 2.
    uint32_t columns, rows;
    const scoria_shape_part* parts;
    uint32_t part_count;
    scoria_distance_fn distance;
    void* distance_context;
    uint64_t callback_key; ///< Names the function in a save; see scoria_host_def.
    scoria_bounds callback_bounds;
    scoria_vec3 scale; ///< Above zero. Default {1, 1, 1}. Uniform for a callback.
    scoria_quat rotation;
    scoria_vec3 position;
    double thickness; ///< Above zero: a shell this thick, centred on the surface. Default 0.
    uint64_t user_data;
} scoria_shape_def;

typedef struct scoria_shape_info {
    size_t struct_size;
    scoria_bounds bounds;
    double volume; ///< Exact for primitives and watertight meshes; sampled, to 2%, for the rest.
    scoria_vec3 center_of_volume;
} scoria_shape_info;

/// Triangles that the library owns. Valid until the next call that takes this world.
typedef struct scoria_mesh_view {
    size_t struct_size;
    const float* vertices;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
} scoria_mesh_view;

SCORIA_API void scoria_shape_def_defaults(scoria_shape_def* def, size_t struct_size);
#define scoria_shape_def_init(def) scoria_shape_def_defaults((def), sizeof(scoria_shape_def))

/// Shapes never change, and any number of things can share one.
SCORIA_API scoria_status scoria_shape_create(scoria_world world, const scoria_shape_def* def,
                                             scoria_shape* shape);

/// Gives up the handle. Whatever was made with the shape keeps it.
SCORIA_API scoria_status scoria_shape_destroy(scoria_world world, scoria_shape shape);
SCORIA_API scoria_status scoria_shape_get_info(scoria_world world, scoria_shape shape,
                                               scoria_shape_info* info);

/// A shape put somewhere: in the world, or in the frame of the body that it rides `on`.
typedef struct scoria_region {
    scoria_shape shape;
    scoria_vec3 position;
    scoria_quat rotation;
    scoria_body on; ///< Null for the world. While that body is gone, the region does nothing.
} scoria_region;

// ---- Bodies ------------------------------------------------------------------------------------

typedef enum scoria_motion SCORIA_ANY_VALUE {
    SCORIA_MOTION_FIXED = 0,
    SCORIA_MOTION_DRIVEN = 1, ///< Along `path` if it has keys, else at `velocity` and `spin`.
    /// Moved by gravity, forces, liquid, joints and other bodies. It needs a material, and starts
    /// with `velocity` and `spin`, at and about its centre of mass.
    SCORIA_MOTION_DYNAMIC = 2
} scoria_motion;

/// A pose at a time on the world's clock. A body goes between keys in a straight line and by the
/// shorter turn, and is still before the first and after the last.
typedef struct scoria_path_key {
    double time;
    scoria_vec3 position;
    scoria_quat rotation;
} scoria_path_key;

typedef struct scoria_body_def {
    size_t struct_size;
    const char* name;
    scoria_shape shape;
    scoria_material material; ///< Null (the default) for an inert collider without mass.
    double temperature;       ///< Default SCORIA_USUAL_TEMPERATURE.
    scoria_motion motion;     ///< Default fixed, which allows no velocity, spin or path.
    scoria_vec3 position;
    scoria_quat rotation;
    scoria_vec3 velocity;
    scoria_vec3 spin;            ///< rad/s, in world axes, about `position`; up to 3 a step.
    const scoria_path_key* path; ///< At rising times. It overrides the four fields above.
    uint32_t path_count;
    uint32_t mask; ///< The layers of liquid that it stops. Default all.
    uint64_t user_data;
    double cell;  ///< The edge of its cells, for heat and melting. 0 (the default) suits its shape.
    uint32_t can; ///< SCORIA_CAN_ bits, within its material's. Default all; 0 is plain rigid.
    /// About how many pieces it can break into, in all: up to 2000. 0 (the default) suits its
    /// pattern.
    uint32_t pieces;
    scoria_pattern pattern;
    scoria_fire_dials fire; ///< Each is SCORIA_AS_MATERIAL by default.
} scoria_body_def;

typedef struct scoria_body_state {
    size_t struct_size;
    scoria_vec3 position; ///< Of the shape's origin.
    scoria_quat rotation;
    scoria_vec3 velocity; ///< Of the centre of mass.
    scoria_vec3 spin;
    scoria_vec3 center_of_mass;
    scoria_bounds bounds; ///< Around the shape's own bounds, so not tight once it has turned.
    double mass;
    double temperature;       ///< The air's if it is inert.
    bool asleep;              ///< It did not move in the latest step.
    scoria_material material; ///< Null if it is inert.
    /// Equal keys mean equal triangles from scoria_body_get_mesh, across bodies and worlds too. For
    /// a callback shape that holds as long as one `callback_key` stands for one surface.
    uint64_t mesh_key;
    scoria_motion motion;
    /// The body that this is a piece of, which may be gone by now, or else itself. All pieces of a
    /// body have its frame: a point of its material has the same local position in each.
    scoria_body origin;
    bool casting;  ///< It, or its origin, was made by liquid that froze.
    bool reshaped; ///< Matter has come, gone or moved, so its mesh is no longer its shape's.
    double melt;   ///< kg of `mass` that has melted, and waits for room or for the budget.
    /// It is bent, dented, broken or burnt back, so its surface is no longer its shape's; see
    /// scoria_body_get_surface. Never true along with `reshaped`.
    bool deformed;
    double strain_energy;  ///< J that it would give back.
    double stress;         ///< Pa: the highest in it while it bends, and else 0.
    double plastic_strain; ///< The greatest that it has been dented by.
    double burning;        ///< m² that flame or glow, counting both sides of a sheet.
} scoria_body_state;

/// A body's cells, an entry for each that has matter. Valid until the world next changes or cells
/// are mapped again.
typedef struct scoria_cell_view {
    size_t struct_size;
    uint32_t count; ///< 0 until heat first reaches the body, which has one temperature till then.
    double size;    ///< The edge of a cell.
    scoria_vec3 origin; ///< In the body's frame. A cell's centre is origin + (place + 0.5) * size.
    const int32_t* place; ///< x, y, z.
    const float* temperature;
    const float* fill; ///< The share of the cell that is solid; about 1 inside.
} scoria_cell_view;

/// Where a point of a body's material is now.
typedef struct scoria_material_point {
    size_t struct_size;
    scoria_body body; ///< The piece that holds it, or else has the nearest matter.
    bool inside;      ///< False if it has melted away, or was never in the body.
    scoria_vec3 position;
    double temperature; ///< Of the nearest matter.
} scoria_material_point;

/// The host's own triangles for a body's shape as it was made, in the body's frame.
typedef struct scoria_model_def {
    size_t struct_size;
    const float* vertices; ///< x, y, z for each.
    const float* normals;  ///< Likewise; NULL (the default) for those of the triangles.
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
} scoria_model_def;

/// In scoria_surface_view: a triangle that a crack has laid open.
#define SCORIA_CRACK 0xFFFFFFFFu

/// A body's surface now, in its own frame, as triangles that share no corners: three entries for
/// each, of three floats. Valid until the next call that takes this world.
typedef struct scoria_surface_view {
    size_t struct_size;
    uint32_t triangle_count;
    const float* position;
    const float* normal;
    const float* rest_position; ///< Where that material was at first; for solid textures.
    /// How much of each corner of the source triangle goes into this corner. Blend UVs and colours
    /// by them. Zero on a crack.
    const float* weights;
    const uint32_t*
        source; ///< One for each triangle: the model's that it is part of, or SCORIA_CRACK.
} scoria_surface_view;

SCORIA_API void scoria_body_def_defaults(scoria_body_def* def, size_t struct_size);
#define scoria_body_def_init(def) scoria_body_def_defaults((def), sizeof(scoria_body_def))

/// Liquid that is in the way moves to the nearest free space, and gains no velocity.
SCORIA_API scoria_status scoria_body_create(scoria_world world, const scoria_body_def* def,
                                            scoria_body* body);
SCORIA_API scoria_status scoria_body_destroy(scoria_world world, scoria_body body);
SCORIA_API scoria_status scoria_body_get_state(scoria_world world, scoria_body body,
                                               scoria_body_state* state);

/// The body's surface in its own frame, for drawing.
SCORIA_API scoria_status scoria_body_get_mesh(scoria_world world, scoria_body body,
                                              scoria_mesh_view* mesh);

SCORIA_API void scoria_model_def_defaults(scoria_model_def* def, size_t struct_size);
#define scoria_model_def_init(def) scoria_model_def_defaults((def), sizeof(scoria_model_def))

/// Cuts and bends a model as the body has been cut and bent, and closes it with the faces of its
/// cracks. A copy of the result stays right for as long as the body's `mesh_key` is the same.
/// @param model  NULL for the triangles of the shape that the body was made from.
/// @return SCORIA_BAD_ARGUMENT if the body is `reshaped`, since no model fits it then.
SCORIA_API scoria_status scoria_body_get_surface(scoria_world world, scoria_body body,
                                                 const scoria_model_def* model,
                                                 scoria_surface_view* view);

/// Puts a body elsewhere at once, and ends its path. It passes on no velocity: liquid that is in
/// the way moves to the nearest free space.
SCORIA_API scoria_status scoria_body_teleport(scoria_world world, scoria_body body,
                                              scoria_vec3 position, scoria_quat rotation);

/// Drives a body at this velocity and spin from now on, in place of its path.
SCORIA_API scoria_status scoria_body_drive(scoria_world world, scoria_body body,
                                           scoria_vec3 velocity, scoria_vec3 spin);

/// Drives a body so that it reaches this pose at the end of the next step, and stops there. Call it
/// each step to follow something that the host animates.
SCORIA_API scoria_status scoria_body_drive_to(scoria_world world, scoria_body body,
                                              scoria_vec3 position, scoria_quat rotation);
SCORIA_API scoria_status scoria_body_set_mask(scoria_world world, scoria_body body, uint32_t mask);

/// Strikes a dynamic body with `impulse` (N s) at `point`, both in world axes, and wakes it.
SCORIA_API scoria_status scoria_body_apply_impulse(scoria_world world, scoria_body body,
                                                   scoria_vec3 impulse, scoria_vec3 point);

/// Sets the velocity of a dynamic body's centre of mass, and its spin, and wakes it.
SCORIA_API scoria_status scoria_body_set_velocity(scoria_world world, scoria_body body,
                                                  scoria_vec3 velocity, scoria_vec3 spin);

/// Loads a body's material at `point` with `force` (N), both in world axes, all through the next
/// step. Unlike an impulse, it bends the body where it acts, and can break a fixed one.
SCORIA_API scoria_status scoria_body_apply_force(scoria_world world, scoria_body body,
                                                 scoria_vec3 force, scoria_vec3 point);

/// Takes every bend and dent out of a body, and stops it. A piece stays a piece.
SCORIA_API scoria_status scoria_body_reset(scoria_world world, scoria_body body);

/// Takes a region out of a body's shape, or joins it on: for digging, building, holing and
/// patching. Water, colliders, mass and the ledger follow at once. Its heat evens out and its dents
/// come out; one that has melted, or that fire has reached, is refused.
SCORIA_API scoria_status scoria_body_cut(scoria_world world, scoria_body body,
                                         const scoria_region* region);
SCORIA_API scoria_status scoria_body_add(scoria_world world, scoria_body body,
                                         const scoria_region* region);

/// Sets off a charge as the next step begins. It throws bodies and liquid, and dents and breaks
/// what it overloads.
/// @param energy  J, up to 1e15. A kilogram of TNT has 4.2e6.
SCORIA_API scoria_status scoria_world_blast(scoria_world world, scoria_vec3 position,
                                            double energy);

SCORIA_API scoria_status scoria_body_map_cells(scoria_world world, scoria_body body,
                                               scoria_cell_view* view);

/// Follows a point, given in a body's own frame, through all the pieces of that body.
/// @param origin  As in scoria_body_state; it need not exist any more.
/// @return SCORIA_NOT_FOUND if no piece is left.
SCORIA_API scoria_status scoria_body_locate(scoria_world world, scoria_body origin,
                                            scoria_vec3 local, scoria_material_point* point);

// ---- The host's own engine ---------------------------------------------------------------------

/// What Scoria has done to a mirrored body since the latest scoria_body_mirror.
typedef struct scoria_body_load {
    size_t struct_size;
    scoria_vec3 force;  ///< The mean, in N, of all but gravity: liquid, contact, joints and blasts.
    scoria_vec3 torque; ///< Likewise, in N m about its centre of mass.
    double heat;        ///< J that it has gained.
} scoria_body_load;

/// Has a dynamic body stand for one that the host's engine moves. Before each step give it that
/// one's pose, and the velocity and spin of its centre of mass; after the step apply its load
/// there. Give it the same mass, by its material's density.
SCORIA_API scoria_status scoria_body_mirror(scoria_world world, scoria_body body,
                                            scoria_vec3 position, scoria_quat rotation,
                                            scoria_vec3 velocity, scoria_vec3 spin);

/// @return SCORIA_BAD_ARGUMENT unless the body has been mirrored since the latest restore.
SCORIA_API scoria_status scoria_body_get_load(scoria_world world, scoria_body body,
                                              scoria_body_load* load);

/// This struct never grows.
typedef struct scoria_body_pose {
    scoria_body body;
    uint64_t user_data;
    uint64_t mesh_key; ///< As in scoria_body_state.
    scoria_vec3 position;
    scoria_quat rotation;
} scoria_body_pose;

/// Valid until the bodies are mapped again.
typedef struct scoria_body_view {
    size_t struct_size;
    const scoria_body_pose* poses;
    /// Indices into `poses` of those that are new, or have another mesh, since the latest call.
    const uint32_t* changed;
    const scoria_body* gone; ///< Since the latest call.
    uint32_t count, changed_count, gone_count;
} scoria_body_view;

/// Gives a renderer every body, and what it has to upload or drop.
/// @param share  From 0, for their poses before the latest step, to 1, for those now. To match,
///     draw a particle at `position - velocity * (1 - share) / rate`.
SCORIA_API scoria_status scoria_bodies_map(scoria_world world, double share,
                                           scoria_body_view* view);

// ---- Joints ------------------------------------------------------------------------------------

typedef enum scoria_joint_kind SCORIA_ANY_VALUE {
    SCORIA_JOINT_WELD = 0,
    SCORIA_JOINT_HINGE = 1,  ///< Turns about `axis`.
    SCORIA_JOINT_SLIDER = 2, ///< Slides along `axis`.
    SCORIA_JOINT_BALL = 3,   ///< Turns freely about `point`.
    SCORIA_JOINT_ROPE = 4    ///< Keeps `point` and `other_point` from parting further.
} scoria_joint_kind;

/// Points and axes are in world coordinates, as the bodies stand when the joint is made. A joint
/// follows the pieces that hold its anchors. It breaks, with an event, when it is overloaded or an
/// anchor melts or is destroyed; its handle then stays valid.
typedef struct scoria_joint_def {
    size_t struct_size;
    const char* name;
    scoria_joint_kind kind;
    scoria_body body;
    scoria_body other; ///< Null (the default) for the world. One of the two must be dynamic.
    scoria_vec3 point;
    scoria_vec3 other_point; ///< Only for a rope: its end on `other`. `point` is its end on `body`.
    scoria_vec3 axis;        ///< Default {0, 1, 0}.
    bool has_limits;
    bool has_motor; ///< For a hinge or a slider.
    /// For a hinge, radians either side of the start, within pi; for a slider, metres; for a ball,
    /// `upper` is the widest swing of `axis`; for a rope, its least and greatest length, which is
    /// otherwise what it starts with.
    double lower, upper;
    double motor_speed;    ///< rad/s or m/s, of `body` against `other`.
    double motor_strength; ///< N m or N. 0 (the default) is no limit.
    double strength;       ///< N that break it. 0 (the default) is no limit.
    uint64_t user_data;
    /// Only for a weld to the world: it is a pin, which holds all of the body's matter within the
    /// bounds of this region still, while the rest may bend. Default none.
    scoria_region grip;
} scoria_joint_def;

typedef struct scoria_joint_state {
    size_t struct_size;
    bool broken;
    double travel; ///< A hinge's angle, a slider's offset or a rope's length.
    double force;  ///< N that it carried in the latest step.
} scoria_joint_state;

SCORIA_API void scoria_joint_def_defaults(scoria_joint_def* def, size_t struct_size);
#define scoria_joint_def_init(def) scoria_joint_def_defaults((def), sizeof(scoria_joint_def))
SCORIA_API scoria_status scoria_joint_create(scoria_world world, const scoria_joint_def* def,
                                             scoria_joint* joint);
SCORIA_API scoria_status scoria_joint_destroy(scoria_world world, scoria_joint joint);
SCORIA_API scoria_status scoria_joint_get_state(scoria_world world, scoria_joint joint,
                                                scoria_joint_state* state);

/// Turns a hinge's or a slider's motor on at this speed, or off.
SCORIA_API scoria_status scoria_joint_set_motor(scoria_world world, scoria_joint joint, bool on,
                                                double speed);

// ---- Liquid ------------------------------------------------------------------------------------

typedef enum scoria_solver SCORIA_ANY_VALUE {
    SCORIA_SOLVER_PARTICLES = 0,
    SCORIA_SOLVER_GRID = 1 ///< For ponds, rivers and seas. It is always on layer 0.
} scoria_solver;

/// What new liquid is made of, and how it starts.
typedef struct scoria_liquid_def {
    size_t struct_size;
    scoria_material material; ///< Null (the default) for water.
    double temperature;       ///< Default SCORIA_USUAL_TEMPERATURE.
    scoria_vec3 velocity;
    uint32_t layer;       ///< 0 (the default) to 31.
    scoria_solver solver; ///< For scoria_liquid_fill alone.
} scoria_liquid_def;

SCORIA_API void scoria_liquid_def_defaults(scoria_liquid_def* def, size_t struct_size);
#define scoria_liquid_def_init(def) scoria_liquid_def_defaults((def), sizeof(scoria_liquid_def))

/// Fills a region at once. Space that liquid or a collider has taken is skipped. On the grid, a
/// region whose bounds hold over two million cells, or are some 600 cells wide both ways, becomes a
/// sea; one that lies within a floating vessel becomes its cargo.
/// @param def  May be NULL for still water.
/// @param dry  Regions to leave empty; NULL if `dry_count` is 0.
/// @param[out] added  How many particles were made. May be NULL.
/// @return SCORIA_OVER_BUDGET, with none made, if they would not all fit in the budget.
SCORIA_API scoria_status scoria_liquid_fill(scoria_world world, const scoria_liquid_def* def,
                                            const scoria_region* region, const scoria_region* dry,
                                            uint32_t dry_count, uint32_t* added);

/// Makes a particle at each of the host's own points, in order, skipping those where space is
/// taken.
SCORIA_API scoria_status scoria_liquid_spawn(scoria_world world, const scoria_liquid_def* def,
                                             const scoria_vec3* positions, uint32_t count,
                                             uint32_t* added);

/// As scoria_liquid_spawn, but makes every one. A particle whose space is taken, or lies outside
/// the walls, is set down in the nearest free space.
/// @param[out] first_id  The first particle's id; the others' follow it one by one. May be NULL.
SCORIA_API scoria_status scoria_liquid_insert(scoria_world world, const scoria_liquid_def* def,
                                              const scoria_vec3* positions, uint32_t count,
                                              uint64_t* first_id);

/// Gives particles new positions, new velocities or both at once, and wakes their pools: for a
/// blast, a brush, or a force or collider of the host's own. Positions are held within the walls,
/// but bodies and other liquid are not looked for. Ids that no particle has are passed over.
/// @param positions, velocities  An entry for each id. Either may be NULL, to leave it as it is.
SCORIA_API scoria_status scoria_liquid_edit(scoria_world world, const uint64_t* ids,
                                            const scoria_vec3* positions,
                                            const scoria_vec3* velocities, uint32_t count);

/// Removes the liquid in a region at once, with its spray, or all of it if `region` is NULL.
/// A sea flows back.
/// @param[out] removed  How many particles went. May be NULL.
SCORIA_API scoria_status scoria_liquid_remove(scoria_world world, const scoria_region* region,
                                              uint32_t mask, uint32_t* removed);

/// Removes the particles that have these ids. Ids that no particle has are passed over.
SCORIA_API scoria_status scoria_liquid_remove_ids(scoria_world world, const uint64_t* ids,
                                                  uint32_t count, uint32_t* removed);

typedef enum scoria_particle_field {
    SCORIA_PARTICLE_POSITION = 1,
    SCORIA_PARTICLE_WORLD_POSITION = 2,
    SCORIA_PARTICLE_VELOCITY = 4,
    SCORIA_PARTICLE_ID = 8,
    SCORIA_PARTICLE_MATERIAL = 16,
    SCORIA_PARTICLE_TEMPERATURE = 32,
    SCORIA_PARTICLE_MASS = 64,
    SCORIA_PARTICLE_PRESSURE = 128,
    SCORIA_PARTICLE_SOLID_SHARE = 256
} scoria_particle_field;

/// Read-only arrays, one entry a particle, in an order that changes from step to step. Those that
/// were not asked for are NULL. Valid until the world next changes or is mapped again.
typedef struct scoria_particle_view {
    size_t struct_size;
    uint32_t count;
    scoria_vec3 origin;
    const float* position; ///< x, y, z, relative to `origin`.
    const scoria_vec3* world_position;
    const float* velocity;   ///< x, y, z.
    const uint64_t* id;      ///< Rises in order of creation, and is never reused.
    const uint8_t* material; ///< See scoria_material_at.
    const float* temperature;
    const float* mass;
    const float* pressure;    ///< Pa above the air's; noisy from one particle to the next.
    const float* solid_share; ///< How far it has frozen, from 0 to 1.
} scoria_particle_view;

/// @param fields  scoria_particle_field values, joined with |.
/// @param origin  What float positions are relative to. Far from zero, pass the camera's position.
SCORIA_API scoria_status scoria_particles_map(scoria_world world, uint32_t fields,
                                              scoria_vec3 origin, scoria_particle_view* view);

/// As scoria_particles_map, but the float positions go straight into the host's own array, such as
/// a mapped vertex buffer, which saves a copy. It is only written to, perhaps from several threads.
/// @param capacity  How many particles `position` has room for; scoria_stats tells how many there
///     are. If they do not fit, the status is SCORIA_BAD_ARGUMENT and nothing is written.
SCORIA_API scoria_status scoria_particles_map_into(scoria_world world, uint32_t fields,
                                                   scoria_vec3 origin, float* position,
                                                   uint32_t capacity, scoria_particle_view* view);

typedef enum scoria_spray_kind {
    SCORIA_SPRAY = 0, ///< A droplet in the air. It becomes foam where it lands on liquid.
    SCORIA_FOAM = 1,  ///< Rides on the surface, half a spacing above the top particles' centres.
    SCORIA_BUBBLE = 2 ///< Air under the surface, which rises and becomes foam.
} scoria_spray_kind;

/// Read-only arrays, one entry for each particle of spray, foam or air, in an order that changes
/// from step to step. Valid until the world next changes or its spray is mapped again.
typedef struct scoria_spray_view {
    size_t struct_size;
    uint32_t count;
    scoria_vec3 origin;
    const float* position; ///< x, y, z, relative to `origin`.
    const float* velocity; ///< x, y, z.
    const float* age;      ///< Seconds.
    /// The age at which it will be gone. Landing, or touching a solid, cuts it short.
    const float* lifetime;
    const uint8_t* kind;     ///< scoria_spray_kind values.
    const uint8_t* material; ///< Of the liquid that made it; see scoria_material_at.
    const uint32_t* seed;    ///< Random bits that stay with it.
} scoria_spray_view;

/// A scoria_particle_view stays valid across this call.
/// @param origin  As for scoria_particles_map.
SCORIA_API scoria_status scoria_spray_map(scoria_world world, scoria_vec3 origin,
                                          scoria_spray_view* view);

/// Read-only arrays, one entry for each puff of steam. Steam only shows what has boiled away: it
/// has left the ledger, and acts on nothing. Valid until the world next changes or its steam is
/// mapped again.
typedef struct scoria_steam_view {
    size_t struct_size;
    uint32_t count;
    scoria_vec3 origin;
    const float* position; ///< x, y, z, relative to `origin`.
    const float* velocity; ///< x, y, z.
    const float* radius;
    const float* density;    ///< How much it hides, from 0 to 1. It falls to 0 as the puff fades.
    const float* age;        ///< Seconds.
    const uint8_t* material; ///< Of the liquid that boiled; see scoria_material_at.
    const uint32_t* seed;    ///< Random bits that stay with it.
} scoria_steam_view;

/// Other views stay valid across this call.
/// @param origin  As for scoria_particles_map.
SCORIA_API scoria_status scoria_steam_map(scoria_world world, scoria_vec3 origin,
                                          scoria_steam_view* view);

// ---- Grid water --------------------------------------------------------------------------------
// Fills and emitters make it with SCORIA_SOLVER_GRID. Drains, forces, heaters, sensors and queries
// work on it as on particles.

typedef struct scoria_water_def {
    size_t struct_size;
    /// 0.005 to 100 m; default 0.25. It is fixed once there has been grid water. Densities are
    /// rounded to a multiple of 1 / (1024 cell³) kg/m³, which begins to show under 0.03 m.
    double cell;
    /// The most awake cells. Near it seas stop spreading their waves, and past it the water's clock
    /// slows. Default 1,000,000.
    uint32_t budget;
    /// Up to 64 points. Over 320 cells from them all, floating bodies make no waves and water no
    /// splashes. With none (the default), everywhere is near. They are an input to the simulation.
    uint32_t viewer_count;
    const scoria_vec3* viewers;
} scoria_water_def;

SCORIA_API void scoria_water_def_defaults(scoria_water_def* def, size_t struct_size);
#define scoria_water_def_init(def) scoria_water_def_defaults((def), sizeof(scoria_water_def))

/// `viewers` then points into the world, until it next changes.
SCORIA_API scoria_status scoria_water_get(scoria_world world, scoria_water_def* def);
SCORIA_API scoria_status scoria_water_set(scoria_world world, const scoria_water_def* def);

/// Joins the grid water at two points, or in the rooms of floating hulls there.
typedef struct scoria_pipe_def {
    size_t struct_size;
    const char* name;
    scoria_vec3 from, to;
    /// m²; default 0.01. Water runs from the higher level to the lower as through a hole this size.
    double area;
    bool is_pump;
    double flow;    ///< m³/s that a pump moves while `from` is wet; if negative, the other way.
    scoria_body on; ///< If not null, both points are in this body's frame.
    uint64_t user_data;
} scoria_pipe_def;

SCORIA_API void scoria_pipe_def_defaults(scoria_pipe_def* def, size_t struct_size);
#define scoria_pipe_def_init(def) scoria_pipe_def_defaults((def), sizeof(scoria_pipe_def))
SCORIA_API scoria_status scoria_pipe_create(scoria_world world, const scoria_pipe_def* def,
                                            scoria_pipe* pipe);
SCORIA_API scoria_status scoria_pipe_destroy(scoria_world world, scoria_pipe pipe);
SCORIA_API scoria_status scoria_pipe_get(scoria_world world, scoria_pipe pipe,
                                         scoria_pipe_def* def);
SCORIA_API scoria_status scoria_pipe_set(scoria_world world, scoria_pipe pipe,
                                         const scoria_pipe_def* def);

/// @param[out] flow  m³/s from `from` to `to` in the latest step.
SCORIA_API scoria_status scoria_pipe_get_flow(scoria_world world, scoria_pipe pipe, double* flow);

/// This struct never grows.
typedef struct scoria_water_vertex {
    float position[3]; ///< Relative to its part's `origin`.
    float normal[3], velocity[3];
    float temperature;
} scoria_water_vertex;

/// Triangles that run anticlockwise, seen from the air. This struct never grows.
typedef struct scoria_water_part {
    uint64_t key; ///< Equal keys mean equal parts, so upload only those that are new.
    scoria_vec3 origin;
    const scoria_water_vertex* vertices;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
    uint32_t material; ///< See scoria_material_at.
    uint32_t spare;
} scoria_water_part;

/// Valid until the water is mapped again.
typedef struct scoria_water_view {
    size_t struct_size;
    const scoria_water_part* parts;
    uint32_t count;
} scoria_water_view;

/// Gives the surface of all grid water, meshing only what has changed. A pool's is closed, and lies
/// just inside what holds it. A sea has only its top, which runs on under land.
/// @param eye  Seas are meshed ever more coarsely away from it. It changes nothing in the world.
SCORIA_API scoria_status scoria_water_map(scoria_world world, scoria_vec3 eye,
                                          scoria_water_view* view);

// ---- Fire --------------------------------------------------------------------------------------

/// Holds a pilot flame to a region, which lights at once all that can burn there and is dry. For
/// what has an `ignition_delay`, that begins.
SCORIA_API scoria_status scoria_world_ignite(scoria_world world, const scoria_region* region);

/// The variations are fixed once fire first reaches the body. New pieces inherit its dials.
SCORIA_API scoria_status scoria_body_get_fire(scoria_world world, scoria_body body,
                                              scoria_fire_dials* dials);
SCORIA_API scoria_status scoria_body_set_fire(scoria_world world, scoria_body body,
                                              const scoria_fire_dials* dials);

/// The flame over a small part of a burning surface. This struct never grows.
typedef struct scoria_flame {
    float position[3]; ///< Of the middle of its foot, relative to the view's `origin`.
    float lean[3];     ///< Of unit length: from its foot to its tip.
    float facing[3];   ///< The surface's mean normal; zero on a sheet, which burns on both sides.
    float color[3];    ///< The dial's.
    float width, height;
    float power; ///< W
    float temperature;
    float fuel;        ///< The share that is left under it.
    uint32_t seed;     ///< Random bits that stay with it until its body next changes shape.
    uint32_t material; ///< See scoria_material_at.
    uint32_t spare;
    scoria_body body; ///< Null on liquid.
} scoria_flame;

/// This struct never grows.
typedef struct scoria_ember {
    float position[3], velocity[3];
    float glow; ///< It falls from 1 to 0.
    uint32_t seed;
} scoria_ember;

/// Valid until the world next changes or its fire is mapped again.
typedef struct scoria_fire_view {
    size_t struct_size;
    scoria_vec3 origin;
    const scoria_flame* flames;
    const scoria_ember* embers;
    uint32_t flame_count, ember_count;
} scoria_fire_view;

/// Other views stay valid across these two calls. Smoke is like steam, with the material that
/// burnt.
/// @param origin  As for scoria_particles_map.
SCORIA_API scoria_status scoria_fire_map(scoria_world world, scoria_vec3 origin,
                                         scoria_fire_view* view);
SCORIA_API scoria_status scoria_smoke_map(scoria_world world, scoria_vec3 origin,
                                          scoria_steam_view* view);

/// What fire has done to a place on a body. All but the first go from 0 to 1. It never grows.
typedef struct scoria_burn {
    float temperature; ///< Of the surface.
    float charred;     ///< Up to 0.3 it is only scorched.
    float glow;        ///< Above 0 while it burns, and while its char is hot.
    float ash;
    float left; ///< Of the matter behind it. At 0 it has burnt through.
    float wet;
} scoria_burn;

/// Gives the burn at each of the host's own points, such as the vertices of its model.
/// @param points  x, y, z for each, in the body's frame as it was made.
SCORIA_API scoria_status scoria_body_sample_burn(scoria_world world, scoria_body body,
                                                 const float* points, uint32_t count,
                                                 scoria_burn* burns);

/// The patches of a body's surface, in no order. Any point is like the patch that is nearest to it.
/// Valid until the world next changes or patches are mapped again.
typedef struct scoria_patch_view {
    size_t struct_size;
    uint32_t count; ///< 0 until fire first warms the body. From then on it has no cells.
    /// It burns into holes, which its shape follows only roughly: draw nothing where none is
    /// `left`.
    bool is_sheet;
    double size;        ///< About how far apart they are.
    const float* point; ///< x, y, z, in the body's frame as it was made.
    const scoria_burn* burn;
} scoria_patch_view;

SCORIA_API scoria_status scoria_body_map_patches(scoria_world world, scoria_body body,
                                                 scoria_patch_view* view);

// ---- Emitters, drains, forces, gravity and heaters ---------------------------------------------
// Each has create, destroy, get and set. To change one while it runs, get its def, edit it and set
// it. The shape and the body that it already has stay good for that, even once destroyed.

typedef struct scoria_emitter_def {
    size_t struct_size;
    const char* name;
    scoria_material material; ///< Null (the default) for water.
    double temperature;       ///< Default SCORIA_USUAL_TEMPERATURE.
    uint32_t layer;
    scoria_vec3 position;
    scoria_vec3 velocity; ///< If it is zero, the liquid wells out gently along gravity.
    double flow;          ///< m³/s; 0 pauses it. Default 0.001.
    /// Of the stream. It is widened if the flow needs more room at this speed, so 0 (the default)
    /// suits flow and speed. Up to 500 spacings. A flow that would need a stream more than about 70
    /// spacings across is sped up instead.
    double radius;
    double start, stop; ///< On the world's clock. Default 0 and infinity.
    /// If not null, `position` and `velocity` are in this body's frame, and the liquid gains the
    /// body's velocity. The emitter stops when the body is gone.
    scoria_body on;
    uint64_t user_data;
    scoria_solver solver;
} scoria_emitter_def;

/// Removes the liquid that enters or touches a region.
typedef struct scoria_drain_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    uint32_t mask;
    uint64_t user_data;
} scoria_drain_def;

/// Accelerates the matter in a region.
typedef struct scoria_force_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    scoria_vec3 acceleration; ///< m/s², in the frame of the body that the region is on, if any.
    double attract;           ///< m/s² toward the region's position; negative repels.
    uint32_t mask;
    uint64_t user_data;
} scoria_force_def;

/// Gravity toward a point, added to the world's: linear inside `radius`, inverse square outside.
typedef struct scoria_gravity_def {
    size_t struct_size;
    const char* name;
    scoria_vec3 position;
    double radius;   ///< Default 1.
    double strength; ///< m/s² at `radius`. Default 9.81.
    uint64_t user_data;
} scoria_gravity_def;

/// Heats or cools the matter in a region, liquid and solid, each kilogram alike.
typedef struct scoria_heater_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    double power;  ///< W, times the world's `heat_time_scale`. Cooling stops at absolute zero.
    uint32_t mask; ///< The layers of liquid that it reaches. It reaches all bodies.
    uint64_t user_data;
} scoria_heater_def;

SCORIA_API void scoria_emitter_def_defaults(scoria_emitter_def* def, size_t struct_size);
#define scoria_emitter_def_init(def) scoria_emitter_def_defaults((def), sizeof(scoria_emitter_def))
SCORIA_API scoria_status scoria_emitter_create(scoria_world world, const scoria_emitter_def* def,
                                               scoria_emitter* emitter);
SCORIA_API scoria_status scoria_emitter_destroy(scoria_world world, scoria_emitter emitter);
SCORIA_API scoria_status scoria_emitter_get(scoria_world world, scoria_emitter emitter,
                                            scoria_emitter_def* def);
SCORIA_API scoria_status scoria_emitter_set(scoria_world world, scoria_emitter emitter,
                                            const scoria_emitter_def* def);

SCORIA_API void scoria_drain_def_defaults(scoria_drain_def* def, size_t struct_size);
#define scoria_drain_def_init(def) scoria_drain_def_defaults((def), sizeof(scoria_drain_def))
SCORIA_API scoria_status scoria_drain_create(scoria_world world, const scoria_drain_def* def,
                                             scoria_drain* drain);
SCORIA_API scoria_status scoria_drain_destroy(scoria_world world, scoria_drain drain);
SCORIA_API scoria_status scoria_drain_get(scoria_world world, scoria_drain drain,
                                          scoria_drain_def* def);
SCORIA_API scoria_status scoria_drain_set(scoria_world world, scoria_drain drain,
                                          const scoria_drain_def* def);

SCORIA_API void scoria_force_def_defaults(scoria_force_def* def, size_t struct_size);
#define scoria_force_def_init(def) scoria_force_def_defaults((def), sizeof(scoria_force_def))
SCORIA_API scoria_status scoria_force_create(scoria_world world, const scoria_force_def* def,
                                             scoria_force* force);
SCORIA_API scoria_status scoria_force_destroy(scoria_world world, scoria_force force);
SCORIA_API scoria_status scoria_force_get(scoria_world world, scoria_force force,
                                          scoria_force_def* def);
SCORIA_API scoria_status scoria_force_set(scoria_world world, scoria_force force,
                                          const scoria_force_def* def);

SCORIA_API void scoria_gravity_def_defaults(scoria_gravity_def* def, size_t struct_size);
#define scoria_gravity_def_init(def) scoria_gravity_def_defaults((def), sizeof(scoria_gravity_def))
SCORIA_API scoria_status scoria_gravity_create(scoria_world world, const scoria_gravity_def* def,
                                               scoria_gravity* gravity);
SCORIA_API scoria_status scoria_gravity_destroy(scoria_world world, scoria_gravity gravity);
SCORIA_API scoria_status scoria_gravity_get(scoria_world world, scoria_gravity gravity,
                                            scoria_gravity_def* def);
SCORIA_API scoria_status scoria_gravity_set(scoria_world world, scoria_gravity gravity,
                                            const scoria_gravity_def* def);

SCORIA_API void scoria_heater_def_defaults(scoria_heater_def* def, size_t struct_size);
#define scoria_heater_def_init(def) scoria_heater_def_defaults((def), sizeof(scoria_heater_def))
SCORIA_API scoria_status scoria_heater_create(scoria_world world, const scoria_heater_def* def,
                                              scoria_heater* heater);
SCORIA_API scoria_status scoria_heater_destroy(scoria_world world, scoria_heater heater);
SCORIA_API scoria_status scoria_heater_get(scoria_world world, scoria_heater heater,
                                           scoria_heater_def* def);
SCORIA_API scoria_status scoria_heater_set(scoria_world world, scoria_heater heater,
                                           const scoria_heater_def* def);

// ---- Sensors and queries -----------------------------------------------------------------------

/// Raises SCORIA_EVENT_ENTER when liquid first comes into a region, and SCORIA_EVENT_LEAVE when
/// the last of it has gone.
typedef struct scoria_sensor_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    scoria_material material; ///< Sees only this; null (the default) sees all.
    uint32_t mask;
    uint64_t user_data;
} scoria_sensor_def;

/// What is in a region. All zero if it is empty.
typedef struct scoria_reading {
    size_t struct_size;
    uint32_t particles;
    double mass;          ///< Of the liquid.
    double temperature;   ///< Of the liquid: the mean by mass.
    double speed;         ///< Of the fastest particle.
    scoria_vec3 velocity; ///< Of the liquid: the mean by mass.
    double solid_mass;    ///< Of the bodies' material, sampled.
} scoria_reading;

/// The liquid at a point, smoothed over about two spacings.
typedef struct scoria_point_sample {
    size_t struct_size;
    double density;     ///< kg/m³; falls to 0 across the surface.
    double pressure;    ///< Pa above the air's.
    double temperature; ///< The liquid's or a body's, or else the air's.
    scoria_vec3 velocity;
} scoria_point_sample;

typedef struct scoria_line_sample {
    size_t struct_size;
    double wet;   ///< The length of the line that lies in liquid.
    double reach; ///< From the line's start to its last wet point; 0 if it is dry.
} scoria_line_sample;

SCORIA_API void scoria_sensor_def_defaults(scoria_sensor_def* def, size_t struct_size);
#define scoria_sensor_def_init(def) scoria_sensor_def_defaults((def), sizeof(scoria_sensor_def))
SCORIA_API scoria_status scoria_sensor_create(scoria_world world, const scoria_sensor_def* def,
                                              scoria_sensor* sensor);
SCORIA_API scoria_status scoria_sensor_destroy(scoria_world world, scoria_sensor sensor);
SCORIA_API scoria_status scoria_sensor_get(scoria_world world, scoria_sensor sensor,
                                           scoria_sensor_def* def);
SCORIA_API scoria_status scoria_sensor_set(scoria_world world, scoria_sensor sensor,
                                           const scoria_sensor_def* def);
SCORIA_API scoria_status scoria_sensor_read(scoria_world world, scoria_sensor sensor,
                                            scoria_reading* reading);

SCORIA_API scoria_status scoria_query_point(scoria_world world, scoria_vec3 point,
                                            scoria_point_sample* sample);
SCORIA_API scoria_status scoria_query_line(scoria_world world, scoria_vec3 from, scoria_vec3 to,
                                           scoria_line_sample* sample);

/// The sorts of thing that a query can meet, as bits.
enum {
    SCORIA_SORT_BODY = 1,
    SCORIA_SORT_GROUND = 2, ///< The floor and the walls.
    SCORIA_SORT_PARTICLES = 4,
    SCORIA_SORT_WATER = 8, ///< On the grid, or in a hull.
    SCORIA_SORT_SOLID = 3,
    SCORIA_SORT_ALL = 15
};

/// This struct never grows.
typedef struct scoria_hit {
    uint32_t sort; ///< A SCORIA_SORT_ bit; 0 if a ray met nothing.
    uint32_t spare;
    scoria_body body;         ///< Null unless it is one.
    scoria_material material; ///< Null for the ground, and for an inert body.
    /// On the surface. For liquid that a capsule overlaps, the middle of what is wet.
    scoria_vec3 position;
    scoria_vec3 normal;   ///< Out of the thing; for liquid that a capsule overlaps, up.
    scoria_vec3 velocity; ///< Of the thing, there.
    /// Along a ray. For a capsule, how far along `normal` it must go to be clear of a solid.
    double distance;
    double share; ///< Of a ray's length; or of a capsule's volume, that lies in liquid.
    double temperature;
} scoria_hit;

/// Finds the first thing between two points. It passes out of whatever it starts in.
/// @param sorts  SCORIA_SORT_ bits, joined with |.
/// @param except  A body to pass over, or null.
SCORIA_API scoria_status scoria_query_ray(scoria_world world, scoria_vec3 from, scoria_vec3 to,
                                          uint32_t sorts, scoria_body except, scoria_hit* hit);

/// A ball is one whose ends are the same. This struct never grows.
typedef struct scoria_capsule {
    scoria_vec3 from, to;
    double radius;
} scoria_capsule;

/// Finds what a capsule overlaps, in a fixed order: the deepest point of each body and each wall,
/// and then each sort of liquid.
/// @param[out] hits  Takes the first `capacity` of them. May be NULL if that is 0.
/// @param[out] count  How many there are, which may be more than `capacity`.
SCORIA_API scoria_status scoria_query_overlap(scoria_world world, scoria_capsule capsule,
                                              uint32_t sorts, scoria_body except, scoria_hit* hits,
                                              uint32_t capacity, uint32_t* count);

/// What a character would feel at a point. This struct never grows.
typedef struct scoria_probe {
    double depth;             ///< Under the liquid's surface; 0 if it is dry.
    double density;           ///< Of that liquid.
    scoria_vec3 flow;         ///< Of the liquid, or else the body, or else the wind.
    scoria_material material; ///< Of the liquid, or else the body; null in the air.
    scoria_body body;         ///< One that it is in, or within 5 mm of; or null.
    double temperature;       ///< Of the liquid, or else the body, or else the air.
    /// W/m² into skin at 33 °C, from what touches it and from flames. Sunlight is 1,000, and 5,000
    /// hurts within seconds.
    double heat_flux;
} scoria_probe;

/// @param except  A body to pass over, such as the character's own, or null.
SCORIA_API scoria_status scoria_query_points(scoria_world world, const scoria_vec3* points,
                                             uint32_t count, scoria_body except,
                                             scoria_probe* probes);

// ---- Events ------------------------------------------------------------------------------------

/// Later versions add types, so pass over those that you do not know.
typedef enum scoria_event_type {
    SCORIA_EVENT_ENTER = 1, ///< `subject` is the sensor; `count` particles are in it.
    SCORIA_EVENT_LEAVE = 2, ///< `subject` is the sensor.
    /// The body `subject` fell asleep; or, with no subject, a pool of `count` particles or cells
    /// around `position`.
    SCORIA_EVENT_SLEEP = 3,
    SCORIA_EVENT_WAKE = 4, ///< Such a body or pool woke.
    /// The limit `budget` began to bite. Raised again after a second's rest.
    SCORIA_EVENT_BUDGET = 5,
    /// The body `subject` struck `detail.other`, or the floor or a wall if that is 0.
    SCORIA_EVENT_IMPACT = 6,
    /// `subject` is a joint that broke, or a new piece that came off the body `detail.other`. If
    /// stress broke it, `detail.energy` is its share of what that took.
    SCORIA_EVENT_BREAK = 7,
    SCORIA_EVENT_MELT = 8,   ///< The body `subject` began to melt.
    SCORIA_EVENT_FREEZE = 9, ///< `count` particles set into the new body `subject`.
    /// The world has destroyed the body `subject`: it melted or burnt away, left the bounds, was
    /// cleared as debris, or was joined to the body `detail.other` by freezing.
    SCORIA_EVENT_GONE = 10,
    /// The body `subject` caught fire, while no other piece of it burnt; or, with no subject,
    /// liquid did.
    SCORIA_EVENT_IGNITE = 11,
    SCORIA_EVENT_BURN_OUT = 12 ///< The last such fire ended.
} scoria_event_type;

typedef enum scoria_budget {
    SCORIA_BUDGET_NONE = 0,
    /// The emitter `subject` paused, or the body `subject` holds its melt; the limit is `count`.
    SCORIA_BUDGET_PARTICLES = 1,
    SCORIA_BUDGET_SUBSTEPS = 2, ///< Liquid wants more than `count` substeps, and will compress.
    SCORIA_BUDGET_SPEED = 3,    ///< `count` particles were slowed to the speed limit.
    SCORIA_BUDGET_DEBRIS = 4,   ///< A piece went, or a casting waits, at the limit of `count`.
    SCORIA_BUDGET_CONTACTS = 5, ///< More bodies touch than can be held apart; some may overlap.
    SCORIA_BUDGET_WATER = 6 ///< More than `count` cells are awake, so the water's clock is slowed.
} scoria_budget;

/// What an event about a body adds. A field that does not apply is 0.
typedef struct scoria_event_detail {
    uint64_t other;     ///< The `id` of another body.
    uint64_t origin;    ///< The `id` of the subject's origin, as in scoria_body_state.
    double impulse;     ///< N s
    double speed;       ///< At which the two closed.
    scoria_vec3 normal; ///< Toward the subject.
    double energy;      ///< J
} scoria_event_detail;

/// This struct never grows: later types of event use the fields that are spare now.
typedef struct scoria_event {
    scoria_event_type type;
    scoria_budget budget;
    double time;        ///< The end of the step that raised it.
    uint64_t subject;   ///< The `id` of the handle concerned, or 0.
    uint64_t user_data; ///< The subject's.
    uint64_t count;
    scoria_vec3 position;
    union {
        uint64_t spare[8];
        scoria_event_detail detail;
    };
} scoria_event;

/// The events of the latest step, in a fixed order. Valid until the next step or restore.
SCORIA_API scoria_status scoria_world_events(scoria_world world, const scoria_event** events,
                                             uint32_t* count);

// ---- Accounts ----------------------------------------------------------------------------------

/// Counters that are cheap to read every step.
typedef struct scoria_stats {
    size_t struct_size;
    uint64_t steps;
    double time;
    uint32_t particles, awake_particles, particle_budget;
    uint32_t substeps, iterations; ///< In the latest step.
    double compression;            ///< The awake liquid's mean, as the solver last saw it.
    uint32_t threads;
    const char* simd;
    uint64_t bytes;                            ///< Held from the allocator now.
    uint64_t allocations;                      ///< Made since the world was created.
    uint32_t spray_particles, spray_budget;    ///< Both are 0 while spray is off.
    uint32_t bodies, debris;                   ///< All, and those that the world made by itself.
    uint32_t pieces, awake_pieces;             ///< Those that count toward `debris_budget`.
    uint32_t awake_cells, water_budget;        ///< Of grid water; a cell counts if it is wet.
    uint32_t water_substeps, water_iterations; ///< In the latest step.
    const char* device;    ///< "cpu", or the GPU's name. It lasts while the world is on it.
    uint64_t device_bytes; ///< Held on the GPU now.
} scoria_stats;

/// `initial` is what was made before the first step. `now` is summed from the state, so
/// initial + added - removed = now is a real check.
typedef struct scoria_account {
    double initial, added, removed, now;
} scoria_account;

typedef struct scoria_ledger {
    size_t struct_size;
    scoria_account mass; ///< kg
    /// J of enthalpy. Zero is the solid at its melting point; for what does not melt, 0 °C.
    scoria_account heat;
    double mass_emitted, mass_drained, mass_out_of_bounds; ///< Parts of `added` and `removed`.
    double max_speed;                                      ///< Of any particle.
    scoria_vec3 liquid_momentum;
    double mass_boiled; ///< A part of `removed`.
    /// Parts of the heat's `added` and `removed`. The rest came and went with matter.
    double heat_from_heaters, heat_to_coolers, heat_from_air, heat_to_air, heat_in_steam;
    double mass_cleared; ///< A part of `removed`: pieces that went for the debris budget.
    double mass_burnt;   ///< A part of `removed`.
    /// The heat of combustion, a part of `added`; and what of it left with the smoke or was
    /// radiated away, a part of `removed`.
    double heat_from_burning, heat_in_smoke;
    /// The part of `now` that is grid water. A sea counts from the level that it was made with, so
    /// this may be negative.
    double mass_on_grid;
} scoria_ledger;

typedef struct scoria_material_stock {
    size_t struct_size;
    double solid, liquid; ///< kg. What is part frozen or part melted counts by its shares.
    double temperature;   ///< The mean by mass; 0 if there is none.
    double boiled, burnt; ///< kg so far.
} scoria_material_stock;

SCORIA_API scoria_status scoria_world_stats(scoria_world world, scoria_stats* stats);

/// These two visit every particle.
SCORIA_API scoria_status scoria_world_ledger(scoria_world world, scoria_ledger* ledger);
SCORIA_API scoria_status scoria_material_get_stock(scoria_world world, scoria_material material,
                                                   scoria_material_stock* stock);

/// How long a stage of the latest step took. The name lives as long as the program.
/// @param[out] name, milliseconds  Either may be NULL.
/// @return SCORIA_NOT_FOUND when `index` is past the last stage.
SCORIA_API scoria_status scoria_world_stage_time(scoria_world world, uint32_t index,
                                                 const char** name, double* milliseconds);

// ---- Hashes, snapshots and saves ---------------------------------------------------------------

/// A hash of all state. It does not depend on threads, SIMD target, compiler or user data.
SCORIA_API scoria_status scoria_world_hash(scoria_world world, uint64_t* hash);

/// This struct never grows.
typedef struct scoria_part_hash {
    const char* name; ///< Such as "bodies" or "particles". It lives as long as the program.
    uint64_t hash;
} scoria_part_hash;

/// A hash of each part of the state, to find where two worlds began to differ.
/// @param[out] parts  Takes the first `capacity` of them. May be NULL if that is 0.
/// @param[out] count  How many there are, which may be more than `capacity`.
SCORIA_API scoria_status scoria_world_hash_parts(scoria_world world, scoria_part_hash* parts,
                                                 uint32_t capacity, uint32_t* count);

/// Records the world in memory, sharing its shapes. If `*snapshot` is not null it is overwritten,
/// and its memory reused; sleeping particles that it already holds are not copied again.
SCORIA_API scoria_status scoria_snapshot_take(scoria_world world, scoria_snapshot* snapshot);

/// Puts the world back as it was, with the handles and events that it had then.
SCORIA_API scoria_status scoria_snapshot_restore(scoria_world world, scoria_snapshot snapshot);
SCORIA_API scoria_status scoria_snapshot_destroy(scoria_world world, scoria_snapshot snapshot);

/// Passes the world's bytes, with a version and a checksum, to `write`, in one or more pieces.
/// If `write` returns false, saving stops with SCORIA_BAD_ARGUMENT.
SCORIA_API scoria_status scoria_world_save(scoria_world world,
                                           bool (*write)(void* context, const void* bytes,
                                                         size_t size),
                                           void* context);

/// Makes a new world from a save of this or any earlier version.
/// @param host  May be NULL for the defaults.
SCORIA_API scoria_status scoria_world_load(const void* bytes, size_t size,
                                           const scoria_host_def* host, scoria_world* world);

// ---- Inputs and breaks, for other machines -----------------------------------------------------

/// Starts or stops a log of every call that changes the world and succeeds, steps included. A
/// restore is not one of them: it empties the log, and you drop what you took since its snapshot.
SCORIA_API scoria_status scoria_inputs_record(scoria_world world, bool on);

/// Gives what has been logged since the latest call, as a batch with a version and a checksum. It
/// is valid until the next call. With nothing logged, `*size` is 0.
SCORIA_API scoria_status scoria_inputs_take(scoria_world world, const void** bytes, size_t* size);

/// Makes the calls of one batch, or of several laid end to end. A world that was as the recorded
/// one was ends as that did, with the same handles.
/// @return SCORIA_BAD_SAVE, with no call made, if the bytes are damaged or cut off; or else the
///     status of the first call that fails, with those before it made.
SCORIA_API scoria_status scoria_inputs_replay(scoria_world world, const void* bytes, size_t size);

/// A body that stress has broken. This struct never grows.
typedef struct scoria_break {
    scoria_body body;
    const scoria_body* pieces; ///< The first is `body`. Some may have been cleared as debris.
    const void* message;       ///< For scoria_body_break. It holds no handle.
    uint32_t piece_count, message_size;
} scoria_break;

/// The breaks of the latest step, in their order. Valid until the world next changes.
SCORIA_API scoria_status scoria_world_breaks(scoria_world world, const scoria_break** breaks,
                                             uint32_t* count);

/// Breaks a body into the same pieces, in the same order, as its twin in another world broke into.
/// @param[out] pieces  Takes the first `capacity` of them. May be NULL if that is 0.
/// @param[out] count  How many there are. May be NULL.
/// @return SCORIA_BAD_ARGUMENT if the message is damaged, or the twin had another shape.
SCORIA_API scoria_status scoria_body_break(scoria_world world, scoria_body body,
                                           const void* message, uint32_t message_size,
                                           scoria_body* pieces, uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif

#endif
