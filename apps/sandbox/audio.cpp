#include "sandbox/audio.h"

#include "stage/hearing.h"

namespace scoria::sandbox {

Audio::Audio(Session& session, const Viewer& viewer) : session_(session), viewer_(viewer) {
    session.after_step = [this] { hear_step(); };
}

void Audio::follow() {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t jumps = session_.worlds() + session_.scrubs();
    if (std::exchange(jumps_, jumps) != jumps) {
        foley_ = sound::Foley(session_.simulation().specs().world.seed);
        mixer_.stop_all();
    }
    // In a pause what rings dies away by itself, so that single steps can be heard.
    mixer_.mood =
        session_.is_paused ? std::nullopt : std::optional(stage::ambience_of(viewer_.view.mood));
    mixer_.blaze = session_.is_paused ? sound::Blaze() : mixer_.blaze;
    mixer_.volume = is_muted ? 0 : volume;
}

void Audio::hear_step() {
    follow();
    sound::Listener listener = stage::listener_at(viewer_.view.camera);
    // At the whole of the slowing, most sounds would sink out of hearing.
    listener.pace = std::sqrt(std::min(session_.speed, 1.0));
    const scene::Simulation& simulation = session_.simulation();
    const std::vector<sound::Sound> sounds =
        foley_.hear(simulation.world(), simulation.events(), listener);
    const sound::Blaze blaze = sound::hear_blaze(simulation.world(), listener);
    const std::scoped_lock lock(mutex_);
    mixer_.blaze = blaze;
    for (const sound::Sound& sound : sounds) {
        mixer_.play(sound, listener);
    }
}

void Audio::mix(std::span<sound::Frame> frames) {
    const std::scoped_lock lock(mutex_);
    mixer_.mix(frames);
    analyser_.take(frames);
}

sound::Levels Audio::levels() const {
    const std::scoped_lock lock(mutex_);
    return analyser_.levels();
}

} // namespace scoria::sandbox
