#pragma once

// From a scene and its view to what is heard.

#include "sound/foley.h"
#include "sound/mixer.h"
#include "stage/stage.h"

namespace scoria::stage {

sound::Listener listener_at(const render::Camera& camera);
sound::Mood ambience_of(render::Mood mood);

/// Hears a simulation from its scene's view, by the simulation's own clock.
class Microphone {
public:
    /// The size is that of the picture, which the view is chosen to fill.
    Microphone(const scene::Simulation& simulation, render::Size size);

    /// Call it after each step, for that step's sound. It is valid until the next call.
    std::span<const sound::Frame> hear_step();

private:
    const scene::Simulation& simulation_;
    render::Size size_;
    Framing framing_;
    sound::Foley foley_;
    sound::Mixer mixer_;
    std::vector<sound::Frame> frames_;
};

} // namespace scoria::stage
