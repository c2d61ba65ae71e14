#pragma once

#include <scoria/scoria.h>

#include <cstdint>
#include <vector>

namespace scoria::sound {

/// A sine that dies away.
struct Tone {
    double pitch = 0; ///< Hz
    double level = 0; ///< At first, from 1 m away; 1 is full scale.
    double life = 0;  ///< Seconds in which it falls to 1/e.
};

/// A band of noise that dies away.
struct Burst {
    double pitch = 0, level = 0, life = 0; ///< As a tone's.
    double width = 1;                      ///< As a share of the pitch.
    double crackle = 0; ///< How many grains a second it comes in; with 0 it is smooth.
};

/// One thing that is heard.
struct Sound {
    scoria_vec3 position{};
    double delay = 0;       ///< Seconds.
    std::uint64_t seed = 0; ///< Of its noise.
    std::vector<Tone> tones{};
    std::vector<Burst> bursts{};
};

} // namespace scoria::sound
