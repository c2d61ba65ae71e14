// A game that was built against release 0.1, whose header lies beside it. It opens that release's
// save.

#include <scoria/scoria.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition)
#define CALL(call) expect((call) == SCORIA_OK, #call)

static void expect(bool holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n%s\n", what, scoria_last_error());
        exit(EXIT_FAILURE);
    }
}

static scoria_world open_save(const char* path) {
    static char bytes[1 << 20];
    FILE* file = fopen(path, "rb");
    EXPECT(file != NULL);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    scoria_host_def host;
    scoria_host_def_init(&host);
    host.threads = 1;
    scoria_world world;
    CALL(scoria_world_load(bytes, size, &host, &world));
    return world;
}

static scoria_body_state state_of(scoria_world world, const char* name) {
    scoria_body body;
    CALL(scoria_find(world, SCORIA_KIND_BODY, name, &body.id));
    SCORIA_SIZED(scoria_body_state, state);
    CALL(scoria_body_get_state(world, body, &state));
    return state;
}

static void expect_it_whole(scoria_world world) {
    SCORIA_SIZED(scoria_stats, stats);
    CALL(scoria_world_stats(world, &stats));
    EXPECT(stats.steps == 18 && stats.particles == 21 && stats.bodies == 8);
    SCORIA_SIZED(scoria_ledger, ledger);
    CALL(scoria_world_ledger(world, &ledger));
    EXPECT(fabs(ledger.mass.now - 1750.091629) < 1e-5 && fabs(ledger.heat.now - 713884190.0) < 1);
    EXPECT(state_of(world, "ice").reshaped && state_of(world, "board").burning > 0);
    EXPECT(state_of(world, "flap").deformed && state_of(world, "flap").position.y < 1.5);
}

static void play_on(scoria_world world) {
    scoria_emitter tap;
    scoria_emitter_def flow;
    scoria_emitter_def_init(&flow);
    CALL(scoria_find(world, SCORIA_KIND_EMITTER, "tap", &tap.id));
    CALL(scoria_emitter_get(world, tap, &flow));
    EXPECT(flow.flow == 0.005);
    flow.flow = 0.01;
    CALL(scoria_emitter_set(world, tap, &flow));

    scoria_shape_def ball;
    scoria_shape_def_init(&ball);
    ball.kind = SCORIA_SHAPE_SPHERE;
    ball.radius = 0.25;
    scoria_body_def def;
    scoria_body_def_init(&def);
    def.name = "float";
    def.motion = SCORIA_MOTION_DYNAMIC;
    def.position = (scoria_vec3){1, 0.5, 0};
    CALL(scoria_shape_create(world, &ball, &def.shape));
    CALL(scoria_material_find(world, "pine", &def.material, NULL));
    scoria_body body;
    CALL(scoria_body_create(world, &def, &body));

    scoria_snapshot before = {0};
    CALL(scoria_snapshot_take(world, &before));
    uint64_t hashes[2];
    for (int run = 0; run < 2; ++run) {
        CALL(scoria_snapshot_restore(world, before));
        for (int step = 0; step < 20; ++step) {
            CALL(scoria_world_step(world));
        }
        CALL(scoria_world_hash(world, &hashes[run]));
    }
    EXPECT(hashes[0] == hashes[1] && fabs(state_of(world, "float").position.y - 0.5) < 0.15);
    SCORIA_SIZED(scoria_particle_view, view);
    CALL(scoria_particles_map(world, SCORIA_PARTICLE_POSITION, (scoria_vec3){0, 0, 0}, &view));
    EXPECT(view.count > 21 && view.position[1] > 0);
}

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    const scoria_world world = open_save(argv[1]);
    expect_it_whole(world);
    play_on(world);
    CALL(scoria_world_destroy(world));
}
