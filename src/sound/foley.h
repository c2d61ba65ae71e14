#pragma once

#include "sound/body_reader.h"
#include "sound/listener.h"
#include "sound/signal.h"

#include <span>

namespace scoria::sound {

/// Turns one world's events into sounds. It changes nothing in the world.
class Foley {
public:
    /// Of one step, only the loudest are heard.
    static constexpr std::size_t most_impacts = 8, most_breaks = 4, most_tinkles = 10;

    explicit Foley(std::uint64_t seed) : random_(seed) {}

    /// Call it after each step, with that step's events.
    std::vector<Sound> hear(scoria_world world, std::span<const scoria_event> events,
                            const Listener& listener);

private:
    /// An impact, a joint's breaking, or all the pieces that came off one body.
    struct Happening {
        std::vector<const scoria_event*> events;
        double energy = 0;
    };

    Solid subject_of(scoria_world world, const scoria_event& event, double likely_mass);
    void add_impact(scoria_world world, const scoria_event& event, std::vector<Sound>& sounds);
    void add_break(scoria_world world, const Happening& happening, std::vector<Sound>& sounds);

    BodyReader bodies_;
    Random random_;
};

} // namespace scoria::sound
