#pragma once

#include <scoria/scoria.h>

namespace scoria::sound {

struct Listener {
    /// What each ear gets of a sound's level.
    struct Gains {
        double left, right;
    };

    scoria_vec3 position{};
    scoria_vec3 right{1, 0, 0}; ///< A unit vector.

    /// Slow motion: below 1, sounds are that much lower and longer.
    double pace = 1;

    /// The share of its level that a sound from there has here.
    double nearness(scoria_vec3 source) const;
    Gains gains(scoria_vec3 source) const;
};

} // namespace scoria::sound
