#include "particles/party.h"

namespace scoria {

Dealings::Dealings(const Substep& substep, FreeBodies& bodies)
    : substep_(substep), bodies_(bodies),
      kilograms_(kernel::reference_density * substep.scale.volume) {}

WetParty Dealings::make_party(std::uint32_t obstacle) const {
    const double radius = substep_.scale.radius;
    WetParty party;
    party.body = &bodies_[obstacle];
    party.mass = party.body->dynamics().mass / kilograms_;
    party.own = Resistance(party.mass, party.body->spread * (1 / (radius * radius)));
    party.center = substep_.obstacles[obstacle].to.to_world(party.body->dynamics().center);
    return party;
}

bool Dealings::stays_asleep(WetParty& party) const {
    Screw load = party.load;
    for (const Seep& seep : std::span(party.seeps).first(party.seep_count)) {
        const double lack = seep.least_move * party.mass - dot(seep.line.linear, load.linear);
        load += seep.line * std::clamp(lack, 0.0, seep.most_push);
    }
    const double radius = substep_.scale.radius;
    const double newtons = kilograms_ * radius / (substep_.duration * substep_.duration);
    if (party.body->withstands({load.linear * newtons, load.angular * (newtons * radius)})) {
        return true;
    }
    party.body->wake(bodies_.step_duration());
    party.seep_count = 0;
    return false;
}

Screw Dealings::unborne_load(WetParty& party) const {
    FreeBody& body = *party.body;
    const Vec3 down = normalized(body.dynamics().acceleration, Vec3{});
    const Vec3 grounded = body.dynamics().rest == Rest::grounded
                              ? down * std::max(dot(party.load.linear, down), 0.0)
                              : Vec3{};
    const double speed = substep_.scale.radius / substep_.duration;
    body.support.velocity -= grounded * (speed / substep_.duration / party.mass);
    body.shove.impulse += grounded * (speed * kilograms_);
    return {party.load.linear - grounded, party.load.angular};
}

void Dealings::book(const WetParty& party, Screw move) const {
    FreeBody& body = *party.body;
    // Particles touch a crumb from far outside it, and would spin it faster than a substep can
    // follow.
    constexpr double crumb = 0.25, widest_turn = 0.25; // Of a particle's mass; radians.
    if (party.mass < crumb) {
        const Vec3 turn = body.twist.spin * substep_.duration;
        move.angular = no_longer_than(turn + move.angular, widest_turn) - turn;
    }
    const double speed = substep_.scale.radius / substep_.duration;
    const Screw push = party.own.push_for(move) * (kilograms_ * speed);
    body.twist.velocity += move.linear * speed;
    body.twist.spin += move.angular / substep_.duration;
    body.shove.impulse += push.linear;
    body.shove.angular_impulse += push.angular * substep_.scale.radius;
    body.shove.touched = true;
}

void Dealings::end_solve(std::span<const WetParty> parties) const {
    const double speed = substep_.scale.radius / substep_.duration;
    for (const WetParty& party : parties) {
        FreeBody& body = *party.body;
        if (body.asleep) {
            continue;
        }
        book(party, party.correction);
        for (const Seep& seep : std::span(party.seeps).first(party.seep_count)) {
            const double relieved = std::min(seep.relieved, seep.most_push - seep.push);
            body.shove.impulse += seep.line.linear * (relieved * kilograms_ * speed);
        }
        substep_.obstacles.set(body.shove.proxy, make_obstacle(*body.proxy, body.pose,
                                                               body.pose_after(substep_.duration)));
    }
    substep_.obstacles.prepare();
}

} // namespace scoria
