#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

namespace scoria {

enum class Stage : std::uint8_t {
    sources,
    sort,
    neighbours,
    contacts,
    forces,
    pressure,
    viscosity,
    move,
    sleep,
    spray,
    events,
    bodies,
    heat,
    form,
    steam,
    fire,
    water
};

inline constexpr std::array stage_names{"sources",  "sort",      "neighbours", "contacts", "forces",
                                        "pressure", "viscosity", "move",       "sleep",    "spray",
                                        "events",   "bodies",    "heat",       "form",     "steam",
                                        "fire",     "water"};

/// Times the stages of a step, for reports alone: nothing in the simulation may read it.
class StageClock {
public:
    void start_step() {
        milliseconds_ = {};
        last_ = Clock::now();
    }

    /// Books the time since the previous call to `stage`.
    void end(Stage stage) {
        const Clock::time_point now = Clock::now();
        milliseconds_[static_cast<std::size_t>(stage)] +=
            std::chrono::duration<double, std::milli>(now - last_).count();
        last_ = now;
    }

    double milliseconds(std::size_t stage) const { return milliseconds_[stage]; }

private:
    using Clock = std::chrono::steady_clock;
    std::array<double, stage_names.size()> milliseconds_{};
    Clock::time_point last_;
};

} // namespace scoria
