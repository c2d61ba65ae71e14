#pragma once

#include "body/body.h"

#include <array>

namespace scoria {

/// It matches scoria_joint_kind.
enum class JointKind : std::uint8_t { weld, hinge, slider, ball, rope };

struct JointEnd {
    Handle body, origin;    // Null for the world.
    Pose frame;             // In the body's frame, unbent. Its x is the joint's axis.
    bool in_matter = false; // If so, it goes with the piece that holds it, and can melt.

    /// From a point and a unit axis in the world. Throws if the handle is stale.
    static JointEnd at(const HandlePool<Body>& bodies, Handle handle, Vec3 point, Vec3 axis);

    /// Its frame in its body's, as that is bent now; and in the world.
    Pose frame_in(const Body& holder) const;
    Pose place(const HandlePool<Body>& bodies) const;

    /// Passes it to the piece that holds it now. False if nothing does.
    bool follow(const HandlePool<Body>& bodies);
};

/// As in scoria_joint_def, but a rope always has limits.
struct JointSettings {
    bool has_limits = false, has_motor = false;
    double lower = 0, upper = 0;
    double motor_speed = 0, motor_strength = 0;
    double strength = 0;
};

struct Joint {
    JointKind kind = JointKind::weld;
    std::array<JointEnd, 2> ends;
    JointSettings settings;
    Bounds grip; // What a pin holds still, in its body's frame. Empty for any other joint.
    bool broken = false;
    double force = 0;  // The most in the latest step that it was awake.
    double travel = 0; // As of that step. A hinge's counts whole turns.

    bool is_pin() const { return !grip.empty(); }

    /// As `travel`, from where its bodies are now, and for a hinge within half a turn.
    double measure(const HandlePool<Body>& bodies) const;

    void check() const;
    void visit(Archive& archive);
};

} // namespace scoria
