#include "core/tentative.h"
#include "geometry/built_shape.h"
#include "world/world.h"

namespace scoria {
namespace {

Body& require(Body& body, bool dynamic) {
    if (body.motion.dynamic() != dynamic) {
        refuse(dynamic ? "the body is fixed or driven, and only a dynamic one can be pushed; use "
                         "scoria_body_drive"
                       : "the body is dynamic, and so cannot be driven; use "
                         "scoria_body_set_velocity");
    }
    return body;
}

// To cut a shape into blocks takes up to a second, which no step in a fire could spare. But a whole
// level of wood may never burn, and should not keep its host waiting.
bool is_worth_cutting_up_early(const Shape& shape) {
    constexpr std::size_t few_facets = 2000;
    const ShapeSource& source = shape.source();
    return (source.kind == ShapeKind::mesh && source.thickness > 0) ||
           (source.kind == ShapeKind::parts && form_of(shape).facet_cost({}) <= few_facets);
}

} // namespace

Handle World::add_body(const Label& label, Body body) {
    const Amount amount = body.amount();
    const Bounds bounds = body.region().bounds();
    mechanics_.prepare(body);
    if (!body.inert && body.may_burn(state_.materials[body.material]) &&
        is_worth_cutting_up_early(*body.surface.shape)) {
        blocks_of(*body.surface.shape);
    }
    setting_.surroundings(state_);
    const Handle handle = state_.bodies.insert(label, std::move(body));
    Tentative change([&] {
        state_.bodies.undo_insert(handle);
        note_change();
    });
    displace(handle, bounds);
    change.keep();
    if (!state_.bodies.at(handle).motion.dynamic()) {
        wake_bodies(bounds);
    }
    state_.ledger.book(placing_cause(), amount);
    note_jump(state_.bodies.at(handle));
    note_warmth();
    return handle;
}

Handle World::add_made_body(Body body, std::uint64_t user_data) {
    may_have_debris_ = true;
    const Handle handle = state_.bodies.insert({{}, user_data}, std::move(body));
    note_change(handle);
    return handle;
}

void World::remove_body(Handle handle) {
    state_.ledger.book(Cause::taken, state_.bodies.at(handle).amount());
    erase_body(handle);
}

void World::erase_body(Handle handle) {
    const Bounds bounds = state_.bodies.at(handle).region().bounds();
    const Pose pose = state_.bodies.at(handle).motion.pose();
    state_.bodies.erase(handle);
    mechanics_.forget(handle);
    note_change(handle);
    wake_dependants(handle, pose);
    disturb(bounds);
}

void World::note_reshaped(Handle handle, const Bounds& world_region, bool lost_matter) {
    note_change(handle);
    if (lost_matter) {
        wake_body(handle);
        wake_bodies(world_region);
    }
}

void World::teleport(Handle handle, const Pose& pose) {
    Body& body = state_.bodies.at(handle);
    const Bounds vacated = body.region().bounds();
    const Pose before = body.region().pose;
    const Vec3 center = body.motion.dynamic() ? body.center() : Vec3{};
    Motion other = body.motion.teleported(pose, state_.now(), center);
    const auto exchange = [&] { std::swap(body.motion, other); };
    exchange();
    Tentative change(exchange);
    displace(handle, body.region().bounds(), &before);
    change.keep();

    wake_dependants(handle, before);
    wake_dependants(handle, pose);
    disturb(vacated);
    wake_bodies(body.region().bounds());
}

void World::drive(Handle handle, const Twist& twist) {
    Motion& motion = require(state_.bodies.at(handle), false).motion;
    motion.drive(motion.pose(), twist, state_.now());
    setting_.update(state_, handle);
}

void World::drive_to(Handle handle, const Pose& target) {
    require(state_.bodies.at(handle), false).motion.drive_to(target, state_.now());
    setting_.update(state_, handle);
}

void World::set_velocity(Handle handle, const Twist& twist) {
    Body& body = require(state_.bodies.at(handle), true);
    body.release(body.motion.pose(), twist);
    body.footing.support = {};
    wake_body(handle);
}

void World::apply_impulse(Handle handle, Vec3 impulse, Vec3 point) {
    const Body& body = require(state_.bodies.at(handle), true);
    check_finite("impulse", length(impulse));
    check_position("point", point);
    const Pose& pose = body.motion.pose();
    const Vec3 turning = cross(point - pose.to_world(body.center()), impulse);
    Twist twist = body.twist_at_center(state_.laws.rate);
    twist.velocity += impulse / body.moving_mass();
    twist.spin += Principal::of(body.spread(), body.moving_mass()).spin(pose.rotation, turning);
    check_velocity("the velocity that impulse gives", twist.velocity);
    check_length("the spin that impulse gives", twist.spin, max_spin, "rad/s");
    set_velocity(handle, twist);
}

void World::mirror(Handle handle, const Pose& pose, const Twist& twist) {
    constexpr double unnoticed = 1e-3; // m, and m/s.
    Body& body = require(state_.bodies.at(handle), true);
    check_pose(pose);
    check_velocity("velocity", twist.velocity);
    check_length("spin", twist.spin, max_spin, "rad/s");
    const double radius = body.radius_about({});
    const auto size_of = [&](const Twist& of) {
        return length(of.velocity) + length(of.spin) * radius;
    };
    const double strayed = size_of(Twist::between(body.motion.pose(), pose, 1));
    if (!body.is_awake() && strayed < unnoticed && size_of(twist) < unnoticed) {
        return;
    }
    const Twist own = body.twist_at_center(state_.latest_rate());
    const double rate = state_.latest_rate();
    const double weight = length(state_.gravity_at(pose.position));
    if (strayed > state_.laws.particle_spacing / 3 + weight / (rate * rate)) {
        teleport(handle, pose);
    } else if (body.is_awake()) {
        // The liquid must expect what holds it in the host's world.
        const Vec3 held = body.footing.support.velocity + (twist.velocity - own.velocity) * rate;
        body.footing.support.velocity = length(held) < 2 * weight ? held : Vec3{};
    } else {
        wake_body(handle);
    }
    body.release(pose, twist);
    note_change(handle);
}

void World::note_jump(const Body& body) {
    state_.longest_jump = std::max(state_.longest_jump,
                                   body.fire_dials(state_.materials[body.material]).jump_distance);
}

void World::set_fire_dials(Handle handle, const FireDials& dials) {
    Body& body = state_.bodies.at(handle);
    dials.over({}).check();
    body.dials = dials;
    note_jump(body);
}

void World::set_mask(Handle handle, std::uint32_t mask) {
    Body& body = state_.bodies.at(handle);
    const std::uint32_t before = std::exchange(body.mask, mask);
    if (mask != before) {
        Tentative change([&] { body.mask = before; });
        displace(handle, body.region().bounds());
        change.keep();
        wake_body(handle);
    }
}

} // namespace scoria
