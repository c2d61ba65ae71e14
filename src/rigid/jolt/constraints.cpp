// Jolt measures its second body against its first, so a joint's ends are given to it in reverse.

#include "rigid/jolt/constraints.h"

#include "core/trigonometry.h"

#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace scoria {
namespace {

JPH::Vec3 axis_of(const Pose& frame) {
    return to_jolt(frame.rotation.rotate({1, 0, 0}));
}

JPH::Vec3 normal_of(const Pose& frame) {
    return to_jolt(frame.rotation.rotate({0, 1, 0}));
}

float motor_limit(const JointSettings& settings) {
    return settings.motor_strength > 0 ? to_jolt(settings.motor_strength) : FLT_MAX;
}

template <class Settings>
Settings between(const std::array<Pose, 2>& frames) {
    Settings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = to_jolt(frames[1].position);
    settings.mPoint2 = to_jolt(frames[0].position);
    return settings;
}

JPH::FixedConstraintSettings weld(const std::array<Pose, 2>& frames) {
    auto weld = between<JPH::FixedConstraintSettings>(frames);
    weld.mAxisX1 = axis_of(frames[1]);
    weld.mAxisY1 = normal_of(frames[1]);
    weld.mAxisX2 = axis_of(frames[0]);
    weld.mAxisY2 = normal_of(frames[0]);
    return weld;
}

// Jolt wants limits on both sides of zero, so zero is moved to the middle of them.
JPH::HingeConstraintSettings hinge(const JointSettings& settings, std::array<Pose, 2> frames) {
    auto hinge = between<JPH::HingeConstraintSettings>(frames);
    if (settings.has_limits) {
        frames[1].rotation = frames[1].rotation *
                             rotation_from_vector({(settings.lower + settings.upper) / 2, 0, 0});
        hinge.mLimitsMax = std::min(to_jolt((settings.upper - settings.lower) / 2), JPH::JPH_PI);
        hinge.mLimitsMin = -hinge.mLimitsMax;
    }
    hinge.mHingeAxis1 = axis_of(frames[1]);
    hinge.mNormalAxis1 = normal_of(frames[1]);
    hinge.mHingeAxis2 = axis_of(frames[0]);
    hinge.mNormalAxis2 = normal_of(frames[0]);
    hinge.mMotorSettings.SetTorqueLimit(motor_limit(settings));
    return hinge;
}

JPH::SliderConstraintSettings slider(const JointSettings& settings, std::array<Pose, 2> frames) {
    const double zero = settings.has_limits ? std::clamp(0.0, settings.lower, settings.upper) : 0;
    frames[1].position = frames[1].to_world(Vec3{zero, 0, 0});
    auto slider = between<JPH::SliderConstraintSettings>(frames);
    if (settings.has_limits) {
        slider.mLimitsMin = to_jolt(settings.lower - zero);
        slider.mLimitsMax = to_jolt(settings.upper - zero);
    }
    slider.mSliderAxis1 = axis_of(frames[1]);
    slider.mNormalAxis1 = normal_of(frames[1]);
    slider.mSliderAxis2 = axis_of(frames[0]);
    slider.mNormalAxis2 = normal_of(frames[0]);
    slider.mMotorSettings.SetForceLimit(motor_limit(settings));
    return slider;
}

JPH::ConeConstraintSettings ball(const JointSettings& settings, const std::array<Pose, 2>& frames) {
    auto ball = between<JPH::ConeConstraintSettings>(frames);
    ball.mTwistAxis1 = axis_of(frames[1]);
    ball.mTwistAxis2 = axis_of(frames[0]);
    ball.mHalfConeAngle = to_jolt(settings.has_limits ? settings.upper : pi);
    return ball;
}

JPH::DistanceConstraintSettings rope(const JointSettings& settings,
                                     const std::array<Pose, 2>& frames) {
    auto rope = between<JPH::DistanceConstraintSettings>(frames);
    rope.mMinDistance = to_jolt(settings.lower);
    rope.mMaxDistance = to_jolt(settings.upper);
    return rope;
}

} // namespace

JPH::Ref<JPH::TwoBodyConstraint> make_constraint(const Joint& joint,
                                                 const std::array<JPH::Body*, 2>& bodies,
                                                 std::array<Pose, 2> frames) {
    const auto create = [&](const JPH::TwoBodyConstraintSettings& settings) {
        return settings.Create(*bodies[1], *bodies[0]);
    };
    switch (joint.kind) {
    case JointKind::hinge:
        return create(hinge(joint.settings, frames));
    case JointKind::slider:
        return create(slider(joint.settings, frames));
    case JointKind::ball:
        return create(ball(joint.settings, frames));
    case JointKind::rope:
        return create(rope(joint.settings, frames));
    case JointKind::weld:
        break;
    }
    return create(weld(frames));
}

void start_motor(const Joint& joint, JPH::TwoBodyConstraint& constraint) {
    const JPH::EMotorState state =
        joint.settings.has_motor ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    if (joint.kind == JointKind::hinge) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(constraint);
        hinge.SetMotorState(state);
        hinge.SetTargetAngularVelocity(to_jolt(joint.settings.motor_speed));
    } else if (joint.kind == JointKind::slider) {
        auto& slider = static_cast<JPH::SliderConstraint&>(constraint);
        slider.SetMotorState(state);
        slider.SetTargetVelocity(to_jolt(joint.settings.motor_speed));
    }
}

double impulse_through(const Joint& joint, const JPH::TwoBodyConstraint& constraint) {
    switch (joint.kind) {
    case JointKind::hinge:
        return static_cast<const JPH::HingeConstraint&>(constraint)
            .GetTotalLambdaPosition()
            .Length();
    case JointKind::slider: {
        const auto& slider = static_cast<const JPH::SliderConstraint&>(constraint);
        return length(Vec3{slider.GetTotalLambdaPosition()[0], slider.GetTotalLambdaPosition()[1],
                           slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor()});
    }
    case JointKind::ball:
        return static_cast<const JPH::ConeConstraint&>(constraint)
            .GetTotalLambdaPosition()
            .Length();
    case JointKind::rope:
        return std::abs(
            static_cast<const JPH::DistanceConstraint&>(constraint).GetTotalLambdaPosition());
    case JointKind::weld:
        break;
    }
    return static_cast<const JPH::FixedConstraint&>(constraint).GetTotalLambdaPosition().Length();
}

} // namespace scoria
