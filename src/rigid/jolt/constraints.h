#pragma once

#include "body/joint.h"
#include "rigid/jolt/base.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace scoria {

/// @param frames  Of the joint's ends, about their bodies' centres of mass.
JPH::Ref<JPH::TwoBodyConstraint> make_constraint(const Joint& joint,
                                                 const std::array<JPH::Body*, 2>& bodies,
                                                 std::array<Pose, 2> frames);

void start_motor(const Joint& joint, JPH::TwoBodyConstraint& constraint);

/// What it passed from one body to the other in the latest update, in N s.
double impulse_through(const Joint& joint, const JPH::TwoBodyConstraint& constraint);

} // namespace scoria
