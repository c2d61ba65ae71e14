#include "world/world.h"

namespace scoria {

Handle World::add_joint(const Label& label, Joint joint) {
    joint.travel = joint.measure(state_.bodies);
    joint.check();
    if (std::ranges::none_of(joint.ends, [&](const JointEnd& end) {
            return end.body && state_.bodies.at(end.body).motion.dynamic();
        })) {
        refuse("neither body nor other is dynamic; a joint needs one that is");
    }
    const Handle handle = state_.joints.insert(label, joint);
    wake_ends(joint);
    return handle;
}

void World::remove_joint(Handle handle) {
    if (const Joint& joint = state_.joints.at(handle); !joint.broken) {
        wake_ends(joint);
    }
    state_.joints.erase(handle);
}

void World::set_motor(Handle handle, bool on, double speed) {
    Joint joint = state_.joints.at(handle);
    const JointSettings before = joint.settings;
    joint.settings.has_motor = true; // So that a joint that can have none is always told.
    joint.settings.motor_speed = speed;
    joint.check();
    joint.settings.has_motor = on;
    state_.joints.at(handle) = joint;
    if (!joint.broken && (on != before.has_motor || speed != before.motor_speed)) {
        wake_ends(joint);
    }
}

void World::wake_ends(const Joint& joint) {
    for (const JointEnd& end : joint.ends) {
        if (state_.bodies.holds(end.body)) {
            wake_body(end.body);
        }
    }
}

void World::follow_anchors() {
    state_.joints.for_each([&](Handle handle, Joint& joint) {
        if (joint.broken) {
            return;
        }
        const std::array before{joint.ends[0].body, joint.ends[1].body};
        const bool first_holds = joint.ends[0].follow(state_.bodies);
        const bool second_holds = joint.ends[1].follow(state_.bodies);
        joint.broken = !first_holds || !second_holds || joint.ends[0].body == joint.ends[1].body;
        if (joint.broken || before != std::array{joint.ends[0].body, joint.ends[1].body}) {
            wake_ends(joint);
        }
        if (joint.broken) {
            joint.force = 0;
            report_break(handle);
        }
    });
}

void World::report_break(Handle handle) {
    const Joint& joint = state_.joints.at(handle);
    const bool first_is_left = state_.bodies.holds(joint.ends[0].body);
    state_.log.raise({.type = EventType::broke,
                      .subject = handle,
                      .user_data = state_.joints.label(handle).user_data,
                      .position = joint.ends[first_is_left ? 0 : 1].place(state_.bodies).position});
}

} // namespace scoria
