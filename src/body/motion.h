#pragma once

#include "core/archive.h"
#include "core/math.h"

#include <span>

namespace scoria {

inline constexpr double max_spin = 2000; // rad/s, of a dynamic body.

/// The world's clock: a count of steps, so that time never drifts.
struct Moment {
    std::uint64_t step = 0;
    double rate = 1;
    double lag = 0; // Seconds: how far all short steps together fell short of whole ones.

    double seconds() const { return static_cast<double>(step) / rate - lag; }
    Moment next() const { return {step + 1, rate, lag}; }
};

struct PathKey {
    double time = 0;
    Pose pose;
};

/// Velocity and spin, in world axes.
struct Twist {
    Vec3 velocity, spin;

    /// What takes a frame from one pose to the other in one step.
    static Twist between(const Pose& from, const Pose& to, double rate);

    /// The velocity at `offset` from the frame's origin.
    Vec3 at(Vec3 offset) const { return velocity + cross(spin, offset); }

    friend bool operator==(const Twist&, const Twist&) = default;
};

/// How a body moves. Each pose of a driven one is worked out from where the motion began, not from
/// the pose before, so rounding does not pile up. A twist here is about the frame's origin.
class Motion {
public:
    explicit Motion(Memory& memory) : path_(&memory) {}

    // Each of these replaces the motion, and leaves it as it was if it throws.
    void follow(std::span<const PathKey> path, Moment now);
    void drive(const Pose& from, const Twist& twist, Moment now);
    void drive_to(const Pose& target, Moment now);

    /// Makes it dynamic, if it was not.
    void release(const Pose& pose, const Twist& twist);
    bool dynamic() const { return dynamic_; }

    /// Ends a dynamic body's step.
    void fly(const Pose& pose, const Twist& twist);

    /// Goes on from another pose, at the same steady twist if it has one.
    /// @param center  The point of a dynamic body's frame that keeps its velocity.
    Motion teleported(const Pose& pose, Moment now, Vec3 center) const;

    const Pose& pose() const { return pose_; }
    /// @param early  How many seconds before that moment.
    Pose pose_at(Moment moment, double early = 0) const;

    /// Where it was, that share of the way through its latest step.
    Pose pose_within_step(double share) const;

    /// The steady twist, or else that of the latest step.
    Twist twist(double rate) const;
    bool moved() const { return pose_ != previous_; }

    /// True if advance() will never change anything again.
    bool at_rest(Moment now) const;

    /// Ends a step at `pose`, which came from pose_at().
    void advance(const Pose& pose) {
        previous_ = pose_;
        pose_ = pose;
    }

    /// Has a steady motion count its steps from here, as it must after a short one.
    void begin_again(Moment now) {
        if (twist_ != Twist{}) {
            anchor_ = pose_;
            anchor_step_ = now.step;
        }
    }

    void check(Moment now) const;
    void visit(Archive& archive);
    void visit_kind(Archive& archive) { archive.value(dynamic_); }

private:
    bool dynamic_ = false;
    Pose pose_, previous_;
    Pose anchor_; // Where a steady motion began; without a twist, where the body is to be.
    std::uint64_t anchor_step_ = 0;
    Twist twist_;
    Vector<PathKey> path_; // If it has keys, it takes the place of the three above.
};

} // namespace scoria
