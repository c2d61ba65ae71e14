#include "world/waters.h"

namespace scoria {
namespace {

/// With only the bodies near `bounds`, or else each of many small fills would take as long as the
/// world has bodies.
Surroundings surroundings_of(const Bounds& bounds, Setting& setting, const State& state,
                             Vector<Proxy>& near) {
    Surroundings around = setting.surroundings(state);
    setting.for_each_near(
        state, bounds.grown(2 * state.laws.particle_spacing),
        [&](std::uint32_t slot) { near.push_back(setting.proxy(state.bodies.handle_at(slot))); });
    around.bodies = near;
    return around;
}

void check_points(std::span<const Vec3> points) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        check_entry("positions", index, [&] { check_position("the point", points[index]); });
    }
}

} // namespace

std::uint32_t World::room_within(std::uint32_t budget) const {
    return budget - std::min(particles_->count(), budget);
}

// A budget that the host has not set grows with what is placed.
std::uint32_t World::room_to_place() const {
    return room_within(state_.laws.particle_budget != 0 ? state_.laws.particle_budget
                                                        : max_particles);
}

std::uint32_t World::book_placed(const Tally& tally) {
    state_.ledger.book(placing_cause(), tally.amount);
    state_.particles_placed += tally.particles;
    note_warmth();
    return tally.particles;
}

std::uint32_t World::fill(const LiquidKind& liquid, Vec3 velocity, const Region& region,
                          std::span<const Region> dry) {
    liquid.check(state_.materials);
    check_velocity("velocity", velocity);
    Vector<Proxy> near(&memory_);
    const Surroundings around = surroundings_of(region.bounds(), setting_, state_, near);
    return book_placed(particles_->fill(region, dry, velocity,
                                        liquid.substance(state_.materials, state_.laws),
                                        room_to_place(), around));
}

std::uint32_t World::spawn(const LiquidKind& liquid, Vec3 velocity, std::span<const Vec3> points) {
    liquid.check(state_.materials);
    check_velocity("velocity", velocity);
    check_points(points);
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds.include(point);
    }
    Vector<Proxy> near(&memory_);
    const Surroundings around = surroundings_of(bounds, setting_, state_, near);
    return book_placed(particles_->add(points, velocity,
                                       liquid.substance(state_.materials, state_.laws),
                                       room_to_place(), around));
}

std::uint32_t World::insert(const LiquidKind& liquid, Vec3 velocity, std::span<const Vec3> points) {
    liquid.check(state_.materials);
    check_velocity("velocity", velocity);
    check_points(points);
    if (points.size() > room_to_place()) {
        throw Error(Fault::over_budget, "it would make " + std::to_string(points.size()) +
                                            " particles, and there is room for " +
                                            std::to_string(room_to_place()) +
                                            "; raise the particle budget");
    }
    return book_placed(particles_->insert(points, velocity,
                                          liquid.substance(state_.materials, state_.laws),
                                          setting_.surroundings(state_)));
}

void World::edit_liquid(const ParticleEdits& edits) {
    check_points(edits.positions);
    for (std::size_t index = 0; index < edits.velocities.size(); ++index) {
        check_entry("velocities", index,
                    [&] { check_velocity("the velocity", edits.velocities[index]); });
    }
    if (!edits.positions.empty() || !edits.velocities.empty()) {
        particles_->edit(edits, setting_.surroundings(state_));
    }
}

std::uint32_t World::remove_liquid(const Region& region) {
    Tally tally;
    memory_.borrow_for([&] {
        tally = particles_->remove(region);
        waters_->remove(region, Cause::taken);
    });
    state_.ledger.book(Cause::taken, tally.amount);
    return tally.particles;
}

std::uint32_t World::remove_liquid(std::span<const std::uint64_t> ids) {
    const Tally tally = particles_->remove(ids);
    state_.ledger.book(Cause::taken, tally.amount);
    return tally.particles;
}

} // namespace scoria
