// A C11 program that knows only brine's interface.

#include "brine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(BrineParams) == 72 && offsetof(BrineParams, epsilon) == 16 &&
                   offsetof(BrineParams, iterations) == 40 &&
                   offsetof(BrineParams, bounds_min) == 48,
               "BrineParams has brine's layout");
_Static_assert(BRINE_SPRAY == 0 && BRINE_FOAM == 1, "the types have brine's values");

#define CHECK(condition) check(condition, #condition, __LINE__)

static const float frame = 1.0F / 60;
static const float spacing = 0.1F;
static const float low[3] = {-0.5F, 0.6F, -0.5F};
static const float high[3] = {0.55F, 1.85F, 0.55F}; // 10 by 12 by 10 particles.
enum { block_count = 1200 };

static void check(int holds, const char* condition, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, line, condition);
        exit(EXIT_FAILURE);
    }
}

static int near(double found, double wanted, double slack) {
    return fabs(found - wanted) <= slack;
}

static void run(Brine* brine, int frames) {
    for (int index = 0; index < frames; ++index) {
        brine_step(brine, frame);
    }
}

static Brine* new_block(const BrineParams* params) {
    Brine* brine = brine_new(params);
    CHECK(brine != NULL);
    CHECK(brine_emit_box(brine, low, high, spacing) == block_count);
    return brine;
}

static void a_block_settles_to_its_depth_the_same_each_time(void) {
    Brine* brine = new_block(NULL);
    Brine* twin = new_block(NULL);
    run(brine, 60);
    run(twin, 60);
    const void* bits = brine_positions(twin);
    CHECK(memcmp((const void*)brine_positions(brine), bits, sizeof low * block_count) == 0);
    brine_free(twin);

    run(brine, 360);
    double mean = 0;
    double density = 0;
    for (size_t index = 0; index < block_count; ++index) {
        mean += brine_positions(brine)[3 * index + 1] / (double)block_count;
        density = fmax(density, brine_density(brine, index));
        CHECK(fabsf(brine_velocities(brine)[3 * index + 1]) < 0.3F);
    }
    const double depth = 1.2 / (2 * 2);
    printf("depth %.4f m, of %.4f; greatest density %.0f\n", 2 * mean, depth, density);
    CHECK(near(2 * mean, depth, 0.1 * depth));
    CHECK(near(density, 1000, 100));
    CHECK(brine_secondary_count(brine) == 0);
    brine_free(brine);
}

static void particles_keep_their_order_in_live_arrays_under_any_dt(void) {
    Brine* brine = new_block(NULL);
    const float lone[6] = {0.8F, 1.5F, 0.8F, -0.8F, 1.5F, 0.8F};
    CHECK(brine_emit(brine, lone, 2, spacing) == 2);
    CHECK(brine_count(brine) == block_count + 2);
    const float* positions = brine_positions(brine);
    const float* velocities = brine_velocities(brine);
    const float steps[] = {0.001F, 0.05F, 0.00002F, frame, 0.1F, 0.007F};
    double time = 0;
    for (size_t index = 0; index < sizeof steps / sizeof *steps; ++index) {
        brine_step(brine, steps[index]);
        time += steps[index];
    }
    CHECK(positions == brine_positions(brine) && velocities == brine_velocities(brine));
    const double fallen = 9.81 * time * time / 2;
    for (int index = 0; index < block_count; ++index) {
        const int row = index / 10 % 12;
        const int sheet = index / 120;
        CHECK(near(positions[3 * index], -0.45 + 0.1 * (index % 10), 0.02));
        CHECK(near(positions[3 * index + 1], 0.65 + 0.1 * row - fallen, 0.02));
        CHECK(near(positions[3 * index + 2], -0.45 + 0.1 * sheet, 0.02));
    }
    CHECK(near(positions[3 * block_count + 3], -0.8, 1e-4));
    CHECK(near(velocities[3 * block_count + 4], -9.81 * time, 0.01));
    brine_free(brine);
}

static void a_force_acts_at_once_and_fades_with_distance(void) {
    BrineParams params = brine_default_params();
    params.gravity = params.damping = 0;
    Brine* brine = brine_new(&params);
    const float points[9] = {0, 1, 0, 0.3F, 1, 0, 0.7F, 1, 0};
    const float force[3] = {0, 0, 10};
    CHECK(brine_emit(brine, points, 3, spacing) == 3);
    CHECK(brine_density(brine, 0) == 1000 && brine_density(brine, 3) == 0);
    const double own = 315 / (64 * 3.14159265 * pow(params.h, 3)); // A particle weighs 1 kg.
    CHECK(near(brine_density_at(brine, points), own, 0.01));

    brine_apply_force(brine, 0.1F, points, 0.6F, force);
    const float* velocities = brine_velocities(brine);
    CHECK(near(velocities[2], 1, 1e-6) && near(velocities[5], 0.75, 1e-6) && velocities[8] == 0);
    run(brine, 30);
    CHECK(near(brine_positions(brine)[2], 0.5, 0.01));
    CHECK(near(brine_density(brine, 0), own, 0.01) && brine_density_at(brine, points) == 0);

    brine_clear(brine);
    CHECK(brine_count(brine) == 0);
    CHECK(brine_emit(brine, points, 1, 2 * spacing) == 1);
    run(brine, 1);
    CHECK(near(brine_density(brine, 0), own, 0.01));
    brine_free(brine);
}

static void a_splash_makes_spray_and_foam(void) {
    BrineParams params = brine_default_params();
    params.secondary = 1;
    Brine* brine = new_block(&params);
    int seen[2] = {0, 0};
    for (int step = 0; step < 90; ++step) {
        brine_step(brine, frame);
        CHECK(brine_secondary_count(brine) <= block_count);
        for (size_t index = 0; index < brine_secondary_count(brine); ++index) {
            const unsigned char type = brine_secondary_types(brine)[index];
            const float age = brine_secondary_ages(brine)[index];
            CHECK(type <= BRINE_FOAM && age >= 0 && age < (type == BRINE_SPRAY ? 1.2F : 3));
            CHECK(near(brine_secondary_positions(brine)[3 * index + 1], 1, 1));
            ++seen[type];
        }
    }
    CHECK(seen[BRINE_SPRAY] > 100 && seen[BRINE_FOAM] > 100);
    brine_clear(brine);
    CHECK(brine_secondary_count(brine) == 0);
    brine_free(brine);
}

static void emitting_into_liquid_or_beyond_the_walls_loses_nothing(void) {
    Brine* brine = new_block(NULL);
    const float strays[9] = {5, -5, 0, 5, -5, 0, NAN, INFINITY, 0};
    CHECK(brine_emit_box(brine, low, high, spacing) == block_count);
    CHECK(brine_emit(brine, strays, 3, spacing) == 3);
    run(brine, 5);
    CHECK(brine_count(brine) == 2 * block_count + 3);
    for (size_t index = 0; index < 3 * brine_count(brine); ++index) {
        CHECK(near(brine_positions(brine)[index], index % 3 == 1 ? 1 : 0, 1));
        CHECK(fabsf(brine_velocities(brine)[index]) < 3);
    }
    brine_free(brine);
}

static void bad_arguments_change_nothing(void) {
    Brine* brine = brine_new(NULL);
    brine_step(brine, frame);
    CHECK(brine_density_at(brine, low) == 0);
    CHECK(brine_emit_box(brine, low, high, 0) == -1 && brine_emit_box(brine, low, high, NAN) == -1);
    CHECK(brine_emit_box(brine, high, low, spacing) == -1);
    CHECK(brine_emit_box(brine, low, high, 1e-6F) == -1);
    CHECK(brine_emit(brine, NULL, 1, spacing) == -1 && brine_emit(brine, low, 0, spacing) == -1);
    CHECK(brine_emit(brine, low, (size_t)-1, spacing) == -1 && brine_emit(brine, low, 1, -1) == -1);
    CHECK(brine_count(brine) == 0);

    CHECK(brine_emit(brine, low, 1, spacing) == 1);
    brine_step(brine, 0);
    brine_step(brine, -1);
    brine_step(brine, NAN);
    brine_apply_force(brine, frame, low, 0, high);
    brine_apply_force(brine, NAN, low, 1, high);
    CHECK(brine_positions(brine)[1] == low[1] && brine_velocities(brine)[1] == 0);
    brine_free(brine);
    brine_free(NULL);
}

int main(void) {
    CHECK(strcmp(brine_version(), BRINE_VERSION) == 0 && strcmp(BRINE_VERSION, "2.3.0") == 0);
    a_block_settles_to_its_depth_the_same_each_time();
    particles_keep_their_order_in_live_arrays_under_any_dt();
    a_force_acts_at_once_and_fades_with_distance();
    a_splash_makes_spray_and_foam();
    emitting_into_liquid_or_beyond_the_walls_loses_nothing();
    bad_arguments_change_nothing();
    return EXIT_SUCCESS;
}
