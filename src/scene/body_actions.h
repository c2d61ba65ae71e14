#pragma once

// The actions that name a body. Each takes in all its pieces, and does nothing once it is gone.

#include "scene/specs.h"

namespace scoria::scene {

void move_body(scoria_world world, const ActionSpec& action, scoria_body origin);
void remove_body(scoria_world world, scoria_body origin);

/// Gives the impulse of one step.
void load_body(scoria_world world, const Specs& specs, const ActionSpec& action,
               scoria_body origin);

} // namespace scoria::scene
