#pragma once

#include "body/motion.h"
#include "geometry/shape.h"
#include "geometry/spread.h"

#include <cstdint>

namespace scoria {

/// A shape at a place in the world, and the collision layers that it meets.
struct Region {
    const Shape* shape = nullptr;
    Pose pose;
    std::uint32_t mask = ~0U;

    Bounds bounds() const { return pose.to_world(shape->bounds()); }
    bool contains(Vec3 point) const { return shape->contains(pose.to_local(point)); }
};

/// Whether a dynamic body sleeps, and if so what holds it.
enum class Rest : std::uint8_t {
    awake,
    grounded, // It stays until the liquid could lift, slide or tip it.
    hung,     // On a joint, where any push may turn it.
    afloat,   // It fell asleep with a pool, and wakes with it.
};

/// What a liquid needs to know to move a body. Vectors are in world axes unless they say otherwise.
struct Dynamics {
    double mass = 0; // kg; zero if it is fixed or driven.
    Rest rest = Rest::awake;
    double friction = 0;
    Vec3 center;       // Of mass, in the body's frame.
    Spread spread;     // Of mass about that centre, in the body's frame.
    Twist twist;       // About that centre.
    Vec3 acceleration; // From gravity and forces.
    Twist support;     // The acceleration that contacts and joints are expected to give it.
    double still = 0;  // Seconds that it has stayed within a few millimetres.
};

/// A body as a liquid sees it for one step: a region that moves steadily from its pose to `end`.
/// For a dynamic body `end` is a guess, and the liquid works out the real way.
struct Proxy : Region {
    Pose end;
    Dynamics dynamics{};

    bool is_dynamic() const { return dynamics.mass > 0; }
    bool moves() const { return is_dynamic() ? dynamics.rest == Rest::awake : pose != end; }
};

/// What a liquid did to a dynamic body in a step. A sleeper that stood its ground gets none.
struct Shove {
    std::uint32_t proxy = 0; // Its index.
    bool woke = false;
    bool touched = false; // If not, it only woke, and the rest means nothing.
    bool rests = false;   // All the liquid that touches it has fallen asleep, and so must it.
    Vec3 impulse, angular_impulse; // About its centre of mass.
    Pose end;                      // Where the liquid has left room for it.
};

} // namespace scoria
