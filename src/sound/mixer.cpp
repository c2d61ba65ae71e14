#include "sound/mixer.h"

namespace scoria::sound {

void Mixer::play(const Sound& sound, const Listener& listener) {
    Voice voice(sound, listener);
    if (voices() >= most_voices) {
        const auto rank = [](const Voice& one) {
            return one.is_stopping() ? HUGE_VAL : one.power();
        };
        Voice& quietest = *std::ranges::min_element(voices_, {}, rank);
        if (quietest.power() >= voice.power()) {
            return;
        }
        quietest.stop();
    }
    voices_.push_back(std::move(voice));
    std::erase_if(voices_, [](const Voice& one) { return one.is_over(); });
}

void Mixer::stop_all() {
    blaze = {};
    for (Voice& voice : voices_) {
        voice.stop();
    }
}

std::size_t Mixer::voices() const {
    return static_cast<std::size_t>(std::ranges::count(voices_, false, &Voice::is_stopping));
}

void Mixer::mix(std::span<Frame> frames) {
    std::ranges::fill(frames, Frame());
    ambience_.add_to(frames, mood);
    fire_.add_to(frames, blaze);
    for (Voice& voice : voices_) {
        voice.add_to(frames);
    }
    std::erase_if(voices_, [](const Voice& one) { return one.is_over(); });
    limit(frames);
}

// Above the knee it turns all down by what the latest peak needs. That keeps the waves' shapes,
// where bending each sample would distort them.
void Mixer::limit(std::span<Frame> frames) {
    constexpr double knee = 0.4, room = ceiling - knee, change = 1 / (0.03 * sample_rate);
    const double kept = kept_a_frame(0.06);
    for (Frame& frame : frames) {
        gain_ += std::clamp(volume - gain_, -change, change);
        const double size = gain_ * std::max(std::abs(frame.left), std::abs(frame.right));
        peak_ = std::max({size, peak_ * kept, knee});
        const double allowed = knee + room * (peak_ - knee) / (peak_ - knee + room);
        const auto gain = static_cast<float>(gain_ * allowed / peak_);
        frame = {frame.left * gain, frame.right * gain};
    }
}

} // namespace scoria::sound
