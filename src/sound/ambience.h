#pragma once

#include "sound/signal.h"

#include <array>
#include <optional>
#include <span>

namespace scoria::sound {

/// A room's air; wind and birds; a breeze and crickets.
enum class Mood : std::uint8_t { studio, day, dusk };

/// What is heard when nothing happens.
class Ambience {
public:
    explicit Ambience(std::uint64_t seed) : random_(seed) {}

    /// It fades from one mood to the next. With none it is silent.
    void add_to(std::span<Frame> frames, std::optional<Mood> mood);

private:
    /// Noise that differs between the ears, and so comes from all around.
    struct Air {
        Air(double pitch, double width) : left(pitch, width), right(pitch, width) {}
        Frame next(double level, Random& random);

        Band left, right;
    };

    /// A few whistles, each of which slides.
    struct Song {
        double start = 0.7, notes = 3, note_seconds = 0.13, pitch = 3400, slide = 700, side = 0.3;
    };

    Frame studio();
    Frame day();
    Frame dusk();
    double gust() const;

    Random random_;
    std::array<double, 3> shares_{}; ///< By mood.
    double time_ = 0;
    Air room_{110, 1}, wind_{380, 0.9}, breeze_{200, 0.9};
    Song song_;
};

} // namespace scoria::sound
