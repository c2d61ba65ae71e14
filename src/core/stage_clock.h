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
    water,
    device // Handing work to a GPU, and waiting for it beyond what its passes take.
};

inline constexpr std::array stage_names{"sources",  "sort",      "neighbours", "contacts", "forces",
                                        "pressure", "viscosity", "move",       "sleep",    "spray",
                                        "events",   "bodies",    "heat",       "form",     "steam",
                                        "fire",     "water",     "device"};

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

    /// Books to `stage` some of the time that `device` has, or is about to have.
    void credit(Stage stage, double milliseconds) {
        milliseconds_[static_cast<std::size_t>(stage)] += milliseconds;
        milliseconds_[static_cast<std::size_t>(Stage::device)] -= milliseconds;
    }

    double milliseconds(std::size_t stage) const { return milliseconds_[stage]; }

private:
    using Clock = std::chrono::steady_clock;
    std::array<double, stage_names.size()> milliseconds_{};
    Clock::time_point last_;
};

} // namespace scoria
