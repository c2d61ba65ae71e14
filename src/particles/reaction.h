#pragma once

// What the liquid does to dynamic bodies in one substep. Units are the kernel's.
//
// The kernels push particles off walls as if those could not give way, and note each push. After
// each pass the body takes the opposite of them all. It takes the particles that press on it along,
// and so answers with their mass as well as its own: however light it is, it then moves no further
// than they would have. Momentum is kept exactly, and the sums have one order.

#include "particles/free_bodies.h"
#include "particles/substep.h"

namespace scoria {

/// One of a particle's walls that belongs to a dynamic body.
struct Touch {
    std::uint32_t particle = 0; // In sorted order.
    std::uint32_t tile = 0;
    std::uint8_t layer = 0;
    bool crushed = false; // The body is about to close on it.
    float mass = 0;
    float gap = 0;   // From the wall to where the particle starts.
    float taken = 0; // How much of the wall's push the body has answered.
    Vec3f normal;
    Vec3f offset; // Of the particle from the body's centre, as both were predicted to end.

    Screw line() const { return Screw::line(normal.as<double>(), offset.as<double>()); }
};

inline constexpr std::size_t most_seeps = 7;

/// A push that real liquid would give, and particles do not; see seepage.cpp.
struct Seep {
    Screw line;
    double least_move = 0; // Along that line, which it sees to unless that takes more than...
    double most_push = 0;
    double push = 0;     // So far.
    double relieved = 0; // The push of the support that it takes the place of.
};

/// A dynamic body, and the liquid that touches it.
struct Party {
    FreeBody* body = nullptr;
    std::span<Touch> touches;
    Vec3 center; // In metres, where it was predicted to end.
    double mass = 0;
    Resistance own;     // Of the body alone.
    Resistance viscous; // With the liquid that clings to it.
    Screw correction;   // To its predicted move, so far.
    Screw load;         // That it has withstood in its sleep.
    std::array<Seep, most_seeps> seeps{};
    std::size_t seep_count = 0;
    bool adrift = false; // It is under the surface, and has yet to rise or sink.
};

class Reaction {
public:
    /// The substep's contacts must have been found.
    Reaction(Substep& substep, FreeBodies& bodies);

    std::span<const Party> parties() const { return parties_; }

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
    void end_solve();

    /// Answers the sweep, and marks the particles that are crushed.
    void answer_strikes(std::span<Particle> moved);

private:
    void gather();
    Party make_party(std::uint32_t obstacle) const;
    Touch make_touch(const Party& party, std::uint32_t tile, std::uint32_t particle,
                     std::uint8_t layer) const;
    void yield_if_pinched(const Party& party, Touch& touch, Vec3f start) const;
    Screw new_pushes(const Party& party, bool with_drag) const;
    void answer(Party& party, const Screw& pushes, bool with_drag);
    bool stays_asleep(Party& party) const;
    void book(const Party& party, const Screw& move) const;
    void answer_strikes(std::span<const Strike> strikes, std::span<Particle> moved);
    template <class MoveOf>
    Screw viscous_pull(const Party& party, bool walls_move, const MoveOf& move_of) const;

    Contact& contact(const Touch& touch) const {
        return substep_.contacts[touch.layer][touch.particle];
    }
    float& push(const Touch& touch) const { return substep_.pushes[touch.layer][touch.particle]; }
    const Record& drag(const Touch& touch) const {
        return substep_.drags[touch.layer][touch.particle];
    }
    double grip(const Touch& touch) const {
        return substep_.tiles[touch.tile].thick ? drag(touch).w : 0;
    }

    Substep& substep_;
    FreeBodies& bodies_;
    double kilograms_; // In a unit of mass.
    std::span<Party> parties_;
    std::span<float> followings_; // For one party's touches: the share of its move that each makes.
};

void find_seeps(const Substep& substep, Party& party);

} // namespace scoria
