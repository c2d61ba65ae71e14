#include "api/arguments.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(SCORIA_JOINT_ROPE == static_cast<int>(JointKind::rope));

scoria_joint_def default_def() {
    scoria_joint_def def{};
    def.axis = {0, 1, 0};
    def.grip.rotation = no_rotation;
    return def;
}

Joint joint_of(const scoria_joint_def& def, const State& state) {
    check_range("kind", static_cast<std::uint32_t>(def.kind), 0,
                static_cast<int>(SCORIA_JOINT_ROPE));
    const bool rope = def.kind == SCORIA_JOINT_ROPE;
    const Vec3 point = from_c(def.point);
    const Vec3 other_point = rope ? from_c(def.other_point) : point;
    check_position("point", point);
    check_position("other_point", other_point);
    check_positive("the length of axis", length(from_c(def.axis)), max_coordinate, "");
    const Vec3 axis = normalized(from_c(def.axis));
    state.bodies.index_of({def.body.id});

    Joint joint;
    joint.kind = static_cast<JointKind>(def.kind);
    joint.ends = {JointEnd::at(state.bodies, {def.body.id}, point, axis),
                  JointEnd::at(state.bodies, {def.other.id}, other_point, axis)};
    joint.settings = {.has_limits = def.has_limits || rope,
                      .has_motor = def.has_motor,
                      .motor_speed = def.motor_speed,
                      .motor_strength = def.motor_strength,
                      .strength = def.strength};
    if (def.grip.shape.id != 0) {
        const Region region = read_region(state, def.grip, ~0U);
        const Pose& pose = state.bodies.at({def.body.id}).motion.pose();
        joint.grip = Region{region.shape,
                            {pose.to_local(region.pose.position),
                             pose.rotation.inverse() * region.pose.rotation}}
                         .bounds();
    }
    if (def.has_limits) {
        joint.settings.lower = def.kind == SCORIA_JOINT_BALL ? 0 : def.lower;
        joint.settings.upper = def.upper;
    } else if (rope) {
        joint.settings.upper = length(other_point - point);
    }
    return joint;
}

} // namespace

void scoria_joint_def_defaults(scoria_joint_def* def, size_t struct_size) {
    copy_out(def, default_def(), struct_size);
}

scoria_status scoria_joint_create(scoria_world world, const scoria_joint_def* def,
                                  scoria_joint* joint) {
    return with_input(world, std::tuple(def), [&](World& self) {
        scoria_joint& out = required("joint", joint);
        const scoria_joint_def given = read_def(def, default_def());
        out = {self.add_joint(label_of(given), joint_of(given, self.state())).id};
    });
}

scoria_status scoria_joint_destroy(scoria_world world, scoria_joint joint) {
    return with_input(world, std::tuple(joint),
                      [&](World& self) { self.remove_joint({joint.id}); });
}

scoria_status scoria_joint_get_state(scoria_world world, scoria_joint joint,
                                     scoria_joint_state* state) {
    return with_world(world, [&](World& self) {
        const Joint& found = self.state().joints.at({joint.id});
        write_result("state", state, {0, found.broken, found.travel, found.force});
    });
}

scoria_status scoria_joint_set_motor(scoria_world world, scoria_joint joint, bool on,
                                     double speed) {
    return with_input(world, std::tuple(joint, on, speed),
                      [&](World& self) { self.set_motor({joint.id}, on, speed); });
}
