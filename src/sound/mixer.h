#pragma once

#include "sound/ambience.h"
#include "sound/fire_voice.h"
#include "sound/voice.h"

namespace scoria::sound {

/// Turns sounds into samples. It knows no world, so it can run on a device's thread, behind a lock.
/// How the frames are split among calls of mix() does not change them.
class Mixer {
public:
    static constexpr std::size_t most_voices = 32;

    /// No sample is any larger.
    static constexpr float ceiling = 0.9F;

    explicit Mixer(std::uint64_t seed) : ambience_(seed), fire_(seed) {}

    /// At the limit it takes the place of the quietest, unless it is quieter still.
    void play(const Sound& sound, const Listener& listener);
    void stop_all();

    /// Overwrites the frames with what comes next.
    void mix(std::span<Frame> frames);

    /// Those that are playing or about to, without any that are being faded out.
    std::size_t voices() const;

    Blaze blaze;              ///< It goes on until it is given another.
    std::optional<Mood> mood; ///< None for no ambience.
    double volume = 1;        ///< A change takes a few hundredths of a second.

private:
    void limit(std::span<Frame> frames);

    std::vector<Voice> voices_;
    Ambience ambience_;
    FireVoice fire_;
    double gain_ = 1, peak_ = 0;
};

} // namespace scoria::sound
