#include "script.h"

// Stops there, and jumps when something is in the way.
static Input walk_to(Script* script, const Game* game, double x) {
    const Player* player = &game->player;
    const double way = x - player->feet.x;
    const bool is_blocked = fabs(way) > 0.3 && fabs(player->velocity.x) < 0.3;
    script->seconds_blocked = is_blocked ? script->seconds_blocked + STEP_SECONDS : 0;
    return (Input){.move = fabs(way) > 0.1 ? clamp(3 * way, -1, 1) : 0,
                   .jump = script->seconds_blocked > 0.15};
}

static bool is_clear(const Game* game, double x) {
    const scoria_capsule gap = {{x, GROUND + 0.7, 0}, {x, GROUND + 1.6, 0}, 0.35};
    uint32_t count;
    check(scoria_query_overlap(game->level.world, gap, SCORIA_SORT_BODY, (scoria_body){0}, NULL, 0,
                               &count));
    return count == 0;
}

static uint32_t flame_count(const Game* game) {
    SCORIA_SIZED(scoria_fire_view, fire);
    check(scoria_fire_map(game->level.world, vec(0, 0, 0), &fire));
    return fire.flame_count;
}

// Walks up to a thing, and sweeps the torch up and down it.
static Input burn(Script* script, const Game* game, double x) {
    Input input = walk_to(script, game, x);
    input.torch = game->player.feet.x > x - 0.3;
    input.aim = input.torch ? clamp(8 * (sin(1.6 * script->seconds) - game->aim), -1, 1) : 0;
    return input;
}

Input script_input(Script* script, const Game* game) {
    Input input = {0};
    bool is_done = false;
    switch (script->task) {
    case TASK_MELT_DOOR:
        input = burn(script, game, DOOR_X - 0.7);
        is_done = is_clear(game, DOOR_X);
        break;
    case TASK_LIGHT_BARRICADE:
        input = burn(script, game, BARRICADE_X - 1.3);
        is_done = flame_count(game) > 0;
        break;
    case TASK_WAIT_FOR_FIRE:
        input = walk_to(script, game, BARRICADE_X - 2.2);
        is_done = flame_count(game) == 0;
        break;
    case TASK_PULL_LEVER:
        input = walk_to(script, game, LEVER_X);
        input.use = true;
        is_done = game->is_lever_pulled;
        break;
    case TASK_WAIT_FOR_WATER:
        is_done = game->is_pit_full;
        break;
    case TASK_BOARD_RAFT:
        input = walk_to(script, game, game_raft(game).position.x + 0.1);
        is_done = game_is_on_raft(game) && input.move < 0.5;
        break;
    case TASK_PADDLE:
        input.use = true;
        is_done = game_raft(game).bounds.max.x > PIT_END - 0.2;
        break;
    case TASK_RUN_FOR_EXIT:
        input = walk_to(script, game, LEVEL_END);
        break;
    }
    script->seconds += STEP_SECONDS;
    if (is_done) {
        *script = (Script){.task = script->task + 1};
    }
    return input;
}
