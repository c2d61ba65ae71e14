// The rules. They need no window, and the same inputs always give the same game.
#ifndef ICE_DOOR_GAME_H
#define ICE_DOOR_GAME_H

#include "level.h"
#include "player.h"

typedef enum Outcome { PLAYING, WON, BURNT, FROZEN, FALLEN } Outcome;

/// Plain values, so a copy of it and a snapshot of its world are a checkpoint.
typedef struct Game {
    Level level;
    Player player;
    Outcome outcome;
    double seconds;
    double health;    ///< From 1 down to 0.
    double facing;    ///< 1 or -1.
    double aim;       ///< Radians above the level.
    double pit_depth; ///< Of its water.
    bool is_torch_lit, is_paddling, is_lever_pulled, is_pit_full;
} Game;

/// @param threads  0 for one a processor.
Game game_create(uint32_t threads);
void game_destroy(Game* game);
void game_step(Game* game, Input input);

/// The point this far along the torch from the shoulder.
Vec game_along_torch(const Game* game, double distance);
bool game_is_on_raft(const Game* game);
scoria_body_state game_raft(const Game* game);

#endif
