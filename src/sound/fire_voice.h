#pragma once

#include "sound/blaze.h"
#include "sound/signal.h"

#include <array>
#include <span>

namespace scoria::sound {

/// Makes the samples of a blaze. Its levels glide, so they may be given once a step.
class FireVoice {
public:
    explicit FireVoice(std::uint64_t seed) : random_(~seed) {}

    void add_to(std::span<Frame> frames, const Blaze& blaze);

private:
    /// One burst of gas: a click that rings for a few thousandths of a second.
    struct Crackle {
        Band band{1000, 1};
        double level = 0, kept = 0;
        Listener::Gains gains{};
    };

    struct Ear {
        double next(double roar_goal, double hiss_goal, double flutter, Random& random);

        double roar = 0, hiss = 0;
        Band rumble{75, 1.1}, rush{330, 1.3}, sizzle{5600, 1};
    };

    void begin_crackle(const Blaze& blaze);

    Random random_;
    Ear left_, right_;
    Band flutter_{4, 1.6};
    std::array<Crackle, 6> crackles_{};
};

} // namespace scoria::sound
