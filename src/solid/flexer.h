#pragma once

// One body's elements, from substep to substep. With M for mass, K for stiffness and w for the
// nodes' speeds, a substep h solves (M + h²K) Δw = impulses - h (forces + φhKw), which is stable at
// any stiffness. With φ at 0 it is the leapfrog, and keeps energy. With φ at 1 it is the backward
// Euler step, and finds rest at once. So φ is small for motion that substeps can follow, and
// else 1.

#include "solid/judge.h"
#include "solid/troupe.h"

namespace scoria {

class Flexer {
public:
    /// Has a party flex in `draft`, from the form that its body has.
    Flexer(Party& party, Flesh& draft, Library& library, const Circumstances& circumstances,
           Arena& arena);

    /// Finds its forces, and dents what yields. If it breaks, it adds to `ruptures` and says so.
    bool feel(Vector<Rupture>& ruptures);
    /// Chooses its factor for substeps of about this length.
    void brace(Library& library, double nominal, bool in_haste);
    /// Sets its nodes' plain speeds to what they would be without contacts and joints.
    void drive(Packed plain, double seconds);
    /// It spoils `plain`. Returns false if the speeds were past all reason, and so it has stopped.
    bool advance(Packed plain, double seconds);
    /// Counts a substep off its haste, and asks for more if it turns too fast for long ones.
    void pace(double seconds);
    /// Ends a step. Returns whether its form is still changing.
    bool finish(double seconds);

    /// Asks for substeps no longer than about `step`, for so many seconds.
    void hasten(double step, double seconds) const { party_->flesh->gauges.hasten(step, seconds); }
    /// Whether substeps follow its ringing, and so give it its bounce.
    bool rings() const { return rings_; }

private:
    double elastic_energy();
    double ringing_energy();
    void hold_back(double stiff_inertia, double seconds);
    double give_of_sheet(double stride) const;
    void keep_up(double stride);
    WeakSpot weak_spot() const;

    Party* party_;
    std::span<const Load> loads_;
    std::span<Vec3> forces_, weighed_;
    std::span<ElementStress> stresses_;
    Packed spare_;
    double stiffness_ = 0; // The modulus where it is coolest, over the density.

    double liveliest_ = 0; // The highest mean square speed of its matter in this step.
    bool rings_ = false, forgets_ = false, is_struck_ = false, flowed_ = false;
};

/// Whether a body's own weight, what holds it, or this force gives it cause to flex.
bool has_cause_to_flex(const Temper& temper, const Actor& actor, double force);

} // namespace scoria
