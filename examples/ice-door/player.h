// The player is no body of the world's: a capsule that the game moves itself, by queries.
#ifndef ICE_DOOR_PLAYER_H
#define ICE_DOOR_PLAYER_H

#include "common.h"

#define PLAYER_RADIUS 0.28
#define PLAYER_HEIGHT 1.7

/// What the keys, the gamepad or the script ask for in a step.
typedef struct Input {
    double move; ///< From -1, for left, to 1.
    double aim;  ///< Likewise, from down to up.
    bool jump, torch, use;
} Input;

typedef struct Player {
    Vec feet, velocity;
    bool is_standing, is_at_wall;
    scoria_hit ground;    ///< While it stands.
    double wet;           ///< The share of it that is in liquid.
    double heat_flux;     ///< W/m² into its skin, the mean over its height. Cold is negative.
    double landing_speed; ///< In the latest step; 0 if it did not land.
} Player;

/// Walks, jumps, wades or swims for a step, and loads what it stands on with its weight.
void player_step(Player* player, scoria_world world, Input input);

#endif
