#pragma once

#include "body/zone.h"
#include "core/arena.h"
#include "solid/library.h"

namespace scoria {

/// A body while the solver of solids has it; or, with no body, the floor and the walls.
struct Party {
    Actor* actor = nullptr;
    const Body* body = nullptr;
    Temper temper;
    std::span<const Bounds> grips; // Of its pins.

    const Outline* outline = nullptr;
    const Shape* shape = nullptr; // Unbent.
    const Warp* warp = nullptr;

    Pose pose;
    Vec3 center;     // In its frame.
    Twist twist;     // Of that centre.
    double mass = 0; // Zero if nothing moves its frame.
    Principal principal;
    bool asleep = false;
    bool halted = false; // It is about to break, and waits for the step to end.

    // Only while its elements are in use.
    Library::Shelf* shelf = nullptr;
    const Factor* factor = nullptr;
    double give = 0; // Its nodes' speeds are this times what `factor` makes of its plain ones.
    std::span<double> vigours; // By element.
    Flesh* flesh = nullptr;    // A working copy, if it flexes.

    const Model& model() const { return shelf->model; }
    Vec3 world_center() const { return pose.to_world(center); }
    bool moves() const { return !asleep && !halted && (mass > 0 || flesh != nullptr); }
    /// Of its frame alone.
    Vec3 velocity_at(Vec3 point) const { return twist.at(point - world_center()); }
    double kinetic_energy() const {
        return (mass * dot(twist.velocity, twist.velocity) +
                (mass > 0 ? dot(twist.spin, principal.momentum(pose.rotation, twist.spin)) : 0)) /
               2;
    }
    Bounds bounds() const {
        return pose.to_world(warp != nullptr ? warp->bounds() : shape->bounds());
    }
    /// Moves on at its twist.
    void coast(double seconds);

    /// Chooses what it collides as.
    void dress(Library& library);
    /// Gives it elements, and each of those the strength that heat has left it.
    void take_elements(Library& library, const Lattice& lattice, const MaterialTable& materials,
                       Arena& arena);
};

/// Where two parties touch, or may. The first is never the floor.
struct Contact {
    std::array<std::uint32_t, 2> parties{};
    std::array<Vec3, 2> points, rests; // In the world, and in their material.
    Vec3 normal;                       // Toward the first.
    double gap = 0, closing = 0;
    Vec3 force; // On the first.
};

} // namespace scoria
