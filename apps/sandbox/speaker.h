#pragma once

#include "sandbox/audio.h"

struct SDL_AudioStream;

namespace scoria::sandbox {

/// Plays on the usual audio device, if there is one. The device's own thread does the mixing, so a
/// slow picture leaves no gap.
class Speaker {
public:
    explicit Speaker(Audio& audio);
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    /// Call it once a frame. With no device it mixes that much sound, for the visualiser.
    void pass(double seconds);

private:
    void mix(std::size_t count, SDL_AudioStream* stream);

    Audio& audio_;
    bool has_driver_;
    SDL_AudioStream* stream_ = nullptr;
};

} // namespace scoria::sandbox
