#include "world/setting.h"

#include "core/trigonometry.h"
#include "world/pull.h"

namespace scoria {
namespace {

constexpr std::uint32_t no_proxy = ~0U;

bool is_restless(const Body& body, Moment now) {
    return body.motion.dynamic() ? body.footing.rest == Rest::awake : !body.motion.at_rest(now);
}

/// Where a dynamic body would get to at its present velocity and spin.
Pose coast(const Proxy& proxy, double seconds) {
    const auto& [velocity, spin] = proxy.dynamics.twist;
    if (velocity == Vec3{} && spin == Vec3{}) {
        return proxy.pose;
    }
    const Vec3 center = proxy.pose.to_world(proxy.dynamics.center) + velocity * seconds;
    const Quat rotation = normalized(rotation_from_vector(spin * seconds) * proxy.pose.rotation);
    return {center - rotation.rotate(proxy.dynamics.center), rotation};
}

bool are_alike(const RegionForce& a, const RegionForce& b) {
    return a.region.shape == b.region.shape && a.region.pose == b.region.pose &&
           a.acceleration == b.acceleration && a.attract == b.attract;
}

} // namespace

Setting::Setting(Memory& memory)
    : proxies_(&memory), handles_(&memory), torques_(&memory), proxy_of_slot_(&memory),
      tree_(memory), restless_(&memory), gravities_(&memory), forces_(&memory),
      former_forces_(&memory), present_forces_(&memory), drains_(&memory), rheology_(&memory) {}

const Surroundings& Setting::surroundings(const State& state) {
    if (!valid_) {
        rebuild(state);
        valid_ = true;
    }
    return surroundings_;
}

// It leaves room to spare, so that what follows allocates nothing.
void Setting::rebuild(const State& state) {
    const std::size_t slots = std::bit_ceil(std::size_t{state.bodies.slot_count()});
    proxies_.reserve(slots);
    handles_.reserve(slots);
    torques_.reserve(slots);
    restless_.reserve(slots);
    tree_.reserve(slots);
    proxy_of_slot_.assign(slots, no_proxy);
    const std::size_t forces = std::bit_ceil(std::size_t{state.forces.slot_count()});
    forces_.reserve(forces);
    former_forces_.reserve(forces);
    present_forces_.reserve(forces);
    drains_.reserve(std::bit_ceil(std::size_t{state.drains.slot_count()}));

    gravities_.clear();
    state.gravities.for_each([&](Handle, const Gravity& gravity) {
        gravities_.push_back({gravity.position, gravity.radius, gravity.strength});
    });
    rheology_.clear();
    state.materials.for_each([&](Handle, const Material& material) {
        rheology_.push_back({material.viscosity, material.surface_tension,
                             HeatCurve::of_liquid(material), quoted_temperature(material)});
    });
    surroundings_.gravity = state.laws.gravity;
    surroundings_.tank = state.laws.tank();
    surroundings_.bounds = state.laws.has_bounds ? std::optional(state.laws.bounds) : std::nullopt;
    surroundings_.point_gravities = gravities_;
    surroundings_.rheology = rheology_;
    list_regions(state);

    proxies_.clear();
    handles_.clear();
    torques_.clear();
    restless_.clear();
    tree_.clear();
    dynamic_count_ = 0;
    state.bodies.for_each([&](Handle handle, const Body&) {
        insert(handle);
        describe(state, handle);
    });
    surroundings_.bodies = proxies_;
}

void Setting::insert(Handle handle) {
    const auto place =
        std::ranges::lower_bound(handles_, handle.index(), {}, &Handle::index) - handles_.begin();
    proxies_.insert(proxies_.begin() + place, Proxy{});
    torques_.insert(torques_.begin() + place, Vec3{});
    handles_.insert(handles_.begin() + place, handle);
    for (auto index = static_cast<std::uint32_t>(place); index < handles_.size(); ++index) {
        proxy_of_slot_[handles_[index].index()] = index;
    }
}

void Setting::remove(Handle handle) {
    const std::uint32_t place = std::exchange(proxy_of_slot_[handle.index()], no_proxy);
    dynamic_count_ -= proxies_[place].is_dynamic() ? 1U : 0U;
    proxies_.erase(proxies_.begin() + place);
    torques_.erase(torques_.begin() + place);
    handles_.erase(handles_.begin() + place);
    for (std::uint32_t index = place; index < handles_.size(); ++index) {
        proxy_of_slot_[handles_[index].index()] = index;
    }
    std::erase(restless_, handle);
    tree_.set(handle.index(), {});
}

void Setting::describe(const State& state, Handle handle) {
    const Body& body = state.bodies[handle.index()];
    Proxy& proxy = proxies_[proxy_of_slot_[handle.index()]];
    const bool restless = is_restless(body, state.now());
    dynamic_count_ -= proxy.is_dynamic() ? 1U : 0U;
    proxy = {body.region(), body.motion.pose()};
    if (body.motion.dynamic()) {
        ++dynamic_count_;
        describe_dynamic(state, handle);
    } else if (restless) {
        proxy.end = body.motion.pose_at(state.now().next());
    }
    tree_.set(handle.index(), proxy.bounds());

    const auto place = std::ranges::lower_bound(restless_, handle.index(), {}, &Handle::index);
    const bool listed = place != restless_.end() && *place == handle;
    if (restless && !listed) {
        restless_.insert(place, handle);
    } else if (listed && !restless) {
        restless_.erase(place);
    }
}

void Setting::describe_dynamic(const State& state, Handle handle) {
    const Body& body = state.bodies[handle.index()];
    Proxy& proxy = proxies_[proxy_of_slot_[handle.index()]];
    const Pull pull = pull_on(body, state, forces_);
    proxy.dynamics = {.mass = body.moving_mass(),
                      .rest = body.footing.rest,
                      .friction = state.materials[body.material].habits.friction,
                      .center = body.center(),
                      .spread = body.spread(),
                      .twist = body.twist_at_center(state.laws.rate),
                      .acceleration = pull.acceleration,
                      .support = body.footing.support,
                      .still = body.footing.still};
    proxy.end = coast(proxy, 1 / state.laws.rate);
    torques_[proxy_of_slot_[handle.index()]] = pull.torque;
}

void Setting::update(const State& state, Handle body) {
    valid_ = valid_ && body.index() < proxy_of_slot_.size();
    if (!valid_) {
        return;
    }
    const bool known = proxy_of_slot_[body.index()] != no_proxy;
    if (state.bodies.holds(body)) {
        if (!known) {
            insert(body);
        }
        describe(state, body);
    } else if (known) {
        remove(body);
    }
    surroundings_.bodies = proxies_;
    place_regions(state);
}

void Setting::update_motion(const State& state, Handle body) {
    if (valid_) {
        describe(state, body);
    }
}

void Setting::update_regions(const State& state) {
    valid_ = valid_ && state.drains.slot_count() <= drains_.capacity() &&
             state.forces.slot_count() <= forces_.capacity();
    if (valid_) {
        place_regions(state);
    }
}

void Setting::list_regions(const State& state) {
    drains_.clear();
    state.drains.for_each([&](Handle, const Drain& drain) {
        if (const std::optional<Region> region = drain.mount.locate(state.bodies)) {
            drains_.push_back(*region);
        }
    });
    forces_.clear();
    present_forces_.clear();
    state.forces.for_each([&](Handle, const Force& force) {
        if (const std::optional<Region> region = force.mount.locate(state.bodies)) {
            const Quat frame = frame_of(state.bodies, force.mount.on).value_or(Pose{}).rotation;
            forces_.push_back({*region, frame.rotate(force.acceleration), force.attract});
            present_forces_.emplace_back(forces_.back(), region->bounds());
        }
    });
    surroundings_.drains = drains_;
    surroundings_.forces = forces_;
}

// The bodies in a force that has changed, and those that it has left, are pulled differently now.
void Setting::place_regions(const State& state) {
    std::swap(former_forces_, present_forces_);
    list_regions(state);
    const auto revisit = [&](const auto& these, const auto& those) {
        for (std::size_t index = 0; index < these.size() && dynamic_count_ > 0; ++index) {
            if (index < those.size() && are_alike(these[index].first, those[index].first)) {
                continue;
            }
            tree_.search(these[index].second, [&](std::uint32_t slot) {
                if (state.bodies.lives(slot) && state.bodies[slot].motion.dynamic()) {
                    describe_dynamic(state, state.bodies.handle_at(slot));
                }
            });
        }
    };
    revisit(former_forces_, present_forces_);
    revisit(present_forces_, former_forces_);
}

Playground Setting::playground(State& state, std::span<const Shove> shoves, Deputy& deputy,
                               double duration) {
    return {.bodies = state.bodies,
            .joints = state.joints,
            .contacts = state.contacts,
            .materials = state.materials,
            .tree = tree_,
            .restless = restless_,
            .proxies = proxies_,
            .handles = handles_,
            .torques = torques_,
            .shoves = shoves,
            .proxy_of_slot = proxy_of_slot_,
            .loads = state.loads,
            .deputy = deputy,
            .now = state.now().seconds(),
            .duration = duration,
            .gravity = state.laws.gravity,
            .tank = surroundings_.tank,
            .can_sleep = state.laws.can_sleep};
}

void Setting::shorten_step(const State& state, double early) {
    for (const Handle handle : restless_) {
        Proxy& proxy = proxies_[proxy_of_slot_[handle.index()]];
        proxy.end = proxy.is_dynamic()
                        ? coast(proxy, 1 / state.laws.rate - early)
                        : state.bodies[handle.index()].motion.pose_at(state.now().next(), early);
    }
}

bool Setting::advance_bodies(State& state, std::span<const Handle> moved) {
    if (restless_.empty()) {
        return false;
    }
    bool matter_moved = !moved.empty();
    // Backward, since describing a body may take it off the list.
    for (std::size_t index = restless_.size(); index-- > 0;) {
        const Handle handle = restless_[index];
        Body& body = state.bodies[handle.index()];
        if (body.motion.dynamic()) {
            continue;
        }
        body.motion.advance(proxy(handle).end);
        if (state.short_rate > 0) {
            body.motion.begin_again(state.now());
        }
        matter_moved = matter_moved || (!body.inert && body.motion.moved());
        describe(state, handle);
    }
    for (const Handle handle : moved) {
        describe(state, handle);
    }
    place_regions(state);
    return matter_moved;
}

} // namespace scoria
