#pragma once

namespace scoria::sandbox {

struct Game;
class Panel;

/// Draws over the picture, which begins `left` pixels into the window: the cursor, the prompts,
/// warnings, notices and timings. The game must be settled.
void draw_overlay(const Game& game, Panel& panel, float left);

} // namespace scoria::sandbox
