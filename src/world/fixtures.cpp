#include "world/fixtures.h"

#include "core/check.h"

namespace scoria {

std::optional<Pose> frame_of(const HandlePool<Body>& bodies, Handle on) {
    if (!on) {
        return Pose{};
    }
    const Body* body = bodies.find(on);
    return body != nullptr ? std::optional(body->motion.pose()) : std::nullopt;
}

std::optional<Region> Mount::locate(const HandlePool<Body>& bodies) const {
    const std::optional<Pose> frame = frame_of(bodies, on);
    if (!frame) {
        return std::nullopt;
    }
    return Region{shape.shape.get(), frame->to_world(pose), mask};
}

void Mount::visit(Archive& archive, ShapeLinks& shapes) {
    shapes.link(archive, shape);
    archive.values(shape_handle, pose, on, mask);
}

void Drain::check() const {
    check_pose(mount.pose);
}

void Force::check() const {
    check_pose(mount.pose);
    check_acceleration("acceleration", acceleration);
    check_range("attract", attract, -max_acceleration, max_acceleration, "m/s²");
}

void Force::visit(Archive& archive, ShapeLinks& shapes) {
    mount.visit(archive, shapes);
    archive.values(acceleration, attract);
}

Vec3 Gravity::pull_at(Vec3 point) const {
    const double falloff = radius / std::max(length(position - point), radius);
    return (position - point) * (strength / radius * falloff * falloff * falloff);
}

void Gravity::check() const {
    check_position("position", position);
    check_positive("radius", radius, max_coordinate, "m");
    check_range("radius", radius, 1e-6, max_coordinate, "m");
    check_range("strength", strength, -max_acceleration, max_acceleration, "m/s²");
}

void Heater::check() const {
    constexpr double max_power = 1e15;
    check_pose(mount.pose);
    check_range("power", power, -max_power, max_power, "W");
}

void Heater::visit(Archive& archive, ShapeLinks& shapes) {
    mount.visit(archive, shapes);
    archive.value(power);
}

void Sensor::check() const {
    check_pose(mount.pose);
}

void Sensor::visit(Archive& archive, ShapeLinks& shapes) {
    mount.visit(archive, shapes);
    archive.values(material, occupied);
    if (archive.loading()) {
        forget();
    }
}

} // namespace scoria
