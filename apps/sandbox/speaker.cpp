#include "sandbox/speaker.h"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_init.h>

namespace scoria::sandbox {

Speaker::Speaker(Audio& audio) : audio_(audio), has_driver_(SDL_InitSubSystem(SDL_INIT_AUDIO)) {
    if (has_driver_) {
        const SDL_AudioSpec spec{SDL_AUDIO_F32, 2, sound::sample_rate};
        const auto supply = [](void* self, SDL_AudioStream* stream, int bytes, int /*total*/) {
            const std::size_t count = static_cast<std::size_t>(bytes) / sizeof(sound::Frame);
            static_cast<Speaker*>(self)->mix(count, stream);
        };
        stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, supply, this);
    }
    audio_.has_device = stream_ != nullptr && SDL_ResumeAudioStreamDevice(stream_);
}

Speaker::~Speaker() {
    SDL_DestroyAudioStream(stream_);
    if (has_driver_) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Speaker::pass(double seconds) {
    audio_.follow();
    if (!audio_.has_device) {
        constexpr double longest = 0.25;
        mix(static_cast<std::size_t>(std::min(seconds, longest) * sound::sample_rate), nullptr);
    }
}

void Speaker::mix(std::size_t count, SDL_AudioStream* stream) {
    for (std::array<sound::Frame, 512> block; count > 0;) {
        const std::span frames(block.data(), std::min(count, block.size()));
        audio_.mix(frames);
        if (stream != nullptr) {
            SDL_PutAudioStreamData(stream, frames.data(), static_cast<int>(frames.size_bytes()));
        }
        count -= frames.size();
    }
}

} // namespace scoria::sandbox
