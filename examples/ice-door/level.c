#include "level.h"

static const scoria_quat unturned = {0, 0, 0, 1};

static scoria_shape box(scoria_world world, Vec size, double thickness) {
    scoria_shape_def def;
    scoria_shape_def_init(&def);
    def.kind = SCORIA_SHAPE_BOX;
    def.size = size;
    def.thickness = thickness;
    scoria_shape shape;
    check(scoria_shape_create(world, &def, &shape));
    return shape;
}

// From one side of the corridor to the other.
static scoria_region slab(scoria_world world, double left, double right, double low, double high) {
    return (scoria_region){.shape = box(world, vec(right - left, high - low, 2 * HALF_WIDTH), 0),
                           .position = {(left + right) / 2, (low + high) / 2, 0},
                           .rotation = unturned};
}

static scoria_body_def body_in(scoria_region region, Look look) {
    scoria_body_def def;
    scoria_body_def_init(&def);
    def.shape = region.shape;
    def.position = region.position;
    def.user_data = look;
    return def;
}

static void add_stone(scoria_world world) {
    static const double slabs[][4] = {
        {0, 5.5, 0, GROUND},
        {5.5, 7.5, 0, GROUND - 0.5},
        {7.5, PIT_START, 0, GROUND},
        {PIT_END, LEVEL_END, 0, GROUND},
        {DOOR_X - 0.5, DOOR_X + 0.5, GROUND + 2.1, CEILING},
        {BARRICADE_X - 0.6, BARRICADE_X + 0.6, GROUND + 2.3, CEILING},
    };
    for (size_t i = 0; i < COUNT_OF(slabs); ++i) {
        const double* edge = slabs[i];
        // With no material it takes no heat, and costs next to nothing.
        const scoria_body_def def =
            body_in(slab(world, edge[0], edge[1], edge[2], edge[3]), LOOK_STONE);
        scoria_body stone;
        check(scoria_body_create(world, &def, &stone));
    }
}

static void add_door(scoria_world world) {
    scoria_body_def def =
        body_in(slab(world, DOOR_X - 0.15, DOOR_X + 0.15, GROUND, GROUND + 2.1), LOOK_ICE);
    check(scoria_material_find(world, "ice", &def.material, &def.temperature));
    def.can = SCORIA_CAN_MELT;
    def.cell = 0.1;
    scoria_body door;
    check(scoria_body_create(world, &def, &door));

    scoria_drain_def grate;
    scoria_drain_def_init(&grate);
    grate.region = slab(world, GRATE_X - 0.3, GRATE_X + 0.3, GROUND, GROUND + 0.1);
    scoria_drain drain;
    check(scoria_drain_create(world, &grate, &drain));
}

static void add_pool(scoria_world world) {
    scoria_liquid_def water;
    scoria_liquid_def_init(&water);
    water.solver = SCORIA_SOLVER_GRID;
    water.temperature = 30;
    const scoria_region pool = slab(world, 5.5, 7.5, GROUND - 0.5, GROUND - 0.25);
    check(scoria_liquid_fill(world, &water, &pool, NULL, 0, NULL));
}

static void add_barricade(scoria_world world) {
    const double side = 0.7, boards = 0.01;
    scoria_region crate = {.shape = box(world, vec(side, side, side), boards)};
    for (int tier = 0; tier < 3; ++tier) {
        crate.position =
            vec(BARRICADE_X + (tier == 1 ? 0.08 : 0), GROUND + (tier + 0.5) * (side + boards), 0);
        scoria_body_def def = body_in(crate, LOOK_CRATE);
        check(scoria_material_find(world, "pine", &def.material, NULL));
        def.motion = SCORIA_MOTION_DYNAMIC;
        def.can = SCORIA_CAN_BURN;
        def.fire.spread_speed = 0.7; // One touch of the torch burns all of it.
        scoria_body body;
        check(scoria_body_create(world, &def, &body));
    }
}

static void add_pit(Level* level) {
    const scoria_region place = {.shape = box(level->world, vec(RAFT_LENGTH, 0.3, 1.2), 0),
                                 .position = {PIT_START + RAFT_LENGTH / 2 + 0.1, 0.15, 0}};
    scoria_body_def raft = body_in(place, LOOK_RAFT);
    check(scoria_material_find(level->world, "pine", &raft.material, NULL));
    raft.motion = SCORIA_MOTION_DYNAMIC;
    raft.can = 0;
    check(scoria_body_create(level->world, &raft, &level->raft));

    scoria_emitter_def spout;
    scoria_emitter_def_init(&spout);
    spout.solver = SCORIA_SOLVER_GRID;
    spout.temperature = 1;
    spout.position = vec(SPOUT_X, SPOUT_Y, -0.2);
    spout.velocity = vec(0, -4, 0);
    spout.flow = 0;
    check(scoria_emitter_create(level->world, &spout, &level->spout));
}

// The game is played in a plane, so the flame reaches right across the corridor.
static void add_torch(Level* level) {
    scoria_shape_def flame;
    scoria_shape_def_init(&flame);
    flame.kind = SCORIA_SHAPE_CYLINDER;
    flame.radius = TORCH_RADIUS;
    flame.height = 2 * HALF_WIDTH;
    flame.rotation = (scoria_quat){1, 0, 0, 1};
    check(scoria_shape_create(level->world, &flame, &level->flame));

    scoria_sensor_def sensor;
    scoria_sensor_def_init(&sensor);
    sensor.region.shape = level->flame;
    check(scoria_sensor_create(level->world, &sensor, &level->torch_sensor));

    scoria_heater_def heater;
    scoria_heater_def_init(&heater);
    heater.region.shape = level->flame;
    heater.mask = 2; // A layer that every body meets and no liquid is on, so no melt boils.
    heater.power = 0;
    check(scoria_heater_create(level->world, &heater, &level->torch_heater));
}

Level level_create(uint32_t threads) {
    scoria_world_def laws;
    scoria_world_def_init(&laws);
    laws.rate = 1 / STEP_SECONDS;
    laws.has_walls = true;
    laws.walls = (scoria_bounds){{0, 0, -HALF_WIDTH}, {LEVEL_END, CEILING, HALF_WIDTH}};
    laws.air_temperature = -5;
    laws.particle_spacing = 0.1;
    laws.heat_time_scale = HEAT_TIME_SCALE;
    scoria_host_def host;
    scoria_host_def_init(&host);
    host.threads = threads;

    Level level = {0};
    check(scoria_world_create(&laws, &host, &level.world));
    add_stone(level.world);
    add_door(level.world);
    add_pool(level.world);
    add_barricade(level.world);
    add_pit(&level);
    add_torch(&level);
    return level;
}
