#pragma once

#include "body/fuel.h"
#include "material/table.h"

namespace scoria {

/// A particle whose skin is on its way to burning, or burns.
struct Wick {
    std::uint64_t id = 0;
    float dose = 0; // It is alight from 1 on, and gains 1 more in the time that it should last.
    float smothered = 0; // Seconds that it has been covered.
};

/// The flames of some particles that lie together.
struct PoolFlame {
    Vec3 seat;
    std::array<Hearth, 2> hearths{}; // A tree of one.
    std::uint64_t material = 0;
};
static_assert(sizeof(PoolFlame) == 136);

/// Liquid that burns. Particles go whole, once as much as one of them has burnt.
struct PoolFire {
    explicit PoolFire(Memory& memory) : wicks(&memory), flames(&memory), owed(&memory) {}

    bool empty() const { return wicks.empty() && flames.empty() && !told_alight; }
    void clear();
    void visit(Archive& archive, std::size_t material_count);

    Vector<Wick> wicks; // In order of id.
    Vector<PoolFlame> flames;
    Vector<double> owed; // kg, by material; it may be shorter than the table.
    bool told_alight = false;
    bool is_fresh = false; // Some wicks may be far from any flame.
};

inline bool burns_as_liquid(const Material& material) {
    return material.combustion.heat > 0 && material.combustion.dials.fuel > 0 &&
           (material.habits.can & can_burn) != 0;
}

} // namespace scoria
