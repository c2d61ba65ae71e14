#pragma once

// Samples, and the two things that all noise here is made with.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace scoria::sound {

constexpr std::uint32_t sample_rate = 48000;

/// Hz. Nothing is made above it.
constexpr double highest_pitch = 18000;

/// A sample for each ear, from -1 to 1.
struct Frame {
    float left = 0, right = 0;
};

/// How far a wave of this pitch turns from one frame to the next.
constexpr double radians_a_frame(double pitch) {
    return 2 * std::numbers::pi * pitch / sample_rate;
}

/// What is kept from one frame to the next by something that falls to 1/e in `seconds`.
inline double kept_a_frame(double seconds) {
    return std::exp(-1 / (seconds * sample_rate));
}

/// SplitMix64 (Steele, Lea and Flood 2014).
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
        mixed = (mixed ^ mixed >> 30U) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ mixed >> 27U) * 0x94D049BB133111EBU;
        return mixed ^ mixed >> 31U;
    }

    double between(double least, double most) {
        return least + (most - least) * static_cast<double>(bits() >> 11U) * 0x1p-53;
    }

    /// White, with a mean square of 1.
    double noise() { return between(-std::numbers::sqrt3, std::numbers::sqrt3); }

private:
    std::uint64_t state_;
};

/// A band-pass filter that leaves its own pitch as it is (Simper 2013, "Solving the continuous SVF
/// equations using trapezoidal integration and equivalent currents").
class Band {
public:
    /// `width` is a share of the pitch.
    Band(double pitch, double width)
        : turn_(std::tan(radians_a_frame(std::min(pitch, highest_pitch)) / 2)), width_(width),
          scale_(1 / (1 + turn_ * (turn_ + width))),
          makeup_(1 / std::sqrt(turn_ * width * scale_)) {}

    double pass(double sample) {
        const double band = scale_ * (band_ + turn_ * (sample - low_));
        band_ = 2 * band - band_;
        low_ += 2 * turn_ * band;
        return width_ * band;
    }

    /// The same for white noise, which comes out as strong as it went in.
    double colour(double noise) { return makeup_ * pass(noise); }

private:
    double turn_, width_, scale_, makeup_;
    double band_ = 0, low_ = 0;
};

} // namespace scoria::sound
