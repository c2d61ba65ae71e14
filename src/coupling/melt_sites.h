#pragma once

#include "core/random.h"
#include "coupling/heat_flow.h"
#include "heat/melt.h"

namespace scoria {

/// Finds room for the particles that one body's melt becomes.
class MeltSites {
public:
    /// @param obstacles  The bodies that are near, this one among them.
    /// @param born  The particles of this step so far, which `drops` lacks.
    MeltSites(const Body& body, std::span<const Thaw> thaws, const Drops& drops,
              std::span<const Region> obstacles, const Bounds& tank, const Vector<Birth>& born,
              std::uint64_t seed)
        : body_(body), thaws_(thaws), drops_(drops), obstacles_(obstacles),
          room_(tank.grown(-solid_gap * drops.spacing())), born_(born), seed_(seed) {}

    /// A place beside a surface that has just melted, and as far from other liquid as may be.
    std::optional<Vec3> beside_thaw();

    /// The free place on the body's surface that melt with no room would first run to.
    std::optional<Vec3> along_surface();

    /// A point where it has just melted, in the world; or else its centre.
    Vec3 in_thaw();

private:
    static constexpr double solid_gap = 0.4; // In spacings.

    double chance() { return random_share(seed_, draws_++); }
    const Thaw& pick_thaw();
    Vec3 off_surface(Vec3f point, Vec3f normal) const;
    bool is_clear_of_solids(Vec3 site) const;

    /// In spacings, up to one.
    double distance_to_liquid(Vec3 site) const;

    const Body& body_;
    std::span<const Thaw> thaws_;
    const Drops& drops_;
    std::span<const Region> obstacles_;
    Bounds room_;
    const Vector<Birth>& born_;
    std::uint64_t seed_, draws_ = 0;
};

} // namespace scoria
