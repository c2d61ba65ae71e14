#pragma once

#include "body/motion.h"
#include "body/proxy.h"
#include "body/shared_shape.h"
#include "core/mass.h"
#include "material/table.h"

namespace scoria {

/// A shape that moves, and what it is made of.
struct Body {
    explicit Body(Memory& memory) : motion(memory) {}

    SharedShape surface;
    Motion motion;
    std::uint32_t mask = ~0U;
    bool inert = true; // A collider alone, without material or mass.
    MaterialIndex material = 0;
    MassTotal mass;
    double enthalpy = 0; // J/kg

    /// Gives it the mass of its volume in the solid of that row.
    void make_of(const MaterialTable& materials, MaterialIndex row, double celsius, double air);

    Amount amount() const { return {mass, mass.kilograms() * enthalpy}; }
    double temperature(const MaterialTable& materials, double air) const {
        return inert ? air : materials[material].temperature(Phase::solid, enthalpy);
    }
    Region region() const { return {surface.shape.get(), motion.pose(), mask}; }

    /// How many kilograms of it lie in `other`, to about a percent of what their bounds share.
    double mass_within(const Region& other) const;

    void check(const MaterialTable& materials, Moment now) const;
    void visit(Archive& archive, ShapeLinks& shapes);
};

} // namespace scoria
