#include "body/joint.h"

#include "body/cells.h"
#include "body/flesh.h"
#include "core/check.h"
#include "core/trigonometry.h"

namespace scoria {
namespace {

constexpr double most_force = 1e30;

/// How far a point of a body's frame is from its matter, if it is near enough to count as in it.
std::optional<double> gap_to_matter(const Body& body, Vec3 point) {
    // A surface that is found from cells may lie a little short of the one that they came from.
    const double slack =
        body.reshaped() ? body.cells->size() / 2 : 0.001 * length(body.shape().bounds().size());
    const Shape& shape = body.reshaped() ? body.shape() : *body.surface.shape;
    const Vec3 at = body.reshaped() ? body.position_of(point) : point;
    const double gap = shape.contains(at) ? 0 : std::max(shape.nearest(at, slack).distance, 0.0);
    return gap <= slack ? std::optional(gap) : std::nullopt;
}

Pose bend_at(const Body& body, Vec3 rest) {
    if (!body.bent) {
        return {rest, {}};
    }
    const Warp::Spot spot = body.bent->flesh.warp.at(rest);
    return {spot.position, rotation_in(spot.gradient)};
}

Pose frame_along(Vec3 point, Vec3 axis) {
    if (axis.x < -0.999999) {
        const Pose ahead = frame_along(point, -axis);
        return {point, ahead.rotation * Quat{0, 1, 0, 0}};
    }
    return {point, normalized(Quat{0, -axis.z, axis.y, 1 + axis.x})};
}

void check_limits(JointKind kind, const JointSettings& settings) {
    const bool angles = kind == JointKind::hinge || kind == JointKind::ball;
    const double most = angles ? pi + 1e-6 : max_coordinate;
    const char* unit = angles ? "rad" : "m";
    if (kind == JointKind::weld) {
        refuse("has_limits is set, but a weld does not move");
    }
    if (kind == JointKind::ball) {
        check_range("upper", settings.upper, 0, most, unit);
        return;
    }
    check_range("lower", settings.lower, kind == JointKind::rope ? 0 : -most, most, unit);
    check_range("upper", settings.upper, settings.lower, most, unit);
}

} // namespace

JointEnd JointEnd::at(const HandlePool<Body>& bodies, Handle handle, Vec3 point, Vec3 axis) {
    const Pose frame = frame_along(point, axis);
    if (!handle) {
        return {{}, {}, frame};
    }
    const Body& body = bodies.at(handle);
    const Pose& pose = body.motion.pose();
    const Vec3 rest = body.rest_of(pose.to_local(point));
    const Quat turn = pose.rotation * bend_at(body, rest).rotation;
    const Pose local{rest,
                     normalized((body.bent ? turn : pose.rotation).inverse() * frame.rotation)};
    return {handle, body.origin ? body.origin : handle, local,
            gap_to_matter(body, local.position).has_value()};
}

Pose JointEnd::frame_in(const Body& holder) const {
    const Pose bend = bend_at(holder, frame.position);
    return holder.bent ? Pose{bend.position, bend.rotation * frame.rotation} : frame;
}

Pose JointEnd::place(const HandlePool<Body>& bodies) const {
    const Body* holder = bodies.find(body);
    return holder != nullptr ? holder->motion.pose().to_world(frame_in(*holder)) : frame;
}

bool JointEnd::follow(const HandlePool<Body>& bodies) {
    const Body* holder = bodies.find(body);
    if (!body || !in_matter) {
        return !body || holder != nullptr;
    }
    if (holder != nullptr &&
        ((!holder->reshaped() && !holder->fuel && holder->frailty.broken_at == 0) ||
         gap_to_matter(*holder, frame.position))) {
        return true;
    }
    double least = infinity;
    bodies.for_each([&](Handle handle, const Body& piece) {
        if (handle == origin || piece.origin == origin) {
            const double gap = gap_to_matter(piece, frame.position).value_or(infinity);
            body = gap < least ? handle : body;
            least = std::min(least, gap);
        }
    });
    return least < infinity;
}

double Joint::measure(const HandlePool<Body>& bodies) const {
    const Pose first = ends[0].place(bodies);
    const Pose second = ends[1].place(bodies);
    const Quat turn = second.rotation.inverse() * first.rotation;
    switch (kind) {
    case JointKind::hinge:
        return rotation_to_vector(turn).x;
    case JointKind::slider:
        return second.to_local(first.position).x;
    case JointKind::rope:
        return length(first.position - second.position);
    default:
        return 0;
    }
}

void Joint::check() const {
    check_range("kind", static_cast<int>(kind), 0, static_cast<int>(JointKind::rope));
    for (const JointEnd& end : ends) {
        check_length("a joint's point", end.frame.position, 8 * max_coordinate, "m");
        check_pose({{}, end.frame.rotation});
    }
    if (!ends[0].body && !broken) {
        refuse("a joint has no body");
    }
    if (ends[0].body == ends[1].body && !broken) {
        refuse("body and other are the same; a joint needs two");
    }
    if (is_pin() && (kind != JointKind::weld || ends[1].body || !ends[0].body)) {
        refuse("grip is set, but only a weld to the world can have one");
    }
    check_finite("the size of grip", is_pin() ? length(grip.size()) : 0);
    if (settings.has_limits) {
        check_limits(kind, settings);
    } else if (kind == JointKind::rope) {
        refuse("a rope has no length");
    }
    if (settings.has_motor && kind != JointKind::hinge && kind != JointKind::slider) {
        refuse("only a hinge or a slider can have a motor");
    }
    check_range("motor_speed", settings.motor_speed, -max_speed, max_speed,
                kind == JointKind::hinge ? "rad/s" : "m/s");
    check_range("motor_strength", settings.motor_strength, 0, most_force);
    check_range("strength", settings.strength, 0, most_force, "N");
    check_finite("a joint's force", force);
    check_finite("a joint's travel", travel);
}

void Joint::visit(Archive& archive) {
    archive.values(kind, broken, force, travel);
    for (JointEnd& end : ends) {
        archive.values(end.body, end.origin, end.frame, end.in_matter);
    }
    archive.values(settings.has_limits, settings.has_motor, settings.lower, settings.upper,
                   settings.motor_speed, settings.motor_strength, settings.strength);
}

} // namespace scoria
