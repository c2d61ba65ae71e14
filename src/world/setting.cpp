#include "world/setting.h"

namespace scoria {

Setting::Setting(Memory& memory)
    : proxies_(&memory), proxy_of_slot_(&memory), restless_(&memory), gravities_(&memory),
      forces_(&memory), drains_(&memory), rheology_(&memory) {}

const Surroundings& Setting::surroundings(const State& state) {
    if (!valid_) {
        rebuild(state);
        valid_ = true;
    }
    return surroundings_;
}

void Setting::rebuild(const State& state) {
    proxies_.clear();
    restless_.clear();
    proxy_of_slot_.resize(state.bodies.slot_count());
    state.bodies.for_each([&](Handle handle, const Body& body) {
        proxy_of_slot_[handle.index()] = static_cast<std::uint32_t>(proxies_.size());
        proxies_.push_back({body.region(), body.motion.pose()});
        if (!body.motion.at_rest(state.now())) {
            proxies_.back().end = body.motion.pose_at(state.now().next());
            restless_.push_back(handle);
        }
    });
    gravities_.clear();
    state.gravities.for_each([&](Handle, const Gravity& gravity) {
        gravities_.push_back({gravity.position, gravity.radius, gravity.strength});
    });
    rheology_.clear();
    state.materials.for_each([&](Handle, const Material& material) {
        rheology_.push_back({material.viscosity, material.surface_tension});
    });
    surroundings_.gravity = state.laws.gravity;
    surroundings_.tank = state.laws.tank();
    surroundings_.bounds = state.laws.has_bounds ? std::optional(state.laws.bounds) : std::nullopt;
    surroundings_.point_gravities = gravities_;
    surroundings_.bodies = proxies_;
    surroundings_.rheology = rheology_;
    place_regions(state);
}

// Allocates only if a drain or a force has been added since it last ran.
void Setting::place_regions(const State& state) {
    drains_.clear();
    state.drains.for_each([&](Handle, const Drain& drain) {
        if (const std::optional<Region> region = drain.mount.locate(state.bodies)) {
            drains_.push_back(*region);
        }
    });
    forces_.clear();
    state.forces.for_each([&](Handle, const Force& force) {
        if (const std::optional<Region> region = force.mount.locate(state.bodies)) {
            const Quat frame = frame_of(state.bodies, force.mount.on).value_or(Pose{}).rotation;
            forces_.push_back({*region, frame.rotate(force.acceleration), force.attract});
        }
    });
    surroundings_.drains = drains_;
    surroundings_.forces = forces_;
}

void Setting::shorten_step(const State& state, double early) {
    for (const Handle handle : restless_) {
        proxies_[proxy_of_slot_[handle.index()]].end =
            state.bodies[handle.index()].motion.pose_at(state.now().next(), early);
    }
}

bool Setting::advance_bodies(State& state) {
    if (restless_.empty()) {
        return false;
    }
    bool matter_moved = false;
    for (const Handle handle : restless_) {
        Body& body = state.bodies[handle.index()];
        Proxy& proxy = proxies_[proxy_of_slot_[handle.index()]];
        body.motion.advance(proxy.end);
        if (state.short_rate > 0) {
            body.motion.begin_again(state.now());
        }
        proxy.pose = proxy.end;
        proxy.end = body.motion.pose_at(state.now().next());
        matter_moved = matter_moved || (!body.inert && body.motion.moved());
    }
    std::erase_if(restless_, [&](Handle handle) {
        return state.bodies[handle.index()].motion.at_rest(state.now());
    });
    place_regions(state);
    return matter_moved;
}

} // namespace scoria
