// Draws the world from Scoria's views, and the player and the props in it.
#ifndef ICE_DOOR_DRAW_H
#define ICE_DOOR_DRAW_H

#include "canvas.h"
#include "game.h"
#include "meshes.h"

/// @param meshes  Kept from one frame to the next, for one world.
/// @param share  How far through the latest step to show it, from 0 to 1.
void draw_game(Canvas* canvas, Mesh** meshes, const Game* game, double share);

#endif
