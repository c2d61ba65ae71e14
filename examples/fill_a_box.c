// Drops a block of water in a tank, and reads the particles back.
#include <scoria/scoria.h>

#include <stdio.h>
#include <stdlib.h>

static void check(scoria_status status) {
    if (status != SCORIA_OK) {
        fprintf(stderr, "%s\n", scoria_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    scoria_world_def laws;
    scoria_world_def_init(&laws);
    laws.has_walls = true;
    laws.walls = (scoria_bounds){{-0.2, 0, -0.2}, {0.2, 1, 0.2}};
    scoria_world world;
    check(scoria_world_create(&laws, NULL, &world));

    scoria_shape_def box;
    scoria_shape_def_init(&box);
    box.kind = SCORIA_SHAPE_BOX;
    box.size = (scoria_vec3){0.2, 0.2, 0.2};
    scoria_region region = {.position = {0, 0.5, 0}, .rotation = {0, 0, 0, 1}};
    check(scoria_shape_create(world, &box, &region.shape));
    check(scoria_liquid_fill(world, NULL, &region, NULL, 0, NULL));

    for (int step = 0; step < 120; ++step) {
        check(scoria_world_step(world));
    }

    SCORIA_SIZED(scoria_particle_view, view);
    check(scoria_particles_map(world, SCORIA_PARTICLE_POSITION, (scoria_vec3){0, 0, 0}, &view));
    double heights = 0;
    for (uint32_t i = 0; i < view.count; ++i) {
        heights += view.position[3 * i + 1];
    }
    printf("%u particles, at a mean height of %.3f m\n", (unsigned)view.count,
           heights / view.count);

    check(scoria_world_destroy(world));
    return EXIT_SUCCESS;
}
