#include "particles/warmth.h"

namespace scoria {

bool all_within(const Liquid& liquid, std::span<const EnthalpyRange> ranges) {
    const auto within = [&](const Particle& particle) {
        return ranges[particle.material].holds(particle.enthalpy);
    };
    return std::ranges::all_of(liquid.awake.all(), within) &&
           std::ranges::all_of(liquid.asleep.all(), within);
}

void transform_liquid(Liquid& liquid, const Transformation& changes) {
    const std::size_t awake = liquid.awake.size();
    const auto at = [&](std::size_t index) -> Particle& {
        return index < awake ? liquid.awake.edit()[index] : liquid.asleep.edit()[index - awake];
    };
    for (std::size_t index = 0; index < changes.enthalpies.size(); ++index) {
        // Sleepers that stay as they are keep their boxes, and their place in snapshots.
        if (index < awake ||
            liquid.asleep.all()[index - awake].enthalpy != changes.enthalpies[index]) {
            at(index).enthalpy = changes.enthalpies[index];
        }
    }
    for (const Kick& kick : changes.kicks) {
        at(kick.particle).velocity += kick.velocity;
    }
    for (const std::uint32_t index : changes.removals) {
        at(index).fate = Fate::drained;
    }
    if (!changes.removals.empty()) {
        liquid.remove_if([](const Particle& particle) { return particle.fate == Fate::drained; });
    }
    Amount born;
    for (const Birth& birth : changes.births) {
        liquid.add(birth.position, birth.velocity, birth.substance, born);
    }
}

} // namespace scoria
