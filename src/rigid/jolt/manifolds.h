#pragma once

#include "rigid/jolt/base.h"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollideShape.h>

namespace scoria {

/// Chooses which of the points where two bodies touch are held apart. Jolt's own choice of four
/// favours those with the widest gap, which lets a bowl sink through the floor between them.
class Manifolds final : public JPH::CollideShapeCollector {
public:
    /// Positions are about the first body's centre of mass, as Jolt gives them.
    void begin(const JPH::Body& first, const JPH::Body& second, float gap, float substep);
    void AddHit(const JPH::CollideShapeResult& hit) override;

    /// Hands on up to four points for each direction, nearest first.
    void pass_on(JPH::CollideShapeCollector& collector);

private:
    struct Point {
        JPH::Vec3 here, there;
        float gap = 0; // At the end of the substep, if nothing stopped them.
    };
    struct Patch {
        JPH::Vec3 normal;
        float depth = 0;
        std::size_t first = 0, end = 0; // Of its points.
        bool taken = false;
    };

    void choose_four(JPH::Vec3Arg normal);

    const JPH::Body* first_ = nullptr;
    const JPH::Body* second_ = nullptr;
    float gap_ = 0, substep_ = 0;
    JPH::Array<Patch> patches_;
    JPH::Array<Point> points_, chosen_;
};

} // namespace scoria
