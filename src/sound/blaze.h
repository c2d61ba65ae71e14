#pragma once

#include "sound/listener.h"

namespace scoria::sound {

/// All of a world's fire, as one listener hears it. The default is silence.
struct Blaze {
    Listener::Gains roar{}, crackle{}, hiss{}; ///< Levels; 1 is full scale.
    double crackles_a_second = 0;
    double pace = 1; ///< The listener's.
};

/// Call it after each step. It changes nothing in the world.
Blaze hear_blaze(scoria_world world, const Listener& listener);

} // namespace scoria::sound
