#pragma once

// Joints and pins into a world. The user data of each is the tag of its body; see lineage.h.

#include "scene/specs.h"

namespace scoria::scene {

void create_pins(scoria_world world, const Specs& specs, const BodySpec& body);

/// Makes the joints of this body, or for null all that are lacking, whose bodies are all in the
/// world.
void create_joints(scoria_world world, const Specs& specs, const BodySpec* body);

/// Gives the joint its spec's motor, if it is in the world.
void drive_joint(scoria_world world, const JointSpec& joint);

} // namespace scoria::scene
