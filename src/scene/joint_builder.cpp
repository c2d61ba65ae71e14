#include "scene/joint_builder.h"

#include "scene/error.h"
#include "scene/lineage.h"
#include "scene/shape_builder.h"
#include "scene/text.h"
#include "scene/world_builder.h"

namespace scoria::scene {
namespace {

ShapeSpec without(ShapeSpec whole, ShapeSpec cut) {
    ShapeSpec rest;
    rest.where = whole.where;
    rest.kind = SCORIA_SHAPE_PARTS;
    cut.cut = true;
    rest.parts = {std::move(whole), std::move(cut)};
    return rest;
}

scoria_shape_info info_of(scoria_world world, const ShapeSpec& shape) {
    ShapeBuilder shapes(world);
    SCORIA_SIZED(scoria_shape_info, info);
    check(scoria_shape_get_info(world, shapes.placed(shape), &info));
    return info;
}

// The middle of the matter that a pin holds, which is where the weld must be to last as long.
scoria_vec3 anchor_of(scoria_world world, ShapeSpec body, ShapeSpec pin) {
    const scoria_vec3 origin = body.pose.position;
    body.pose.position = {};
    pin.pose.position = pin.pose.position - origin;
    const scoria_shape_info of_body = info_of(world, body), of_pin = info_of(world, pin);
    const scoria_vec3 low = highest(of_body.bounds.min, of_pin.bounds.min);
    const scoria_vec3 high = lowest(of_body.bounds.max, of_pin.bounds.max);
    if (low.x > high.x || low.y > high.y || low.z > high.z) {
        throw InputError(concat(pin.where, ": this pin does not touch its body; its position is ",
                                "in the world's coordinates"));
    }
    // Volumes are sampled over the bounds of what is cut from, so that should be the smaller.
    const bool pin_is_smaller = length(of_pin.bounds.max - of_pin.bounds.min) <
                                length(of_body.bounds.max - of_body.bounds.min);
    const ShapeSpec &small = pin_is_smaller ? pin : body, &large = pin_is_smaller ? body : pin;
    const scoria_shape_info held = info_of(world, without(small, without(small, large)));
    return origin + (held.volume > 0 ? held.center_of_volume : (low + high) * 0.5);
}

void create_joint(scoria_world world, const Specs& specs, const JointSpec& joint) {
    const std::optional<scoria_body_state> body = body_state(world, joint.body);
    const std::optional<scoria_body_state> other = body_state(world, joint.other);
    if (!body || (!other && !joint.other.empty())) {
        return;
    }
    scoria_joint_def def = joint.def;
    def.name = joint.name.c_str();
    def.body = body->origin;
    def.other = other ? other->origin : scoria_body{};
    def.user_data = Lineage::tag_of(specs, joint.body);
    if (def.kind == SCORIA_JOINT_ROPE) {
        def.point = joint.body_point.value_or(body->center_of_mass);
        def.other_point = joint.point.value_or(other ? other->center_of_mass : scoria_vec3{});
    } else {
        def.point = joint.point.value_or(body->center_of_mass);
    }
    scoria_joint made{};
    check(scoria_joint_create(world, &def, &made), joint.where);
}

} // namespace

void create_pins(scoria_world world, const Specs& specs, const BodySpec& body) {
    for (const ShapeSpec& pin : body.pins) {
        scoria_joint_def def;
        scoria_joint_def_init(&def);
        def.body = {find_id(world, SCORIA_KIND_BODY, body.name)};
        def.point = anchor_of(world, body.shape, pin);
        ShapeBuilder shapes(world);
        def.grip = shapes.region(pin);
        def.user_data = Lineage::tag_of(specs, body.name);
        scoria_joint made{};
        check(scoria_joint_create(world, &def, &made), pin.where);
    }
}

void create_joints(scoria_world world, const Specs& specs, const BodySpec* body) {
    for (const JointSpec& joint : specs.joints) {
        if (body == nullptr ? find_id(world, SCORIA_KIND_JOINT, joint.name) == 0
                            : joint.body == body->name || joint.other == body->name) {
            create_joint(world, specs, joint);
        }
    }
}

void drive_joint(scoria_world world, const JointSpec& joint) {
    if (const std::uint64_t id = find_id(world, SCORIA_KIND_JOINT, joint.name); id != 0) {
        check(scoria_joint_set_motor(world, {id}, joint.def.has_motor, joint.def.motor_speed),
              joint.where);
    }
}

} // namespace scoria::scene
