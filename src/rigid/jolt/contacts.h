#pragma once

// How bodies meet within Jolt: which may, from how far, with what grip, and whether it is a blow.
// Jolt calls all of this, so none of it may throw or use the world's memory.

#include "rigid/jolt/manifolds.h"
#include "rigid/solver.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scoria {

/// Each of Jolt's bodies has the address of one as its user data.
struct Player {
    Actor* actor = nullptr; // Null for the floor and the walls.
    JPH::Body* body = nullptr;
    Vec3 center; // Where Jolt's centre of mass is in the actor's frame.
    JPH::Vec3 start = JPH::Vec3::sZero();
    float radius = 0;
    bool bounced = false; // In this substep, without having been swept.
};

class Contacts final : public JPH::ContactListener {
public:
    void attach(JPH::PhysicsSystem& system);
    void begin(const Zone& zone);
    void begin_substep() { sweeping_ = false; }

    /// The slowest approach that bounces: well above what a substep adds to a resting body.
    double least_bounce() const { return least_bounce_; }
    const JPH::Array<Touch>& touches() const { return touches_; }

private:
    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second,
                                          JPH::RVec3Arg /*offset*/,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                        const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                            const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }

    bool are_joined(const JPH::Body& first, const JPH::Body& second) const;
    float gap_for(const JPH::Body& first, const JPH::Body& second) const;
    void measure_impact(const JPH::Body& first, const JPH::Body& second,
                        const JPH::ContactManifold& manifold, Touch& touch) const;

    Vec3 origin_;
    float substep_ = 0;
    double least_bounce_ = 0;
    Manifolds manifolds_;
    bool colliding_ = false; // Jolt is testing two shapes where they stand.
    bool sweeping_ = false;  // It has done with that, and has gone on to the fast bodies.
    JPH::Array<std::pair<std::uint64_t, std::uint64_t>> joined_; // Sorted; these never collide.
    JPH::Array<Touch> touches_;
};

} // namespace scoria
