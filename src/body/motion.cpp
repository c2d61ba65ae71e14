#include "body/motion.h"

#include "core/check.h"
#include "core/trigonometry.h"

namespace scoria {
namespace {

void check_twist(const Twist& twist, double rate) {
    check_velocity("velocity", twist.velocity);
    // Liquid sees a body take the shorter turn between two steps, so it must stay under half a
    // turn.
    check_length("spin", twist.spin, 3 * rate, "rad/s");
}

void check_travel(const Pose& from, const Pose& to, double seconds) {
    const double speed = length(to.position - from.position) / seconds;
    if (speed > max_speed) {
        refuse("to reach position in time takes " + to_text(speed) +
               " m/s, and the limit is 1000 m/s; teleport the body instead");
    }
}

void check_path(std::span<const PathKey> path) {
    for (std::size_t index = 0; index < path.size(); ++index) {
        check_entry("path", index, [&] {
            const PathKey& key = path[index];
            check_range("time", key.time, -max_time, max_time, "s");
            check_pose(key.pose);
            if (index == 0) {
                return;
            }
            const PathKey& before = path[index - 1];
            if (key.time - before.time <= 0) {
                refuse("time is " + to_text(key.time) + " s; it must be later than the " +
                       to_text(before.time) + " s of the key before");
            }
            check_travel(before.pose, key.pose, key.time - before.time);
        });
    }
}

Pose pose_on(std::span<const PathKey> path, double time) {
    const auto after = std::ranges::upper_bound(path, time, {}, &PathKey::time);
    if (after == path.begin()) {
        return after->pose;
    }
    const PathKey& before = after[-1];
    if (after == path.end() || after->pose == before.pose) {
        return before.pose;
    }
    return interpolate(before.pose, after->pose,
                       (time - before.time) / (after->time - before.time));
}

// A body that is driven to the edge of the world stops there.
Pose held_in_world(const Pose& pose) {
    const Vec3 edge{max_coordinate, max_coordinate, max_coordinate};
    return {max(min(pose.position, edge), -edge), pose.rotation};
}

} // namespace

Twist Twist::between(const Pose& from, const Pose& to, double rate) {
    const Vec3 turn = from.rotation == to.rotation
                          ? Vec3{}
                          : rotation_to_vector(to.rotation * from.rotation.inverse());
    return {(to.position - from.position) * rate, turn * rate};
}

void Motion::follow(std::span<const PathKey> path, Moment now) {
    check_path(path);
    path_.assign(path.begin(), path.end());
    twist_ = {};
    pose_ = previous_ = pose_at(now);
}

void Motion::drive(const Pose& from, const Twist& twist, Moment now) {
    check_pose(from);
    check_twist(twist, now.rate);
    path_.clear();
    if (from != pose_) {
        pose_ = previous_ = from;
    }
    anchor_ = from;
    anchor_step_ = now.step;
    twist_ = twist;
}

void Motion::drive_to(const Pose& target, Moment now) {
    check_pose(target);
    check_travel(pose_, target, 1 / now.rate);
    drive(pose_, {}, now);
    anchor_ = target;
}

void Motion::release(const Pose& pose, const Twist& twist) {
    dynamic_ = true;
    path_.clear();
    pose_ = previous_ = pose;
    anchor_ = {};
    anchor_step_ = 0;
    twist_ = twist;
}

void Motion::fly(const Pose& pose, const Twist& twist) {
    advance(held_in_world(pose));
    twist_ = twist;
}

Motion Motion::teleported(const Pose& pose, Moment now, Vec3 center) const {
    Motion motion(*path_.get_allocator().resource());
    if (dynamic_) {
        check_pose(pose);
        const Vec3 swing = pose_.rotation.rotate(center) - pose.rotation.rotate(center);
        motion.release(pose, {twist_.at(swing), twist_.spin});
    } else {
        motion.drive(pose, twist_, now);
    }
    return motion;
}

Pose Motion::pose_at(Moment moment, double early) const {
    if (dynamic_) {
        return pose_;
    }
    if (!path_.empty()) {
        return held_in_world(pose_on(path_, moment.seconds() - early));
    }
    const double elapsed = Moment{moment.step - anchor_step_, moment.rate}.seconds() - early;
    Pose pose{anchor_.position + twist_.velocity * elapsed, anchor_.rotation};
    if (twist_.spin != Vec3{}) {
        pose.rotation = normalized(rotation_from_vector(twist_.spin * elapsed) * anchor_.rotation);
    }
    return held_in_world(pose);
}

Pose Motion::pose_within_step(double share) const {
    const std::array keys{PathKey{0, previous_}, PathKey{1, pose_}};
    return moved() ? pose_on(keys, share) : pose_;
}

Twist Motion::twist(double rate) const {
    return dynamic_ || twist_ != Twist{} ? twist_ : Twist::between(previous_, pose_, rate);
}

bool Motion::at_rest(Moment now) const {
    if (!path_.empty()) {
        return !moved() && now.seconds() >= path_.back().time;
    }
    return !moved() && twist_ == Twist{} && anchor_ == pose_;
}

void Motion::check(Moment now) const {
    check_pose(pose_);
    check_pose(previous_);
    check_pose(anchor_);
    if (dynamic_) {
        check_length("velocity", twist_.velocity, 2 * max_spin * max_coordinate, "m/s");
        check_length("spin", twist_.spin, 2 * max_spin, "rad/s");
    } else {
        check_twist(twist_, now.rate);
    }
    check_path(path_);
    if (anchor_step_ > now.step) {
        refuse("a body's motion begins in the future");
    }
}

void Motion::visit(Archive& archive) {
    archive.values(pose_, previous_, anchor_, anchor_step_, twist_);
    archive.array(path_);
    dynamic_ = dynamic_ && !archive.loading(); // Until visit_kind() says otherwise.
}

} // namespace scoria
