#include "core/tentative.h"
#include "world/world.h"

namespace scoria {

Handle World::add_body(const Label& label, Body body) {
    const Amount amount = body.amount();
    const Bounds bounds = body.region().bounds();
    const Handle handle = state_.bodies.insert(label, std::move(body));
    Tentative change([&] { state_.bodies.undo_insert(handle); });
    displace(handle, bounds);
    change.keep();
    state_.ledger.book(placing_cause(), amount);
    return handle;
}

void World::remove_body(Handle handle) {
    const Body& body = state_.bodies.at(handle);
    wake(body.region().bounds());
    state_.ledger.book(Cause::taken, body.amount());
    state_.bodies.erase(handle);
    note_change();
}

void World::teleport(Handle handle, const Pose& pose) {
    Body& body = state_.bodies.at(handle);
    const Bounds vacated = body.region().bounds();
    const Pose before = body.region().pose;
    Motion other = body.motion.teleported(pose, state_.now());
    const auto exchange = [&] { std::swap(body.motion, other); };
    exchange();
    Tentative change(exchange);
    displace(handle, body.region().bounds(), &before);
    change.keep();
    wake(vacated);
}

void World::drive(Handle handle, const Twist& twist) {
    Motion& motion = state_.bodies.at(handle).motion;
    motion.drive(motion.pose(), twist, state_.now());
    setting_.invalidate();
}

void World::drive_to(Handle handle, const Pose& target) {
    state_.bodies.at(handle).motion.drive_to(target, state_.now());
    setting_.invalidate();
}

void World::set_mask(Handle handle, std::uint32_t mask) {
    Body& body = state_.bodies.at(handle);
    const std::uint32_t before = std::exchange(body.mask, mask);
    if (mask != before) {
        Tentative change([&] { body.mask = before; });
        displace(handle, body.region().bounds());
        change.keep();
    }
}

} // namespace scoria
