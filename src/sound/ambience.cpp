#include "sound/ambience.h"

namespace scoria::sound {
namespace {

double wave(double turns) {
    return std::sin(2 * std::numbers::pi * turns);
}

// Rises from 0 to 1 and falls back as `share` goes from 0 to 1.
double swell(double share) {
    const double root = wave(share / 2);
    return root * root;
}

// `side` is 0 at the left and 1 at the right.
void add(Frame& frame, double sample, double side) {
    frame.left += static_cast<float>(sample * (1 - side));
    frame.right += static_cast<float>(sample * side);
}

// Three pulses to a chirp.
double cricket(double time, double period, double pitch) {
    constexpr double pulse = 0.035;
    const double pulses = std::fmod(time, period) / pulse;
    return pulses < 3 ? swell(pulses) * wave(pitch * time) : 0;
}

} // namespace

Frame Ambience::Air::next(double level, Random& random) {
    return {static_cast<float>(level * left.colour(random.noise())),
            static_cast<float>(level * right.colour(random.noise()))};
}

// The two periods share no measure, so it does not repeat.
double Ambience::gust() const {
    return 1 + 0.35 * wave(time_ / 7.3) + 0.25 * wave(time_ / std::numbers::e);
}

Frame Ambience::studio() {
    Frame frame = room_.next(0.0012, random_);
    add(frame, 0.0008 * wave(100 * time_), 0.5);
    return frame;
}

Frame Ambience::day() {
    Frame frame = wind_.next(0.0018 * gust(), random_);
    const double notes = (time_ - song_.start) / song_.note_seconds;
    if (notes >= song_.notes) {
        song_ = {time_ + random_.between(1, 5), std::floor(random_.between(2, 7)),
                 random_.between(0.07, 0.2),    random_.between(2400, 4200),
                 random_.between(-900, 1200),   random_.between(0.1, 0.9)};
    } else if (notes > 0) {
        const double share = notes - std::floor(notes);
        const double turns = (song_.pitch + song_.slide * share / 2) * share * song_.note_seconds;
        add(frame, 0.005 * swell(share) * wave(turns), song_.side);
    }
    return frame;
}

Frame Ambience::dusk() {
    Frame frame = breeze_.next(0.0012 * gust(), random_);
    add(frame, 0.003 * cricket(time_, 0.61, 4300), 0.2);
    add(frame, 0.002 * cricket(time_ + 0.3, 0.83, 4750), 0.85);
    return frame;
}

void Ambience::add_to(std::span<Frame> frames, std::optional<Mood> mood) {
    constexpr std::array sources{&Ambience::studio, &Ambience::day, &Ambience::dusk};
    constexpr double change = 1 / (0.3 * sample_rate);
    for (Frame& frame : frames) {
        for (std::size_t index = 0; index < sources.size(); ++index) {
            double& share = shares_[index];
            share += mood == static_cast<Mood>(index) ? change : -change;
            share = std::clamp(share, 0.0, 1.0);
            if (share > 0) {
                const Frame own = (this->*sources[index])();
                frame.left += static_cast<float>(share) * own.left;
                frame.right += static_cast<float>(share) * own.right;
            }
        }
        time_ += 1.0 / sample_rate;
    }
}

} // namespace scoria::sound
