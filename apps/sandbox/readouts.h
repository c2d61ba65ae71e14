#pragma once

// The parts of the panel that only show figures.

#include "sandbox/paint.h"

namespace scoria::sandbox {

struct Game;

void draw_title(Rect rect, const Game& game);

/// The scene's own readouts, from the top of `room`, which is left with the rest.
void draw_readings(Rect& room, float margin, const Game& game);

/// Counts against budgets, the ledger's heat, the step's time, the frame rate and the pace.
void draw_meters(Rect rect, const Game& game);
float meters_height(const Game& game);

/// The time of each stage of a step and each pass of a picture, in the top right of `room`. Returns
/// the width that it took.
float draw_timings(const Painter& paint, Rect room, const Game& game);

} // namespace scoria::sandbox
