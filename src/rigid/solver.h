#pragma once

// Jolt, behind plain structs. It holds no state: each step loads it with the awake bodies that are
// near something, and with what they are near. So a step after a restore is like any other.

#include "body/body.h"
#include "rigid/contact_memory.h"
#include "rigid/flight.h"
#include "rigid/joint.h"

namespace scoria {

/// Contact is looked for this far ahead of bodies that rest, and of those that move. A wider gap
/// would catch on edges that the body is going to miss. Faster bodies are swept instead.
inline constexpr double resting_gap = 0.002, moving_gap = 0.02;

inline constexpr std::uint32_t most_contacts = 1U << 18U; // In one zone.

enum class Role : std::uint8_t { fixed, driven, awake, asleep };

/// A body for the length of one step.
struct Actor {
    Handle handle;
    const Body* body = nullptr;
    Role role = Role::fixed;
    Pose pose, end;                         // The end is given if it is driven, and else found.
    double friction = -1, restitution = -1; // Below zero, it takes those of what it meets.
    double travel = 0;                      // About how far any part of it will move.
    Bounds reach;                           // It should stay in here.

    // The rest is only for a dynamic body.
    double mass = 0;
    Vec3 center; // Of mass, in its own frame.
    Principal principal;
    double radius = 0;      // About its centre of mass.
    Twist twist, end_twist; // Of that centre.
    Vec3 field, push;       // m/s²: by gravity and forces, and by liquid.
    Vec3 torque;
    bool swept = false; // It may move so fast that its path must be searched.
    bool woken = false;

    bool dynamic() const { return role >= Role::awake; }
    Vec3 world_center() const { return pose.to_world(center); }
};

/// A joint for the length of one step.
struct Tie {
    static constexpr std::uint32_t to_world = ~0U;

    Handle handle;
    const Joint* joint = nullptr;
    std::array<std::uint32_t, 2> actors{to_world, to_world};
    std::array<Pose, 2> frames; // In the actor's frame, or the world's.
    double load = 0;
};

/// Two bodies in contact, or about to be. The second is null for the floor and the walls.
struct Touch {
    std::array<Handle, 2> bodies;
    Vec3 position, normal;         // The normal points to the first.
    double speed = 0, impulse = 0; // Zero unless it is an impact.
};

/// Bodies that are solved together, in single precision about an origin near them.
struct Zone {
    Vec3 origin;
    double duration = 0;
    std::uint32_t substeps = 1;
    Vec3 gravity;
    Bounds tank;
    std::span<Actor> actors;
    std::span<Tie> ties;
};

class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// Finds the hulls of a dynamic body's shape now, so that no step has to.
    virtual void prepare(const ShapeRef& shape) = 0;
    virtual void forget(Handle body) = 0;

    /// Fills in the ends of the actors and the loads of the ties; adds to `after` and `touches`.
    /// @return False if there were more contacts than it could hold.
    virtual bool solve(const Zone& zone, const ContactMemory& before, ContactMemory& after,
                       Vector<Touch>& touches) = 0;
};

/// Throws Fault::unsupported if Jolt was built in a way that does not match its headers.
std::shared_ptr<Solver> make_solver(Memory& memory);

std::uint64_t jolt_version();

} // namespace scoria
