#pragma once

#include "solid/judge.h"

namespace scoria {

inline constexpr double most_blast = 1e15; // J

struct Blast {
    Vec3 position;
    double energy = 0;

    void check() const;
    /// The cube root of its mass as TNT, in kilograms, by which all its lengths scale.
    double scale() const;
    double reach() const;
};

/// What a blast gives a body.
struct Gust {
    Vec3 impulse, turning; // About its centre of mass.
    double strain_energy = 0;
};

/// Also lists the impulses by place.
/// @param shields  What may stand in the way.
/// @param is_held  It is fixed, driven or pinned.
Gust gust_on(const Body& body, bool is_held, const Blast& blast, std::span<const Region> shields,
             Vector<Push>& pushes);

/// The velocity that it gives liquid of this density at a point, if the nearest is `gap` away.
Vec3 surge_at(const Blast& blast, Vec3 point, double density, double gap, double spacing);

} // namespace scoria
