#pragma once

#include "sound/signal.h"

#include <array>
#include <span>
#include <vector>

namespace scoria::sound {

/// Peaks, which sink slowly enough for the eye; 1 is full scale.
struct Levels {
    static constexpr std::size_t band_count = 20;

    /// The bands are evenly spaced notes, from 60 Hz to 14 kHz.
    static double pitch_of(std::size_t band);

    double left = 0, right = 0;
    std::array<double, band_count> bands{};
};

/// Measures what is being played, for a visualiser.
class Analyser {
public:
    Analyser();

    void take(std::span<const Frame> frames);
    const Levels& levels() const { return levels_; }

private:
    std::vector<Band> bands_;
    Random random_{0};
    Levels levels_;
};

} // namespace scoria::sound
