#include "game.h"

Game game_create(uint32_t threads) {
    return (Game){.level = level_create(threads),
                  .player = {.feet = {START_X, GROUND, 0}},
                  .health = 1,
                  .facing = 1};
}

void game_destroy(Game* game) {
    check(scoria_world_destroy(game->level.world));
}

Vec game_along_torch(const Game* game, double distance) {
    return add(game->player.feet,
               vec(game->facing * distance * cos(game->aim), 1.1 + distance * sin(game->aim), 0));
}

bool game_is_on_raft(const Game* game) {
    return game->player.is_standing && game->player.ground.body.id == game->level.raft.id;
}

scoria_body_state game_raft(const Game* game) {
    SCORIA_SIZED(scoria_body_state, state);
    check(scoria_body_get_state(game->level.world, game->level.raft, &state));
    return state;
}

// Each kilogram in the flame gets the same power, however few there are.
static double torch_power(const Level* level, scoria_region flame) {
    const double watts_a_kilogram = 450e3;
    scoria_sensor_def sensor;
    scoria_sensor_def_init(&sensor);
    check(scoria_sensor_get(level->world, level->torch_sensor, &sensor));
    sensor.region = flame;
    check(scoria_sensor_set(level->world, level->torch_sensor, &sensor));
    SCORIA_SIZED(scoria_reading, inside);
    check(scoria_sensor_read(level->world, level->torch_sensor, &inside));
    const double slivers = 10; // kg that may lie between the sensor's samples.
    return watts_a_kilogram * (inside.solid_mass + slivers) / HEAT_TIME_SCALE;
}

static void use_torch(Game* game, bool is_wanted) {
    const Level* level = &game->level;
    const bool was_lit = game->is_torch_lit;
    game->is_torch_lit = is_wanted && game->player.wet < 0.5;
    if (!game->is_torch_lit && !was_lit) {
        return;
    }
    scoria_heater_def heater;
    scoria_heater_def_init(&heater);
    check(scoria_heater_get(level->world, level->torch_heater, &heater));
    heater.region.position = game_along_torch(game, PLAYER_RADIUS + TORCH_RADIUS - 0.05);
    heater.power = 0;
    if (game->is_torch_lit) {
        heater.power = torch_power(level, heater.region);
        check(scoria_world_ignite(level->world, &heater.region));
    }
    check(scoria_heater_set(level->world, level->torch_heater, &heater));
}

static void set_spout(const Level* level, double flow) {
    scoria_emitter_def spout;
    scoria_emitter_def_init(&spout);
    check(scoria_emitter_get(level->world, level->spout, &spout));
    spout.flow = flow;
    check(scoria_emitter_set(level->world, level->spout, &spout));
}

// The lever opens the spout, which shuts by itself when the pit is full.
static void flood_pit(Game* game, bool uses) {
    if (uses && !game->is_lever_pulled && fabs(game->player.feet.x - LEVER_X) < 0.7) {
        game->is_lever_pulled = true;
        set_spout(&game->level, 2.5);
    }
    if (!game->is_lever_pulled || game->is_pit_full) {
        return;
    }
    // The mean along the pit, since the water sloshes.
    Vec points[6];
    scoria_probe probes[COUNT_OF(points)];
    const uint32_t point_count = COUNT_OF(points);
    for (uint32_t i = 0; i < point_count; ++i) {
        points[i] = vec(PIT_START + (i + 0.5) / point_count * (PIT_END - PIT_START), 0.05, 0.65);
    }
    check(scoria_query_points(game->level.world, points, point_count, game->level.raft, probes));
    game->pit_depth = 0;
    for (uint32_t i = 0; i < point_count; ++i) {
        game->pit_depth += probes[i].depth / point_count;
    }
    if (game->pit_depth > PIT_BRIM - 0.1) {
        game->is_pit_full = true;
        set_spout(&game->level, 0);
    }
}

// With nobody aboard, a line hauls the raft back to the near bank, so it is never out of reach.
static void propel_raft(Game* game, bool uses) {
    const scoria_body_state raft = game_raft(game);
    const double adrift = raft.position.x - (PIT_START + RAFT_LENGTH / 2 + 0.1);
    game->is_paddling = uses && game_is_on_raft(game);
    double speed = 1.6 * game->facing;
    if (!game->is_paddling) {
        if (!game->is_lever_pulled || game->player.feet.x > PIT_START) {
            return;
        }
        speed = clamp(-adrift, -1, 1);
    }
    const Vec force = vec(raft.mass * 1.5 * (speed - raft.velocity.x), 0, 0);
    check(scoria_body_apply_force(game->level.world, game->level.raft, force, raft.center_of_mass));
}

static Outcome judge(Game* game) {
    const double bearable_flux = 4e3, deadly_heat = 30e3, deadly_cold = 22e3; // W/m² and J/m²
    const double deadly_landing = 5.6; // m/s; a drop of 1.6 m.
    const Player* player = &game->player;
    const double excess = fabs(player->heat_flux) - bearable_flux;
    const double harm = excess / (player->heat_flux > 0 ? deadly_heat : deadly_cold);
    game->health = clamp(game->health + (harm > 0 ? -harm : 0.1) * STEP_SECONDS, 0, 1);
    if (player->landing_speed > deadly_landing && player->feet.y < GROUND - 1) {
        game->health = 0;
        return FALLEN;
    }
    if (game->health == 0) {
        return player->heat_flux > 0 ? BURNT : FROZEN;
    }
    return player->feet.x > EXIT_X ? WON : PLAYING;
}

void game_step(Game* game, Input input) {
    if (game->outcome != PLAYING) {
        input = (Input){0};
    }
    if (input.move != 0) {
        game->facing = input.move > 0 ? 1 : -1;
    }
    game->aim = clamp(game->aim + 2 * input.aim * STEP_SECONDS, -1.1, 1.1);
    use_torch(game, input.torch);
    flood_pit(game, input.use);
    propel_raft(game, input.use);
    player_step(&game->player, game->level.world, input);
    check(scoria_world_step(game->level.world));
    if (game->outcome == PLAYING) {
        game->seconds += STEP_SECONDS;
        game->outcome = judge(game);
    }
}
