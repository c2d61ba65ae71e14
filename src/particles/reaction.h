#pragma once

// What the liquid does to dynamic bodies in one substep. Units are the kernel's.
//
// The kernels push particles off walls as if those could not give way, and note each push. After
// each pass the body takes the opposite of them all. It takes the particles that press on it along,
// and so answers with their mass as well as its own: however light it is, it then moves no further
// than they would have. Momentum is kept exactly, and the sums have one order.

#include "particles/party.h"

namespace scoria {

class Reaction final : Vicinity {
public:
    /// The substep's contacts must have been found.
    Reaction(Substep& substep, FreeBodies& bodies);

    std::span<const WetParty> parties() const { return parties_; }

    // Each follows the pass of its name.
    void answer_forces();
    void answer_pressure();

    /// Wakes the sleepers that cannot take their load, and has the walls move as the bodies now do.
    void end_pressure();

    /// Notes how hard thick liquid clings, once the walls' grips are in Substep::drags.
    void start_shear();
    /// Adds to `shears` what comes of the bodies giving way to the moves in Substep::flow.
    void give_way(bool walls_move, std::span<Record> shears) const;
    void end_shear(std::span<const Record> viscous_moves);

    /// Has the obstacles end where the bodies now will.
    void end_solve() { dealings_.end_solve(parties_); }

    /// Answers the sweep, and marks the particles that are crushed.
    void answer_strikes(std::span<Particle> moved);

private:
    Bearing bearing_of(const WetParty& party, const WetTouch& touch) const override;
    Vec3 flow_around(const WetParty& party) const override;
    void sound(Shoreline& shoreline) const override;

    void gather();
    WetTouch make_touch(const WetParty& party, std::uint32_t tile, std::uint32_t particle,
                        std::uint8_t layer) const;
    void yield_if_pinched(const WetParty& party, WetTouch& touch, Vec3f start) const;
    Screw new_pushes(const WetParty& party, bool with_drag) const;
    void answer(WetParty& party, const Screw& pushes, bool with_drag);
    void answer_strikes(std::span<const Strike> strikes, std::span<Particle> moved);
    template <class MoveOf>
    Screw viscous_pull(const WetParty& party, bool walls_move, const MoveOf& move_of) const;

    WallContact& contact(const WetTouch& touch) const {
        return substep_.contacts[touch.layer][touch.particle];
    }
    float& push(const WetTouch& touch) const {
        return substep_.pushes[touch.layer][touch.particle];
    }
    const Record& drag(const WetTouch& touch) const {
        return substep_.drags[touch.layer][touch.particle];
    }
    double grip(const WetTouch& touch) const {
        return substep_.tiles[touch.tile].thick ? drag(touch).w : 0;
    }

    Substep& substep_;
    Dealings dealings_;
    std::span<WetParty> parties_;
    std::span<float> followings_; // For one party's touches: the share of its move that each makes.
};

} // namespace scoria
