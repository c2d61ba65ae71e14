#pragma once

// Bodies for the length of one step, as the solvers that move them see them.

#include "body/body.h"
#include "body/flight.h"
#include "body/joint.h"

namespace scoria {

/// Contact is looked for this far ahead of bodies that rest, and of those that move. A wider gap
/// would catch on edges that the body is going to miss. Faster bodies are swept instead.
inline constexpr double resting_gap = 0.002, moving_gap = 0.02;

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
    Vec3 field, push;       // m/s²: by gravity and forces, and by liquid and loads.
    Vec3 torque;
    bool swept = false; // It may move so fast that its path must be searched.
    bool woken = false;
    // Shards pass through each other at first. Their contacts would cost much, and jam them in
    // place.
    bool in_shower = false;
    bool crumbles = false; // It has just broken, and gives way to a blow without any bounce.
    bool welded = false;   // A weld or a pin holds it.
    bool quivers = false;  // Its form is still changing, so it may not sleep.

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

/// A force on a point of a body's material, for one step.
struct Load {
    Handle body;
    Vec3 rest;  // Where that material was at first, in the body's frame.
    Vec3 force; // In world axes.
};

inline constexpr double most_load = 1e15; // N

/// @param loads  In order of their bodies' ids.
inline std::span<const Load> loads_of(std::span<const Load> loads, Handle body) {
    return std::ranges::equal_range(loads, body.id, {},
                                    [](const Load& load) { return load.body.id; });
}

/// What a contact or a joint carried when something there last flexed. The next step starts from
/// it.
struct Hold {
    std::array<Handle, 2> subjects; // Two bodies, one and the floor, or a joint.
    Vec3 place;                     // In the first's material; for a joint, its torque.
    Vec3 force;
};

/// @param holds  In order of their subjects' ids.
inline std::span<const Hold> holds_of(std::span<const Hold> holds, std::array<Handle, 2> subjects) {
    return std::ranges::equal_range(
        holds, std::pair(subjects[0].id, subjects[1].id), {},
        [](const Hold& hold) { return std::pair(hold.subjects[0].id, hold.subjects[1].id); });
}

/// Bodies that are solved together, in single precision about an origin near them.
struct Zone {
    Vec3 origin;
    double duration = 0;
    std::uint32_t substeps = 1;
    Vec3 gravity;
    Bounds tank;
    std::span<Actor> actors;
    std::span<Tie> ties;
    bool flexes = false; // It is one island, in which something bends.
};

} // namespace scoria
