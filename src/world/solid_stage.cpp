// What a step does to the form of solids, and the commands that load them.

#include "body/cell_recast.h"
#include "body/fuel.h"
#include "coupling/solid_rigid.h"
#include "world/breaking.h"

namespace scoria {
namespace {

constexpr double most_push = 1e6; // m/s²

} // namespace

void World::apply_force(Handle handle, Vec3 force, Vec3 point) {
    const Body& body = state_.bodies.at(handle);
    check_length("force", force, most_load, "N");
    check_position("point", point);
    // No step could follow what a force that was meant for a whole does to a crumb of it.
    const double most = body.deformed() ? most_push * body.moving_mass() : infinity;
    force = length(force) > most ? force * (most / length(force)) : force;
    const Load load{handle, body.rest_of(body.motion.pose().to_local(point)), force};
    if (!body.inert) {
        state_.loads.insert(
            std::ranges::upper_bound(state_.loads, handle.id, {},
                                     [](const Load& other) { return other.body.id; }),
            load);
        wake_body(handle);
    }
}

void World::reset_body(Handle handle) {
    Body& body = state_.bodies.at(handle);
    const Bounds before = body.region().bounds();
    memory_.borrow_for([&] {
        if (body.bent && !body.reshaped()) {
            CellsRef cells =
                body.cells ? recast_whole(*body.cells, *body.surface.shape, body.mass, memory_)
                           : nullptr;
            body.bent = nullptr;
            body.cells = std::move(cells);
        }
        if (body.motion.dynamic()) {
            body.release(body.motion.pose(), {});
            body.footing.support = {};
        }
        displace(handle, body.region().bounds());
        wake_body(handle);
        disturb(before);
    });
}

Party World::party_for(Actor& actor, Vector<Bounds>& grips) const {
    grips.clear();
    state_.joints.for_each([&](Handle, const Joint& joint) {
        if (joint.is_pin() && !joint.broken && joint.ends[0].body == actor.handle) {
            grips.push_back(joint.grip);
        }
    });
    Party party;
    party.actor = &actor;
    party.body = actor.body = &state_.bodies.at(actor.handle);
    party.temper = Temper::of(*actor.body, state_.materials, state_.now().seconds());
    party.grips = grips;
    party.pose = actor.body->motion.pose();
    return party;
}

// The dynamic have been seen to along with their islands.
void World::load_the_immovable() {
    for (std::size_t first = 0; first < state_.loads.size();) {
        const std::span<const Load> loads = loads_of(state_.loads, state_.loads[first].body);
        first += loads.size();
        const Body* body = state_.bodies.find(loads[0].body);
        if (body == nullptr || body->motion.dynamic()) {
            continue;
        }
        Actor actor;
        actor.handle = loads[0].body;
        Vector<Bounds> grips(&memory_);
        const Party party = party_for(actor, grips);
        Vector<Push> pushes(&memory_);
        double force = 0;
        for (const Load& load : loads) {
            pushes.push_back({load.rest, load.force});
            force += length(load.force);
        }
        if (party.temper.breaks() && party.temper.may_fail_under(force)) {
            solids_->judge().bear(party, pushes, state_.materials, solids_->aftermath().ruptures);
        }
    }
    state_.loads.clear();
}

void World::take_forms() {
    Aftermath& aftermath = solids_->aftermath();
    for (auto& [handle, flesh] : aftermath.drafts) {
        Body& body = state_.bodies.at(handle);
        if (!flesh.flexing && flesh.scars.empty()) {
            body.bent = nullptr;
            continue;
        }
        body.take_form(flesh, memory_);
        // Its cells follow a dent once the blow is over.
        double& shift = body.bent->flesh.gauges.shift_of_cells;
        if (!body.cells) {
            shift = flesh.warp.longest_shift();
        } else if (flesh.gauges.haste == 0 &&
                   std::abs(flesh.warp.longest_shift() - shift) >
                       body.cells->size() * (flesh.gauges.speed > 0.1 ? 4 : 0.5)) {
            shift = flesh.warp.longest_shift();
            body.cells = recast_whole(*body.cells, body.shape(), body.mass, memory_);
        }
    }
    std::swap(state_.holds, aftermath.holds);
    std::ranges::sort(state_.holds, {}, [](const Hold& hold) {
        return std::tuple(hold.subjects[0].id, hold.subjects[1].id, hold.place.x, hold.place.y,
                          hold.place.z, hold.force.x, hold.force.y, hold.force.z);
    });
}

void World::break_bodies() {
    Vector<Rupture>& ruptures = solids_->aftermath().ruptures;
    for (auto rupture = ruptures.begin(); rupture != ruptures.end(); ++rupture) {
        if (!state_.laws.follows_breaks && state_.bodies.holds(rupture->body) &&
            std::ranges::find(ruptures, rupture->body, &Rupture::body) == rupture) {
            Breaking(*this, *rupture).run();
        }
    }
    ruptures.clear();
}

std::span<const Handle> World::follow_break(Handle handle, std::span<const std::byte> message) {
    const Body& body = state_.bodies.at(handle);
    const BreakOrder order = BreakOrder::read(message);
    if (order.digest != body.surface.digest) {
        refuse("the body's shape is not that of the one that broke; pass on every break, in order");
    }
    if (!Temper::of(body, state_.materials, infinity).responds()) {
        refuse("the body cannot break; give it the material and the `can` of the one that did");
    }
    Rupture rupture = order.rupture;
    rupture.body = handle;
    const std::size_t earlier = breaks_->all().size();
    setting_.surroundings(state_);
    memory_.borrow_for([&] { Breaking(*this, rupture).run(&order); });
    return breaks_->all().size() > earlier ? breaks_->pieces_of(breaks_->all().back())
                                           : std::span<const Handle>();
}

// Only what bears something, or might fail by itself, is woken to be judged again.
void World::note_charring(Handle handle) {
    constexpr double worth_waking = 0.85;
    constexpr std::size_t most_probes = 8;
    Body& body = state_.bodies.at(handle);
    Fuel& fuel = *body.fuel;
    const std::size_t probes = std::min(most_probes, fuel.first_leaf());
    fuel.course.vigour = 1;
    for (const Hearth& hearth : std::span(fuel.hearths).subspan(probes, probes)) {
        fuel.course.vigour =
            std::min(fuel.course.vigour, vigour_near(fuel, state_.materials[body.material],
                                                     hearth.center().as<double>(), 0));
    }
    if (fuel.course.vigour > worth_waking * body.frailty.vigour) {
        return;
    }
    body.frailty.vigour = fuel.course.vigour;
    const Bounds bounds = body.region().bounds();
    const Vec3 gravity = state_.gravity_at(bounds.center());
    Vector<std::uint32_t> near(&memory_);
    setting_.for_each_near(state_, bounds.grown(2 * resting_gap), [&](std::uint32_t slot) {
        if (slot != handle.index() && state_.bodies.lives(slot)) {
            near.push_back(slot);
        }
    });
    std::ranges::sort(near);
    if (!near.empty() || state_.joints.slot_count() > 0 ||
        (body.motion.dynamic() && Temper::of(body, state_.materials, infinity)
                                      .may_fail_under(body.moving_mass() * length(gravity)))) {
        wake_bodies(bounds, true);
    }
    // No island weighs what lies on a fixed body.
    for (const std::uint32_t slot : body.motion.dynamic() ? std::span<std::uint32_t>() : near) {
        const Body& other = state_.bodies[slot];
        const Vec3 from = other.motion.pose().to_world(other.center());
        const Vec3 way =
            normalized(gravity, {}) * (other.radius_about(other.center()) + moving_gap);
        const Pose& pose = body.motion.pose();
        if (const std::optional<Hit> hit =
                other.motion.dynamic()
                    ? body.shape().sweep(pose.to_local(from), pose.to_local(from + way))
                    : std::nullopt) {
            apply_force(handle, gravity * other.moving_mass(), from + way * hit->share);
        }
    }
}

void World::note_weakening(Handle handle) {
    Body& body = state_.bodies.at(handle);
    const Material& material = state_.materials[body.material];
    if (body.fuel) {
        note_charring(handle);
        return;
    }
    if (body.reshaped() || material.mettle.weakening_point == 0) {
        return;
    }
    if (const double vigour = least_vigour(body, material);
        std::exchange(body.frailty.vigour, vigour) > vigour) {
        wake_bodies(body.region().bounds(), true);
    }
}

} // namespace scoria
