// The bodies' part of a step, and what wakes them.

#include "coupling/solid_rigid.h"
#include "world/world.h"

namespace scoria {

void World::move_bodies(double rate) {
    for (const Shove& shove : outcome_.shoves) {
        if (shove.woke) {
            wake_body(setting_.handle_of(shove.proxy));
        }
    }
    follow_anchors();
    wake_in_moving_forces();
    const Happenings* happenings = nullptr;
    solids_->begin_step({&state_.materials, state_.now().seconds(), state_.loads, state_.holds});
    if (setting_.has_dynamic_bodies() && !setting_.restless().empty()) {
        happenings =
            &mechanics_.step(setting_.playground(state_, outcome_.shoves, *solids_, 1 / rate));
    } else {
        state_.contacts.clear();
    }
    // Bodies have moved by now, and their forms must follow.
    memory_.see_through([&] { end_body_stage(happenings, rate); });
}

void World::end_body_stage(const Happenings* happenings, double rate) {
    take_forms();

    const Surroundings& surroundings = setting_.surroundings(state_);
    if (happenings != nullptr && particles_->count() > 0) {
        for (const Handle handle : happenings->moved) {
            detours_.expect(setting_.proxy(handle), surroundings, 1 / rate);
        }
    }

    ++state_.steps;
    state_.lag += 1 / state_.laws.rate - 1 / rate;
    state_.short_rate = rate != state_.laws.rate ? rate : 0;
    if (setting_.advance_bodies(state_, happenings != nullptr ? std::span(happenings->moved)
                                                              : std::span<const Handle>())) {
        ++solid_revision_;
    }
    detours_.make_way(*particles_, outcome_.shoves, surroundings, state_.laws.particle_spacing);
    if (happenings != nullptr) {
        report_bodies(*happenings);
        remove_strays(happenings->moved);
    }
    load_the_immovable();
    break_bodies();
}

Event World::event_about(Handle handle, EventType type) const {
    const Body& body = state_.bodies.at(handle);
    return {.type = type,
            .subject = handle,
            .user_data = state_.bodies.label(handle).user_data,
            .position = body.motion.pose().to_world(body.center()),
            .detail = {.origin = body.origin ? body.origin : handle}};
}

void World::report_bodies(const Happenings& happenings) {
    for (const Handle handle : happenings.moved) {
        if (std::exchange(state_.bodies.at(handle).footing.told_asleep, false)) {
            state_.log.raise(event_about(handle, EventType::wake));
        }
    }
    for (const Touch& impact : happenings.impacts) {
        Event event = event_about(impact.bodies[0], EventType::impact);
        event.position = impact.position;
        event.detail = {impact.bodies[1], event.detail.origin, impact.impulse, impact.speed,
                        impact.normal};
        state_.log.raise(event);
    }
    for (const Handle joint : happenings.broken) {
        report_break(joint);
    }
    for (const Handle handle : happenings.moved) {
        Footing& footing = state_.bodies.at(handle).footing;
        if (footing.rest != Rest::awake) {
            footing.told_asleep = true;
            state_.log.raise(event_about(handle, EventType::sleep));
        }
    }
    if (happenings.crowded) {
        state_.log.bite(
            {.type = EventType::budget, .budget = Budget::contacts, .count = most_contacts},
            state_.now());
    }
}

void World::remove_strays(std::span<const Handle> moved) {
    for (const Handle handle : state_.laws.has_bounds ? moved : moved.first(0)) {
        const Event gone = event_about(handle, EventType::gone);
        if (!state_.laws.bounds.contains(gone.position)) {
            state_.log.raise(gone);
            state_.ledger.book(Cause::out_of_bounds, state_.bodies.at(handle).amount());
            erase_body(handle);
        }
    }
}

void World::wake_body(Handle handle) {
    Body& body = state_.bodies.at(handle);
    if (body.motion.dynamic()) {
        body.footing.rest = Rest::awake;
        body.footing.still = 0;
        setting_.update_motion(state_, handle);
    }
}

void World::wake_bodies(const Bounds& bounds, bool sleepers_only) {
    if (bounds.empty()) {
        return;
    }
    setting_.for_each_near(state_, bounds.grown(2 * resting_gap), [&](std::uint32_t slot) {
        if (state_.bodies.lives(slot) &&
            (!sleepers_only || state_.bodies[slot].footing.rest != Rest::awake)) {
            wake_body(state_.bodies.handle_at(slot));
        }
    });
}

void World::wake_in_moving_forces() {
    state_.forces.for_each([&](Handle, const Force& force) {
        const Body* carrier = state_.bodies.find(force.mount.on);
        if (carrier != nullptr && carrier->motion.moved()) {
            wake_bodies(force.mount.locate(state_.bodies)->bounds(), true);
        }
    });
}

void World::wake_dependants(Handle handle, const Pose& pose) {
    state_.forces.for_each([&](Handle, const Force& force) {
        if (force.mount.on == handle) {
            disturb(
                Region{force.mount.shape.shape.get(), pose.to_world(force.mount.pose)}.bounds());
        }
    });
    state_.joints.for_each([&](Handle, const Joint& joint) {
        if (!joint.broken && (joint.ends[0].body == handle || joint.ends[1].body == handle)) {
            wake_ends(joint);
        }
    });
}

void World::disturb(const Bounds& bounds) {
    wake(bounds);
    wake_bodies(bounds);
}

} // namespace scoria
