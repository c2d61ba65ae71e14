#pragma once

#include "solid/stress.h"

namespace scoria {

/// How near some material is to failing, at 1.
struct Probe {
    Vec3 rest;
    double overload = 0;
};

struct WeakSpot : Probe {
    Vec3 pull{1, 0, 0}; // The direction of its greatest tension.
};

/// Where a brittle body is nearest to cracking. Stress is carried on to the surface, where bending
/// makes it highest.
/// @param strength  In tension, over the modulus.
WeakSpot find_weak_spot(const Model& model, std::span<const ElementStress> stresses,
                        std::span<const double> vigours, double strength, double crush_ratio);

/// The greatest tension that runs through a whole element, as bending does not.
double greatest_pull(std::span<const ElementStress> stresses);

/// Where a ductile one is nearest to tearing: only what is being pulled can.
WeakSpot find_tear(const Model& model, std::span<const ElementStress> stresses,
                   std::span<const Scar> scars, double yield, double tearing);

} // namespace scoria
