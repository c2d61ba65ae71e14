#pragma once

#include "sandbox/audio.h"
#include "sandbox/paint.h"

namespace scoria::sandbox {

/// The spectrum over each ear's level, in the room's lower right corner.
void draw_visualiser(const Painter& paint, Rect room, const Audio& audio);

} // namespace scoria::sandbox
