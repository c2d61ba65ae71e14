#pragma once

// A dynamic body and the liquid that touches it, as every back end sees them. Units are the
// kernel's.

#include "particles/free_bodies.h"
#include "particles/substep.h"

namespace scoria {

/// One of a particle's walls that belongs to a dynamic body.
struct WetTouch {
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

struct WetParty {
    FreeBody* body = nullptr;
    std::span<WetTouch> touches;
    double sampling = 1; // How many touches each of those stands for.
    Particle first;      // Of the first touch.
    Vec3 gravity;        // There, in m/s².
    Vec3 center;         // In metres, where it was predicted to end.
    double mass = 0;
    Resistance own;     // Of the body alone.
    Resistance viscous; // With the liquid that clings to it.
    Screw correction;   // To its predicted move, so far.
    Screw load;         // That it has withstood in its sleep.
    std::array<Seep, most_seeps> seeps{};
    std::size_t seep_count = 0;
    bool adrift = false; // It is under the surface, and has yet to rise or sink.
};

/// A touching particle, as the substep found it.
struct Bearing {
    struct Wall {
        Vec3f normal;
        float distance = 0; // From where the particle was predicted to end.
    };

    Vec3f flow;
    float pressure = 0;                   // Pa
    std::array<Wall, most_walls> walls{}; // Those that are not the body's.
    std::uint32_t wall_count = 0;
};

class Shoreline;

/// What a back end knows of the liquid around its parties.
class Vicinity {
public:
    Vicinity() = default;
    Vicinity(const Vicinity&) = delete;
    Vicinity& operator=(const Vicinity&) = delete;
    virtual ~Vicinity() = default;

    virtual Bearing bearing_of(const WetParty& party, const WetTouch& touch) const = 0;

    /// The mean move of the liquid in the tiles that touch it.
    virtual Vec3 flow_around(const WetParty& party) const = 0;
    virtual void sound(Shoreline& shoreline) const = 0;
};

void find_seeps(const Substep& substep, const Vicinity& vicinity, WetParty& party);

/// Turns what liquid did to parties into the motion of their bodies.
class Dealings {
public:
    Dealings(const Substep& substep, FreeBodies& bodies);

    WetParty make_party(std::uint32_t obstacle) const;

    /// Wakes a sleeper that cannot take its load.
    bool stays_asleep(WetParty& party) const;

    /// For one that has just woken: the part of its load that the ground does not go on taking.
    Screw unborne_load(WetParty& party) const;

    void book(const WetParty& party, Screw move) const;

    /// Books the corrections, and has the obstacles end where the bodies now will.
    void end_solve(std::span<const WetParty> parties) const;

    double kilograms() const { return kilograms_; } // In a unit of mass.

private:
    const Substep& substep_;
    FreeBodies& bodies_;
    double kilograms_;
};

} // namespace scoria
