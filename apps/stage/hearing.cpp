#include "stage/hearing.h"

namespace scoria::stage {

sound::Listener listener_at(const render::Camera& camera) {
    return {.position = camera.eye(), .right = camera.axes().right};
}

sound::Mood ambience_of(render::Mood mood) {
    constexpr std::array moods{sound::Mood::studio, sound::Mood::day, sound::Mood::dusk,
                               sound::Mood::dusk};
    static_assert(moods.size() == render::mood_names.size());
    return moods[static_cast<std::size_t>(mood)];
}

Microphone::Microphone(const scene::Simulation& simulation, render::Size size)
    : simulation_(simulation), size_(size), foley_(simulation.specs().world.seed),
      mixer_(simulation.specs().world.seed) {
    framing_.view_of(simulation, size); // It keeps to the subject that it sees now, as a film does.
}

std::span<const sound::Frame> Microphone::hear_step() {
    const render::View& view = framing_.view_of(simulation_, size_);
    const sound::Listener listener = listener_at(view.camera);
    for (const sound::Sound& sound :
         foley_.hear(simulation_.world(), simulation_.events(), listener)) {
        mixer_.play(sound, listener);
    }
    mixer_.blaze = sound::hear_blaze(simulation_.world(), listener);
    mixer_.mood = ambience_of(view.mood);

    // A step need not be a whole number of frames.
    const auto frames_in = [&](std::uint64_t steps) {
        return static_cast<std::size_t>(std::llround(
            static_cast<double>(steps) * sound::sample_rate / simulation_.specs().world.rate));
    };
    frames_.resize(frames_in(simulation_.steps()) - frames_in(simulation_.steps() - 1));
    mixer_.mix(frames_);
    return frames_;
}

} // namespace scoria::stage
