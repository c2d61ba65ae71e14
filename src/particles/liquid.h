#pragma once

#include "particles/backend.h"
#include "particles/particle_set.h"

namespace scoria {

/// Particles that fell asleep together and will wake together.
struct Pool {
    Bounds bounds;
    std::uint32_t count = 0;
    std::uint32_t stirred = 0; // Not zero if it wakes in the next step.
};

/// All the particles. Sleeping ones are kept apart, pool after pool, where a step never visits
/// them.
struct Liquid {
    Liquid(double spacing, Memory& memory, Jobs& jobs)
        : scale(spacing), awake(scale, memory, jobs), asleep(scale, memory, jobs), pools(&memory) {}
    Liquid(const Liquid&) = delete;
    Liquid& operator=(const Liquid&) = delete;
    ~Liquid() = default;

    std::size_t size() const { return awake.size() + asleep.size(); }

    /// Makes room for `more` particles, whether they are awake or asleep.
    void reserve(std::size_t more);

    /// Gives it the next id, and counts it in `amount`.
    Particle make(Vec3 position, Vec3 velocity, const Substance& substance, Amount& amount);

    /// Adds an awake particle, for which there must be room.
    void add(Vec3 position, Vec3 velocity, const Substance& substance, Amount& amount);

    /// Has the next step wake the pools near `bounds`.
    void stir(const Bounds& bounds);

    template <class Visit>
    void for_each_within(const Bounds& bounds, const Visit& visit) {
        awake.for_each_within(bounds, visit);
        asleep.for_each_within(bounds, visit);
    }

    /// Removes the particles for which `goes(particle)` is true, and stirs the pools that lose any.
    template <class Goes>
    Tally remove_if(const Goes& goes) {
        Tally tally;
        const auto counted = [&](const Particle& particle) {
            const bool gone = goes(particle);
            if (gone) {
                ++tally.particles;
                tally.amount.add(particle.mass, particle.enthalpy);
            }
            return gone;
        };
        std::erase_if(awake.edit(), counted);
        if (std::ranges::none_of(asleep.all(), goes)) {
            return tally;
        }
        Vector<Particle>& sleepers = asleep.edit();
        std::size_t next = 0;
        std::size_t kept = 0;
        for (Pool& pool : pools) {
            for (const std::size_t end = next + pool.count; next < end; ++next) {
                if (counted(sleepers[next])) {
                    --pool.count;
                    pool.stirred = 1;
                } else {
                    sleepers[kept++] = sleepers[next];
                }
            }
        }
        sleepers.resize(kept);
        std::erase_if(pools, [](const Pool& pool) { return pool.count == 0; });
        return tally;
    }

    void visit(Archive& archive, std::size_t material_count);

    Scale scale;
    ParticleSet awake, asleep;
    Vector<Pool> pools;
    std::uint64_t next_id = 1;
};

} // namespace scoria
