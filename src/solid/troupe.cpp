#include "solid/troupe.h"

namespace scoria {

double Circumstances::force_on(Handle body) const {
    double force = 0;
    for (const Load& load : loads_on(body)) {
        force += length(load.force);
    }
    return force;
}

std::span<Party> cast_parties(const Zone& zone, const Circumstances& circumstances, Arena& arena) {
    const std::span<Party> parties = arena.take<Party>(zone.actors.size() + 1, {});
    for (std::size_t index = 0; index < zone.actors.size(); ++index) {
        Actor& actor = zone.actors[index];
        Party& party = parties[index];
        party.actor = &actor;
        party.body = actor.body;
        party.temper = Temper::of(*actor.body, *circumstances.materials, circumstances.now);
        party.pose = actor.pose;
        party.center = actor.center;
        party.asleep = actor.role == Role::asleep;
        if (actor.dynamic()) {
            party.twist = actor.twist;
            party.mass = actor.mass;
            party.principal = actor.principal;
        } else if (actor.role == Role::driven) {
            party.twist = Twist::between({actor.world_center(), actor.pose.rotation},
                                         {actor.end.to_world(actor.center), actor.end.rotation},
                                         1 / zone.duration);
        }
    }
    for (const Tie& tie : zone.ties) {
        if (tie.joint->is_pin()) {
            Party& party = parties[tie.actors[0]];
            const std::span<Bounds> grips =
                arena.take<Bounds>(party.grips.size() + 1, tie.joint->grip);
            std::ranges::copy(party.grips, grips.begin());
            party.grips = grips;
            party.mass = 0;
            party.twist = {};
        }
    }
    return parties;
}

} // namespace scoria
