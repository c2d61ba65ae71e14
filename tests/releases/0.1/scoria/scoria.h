// The header of release 0.1, without its comments.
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
#ifdef __cplusplus
#define SCORIA_SIZED(type, name) \
    type name{};                 \
    (name).struct_size = sizeof(type)
#else
#define SCORIA_SIZED(type, name) type name = {.struct_size = sizeof(type)}
#endif
#ifdef __cplusplus
#define SCORIA_ANY_VALUE : uint32_t
#else
#define SCORIA_ANY_VALUE
#endif
typedef enum scoria_status {
    SCORIA_OK = 0,
    SCORIA_BAD_ARGUMENT = 1,
    SCORIA_STALE_HANDLE = 2,
    SCORIA_OUT_OF_MEMORY = 3,
    SCORIA_OVER_BUDGET = 4,
    SCORIA_BAD_SAVE = 5,
    SCORIA_NOT_FOUND = 6,
    SCORIA_UNSUPPORTED = 7,
    SCORIA_INTERNAL_ERROR = 8,
    SCORIA_DEVICE_LOST = 9
} scoria_status;
typedef struct scoria_vec3 {
    double x, y, z;
} scoria_vec3;
typedef struct scoria_quat {
    double x, y, z, w;
} scoria_quat;
typedef struct scoria_bounds {
    scoria_vec3 min, max;
} scoria_bounds;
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
#define SCORIA_ALL_LAYERS 0xFFFFFFFFu
#define SCORIA_USUAL_TEMPERATURE (-1.0e30)
SCORIA_API const char* scoria_version(void);
SCORIA_API const char* scoria_last_error(void);
SCORIA_API const char* scoria_simd_target(uint32_t index);
typedef struct scoria_allocator {
    void* (*allocate)(void* context, size_t size,
                      size_t alignment);
    void (*free)(void* context, void* memory, size_t size, size_t alignment);
    void* context;
} scoria_allocator;
typedef struct scoria_jobs {
    void (*run)(void* context, void (*task)(void* task_context, uint32_t index), void* task_context,
                uint32_t count);
    void* context;
} scoria_jobs;
typedef double (*scoria_distance_fn)(void* context, scoria_vec3 point);
typedef struct scoria_profiler {
    void (*begin)(void* context, const char* name);
    void (*end)(void* context, const char* name);
    void* context;
} scoria_profiler;
typedef struct scoria_device scoria_device;
typedef struct scoria_host_def {
    size_t struct_size;
    uint32_t threads;
    const char* simd;
    scoria_allocator allocator;
    scoria_jobs jobs;
    bool (*find_callback)(void* context, uint64_t key, scoria_distance_fn* distance,
                          void** distance_context);
    void* find_callback_context;
    const scoria_device* device;
    scoria_profiler profiler;
} scoria_host_def;
typedef struct scoria_world_def {
    size_t struct_size;
    double rate;
    uint64_t seed;
    scoria_vec3 gravity;
    double air_temperature;
    bool has_floor;
    bool has_walls;
    bool has_bounds;
    double floor_height;
    scoria_bounds walls;
    scoria_bounds bounds;
    double particle_spacing;
    uint32_t particle_budget;
    uint32_t substeps;
    uint32_t iterations;
    double vorticity;
    bool can_sleep;
    uint64_t user_data;
    bool spray;
    uint32_t spray_budget;
    double spray_lifetime;
    double heat_time_scale;
    bool air_cooling;
    scoria_vec3 wind;
    uint32_t debris_budget;
    double particle_stride;
    bool follows_breaks;
} scoria_world_def;
#define SCORIA_MAX_PARTICLES 50000000u
#define SCORIA_MAX_SPRAY 10000000u
SCORIA_API void scoria_host_def_defaults(scoria_host_def* def, size_t struct_size);
SCORIA_API void scoria_world_def_defaults(scoria_world_def* def, size_t struct_size);
#define scoria_host_def_init(def) scoria_host_def_defaults((def), sizeof(scoria_host_def))
#define scoria_world_def_init(def) scoria_world_def_defaults((def), sizeof(scoria_world_def))
SCORIA_API scoria_status scoria_world_create(const scoria_world_def* def,
                                             const scoria_host_def* host, scoria_world* world);
SCORIA_API scoria_status scoria_world_destroy(scoria_world world);
SCORIA_API scoria_status scoria_world_get(scoria_world world, scoria_world_def* def);
SCORIA_API scoria_status scoria_world_set(scoria_world world, const scoria_world_def* def);
SCORIA_API scoria_status scoria_world_set_device(scoria_world world, const scoria_device* device);
SCORIA_API scoria_status scoria_world_step(scoria_world world);
SCORIA_API scoria_status scoria_world_step_for(scoria_world world, double seconds);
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
SCORIA_API scoria_status scoria_find(scoria_world world, scoria_kind kind, const char* name,
                                     uint64_t* id);
SCORIA_API scoria_status scoria_world_list(scoria_world world, scoria_kind kind, uint64_t* ids,
                                           uint32_t capacity, uint32_t* count);
SCORIA_API scoria_status scoria_get_name(scoria_world world, uint64_t id, const char** name);
enum {
    SCORIA_CAN_BEND = 1,
    SCORIA_CAN_DENT = 2,
    SCORIA_CAN_BREAK = 4,
    SCORIA_CAN_MELT = 8,
    SCORIA_CAN_BURN = 16,
    SCORIA_CAN_ALL = 31
};
typedef enum scoria_pattern SCORIA_ANY_VALUE {
    SCORIA_PATTERN_USUAL = 0,
    SCORIA_PATTERN_RADIAL = 1,
    SCORIA_PATTERN_VORONOI = 2,
    SCORIA_PATTERN_SPLINTERS = 3
} scoria_pattern;
#define SCORIA_AS_MATERIAL (-1.0e30)
typedef struct scoria_fire_dials {
    double ignition_point;
    double ignition_delay;
    double fuel;
    double fuel_variation;
    double temperature_variation;
    double spread_speed;
    double jump_distance;
    double flame_size, smoke;
    scoria_vec3 flame_color;
} scoria_fire_dials;
typedef struct scoria_material_def {
    size_t struct_size;
    const char* name;
    bool has_solid;
    bool has_liquid;
    bool melts;
    bool boils;
    double solid_density, liquid_density;
    double solid_specific_heat, liquid_specific_heat;
    double solid_conductivity, liquid_conductivity;
    double melting_point, boiling_point;
    double latent_fusion, latent_vaporisation;
    double viscosity;
    double surface_tension;
    double emissivity;
    float color[3];
    uint64_t user_data;
    double supercooling;
    double softening;
    double friction;
    double restitution;
    uint32_t can;
    double youngs_modulus;
    double poisson;
    double damping;
    double yield_strength;
    double tensile_strength;
    double toughness_scale;
    double elongation;
    double fracture_energy;
    double weakening_point;
    scoria_pattern pattern;
    double heat_of_combustion;
    double char_yield;
    scoria_fire_dials fire;
} scoria_material_def;
SCORIA_API void scoria_material_def_defaults(scoria_material_def* def, size_t struct_size);
#define scoria_material_def_init(def) \
    scoria_material_def_defaults((def), sizeof(scoria_material_def))
SCORIA_API scoria_status scoria_material_find(scoria_world world, const char* name,
                                              scoria_material* material, double* temperature);
SCORIA_API scoria_status scoria_material_create(scoria_world world, const scoria_material_def* def,
                                                scoria_material* material);
SCORIA_API scoria_status scoria_material_get(scoria_world world, scoria_material material,
                                             scoria_material_def* def);
SCORIA_API scoria_status scoria_material_set(scoria_world world, scoria_material material,
                                             const scoria_material_def* def);
SCORIA_API scoria_status scoria_material_at(scoria_world world, uint32_t index,
                                            scoria_material* material);
typedef enum scoria_shape_kind SCORIA_ANY_VALUE {
    SCORIA_SHAPE_BOX = 0,
    SCORIA_SHAPE_SPHERE = 1,
    SCORIA_SHAPE_CYLINDER = 2,
    SCORIA_SHAPE_MESH = 3,
    SCORIA_SHAPE_HEIGHTS = 4,
    SCORIA_SHAPE_PARTS = 5,
    SCORIA_SHAPE_CALLBACK = 6
} scoria_shape_kind;
typedef struct scoria_shape_part {
    scoria_shape shape;
    bool cut;
} scoria_shape_part;
typedef struct scoria_shape_def {
    size_t struct_size;
    scoria_shape_kind kind;
    scoria_vec3 size;
    double radius, height;
    const float* vertices;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
    const float* heights;
    uint32_t columns, rows;
    const scoria_shape_part* parts;
    uint32_t part_count;
    scoria_distance_fn distance;
    void* distance_context;
    uint64_t callback_key;
    scoria_bounds callback_bounds;
    scoria_vec3 scale;
    scoria_quat rotation;
    scoria_vec3 position;
    double thickness;
    uint64_t user_data;
} scoria_shape_def;
typedef struct scoria_shape_info {
    size_t struct_size;
    scoria_bounds bounds;
    double volume;
    scoria_vec3 center_of_volume;
} scoria_shape_info;
typedef struct scoria_mesh_view {
    size_t struct_size;
    const float* vertices;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
} scoria_mesh_view;
SCORIA_API void scoria_shape_def_defaults(scoria_shape_def* def, size_t struct_size);
#define scoria_shape_def_init(def) scoria_shape_def_defaults((def), sizeof(scoria_shape_def))
SCORIA_API scoria_status scoria_shape_create(scoria_world world, const scoria_shape_def* def,
                                             scoria_shape* shape);
SCORIA_API scoria_status scoria_shape_destroy(scoria_world world, scoria_shape shape);
SCORIA_API scoria_status scoria_shape_get_info(scoria_world world, scoria_shape shape,
                                               scoria_shape_info* info);
typedef struct scoria_region {
    scoria_shape shape;
    scoria_vec3 position;
    scoria_quat rotation;
    scoria_body on;
} scoria_region;
typedef enum scoria_motion SCORIA_ANY_VALUE {
    SCORIA_MOTION_FIXED = 0,
    SCORIA_MOTION_DRIVEN = 1,
    SCORIA_MOTION_DYNAMIC = 2
} scoria_motion;
typedef struct scoria_path_key {
    double time;
    scoria_vec3 position;
    scoria_quat rotation;
} scoria_path_key;
typedef struct scoria_body_def {
    size_t struct_size;
    const char* name;
    scoria_shape shape;
    scoria_material material;
    double temperature;
    scoria_motion motion;
    scoria_vec3 position;
    scoria_quat rotation;
    scoria_vec3 velocity;
    scoria_vec3 spin;
    const scoria_path_key* path;
    uint32_t path_count;
    uint32_t mask;
    uint64_t user_data;
    double cell;
    uint32_t can;
    uint32_t pieces;
    scoria_pattern pattern;
    scoria_fire_dials fire;
} scoria_body_def;
typedef struct scoria_body_state {
    size_t struct_size;
    scoria_vec3 position;
    scoria_quat rotation;
    scoria_vec3 velocity;
    scoria_vec3 spin;
    scoria_vec3 center_of_mass;
    scoria_bounds bounds;
    double mass;
    double temperature;
    bool asleep;
    scoria_material material;
    uint64_t mesh_key;
    scoria_motion motion;
    scoria_body origin;
    bool casting;
    bool reshaped;
    double melt;
    bool deformed;
    double strain_energy;
    double stress;
    double plastic_strain;
    double burning;
} scoria_body_state;
typedef struct scoria_cell_view {
    size_t struct_size;
    uint32_t count;
    double size;
    scoria_vec3 origin;
    const int32_t* place;
    const float* temperature;
    const float* fill;
} scoria_cell_view;
typedef struct scoria_material_point {
    size_t struct_size;
    scoria_body body;
    bool inside;
    scoria_vec3 position;
    double temperature;
} scoria_material_point;
typedef struct scoria_model_def {
    size_t struct_size;
    const float* vertices;
    const float* normals;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
} scoria_model_def;
#define SCORIA_CRACK 0xFFFFFFFFu
typedef struct scoria_surface_view {
    size_t struct_size;
    uint32_t triangle_count;
    const float* position;
    const float* normal;
    const float* rest_position;
    const float* weights;
    const uint32_t*
        source;
} scoria_surface_view;
SCORIA_API void scoria_body_def_defaults(scoria_body_def* def, size_t struct_size);
#define scoria_body_def_init(def) scoria_body_def_defaults((def), sizeof(scoria_body_def))
SCORIA_API scoria_status scoria_body_create(scoria_world world, const scoria_body_def* def,
                                            scoria_body* body);
SCORIA_API scoria_status scoria_body_destroy(scoria_world world, scoria_body body);
SCORIA_API scoria_status scoria_body_get_state(scoria_world world, scoria_body body,
                                               scoria_body_state* state);
SCORIA_API scoria_status scoria_body_get_mesh(scoria_world world, scoria_body body,
                                              scoria_mesh_view* mesh);
SCORIA_API void scoria_model_def_defaults(scoria_model_def* def, size_t struct_size);
#define scoria_model_def_init(def) scoria_model_def_defaults((def), sizeof(scoria_model_def))
SCORIA_API scoria_status scoria_body_get_surface(scoria_world world, scoria_body body,
                                                 const scoria_model_def* model,
                                                 scoria_surface_view* view);
SCORIA_API scoria_status scoria_body_teleport(scoria_world world, scoria_body body,
                                              scoria_vec3 position, scoria_quat rotation);
SCORIA_API scoria_status scoria_body_drive(scoria_world world, scoria_body body,
                                           scoria_vec3 velocity, scoria_vec3 spin);
SCORIA_API scoria_status scoria_body_drive_to(scoria_world world, scoria_body body,
                                              scoria_vec3 position, scoria_quat rotation);
SCORIA_API scoria_status scoria_body_set_mask(scoria_world world, scoria_body body, uint32_t mask);
SCORIA_API scoria_status scoria_body_apply_impulse(scoria_world world, scoria_body body,
                                                   scoria_vec3 impulse, scoria_vec3 point);
SCORIA_API scoria_status scoria_body_set_velocity(scoria_world world, scoria_body body,
                                                  scoria_vec3 velocity, scoria_vec3 spin);
SCORIA_API scoria_status scoria_body_apply_force(scoria_world world, scoria_body body,
                                                 scoria_vec3 force, scoria_vec3 point);
SCORIA_API scoria_status scoria_body_reset(scoria_world world, scoria_body body);
SCORIA_API scoria_status scoria_body_cut(scoria_world world, scoria_body body,
                                         const scoria_region* region);
SCORIA_API scoria_status scoria_body_add(scoria_world world, scoria_body body,
                                         const scoria_region* region);
SCORIA_API scoria_status scoria_world_blast(scoria_world world, scoria_vec3 position,
                                            double energy);
SCORIA_API scoria_status scoria_body_map_cells(scoria_world world, scoria_body body,
                                               scoria_cell_view* view);
SCORIA_API scoria_status scoria_body_locate(scoria_world world, scoria_body origin,
                                            scoria_vec3 local, scoria_material_point* point);
typedef struct scoria_body_load {
    size_t struct_size;
    scoria_vec3 force;
    scoria_vec3 torque;
    double heat;
} scoria_body_load;
SCORIA_API scoria_status scoria_body_mirror(scoria_world world, scoria_body body,
                                            scoria_vec3 position, scoria_quat rotation,
                                            scoria_vec3 velocity, scoria_vec3 spin);
SCORIA_API scoria_status scoria_body_get_load(scoria_world world, scoria_body body,
                                              scoria_body_load* load);
typedef struct scoria_body_pose {
    scoria_body body;
    uint64_t user_data;
    uint64_t mesh_key;
    scoria_vec3 position;
    scoria_quat rotation;
} scoria_body_pose;
typedef struct scoria_body_view {
    size_t struct_size;
    const scoria_body_pose* poses;
    const uint32_t* changed;
    const scoria_body* gone;
    uint32_t count, changed_count, gone_count;
} scoria_body_view;
SCORIA_API scoria_status scoria_bodies_map(scoria_world world, double share,
                                           scoria_body_view* view);
typedef enum scoria_joint_kind SCORIA_ANY_VALUE {
    SCORIA_JOINT_WELD = 0,
    SCORIA_JOINT_HINGE = 1,
    SCORIA_JOINT_SLIDER = 2,
    SCORIA_JOINT_BALL = 3,
    SCORIA_JOINT_ROPE = 4
} scoria_joint_kind;
typedef struct scoria_joint_def {
    size_t struct_size;
    const char* name;
    scoria_joint_kind kind;
    scoria_body body;
    scoria_body other;
    scoria_vec3 point;
    scoria_vec3 other_point;
    scoria_vec3 axis;
    bool has_limits;
    bool has_motor;
    double lower, upper;
    double motor_speed;
    double motor_strength;
    double strength;
    uint64_t user_data;
    scoria_region grip;
} scoria_joint_def;
typedef struct scoria_joint_state {
    size_t struct_size;
    bool broken;
    double travel;
    double force;
} scoria_joint_state;
SCORIA_API void scoria_joint_def_defaults(scoria_joint_def* def, size_t struct_size);
#define scoria_joint_def_init(def) scoria_joint_def_defaults((def), sizeof(scoria_joint_def))
SCORIA_API scoria_status scoria_joint_create(scoria_world world, const scoria_joint_def* def,
                                             scoria_joint* joint);
SCORIA_API scoria_status scoria_joint_destroy(scoria_world world, scoria_joint joint);
SCORIA_API scoria_status scoria_joint_get_state(scoria_world world, scoria_joint joint,
                                                scoria_joint_state* state);
SCORIA_API scoria_status scoria_joint_set_motor(scoria_world world, scoria_joint joint, bool on,
                                                double speed);
typedef enum scoria_solver SCORIA_ANY_VALUE {
    SCORIA_SOLVER_PARTICLES = 0,
    SCORIA_SOLVER_GRID = 1
} scoria_solver;
typedef struct scoria_liquid_def {
    size_t struct_size;
    scoria_material material;
    double temperature;
    scoria_vec3 velocity;
    uint32_t layer;
    scoria_solver solver;
} scoria_liquid_def;
SCORIA_API void scoria_liquid_def_defaults(scoria_liquid_def* def, size_t struct_size);
#define scoria_liquid_def_init(def) scoria_liquid_def_defaults((def), sizeof(scoria_liquid_def))
SCORIA_API scoria_status scoria_liquid_fill(scoria_world world, const scoria_liquid_def* def,
                                            const scoria_region* region, const scoria_region* dry,
                                            uint32_t dry_count, uint32_t* added);
SCORIA_API scoria_status scoria_liquid_spawn(scoria_world world, const scoria_liquid_def* def,
                                             const scoria_vec3* positions, uint32_t count,
                                             uint32_t* added);
SCORIA_API scoria_status scoria_liquid_insert(scoria_world world, const scoria_liquid_def* def,
                                              const scoria_vec3* positions, uint32_t count,
                                              uint64_t* first_id);
SCORIA_API scoria_status scoria_liquid_edit(scoria_world world, const uint64_t* ids,
                                            const scoria_vec3* positions,
                                            const scoria_vec3* velocities, uint32_t count);
SCORIA_API scoria_status scoria_liquid_remove(scoria_world world, const scoria_region* region,
                                              uint32_t mask, uint32_t* removed);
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
typedef struct scoria_particle_view {
    size_t struct_size;
    uint32_t count;
    scoria_vec3 origin;
    const float* position;
    const scoria_vec3* world_position;
    const float* velocity;
    const uint64_t* id;
    const uint8_t* material;
    const float* temperature;
    const float* mass;
    const float* pressure;
    const float* solid_share;
} scoria_particle_view;
SCORIA_API scoria_status scoria_particles_map(scoria_world world, uint32_t fields,
                                              scoria_vec3 origin, scoria_particle_view* view);
SCORIA_API scoria_status scoria_particles_map_into(scoria_world world, uint32_t fields,
                                                   scoria_vec3 origin, float* position,
                                                   uint32_t capacity, scoria_particle_view* view);
typedef enum scoria_spray_kind {
    SCORIA_SPRAY = 0,
    SCORIA_FOAM = 1,
    SCORIA_BUBBLE = 2
} scoria_spray_kind;
typedef struct scoria_spray_view {
    size_t struct_size;
    uint32_t count;
    scoria_vec3 origin;
    const float* position;
    const float* velocity;
    const float* age;
    const float* lifetime;
    const uint8_t* kind;
    const uint8_t* material;
    const uint32_t* seed;
} scoria_spray_view;
SCORIA_API scoria_status scoria_spray_map(scoria_world world, scoria_vec3 origin,
                                          scoria_spray_view* view);
typedef struct scoria_steam_view {
    size_t struct_size;
    uint32_t count;
    scoria_vec3 origin;
    const float* position;
    const float* velocity;
    const float* radius;
    const float* density;
    const float* age;
    const uint8_t* material;
    const uint32_t* seed;
} scoria_steam_view;
SCORIA_API scoria_status scoria_steam_map(scoria_world world, scoria_vec3 origin,
                                          scoria_steam_view* view);
typedef struct scoria_water_def {
    size_t struct_size;
    double cell;
    uint32_t budget;
    uint32_t viewer_count;
    const scoria_vec3* viewers;
} scoria_water_def;
SCORIA_API void scoria_water_def_defaults(scoria_water_def* def, size_t struct_size);
#define scoria_water_def_init(def) scoria_water_def_defaults((def), sizeof(scoria_water_def))
SCORIA_API scoria_status scoria_water_get(scoria_world world, scoria_water_def* def);
SCORIA_API scoria_status scoria_water_set(scoria_world world, const scoria_water_def* def);
typedef struct scoria_pipe_def {
    size_t struct_size;
    const char* name;
    scoria_vec3 from, to;
    double area;
    bool is_pump;
    double flow;
    scoria_body on;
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
SCORIA_API scoria_status scoria_pipe_get_flow(scoria_world world, scoria_pipe pipe, double* flow);
typedef struct scoria_water_vertex {
    float position[3];
    float normal[3], velocity[3];
    float temperature;
} scoria_water_vertex;
typedef struct scoria_water_part {
    uint64_t key;
    scoria_vec3 origin;
    const scoria_water_vertex* vertices;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
    uint32_t material;
    uint32_t spare;
} scoria_water_part;
typedef struct scoria_water_view {
    size_t struct_size;
    const scoria_water_part* parts;
    uint32_t count;
} scoria_water_view;
SCORIA_API scoria_status scoria_water_map(scoria_world world, scoria_vec3 eye,
                                          scoria_water_view* view);
SCORIA_API scoria_status scoria_world_ignite(scoria_world world, const scoria_region* region);
SCORIA_API scoria_status scoria_body_get_fire(scoria_world world, scoria_body body,
                                              scoria_fire_dials* dials);
SCORIA_API scoria_status scoria_body_set_fire(scoria_world world, scoria_body body,
                                              const scoria_fire_dials* dials);
typedef struct scoria_flame {
    float position[3];
    float lean[3];
    float facing[3];
    float color[3];
    float width, height;
    float power;
    float temperature;
    float fuel;
    uint32_t seed;
    uint32_t material;
    uint32_t spare;
    scoria_body body;
} scoria_flame;
typedef struct scoria_ember {
    float position[3], velocity[3];
    float glow;
    uint32_t seed;
} scoria_ember;
typedef struct scoria_fire_view {
    size_t struct_size;
    scoria_vec3 origin;
    const scoria_flame* flames;
    const scoria_ember* embers;
    uint32_t flame_count, ember_count;
} scoria_fire_view;
SCORIA_API scoria_status scoria_fire_map(scoria_world world, scoria_vec3 origin,
                                         scoria_fire_view* view);
SCORIA_API scoria_status scoria_smoke_map(scoria_world world, scoria_vec3 origin,
                                          scoria_steam_view* view);
typedef struct scoria_burn {
    float temperature;
    float charred;
    float glow;
    float ash;
    float left;
    float wet;
} scoria_burn;
SCORIA_API scoria_status scoria_body_sample_burn(scoria_world world, scoria_body body,
                                                 const float* points, uint32_t count,
                                                 scoria_burn* burns);
typedef struct scoria_patch_view {
    size_t struct_size;
    uint32_t count;
    bool is_sheet;
    double size;
    const float* point;
    const scoria_burn* burn;
} scoria_patch_view;
SCORIA_API scoria_status scoria_body_map_patches(scoria_world world, scoria_body body,
                                                 scoria_patch_view* view);
typedef struct scoria_emitter_def {
    size_t struct_size;
    const char* name;
    scoria_material material;
    double temperature;
    uint32_t layer;
    scoria_vec3 position;
    scoria_vec3 velocity;
    double flow;
    double radius;
    double start, stop;
    scoria_body on;
    uint64_t user_data;
    scoria_solver solver;
} scoria_emitter_def;
typedef struct scoria_drain_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    uint32_t mask;
    uint64_t user_data;
} scoria_drain_def;
typedef struct scoria_force_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    scoria_vec3 acceleration;
    double attract;
    uint32_t mask;
    uint64_t user_data;
} scoria_force_def;
typedef struct scoria_gravity_def {
    size_t struct_size;
    const char* name;
    scoria_vec3 position;
    double radius;
    double strength;
    uint64_t user_data;
} scoria_gravity_def;
typedef struct scoria_heater_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    double power;
    uint32_t mask;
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
typedef struct scoria_sensor_def {
    size_t struct_size;
    const char* name;
    scoria_region region;
    scoria_material material;
    uint32_t mask;
    uint64_t user_data;
} scoria_sensor_def;
typedef struct scoria_reading {
    size_t struct_size;
    uint32_t particles;
    double mass;
    double temperature;
    double speed;
    scoria_vec3 velocity;
    double solid_mass;
} scoria_reading;
typedef struct scoria_point_sample {
    size_t struct_size;
    double density;
    double pressure;
    double temperature;
    scoria_vec3 velocity;
} scoria_point_sample;
typedef struct scoria_line_sample {
    size_t struct_size;
    double wet;
    double reach;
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
enum {
    SCORIA_SORT_BODY = 1,
    SCORIA_SORT_GROUND = 2,
    SCORIA_SORT_PARTICLES = 4,
    SCORIA_SORT_WATER = 8,
    SCORIA_SORT_SOLID = 3,
    SCORIA_SORT_ALL = 15
};
typedef struct scoria_hit {
    uint32_t sort;
    uint32_t spare;
    scoria_body body;
    scoria_material material;
    scoria_vec3 position;
    scoria_vec3 normal;
    scoria_vec3 velocity;
    double distance;
    double share;
    double temperature;
} scoria_hit;
SCORIA_API scoria_status scoria_query_ray(scoria_world world, scoria_vec3 from, scoria_vec3 to,
                                          uint32_t sorts, scoria_body except, scoria_hit* hit);
typedef struct scoria_capsule {
    scoria_vec3 from, to;
    double radius;
} scoria_capsule;
SCORIA_API scoria_status scoria_query_overlap(scoria_world world, scoria_capsule capsule,
                                              uint32_t sorts, scoria_body except, scoria_hit* hits,
                                              uint32_t capacity, uint32_t* count);
typedef struct scoria_probe {
    double depth;
    double density;
    scoria_vec3 flow;
    scoria_material material;
    scoria_body body;
    double temperature;
    double heat_flux;
} scoria_probe;
SCORIA_API scoria_status scoria_query_points(scoria_world world, const scoria_vec3* points,
                                             uint32_t count, scoria_body except,
                                             scoria_probe* probes);
typedef enum scoria_event_type {
    SCORIA_EVENT_ENTER = 1,
    SCORIA_EVENT_LEAVE = 2,
    SCORIA_EVENT_SLEEP = 3,
    SCORIA_EVENT_WAKE = 4,
    SCORIA_EVENT_BUDGET = 5,
    SCORIA_EVENT_IMPACT = 6,
    SCORIA_EVENT_BREAK = 7,
    SCORIA_EVENT_MELT = 8,
    SCORIA_EVENT_FREEZE = 9,
    SCORIA_EVENT_GONE = 10,
    SCORIA_EVENT_IGNITE = 11,
    SCORIA_EVENT_BURN_OUT = 12
} scoria_event_type;
typedef enum scoria_budget {
    SCORIA_BUDGET_NONE = 0,
    SCORIA_BUDGET_PARTICLES = 1,
    SCORIA_BUDGET_SUBSTEPS = 2,
    SCORIA_BUDGET_SPEED = 3,
    SCORIA_BUDGET_DEBRIS = 4,
    SCORIA_BUDGET_CONTACTS = 5,
    SCORIA_BUDGET_WATER = 6
} scoria_budget;
typedef struct scoria_event_detail {
    uint64_t other;
    uint64_t origin;
    double impulse;
    double speed;
    scoria_vec3 normal;
    double energy;
} scoria_event_detail;
typedef struct scoria_event {
    scoria_event_type type;
    scoria_budget budget;
    double time;
    uint64_t subject;
    uint64_t user_data;
    uint64_t count;
    scoria_vec3 position;
    union {
        uint64_t spare[8];
        scoria_event_detail detail;
    };
} scoria_event;
SCORIA_API scoria_status scoria_world_events(scoria_world world, const scoria_event** events,
                                             uint32_t* count);
typedef struct scoria_stats {
    size_t struct_size;
    uint64_t steps;
    double time;
    uint32_t particles, awake_particles, particle_budget;
    uint32_t substeps, iterations;
    double compression;
    uint32_t threads;
    const char* simd;
    uint64_t bytes;
    uint64_t allocations;
    uint32_t spray_particles, spray_budget;
    uint32_t bodies, debris;
    uint32_t pieces, awake_pieces;
    uint32_t awake_cells, water_budget;
    uint32_t water_substeps, water_iterations;
    const char* device;
    uint64_t device_bytes;
} scoria_stats;
typedef struct scoria_account {
    double initial, added, removed, now;
} scoria_account;
typedef struct scoria_ledger {
    size_t struct_size;
    scoria_account mass;
    scoria_account heat;
    double mass_emitted, mass_drained, mass_out_of_bounds;
    double max_speed;
    scoria_vec3 liquid_momentum;
    double mass_boiled;
    double heat_from_heaters, heat_to_coolers, heat_from_air, heat_to_air, heat_in_steam;
    double mass_cleared;
    double mass_burnt;
    double heat_from_burning, heat_in_smoke;
    double mass_on_grid;
} scoria_ledger;
typedef struct scoria_material_stock {
    size_t struct_size;
    double solid, liquid;
    double temperature;
    double boiled, burnt;
} scoria_material_stock;
SCORIA_API scoria_status scoria_world_stats(scoria_world world, scoria_stats* stats);
SCORIA_API scoria_status scoria_world_ledger(scoria_world world, scoria_ledger* ledger);
SCORIA_API scoria_status scoria_material_get_stock(scoria_world world, scoria_material material,
                                                   scoria_material_stock* stock);
SCORIA_API scoria_status scoria_world_stage_time(scoria_world world, uint32_t index,
                                                 const char** name, double* milliseconds);
SCORIA_API scoria_status scoria_world_hash(scoria_world world, uint64_t* hash);
typedef struct scoria_part_hash {
    const char* name;
    uint64_t hash;
} scoria_part_hash;
SCORIA_API scoria_status scoria_world_hash_parts(scoria_world world, scoria_part_hash* parts,
                                                 uint32_t capacity, uint32_t* count);
SCORIA_API scoria_status scoria_snapshot_take(scoria_world world, scoria_snapshot* snapshot);
SCORIA_API scoria_status scoria_snapshot_restore(scoria_world world, scoria_snapshot snapshot);
SCORIA_API scoria_status scoria_snapshot_destroy(scoria_world world, scoria_snapshot snapshot);
SCORIA_API scoria_status scoria_world_save(scoria_world world,
                                           bool (*write)(void* context, const void* bytes,
                                                         size_t size),
                                           void* context);
SCORIA_API scoria_status scoria_world_load(const void* bytes, size_t size,
                                           const scoria_host_def* host, scoria_world* world);
SCORIA_API scoria_status scoria_inputs_record(scoria_world world, bool on);
SCORIA_API scoria_status scoria_inputs_take(scoria_world world, const void** bytes, size_t* size);
SCORIA_API scoria_status scoria_inputs_replay(scoria_world world, const void* bytes, size_t size);
typedef struct scoria_break {
    scoria_body body;
    const scoria_body* pieces;
    const void* message;
    uint32_t piece_count, message_size;
} scoria_break;
SCORIA_API scoria_status scoria_world_breaks(scoria_world world, const scoria_break** breaks,
                                             uint32_t* count);
SCORIA_API scoria_status scoria_body_break(scoria_world world, scoria_body body,
                                           const void* message, uint32_t message_size,
                                           scoria_body* pieces, uint32_t capacity, uint32_t* count);
#ifdef __cplusplus
}
#endif
#endif
