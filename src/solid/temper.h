#pragma once

#include "body/body.h"

namespace scoria {

/// A body's proportions, as if it were a box.
struct Build {
    double length = 0, width = 0, thickness = 0, volume = 0;
    double size = 0;  // The edge of a cube of its volume.
    double curve = 0; // The radius of what it usually hits with.
    double depth = 0; // Its thickness with any hollows counted in.

    static Build of(const Body& body);
    bool is_plate() const { return width > 3 * thickness; }
};

/// What a body may do under stress, by its material, its own settings and its proportions.
struct Temper {
    Build build;
    double density = 0, modulus = 0, poisson = 0, damping = 0;
    double yield = infinity, strength = infinity; // Pa, when cold.
    double tearing = infinity;                    // The lasting strain at which it breaks.
    double crush_ratio = 1;                       // How many times stronger it is in compression.
    double hardness = infinity, fracture_energy = 0;
    double vigour = 1; // What heat has left of its strength and stiffness, where it is hottest.
    Pattern pattern = Pattern::voronoi;
    std::uint32_t pieces = 0, pieces_at_once = 0;
    bool bends = false, is_piece = false;

    /// All zero for a body that is plain rigid.
    static Temper of(const Body& body, const MaterialTable& materials, double now);

    bool dents() const { return yield < infinity; }
    bool breaks() const { return strength < infinity; }
    bool flexes() const { return bends || dents(); }
    bool responds() const { return flexes() || breaks(); }
    /// Its own weight shows in it, whichever way it lies.
    bool is_soft() const;

    // These judge by proportions alone, and err toward yes. They spare most bodies any elements.
    bool may_sag_under(double force) const;
    bool may_fail_under(double force) const;
    bool may_suffer_from(double mass, double speed) const;
};

/// The share of its strength and stiffness that a material has at a temperature.
double vigour_at(const Material& material, double celsius);
double vigour_near(const Fuel& fuel, const Material& material, Vec3 rest, double radius);
double least_vigour(const Body& body, const Material& material);

} // namespace scoria
