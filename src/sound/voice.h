#pragma once

#include "sound/listener.h"
#include "sound/signal.h"
#include "sound/sound.h"

#include <span>

namespace scoria::sound {

/// A sound, playing.
class Voice {
public:
    Voice(const Sound& sound, const Listener& listener);

    void add_to(std::span<Frame> frames);

    /// Fades it out, as quickly as can be done without a click.
    void stop();

    bool is_stopping() const { return is_stopping_; }
    bool is_over() const { return age_ >= end_; }

    /// Its mean square now, or when it begins.
    double power() const;

private:
    /// A point that spirals in; its height is the sample.
    struct Spiral {
        double x, y, cosine, sine;
        std::int64_t end;
    };

    struct Hiss {
        Band band;
        double level, kept;
        double grain_chance, grain; ///< Each frame; and the latest grain's level.
        std::int64_t end;
    };

    double next_sample();

    std::vector<Spiral> spirals_; ///< The longest lasting first.
    std::vector<Hiss> hisses_;
    Random random_;
    Listener::Gains gains_;
    std::int64_t age_, end_ = 0; ///< In frames. The age is negative during the delay.
    bool is_stopping_ = false;
};

} // namespace scoria::sound
