// Runs the manual's blocks of C. They ignore statuses, so any call that fails is caught at the end.

#include <scoria/scoria_vulkan.h>

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition)

static const scoria_vec3 zero = {0, 0, 0}, camera_position = {0, 1, 3};
static const scoria_quat upright = {0, 0, 0, 1};

static void expect(bool holds, const char* condition) {
    if (!holds || *scoria_last_error() != '\0') {
        fprintf(stderr, "expected %s\n%s\n", condition, scoria_last_error());
        exit(EXIT_FAILURE);
    }
}

static scoria_world new_world(bool follows_breaks) {
    scoria_world_def laws;
    scoria_world_def_init(&laws);
    laws.follows_breaks = follows_breaks;
    scoria_world world = {0};
    scoria_world_create(&laws, NULL, &world);
    return world;
}

static scoria_region cube_at(scoria_world world, double height) {
    scoria_shape_def box;
    scoria_shape_def_init(&box);
    box.size = (scoria_vec3){0.2, 0.2, 0.2};
    scoria_region region = {.position = {0, height, 0}, .rotation = upright};
    scoria_shape_create(world, &box, &region.shape);
    return region;
}

static scoria_body add_cube(scoria_world world, const char* material, scoria_motion motion) {
    scoria_body_def def;
    scoria_body_def_init(&def);
    def.shape = cube_at(world, 0).shape;
    def.position.y = 0.2;
    def.motion = motion;
    scoria_material_find(world, material, &def.material, NULL);
    scoria_body body = {0};
    scoria_body_create(world, &def, &body);
    return body;
}

static uint64_t hash_of(scoria_world world) {
    uint64_t hash = 0;
    scoria_world_hash(world, &hash);
    return hash;
}

static void draw(const float* positions, uint32_t count) {
    EXPECT(positions != NULL && count == 1000);
}

static void a_frame(scoria_world world) {
    const scoria_region water = cube_at(world, 1);
    scoria_liquid_fill(world, NULL, &water, NULL, 0, NULL);
    const scoria_body cup = add_cube(world, "glass", SCORIA_MOTION_DRIVEN);
    const scoria_vec3 hand_position = {0.01, 0.2, 0};
    const scoria_quat hand_rotation = upright;
#include "embedding_1.c.inc"
}

static void a_fire(scoria_world world) {
    const scoria_body chair = add_cube(world, "pine", SCORIA_MOTION_FIXED);
    const scoria_region flame = cube_at(world, 0.3);
    scoria_world_ignite(world, &flame);
    scoria_world_step(world);
    const float my_vertices[] = {0, 0.1F, 0};
    const uint32_t vertex_count = 1;
    scoria_burn burns[1];
#include "embedding_2.c.inc"
    EXPECT(fire.flame_count > 0 && burns[0].temperature > 100);
}

static void add_force_and_torque(scoria_vec3* body, scoria_vec3 force, scoria_vec3 torque) {
    (void)torque;
    *body = force;
}

static void a_mirror(scoria_world world) {
    const scoria_body crate = add_cube(world, "pine", SCORIA_MOTION_DYNAMIC);
    const scoria_vec3 position = {0, 0.1, 0}, velocity = zero, spin = zero;
    const scoria_quat rotation = upright;
    scoria_vec3 my_crate[1];
    double my_crate_joules = 0;
#include "hosting_1.c.inc"
    EXPECT(my_crate->y > 30 && my_crate_joules == 0);
}

static void a_material(scoria_world world) {
#include "materials_1.c.inc"
    EXPECT(brine.id != 0 && brine.id != water.id);
}

static void lockstep(scoria_world world) {
    const scoria_world other_world = new_world(false);
    const scoria_body ball = add_cube(world, "oak", SCORIA_MOTION_DYNAMIC);
    add_cube(other_world, "oak", SCORIA_MOTION_DYNAMIC);
    const scoria_vec3 kick = {1, 0, 0}, point = zero;
#include "netcode_1.c.inc"
    EXPECT(hash_of(world) == hash_of(other_world));
    scoria_world_destroy(other_world);
}

static void rollback(scoria_world world) {
    const int frame = 11, late_frame = 3;
    const uint64_t before = hash_of(world);
#include "netcode_2.c.inc"
    EXPECT(hash_of(world) == before);
}

static void a_follower(scoria_world host) {
    enum { room = 200, i = 0 };
    const scoria_world follower = new_world(true);
    const scoria_body twin = add_cube(follower, "brick", SCORIA_MOTION_DYNAMIC);
    scoria_body_set_velocity(host, add_cube(host, "brick", SCORIA_MOTION_DYNAMIC),
                             (scoria_vec3){0, -20, 0}, zero);
    scoria_world_step(host);
    scoria_body pieces[room];
    uint32_t made = 0;
#include "netcode_3.c.inc"
    EXPECT(count == 1 && made > 1);
    scoria_world_destroy(follower);
}

static void a_gpu(scoria_world world) {
#include "gpu_1.c.inc"
    SCORIA_SIZED(scoria_stats, stats);
    scoria_world_stats(world, &stats);
    EXPECT(gpu != NULL && stats.device[0] != '\0');
}

int main(void) {
    void (*const blocks[])(scoria_world) = {a_frame,  a_fire,   a_mirror,   a_material,
                                            lockstep, rollback, a_follower, a_gpu};
    for (size_t index = 0; index < sizeof blocks / sizeof *blocks; ++index) {
        const scoria_world world = new_world(false);
        blocks[index](world);
        EXPECT(scoria_world_destroy(world) == SCORIA_OK);
    }
}
