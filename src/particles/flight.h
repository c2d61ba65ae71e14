#pragma once

#include "particles/journey.h"
#include "particles/speck.h"

namespace scoria {

/// Moves specks through one step, among the solids.
class Flight {
public:
    Flight(const Surroundings& surroundings, const Scale& scale, double duration, Arena& arena);

    /// Ages them, and takes them to the end of the step. Those that are to go are marked as gone.
    void fly(std::span<Speck> specks, Jobs& jobs) const;

    /// Moves one a little further once the step is over, as far as solids allow.
    void shift(Speck& speck, Vec3 by) const;

private:
    enum class Outcome : std::uint8_t { clear, stopped, crushed };

    void fly_batch(std::span<Speck> specks) const;
    void fall(Speck& speck, Vec3 position) const;
    void measure_room(std::span<Speck> specks, std::span<const Journey> ways) const;
    bool leaves(const Speck& speck, const Journey& way) const;
    Outcome confine(const Speck& speck, Journey& way, std::span<const Obstacle> obstacles) const;

    const Surroundings& surroundings_;
    const Scale& scale_;
    double duration_;
    double skin_;
    Bounds tank_;
    std::span<Obstacle> moving_, standing_; // The bodies through the step, and at its end.
};

} // namespace scoria
