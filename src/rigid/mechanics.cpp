#include "rigid/mechanics.h"

#include "core/check.h"
#include "core/host_memory.h"
#include "core/trigonometry.h"

namespace scoria {
namespace {

constexpr int most_attempts = 6;
constexpr double unforeseen_travel = 0.01; // m; more than this might have passed through something.
constexpr double still_within = 0.003, still_for = 0.5; // m and s, before a body sleeps.

constexpr double slow_roll = 0.06; // m/s at the radius of gyration.
constexpr double rolling_resistance = 0.02;

using Member = Islands::Member;

bool takes_part(const Actor& actor) {
    return actor.role == Role::awake || actor.woken;
}

bool is_wet(const Member& member) {
    return member.shove != nullptr && member.shove->touched;
}

Vec3 momentum_after(const Actor& actor, double seconds) {
    return actor.principal.momentum(actor.pose.rotation, actor.twist.spin) + actor.torque * seconds;
}

/// The step of a body that meets nothing, which under steady forces is exact.
void fly(Actor& actor, double seconds) {
    const Vec3 velocity =
        no_longer_than(actor.twist.velocity + (actor.field + actor.push) * seconds, max_speed);
    const Vec3 center = actor.world_center() + (actor.twist.velocity + velocity) * (seconds / 2);
    const Quat rotation =
        actor.principal.tumble(actor.pose.rotation, momentum_after(actor, seconds / 2), seconds);
    actor.end = {center - rotation.rotate(actor.center), rotation};
    actor.end_twist = {velocity, actor.principal.spin(rotation, momentum_after(actor, seconds))};
}

/// What contacts and joints added to its acceleration.
Twist support_of(const Actor& actor, double seconds) {
    const Vec3 free_spin = actor.principal.spin(actor.end.rotation, momentum_after(actor, seconds));
    return {(actor.end_twist.velocity - actor.twist.velocity) / seconds - actor.field - actor.push,
            (actor.end_twist.spin - free_spin) / seconds};
}

// Without this a ball would rock in a bowl for ever. Faster rolling loses nothing.
void resist_slow_roll(Actor& actor, double seconds) {
    const Vec3 moments = actor.principal.moments;
    const double gyration = std::sqrt((moments.x + moments.y + moments.z) / (3 * actor.mass));
    Vec3& spin = actor.end_twist.spin;
    if (length(spin) * gyration < slow_roll) {
        const double pressing = length(support_of(actor, seconds).velocity);
        spin -= no_longer_than(spin, rolling_resistance * pressing * seconds / gyration);
    }
}

double distance_between(const Actor& actor, const Pose& from, const Pose& to) {
    const Quat turn = to.rotation * from.rotation.inverse();
    return length(to.to_world(actor.center) - from.to_world(actor.center)) +
           2 * length(Vec3{turn.x, turn.y, turn.z}) * actor.radius;
}

/// Whether a zone already had all that it takes to stop `actor` on a way of this length.
bool was_ready_for(const Playground& ground, const Zone& zone, const Actor& actor, double way) {
    if (zone.flexes || (!actor.swept && way > moving_gap * zone.substeps) ||
        std::ranges::count(zone.actors, Role::driven, &Actor::role) > 0) {
        return false;
    }
    Bounds loaded;
    for (const Actor& other : zone.actors) {
        loaded.include(other.dynamic() ? other.reach : Bounds{});
    }
    // Walls and land are loaded only as far as the bodies were thought to reach.
    const Bounds reach = actor.reach.grown(way - actor.travel);
    bool has_all = true;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = ground.tank.min[axis], high = ground.tank.max[axis];
        has_all = has_all && (reach.min[axis] > low || loaded.min[axis] <= low) &&
                  (reach.max[axis] < high || loaded.max[axis] >= high);
    }
    ground.tree.search(reach.grown(way), [&](std::uint32_t slot) {
        has_all = has_all && std::ranges::any_of(zone.actors, [slot](const Actor& other) {
                      return other.handle.index() == slot && other.dynamic();
                  });
    });
    return has_all;
}

std::array<Handle, 2> pair_of(const Touch& touch) {
    const auto [first, second] = touch.bodies;
    return first.id < second.id ? std::array{first, second} : std::array{second, first};
}

auto order_of(const std::array<Handle, 2>& pair) {
    return std::pair(pair[0].id, pair[1].id);
}

} // namespace

Mechanics::Mechanics(Memory& memory)
    : memory_(memory), islands_(memory), hindsight_(memory), learnt_(memory), touches_(&memory),
      verdicts_(&memory), leaning_(memory), happenings_(memory) {}

Solver& Mechanics::solver() {
    if (!solver_) {
        solver_ = make_solver(memory_);
    }
    return *solver_;
}

void Mechanics::prepare(const Body& body) {
    if (body.motion.dynamic() && !body.reshaped()) {
        body.spread();
        solver().prepare(body.surface.shape);
    }
}

void Mechanics::forget(Handle body) {
    if (solver_) {
        solver_->forget(body);
    }
}

const Happenings& Mechanics::step(const Playground& ground) {
    hindsight_.wakes = false;
    hindsight_.travels.clear();
    hindsight_.broken.clear();
    hindsight_.claimed.clear();
    for (int attempts = 1; !attempt(ground, attempts == most_attempts); ++attempts) {
    }
    pick_impacts(ground);
    weigh_contacts(ground);
    happenings_.broken = hindsight_.broken;
    happenings_.moved.clear();
    make_room(happenings_.moved, islands_.members().size());

    move(ground);
    record_joints(ground);
    settle(ground);
    learnt_.sort();
    std::swap(ground.contacts, learnt_);
    return happenings_;
}

void Mechanics::solve(const Playground& ground, const Zone& zone) {
    if (zone.flexes) {
        ground.deputy.solve(zone, touches_);
        return;
    }
    const std::size_t earlier = touches_.size();
    if (!solver().solve(zone, ground.contacts, learnt_, touches_)) {
        happenings_.crowded = true;
    }
    ground.deputy.review(zone, std::span(touches_).subspan(earlier), hindsight_.claimed);
}

// A try changes no state. So when it shows that more had to be loaded, or that a joint could not
// have held, the step is simply taken again.
bool Mechanics::attempt(const Playground& ground, bool last) {
    islands_.gather(ground, hindsight_);
    learnt_.clear();
    touches_.clear();
    happenings_.crowded = false;
    ground.deputy.begin_attempt();
    const std::size_t claimed = hindsight_.claimed.size();
    bool sound = true;
    for (const Zone& zone : islands_.zones()) {
        solve(ground, zone);
        for (const Actor& actor : zone.actors) {
            if (!actor.dynamic()) {
                continue;
            }
            islands_.members()[islands_.member_of(actor.handle)].actor = actor;
            const double way = length(actor.end.to_world(actor.center) - actor.world_center());
            if (way > actor.travel + unforeseen_travel &&
                !was_ready_for(ground, zone, actor, way)) {
                const double onward = length(actor.end_twist.velocity) * ground.duration;
                hindsight_.travels.emplace_back(actor.handle, 1.5 * std::max(way, onward));
                sound = false;
            }
            if (actor.woken && !hindsight_.wakes) {
                hindsight_.wakes = true;
                sound = false;
            }
        }
    }
    sound = sound && hindsight_.claimed.size() == claimed;
    return (sound || last) && (!find_overloads(last) || last);
}

// The worst goes first, since that may spare the others.
bool Mechanics::find_overloads(bool all) {
    Handle worst;
    double excess = 1;
    for (const Zone& zone : islands_.zones()) {
        for (const Tie& tie : zone.ties) {
            const double strength = tie.joint->settings.strength;
            if (strength > 0 && all && tie.load > strength) {
                hindsight_.broken.push_back(tie.handle);
            } else if (strength > 0 && tie.load > excess * strength) {
                worst = tie.handle;
                excess = tie.load / strength;
            }
        }
    }
    if (worst) {
        hindsight_.broken.push_back(worst);
    }
    return static_cast<bool>(worst);
}

// One for a pair, its hardest. A blow that takes two steps to land is told only once.
void Mechanics::pick_impacts(const Playground& ground) {
    Vector<Touch>& impacts = happenings_.impacts;
    impacts.clear();
    std::ranges::copy_if(touches_, std::back_inserter(impacts),
                         [](const Touch& touch) { return touch.speed > 0; });
    std::ranges::sort(impacts, {}, [](const Touch& touch) {
        return std::tuple(order_of(pair_of(touch)), -touch.impulse, touch.position.x,
                          touch.position.y, touch.position.z, touch.speed);
    });
    impacts.erase(std::ranges::unique(impacts, {}, pair_of).begin(), impacts.end());
    for (const Touch& impact : impacts) {
        learnt_.struck.push_back(pair_of(impact));
    }
    std::erase_if(impacts, [&](const Touch& impact) {
        return std::ranges::binary_search(ground.contacts.struck, order_of(pair_of(impact)), {},
                                          order_of);
    });
}

void Mechanics::weigh_contacts(const Playground& ground) {
    verdicts_.assign(islands_.members().size(), {});
    leaning_.clear();
    std::ranges::for_each(verdicts_, [this](const Verdict&) { leaning_.add(); });
    const auto link = [&](Handle own, Handle other, const Verdict& added) {
        const std::uint32_t member = islands_.member_of(own);
        if (member == Islands::none) {
            return;
        }
        Verdict& verdict = verdicts_[member];
        verdict.held = true;
        verdict.tied = verdict.tied || added.tied;
        verdict.struck = verdict.struck || added.struck;
        verdict.stirred = verdict.stirred || added.stirred;
        if (islands_.member_of(other) != Islands::none) {
            leaning_.merge(member, islands_.member_of(other));
        } else if (other && ground.proxy(other).moves()) {
            verdict.stirred = true;
        }
    };
    for (const Touch& touch : touches_) {
        link(touch.bodies[0], touch.bodies[1], {.struck = touch.speed > 0});
        link(touch.bodies[1], touch.bodies[0], {.struck = touch.speed > 0});
    }
    for (const Zone& zone : islands_.zones()) {
        for (const Tie& tie : zone.ties) {
            const Joint& joint = *tie.joint;
            const Verdict added{.tied = true,
                                .stirred =
                                    joint.settings.has_motor && joint.settings.motor_speed != 0};
            link(joint.ends[0].body, joint.ends[1].body, added);
            link(joint.ends[1].body, joint.ends[0].body, added);
        }
    }
}

void Mechanics::move(const Playground& ground) {
    const double seconds = ground.duration;
    for (std::size_t index = 0; index < verdicts_.size(); ++index) {
        Member& member = islands_.members()[index];
        Actor& actor = member.actor;
        const Verdict& verdict = verdicts_[index];
        if (!takes_part(actor)) {
            continue;
        }
        if (member.alone) {
            fly(actor, seconds);
        }
        if (is_wet(member) && !verdict.held && loads_of(ground.loads, actor.handle).empty()) {
            actor.end = member.shove->end;
        }
        if (verdict.held && !verdict.tied && !verdict.stirred && !verdict.struck) {
            resist_slow_roll(actor, seconds);
        }
        Twist& twist = actor.end_twist;
        if (!std::isfinite(length(actor.end.position) + actor.end.rotation.w +
                           length(twist.velocity) + length(twist.spin))) {
            actor.end = actor.pose;
            twist = {};
        }
        twist = {no_longer_than(twist.velocity, max_speed), no_longer_than(twist.spin, max_spin)};
        Body& body = ground.bodies[actor.handle.index()];
        body.motion.fly(actor.end,
                        {twist.at(-actor.end.rotation.rotate(actor.center)), twist.spin});

        Footing& footing = body.footing;
        footing.rest = Rest::awake;
        footing.support = verdict.held && !verdict.struck ? support_of(actor, seconds) : Twist{};
        footing.still += seconds;
        if (actor.woken || actor.quivers || verdict.stirred ||
            distance_between(actor, footing.still_at, actor.end) > still_within) {
            footing.still = 0;
            footing.still_at = body.motion.pose();
        }
        happenings_.moved.push_back(actor.handle);
    }
    std::ranges::sort(happenings_.moved, {}, &Handle::index);
}

void Mechanics::record_joints(const Playground& ground) {
    for (const Zone& zone : islands_.zones()) {
        for (const Tie& tie : zone.ties) {
            Joint& joint = ground.joints[tie.handle.index()];
            if (std::ranges::none_of(tie.actors, [&](std::uint32_t actor) {
                    return actor != Tie::to_world && takes_part(zone.actors[actor]);
                })) {
                continue;
            }
            const double measured = joint.measure(ground.bodies);
            const double turns = joint.kind == JointKind::hinge
                                     ? std::floor((joint.travel - measured) / (2 * pi) + 0.5)
                                     : 0;
            joint.travel = measured + 2 * pi * turns;
            joint.force = std::isfinite(tie.load) ? tie.load : 0;
        }
    }
    for (const Handle handle : hindsight_.broken) {
        ground.joints[handle.index()].broken = true;
        ground.joints[handle.index()].force = 0;
    }
}

void Mechanics::settle(const Playground& ground) {
    const std::span<const Member> members = islands_.members();
    const auto is_afloat = [](const Member& member) {
        return member.shove != nullptr && member.shove->rests;
    };
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        const Actor& actor = members[index].actor;
        const Footing& footing = actor.body->footing;
        // What liquid carries sleeps only along with it, and what drifts never stops by itself.
        const bool borne = !is_wet(members[index]) || dot(footing.support.velocity, actor.field) <
                                                          -dot(actor.field, actor.field) / 2;
        const bool idle = actor.end_twist == Twist{} && actor.field == Vec3{};
        const bool ready = is_afloat(members[index]) ||
                           (footing.still >= still_for && borne && (verdicts_[index].held || idle));
        if (takes_part(actor) && !(ready && ground.can_sleep && !verdicts_[index].stirred)) {
            verdicts_[leaning_.root(index)].island_stays_up = true;
        }
    }
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        if (takes_part(members[index].actor) && !verdicts_[leaning_.root(index)].island_stays_up) {
            Body& body = ground.bodies[members[index].actor.handle.index()];
            const Rest held = verdicts_[index].tied ? Rest::hung : Rest::grounded;
            body.footing.rest = is_afloat(members[index]) ? Rest::afloat : held;
            body.motion.release(body.motion.pose(), {});
        }
    }
}

} // namespace scoria
