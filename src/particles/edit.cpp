#include "particles/journey.h"
#include "particles/placement.h"

#include <utility>

namespace scoria {

double edit_liquid(Liquid& liquid, const ParticleEdits& edits, const Surroundings& surroundings,
                   Memory& memory) {
    using Entry = std::pair<std::uint64_t, std::size_t>; // An id, and where it was given.
    Vector<Entry> entries(edits.ids.size(), &memory);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        entries[index] = {edits.ids[index], index};
    }
    if (!std::ranges::is_sorted(entries)) {
        std::ranges::sort(entries);
    }
    const Bounds inside = clear_of_walls(surroundings.tank, liquid.scale);
    double jolt = 0;
    const auto edit = [&](Particle& particle) {
        const auto entry = std::ranges::lower_bound(entries, particle.id, {}, &Entry::first);
        if (entry == entries.end() || entry->first != particle.id) {
            return false;
        }
        if (!edits.positions.empty()) {
            particle.position = liquid.scale.to_ticks(
                min(max(edits.positions[entry->second], inside.min), inside.max));
        }
        if (!edits.velocities.empty()) {
            const Vec3 velocity = edits.velocities[entry->second];
            jolt = std::max(jolt, length(velocity - particle.velocity.as<double>()));
            particle.velocity = velocity.as<float>();
        }
        return true;
    };
    for (Particle& particle : liquid.awake.edit()) {
        edit(particle);
    }
    std::span<Particle> sleepers = liquid.asleep.edit();
    for (Pool& pool : liquid.pools) {
        for (Particle& particle : sleepers.first(pool.count)) {
            pool.stirred = edit(particle) ? 1 : pool.stirred;
        }
        sleepers = sleepers.subspan(pool.count);
    }
    return jolt;
}

} // namespace scoria
