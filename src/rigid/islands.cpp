#include "rigid/islands.h"

#include "body/flesh.h"
#include "core/host_memory.h"

namespace scoria {
namespace {

constexpr double zone_side = 64;      // m; a float then resolves 4 µm.
constexpr double substep_rate = 120;  // At least this many a second, and twice that with joints.
constexpr double widest_turn = 0.5;   // Radians a substep, as far as four times as many allow.
constexpr double least_reach = 0.005; // m
constexpr std::uint32_t small_island = 32; // Bodies.

std::uint32_t substeps_for(double duration) {
    return static_cast<std::uint32_t>(std::max(std::ceil(duration * substep_rate - 1e-6), 1.0));
}

// Shards that all began to meet in one step would make it several times as long.
bool is_in_shower(const Body& body, Handle handle, double now) {
    constexpr std::uint32_t turns = 8;
    constexpr double turn = 0.02; // s
    return body.frailty.is_shard && body.frailty.is_fresh(now - turn * (handle.index() % turns));
}

bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.clipped(inner) == inner;
}

} // namespace

Islands::Islands(Memory& memory)
    : slots_(&memory), marked_(&memory), ends_(&memory), members_(&memory), islands_(memory),
      found_(&memory), entries_(&memory), keys_(&memory), claims_(&memory), actors_(&memory),
      ties_(&memory), zones_(&memory) {}

void Islands::gather(const Playground& ground, const Hindsight& hindsight) {
    for (const std::uint32_t slot : marked_) {
        slots_[slot] = {};
    }
    marked_.clear();
    slots_.resize(std::max<std::size_t>(slots_.size(), ground.bodies.slot_count()));
    members_.clear();
    islands_.clear();
    entries_.clear();
    index_joints(ground, hindsight);
    for (const auto& [handle, travel] : hindsight.travels) {
        mark(handle).travel = travel;
    }
    for (const Shove& shove : ground.shoves) {
        mark(ground.handles[shove.proxy]).shove = &shove;
    }
    for (const Handle handle : ground.restless) {
        if (ground.bodies[handle.index()].motion.dynamic()) {
            enlist(ground, handle);
        } else if (ground.proxy(handle).moves()) {
            follow_driven(ground, handle);
        }
    }
    for (std::uint32_t member = 0; member < members_.size(); ++member) {
        if (members_[member].actor.role == Role::awake || hindsight.wakes) {
            explore(ground, member);
        }
    }
    choose_zones(ground, hindsight);
    fill_zones(ground);
}

Islands::Slot& Islands::mark(Handle body) {
    marked_.push_back(body.index());
    return slots_[body.index()];
}

void Islands::index_joints(const Playground& ground, const Hindsight& hindsight) {
    ends_.clear();
    ground.joints.for_each([&](Handle handle, const Joint& joint) {
        if (joint.broken || std::ranges::find(hindsight.broken, handle) != hindsight.broken.end()) {
            return;
        }
        for (std::size_t end = 0; end < 2; ++end) {
            if (const Handle body = joint.ends[end].body) {
                Slot& slot = mark(body);
                slot.welded = slot.welded || joint.kind == JointKind::weld;
                ends_.push_back({handle, joint.ends[1 - end].body, slot.first_end});
                slot.first_end = static_cast<std::uint32_t>(ends_.size() - 1);
            }
        }
    });
}

Actor Islands::cast(const Playground& ground, Handle handle) const {
    const Body& body = ground.bodies[handle.index()];
    const Proxy& proxy = ground.proxy(handle);
    const Dynamics& dynamics = proxy.dynamics;
    const double seconds = ground.duration;
    Actor actor;
    actor.handle = handle;
    actor.body = &body;
    actor.pose = actor.end = proxy.pose;
    actor.center = dynamics.center;
    actor.radius = body.radius_about(actor.center);
    if (!body.inert) {
        actor.friction = ground.materials[body.material].habits.friction;
        actor.restitution = ground.materials[body.material].habits.restitution;
    }
    actor.in_shower = is_in_shower(body, handle, ground.now);
    Twist twist;
    if (proxy.is_dynamic()) {
        actor.role = proxy.moves() ? Role::awake : Role::asleep;
        actor.mass = dynamics.mass;
        actor.crumbles = body.frailty.is_fresh(ground.now);

        actor.welded = slots_[handle.index()].welded;
        actor.principal = Principal::of(dynamics.spread, dynamics.mass);
        actor.twist = actor.end_twist = twist = dynamics.twist;
        actor.field = dynamics.acceleration;
        actor.torque = ground.torques[ground.proxy_of_slot[handle.index()]];
        const Shove* shove = slots_[handle.index()].shove;
        if (shove != nullptr && shove->touched) {
            actor.push = shove->impulse / (dynamics.mass * seconds);
            actor.torque += shove->angular_impulse / seconds;
        }
        for (const Load& load : loads_of(ground.loads, handle)) {
            actor.push += load.force / dynamics.mass;
            actor.torque += cross(
                proxy.pose.rotation.rotate(body.position_of(load.rest) - actor.center), load.force);
        }
    } else if (proxy.moves()) {
        actor.role = Role::driven;
        actor.end = proxy.end;
        twist = Twist::between(proxy.pose, proxy.end, 1 / seconds);
    }
    const double gain = actor.role == Role::awake ? length(actor.field + actor.push) * seconds : 0;
    const double way =
        std::max((length(twist.velocity) + gain) * seconds, slots_[handle.index()].travel);
    actor.travel = way + std::min(length(twist.spin) * seconds, 2.0) * actor.radius;
    if (body.flexing() && actor.role == Role::awake) {
        actor.travel += std::min(body.bent->flesh.gauges.speed * seconds, actor.radius / 4);
    }
    // To sweep hundreds of hulls is dear, and what goes a quarter of its size passes through
    // nothing.
    const double stride = 4 * way / substeps_for(seconds);
    const bool is_bulky =
        actor.body->reshaped() && stride * stride * stride < actor.body->shape().solidity().volume;
    actor.swept = actor.dynamic() && way > moving_gap * substeps_for(seconds) && !is_bulky;
    actor.reach = ground.tree[handle.index()].grown(actor.travel + least_reach);
    return actor;
}

std::uint32_t Islands::enlist(const Playground& ground, Handle handle) {
    if (member_of(handle) == none) {
        Slot& slot = mark(handle);
        members_.push_back({cast(ground, handle), slot.shove});
        islands_.add();
        slot.member = static_cast<std::uint32_t>(members_.size() - 1);
        entries_.push_back({{}, Entry::Sort::member, handle.index(), slot.member});
    }
    return member_of(handle);
}

// Looking twice as far as it goes, the faster of two bodies finds the other.
std::span<const std::uint32_t> Islands::near(const Playground& ground, const Actor& actor) {
    found_.clear();
    ground.tree.search(actor.reach.grown(actor.travel), [&](std::uint32_t slot) {
        if (slot != actor.handle.index()) {
            found_.push_back(slot);
        }
    });
    std::ranges::sort(found_);
    return found_;
}

void Islands::meet(const Playground& ground, std::uint32_t member, Handle other) {
    members_[member].alone = false;
    if (!other) {
        return;
    }
    if (ground.bodies[other.index()].motion.dynamic()) {
        const std::uint32_t met = enlist(ground, other);
        members_[met].alone = false;
        islands_.merge(member, met);
    } else {
        entries_.push_back({{}, Entry::Sort::prop, other.index(), member});
    }
}

void Islands::follow_driven(const Playground& ground, Handle handle) {
    const auto bring = [&](Handle other) {
        if (other && ground.bodies[other.index()].motion.dynamic()) {
            meet(ground, enlist(ground, other), handle);
        }
    };
    for (const std::uint32_t slot : near(ground, cast(ground, handle))) {
        bring(ground.bodies.handle_at(slot));
    }
    for (std::uint32_t end = slots_[handle.index()].first_end; end != none; end = ends_[end].next) {
        bring(ends_[end].other);
        if (const std::uint32_t member = member_of(ends_[end].other); member != none) {
            entries_.push_back({{}, Entry::Sort::joint, ends_[end].joint.index(), member});
        }
    }
}

void Islands::explore(const Playground& ground, std::uint32_t member) {
    const Handle handle = members_[member].actor.handle;
    if (!encloses(ground.tank, members_[member].actor.reach)) {
        meet(ground, member, {});
    }
    for (const std::uint32_t slot : near(ground, members_[member].actor)) {
        meet(ground, member, ground.bodies.handle_at(slot));
    }
    for (std::uint32_t end = slots_[handle.index()].first_end; end != none; end = ends_[end].next) {
        meet(ground, member, ends_[end].other);
        entries_.push_back({{}, Entry::Sort::joint, ends_[end].joint.index(), member});
    }
}

void Islands::hand_over(const Playground& ground, const Hindsight& hindsight) {
    claims_.assign(members_.size(), {});
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        Member& member = members_[index];
        auto& [claim, size] = claims_[islands_.root(index)];
        ++size;
        if (std::ranges::find(hindsight.claimed, member.actor.handle) != hindsight.claimed.end()) {
            claim = Deputy::Claim::firm;
        } else if (claim != Deputy::Claim::firm) {
            claim = std::max(claim, ground.deputy.claim(member.actor, member.alone));
        }
    }
    for (std::uint32_t root = 0; root < members_.size(); ++root) {
        const auto [claim, size] = claims_[root];
        if (claim == Deputy::Claim::firm ||
            (claim == Deputy::Claim::slight && size <= small_island)) {
            keys_[root].island = root + 1;
            members_[root].alone = false;
        }
    }
}

// An island goes whole into the zone that holds its first member.
void Islands::choose_zones(const Playground& ground, const Hindsight& hindsight) {
    const std::uint32_t usual = substeps_for(ground.duration);
    keys_.assign(members_.size(), {});
    for (const Entry& entry : entries_) {
        const Actor& actor = members_[entry.member].actor;
        const double turn = length(actor.twist.spin) * ground.duration / usual;
        const bool finer = entry.sort == Entry::Sort::joint || turn > widest_turn;
        const std::uint32_t substeps = usual * (turn > 2 * widest_turn ? 4 : (finer ? 2 : 1));
        const std::uint32_t root = islands_.root(entry.member);
        keys_[root].substeps = std::max(keys_[root].substeps, substeps);
        if (root == entry.member) {
            const Vec3 at = actor.world_center() / zone_side;
            keys_[root].cell = {std::floor(at.x + 0.5), std::floor(at.y + 0.5),
                                std::floor(at.z + 0.5)};
        }
    }
    hand_over(ground, hindsight);
    std::erase_if(entries_, [&](const Entry& entry) { return members_[entry.member].alone; });
    for (Entry& entry : entries_) {
        entry.zone = keys_[islands_.root(entry.member)];
    }
    const auto order = [](const Entry& entry) {
        return std::tie(entry.zone, entry.sort, entry.slot);
    };
    std::ranges::sort(entries_, {}, order);
    entries_.erase(std::ranges::unique(entries_, {}, order).begin(), entries_.end());
}

void Islands::fill_zones(const Playground& ground) {
    actors_.clear();
    ties_.clear();
    zones_.clear();
    make_room(actors_, entries_.size()); // The zones point into these two.
    make_room(ties_, ends_.size());
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        if (index == 0 || entries_[index - 1].zone != entry.zone) {
            const auto& [x, y, z] = entry.zone.cell;
            zones_.push_back({Vec3{x, y, z} * zone_side, ground.duration, entry.zone.substeps,
                              ground.gravity, ground.tank, std::span(actors_).last(0),
                              std::span(ties_).last(0), entry.zone.island != 0});
        }
        Zone& zone = zones_.back();
        if (entry.sort == Entry::Sort::joint) {
            ties_.push_back(tie_of(ground, ground.joints.handle_at(entry.slot)));
            zone.ties = {zone.ties.data(), zone.ties.size() + 1};
        } else {
            actors_.push_back(entry.sort == Entry::Sort::member
                                  ? members_[entry.member].actor
                                  : cast(ground, ground.bodies.handle_at(entry.slot)));
            zone.actors = {zone.actors.data(), zone.actors.size() + 1};
            mark(actors_.back().handle).actor = static_cast<std::uint32_t>(zone.actors.size() - 1);
        }
    }
}

Tie Islands::tie_of(const Playground& ground, Handle handle) const {
    Tie tie;
    tie.handle = handle;
    tie.joint = &ground.joints[handle.index()];
    for (std::size_t end = 0; end < 2; ++end) {
        const JointEnd& anchor = tie.joint->ends[end];
        tie.actors[end] = anchor.body ? slots_[anchor.body.index()].actor : Tie::to_world;
        tie.frames[end] =
            anchor.body ? anchor.frame_in(ground.bodies[anchor.body.index()]) : anchor.frame;
    }
    return tie;
}

} // namespace scoria
