#include "particles/reaction.h"

#include "particles/prediction.h"

#include <tuple>

namespace scoria {
namespace {

// Two walls that face each other more squarely than this cannot squeeze a particle out.
constexpr float opposed = -0.9F;

// In spacings: a particle that is pinched this near to a body is lifted out.
constexpr double crushing_gap = 0.2;

/// 1 against a wall, and less as the wall's pressure fades.
float nearness(float gap) {
    constexpr float touching = 1 - 4 * kernel::clearance * kernel::clearance;
    const float t = std::clamp((1 - 4 * gap * gap) / touching, 0.0F, 1.0F);
    return t * t;
}

void shift(const Substep& substep, std::uint32_t particle, Vec3f by) {
    const Vector3<std::uint32_t> ticks = whole_ticks(by).as<std::uint32_t>();
    Point& point = substep.settled[particle];
    point = {point.x + ticks.x, point.y + ticks.y, point.z + ticks.z, point.w};
    substep.move[particle].add(by);
}

/// `move`, and what the party's seeps add to it.
Screw with_seeps(Party& party, const Resistance& resistance, Screw move) {
    for (Seep& seep : std::span(party.seeps).first(party.seep_count)) {
        const Screw unit_move = resistance.move_for(seep.line);
        const double lack =
            seep.least_move - dot(seep.line, party.correction) - dot(seep.line, move);
        const double push =
            std::clamp(seep.push + lack / dot(seep.line, unit_move), 0.0, seep.most_push);
        move += unit_move * (push - seep.push);
        seep.push = push;
    }
    return move;
}

template <class Visit>
void for_each_owned(const Substep& substep, const Visit& visit) {
    for (std::uint32_t tile = 0; tile < substep.tiles.size(); ++tile) {
        const Tile& near = substep.tiles[tile];
        for (std::uint8_t layer = 0; layer < near.contacts && near.coupled; ++layer) {
            for (std::uint32_t index = near.first; index < near.first + near.count; ++index) {
                if (const std::uint32_t owner = substep.owners[layer][index]; owner != no_owner) {
                    visit(owner, tile, index, layer);
                }
            }
        }
    }
}

} // namespace

Reaction::Reaction(Substep& substep, FreeBodies& bodies)
    : substep_(substep), bodies_(bodies),
      kilograms_(kernel::reference_density * substep.scale.volume) {
    if (std::ranges::none_of(substep.tiles, &Tile::coupled)) {
        return;
    }
    for (std::size_t layer = 0; layer < most_contacts; ++layer) {
        substep.pushes[layer] = substep.arena.take<float>(substep.move.size());
        substep.drags[layer] = substep.arena.take<Record>(substep.move.size());
    }
    gather();
    for (Party& party : parties_) {
        find_seeps(substep, party);
    }
}

void Reaction::gather() {
    Arena& arena = substep_.arena;
    // By obstacle: first how many touches it has, and then its party.
    const std::span<std::uint32_t> counts =
        arena.take<std::uint32_t>(substep_.obstacles.all().size(), 0);
    std::size_t touch_count = 0;
    std::size_t party_count = 0;
    for_each_owned(substep_, [&](std::uint32_t owner, auto...) {
        party_count += counts[owner]++ == 0 ? 1U : 0U;
        ++touch_count;
    });
    std::span<Touch> touches = arena.take<Touch>(touch_count);
    followings_ = arena.take<float>(touch_count);
    parties_ = arena.take<Party>(party_count);
    for (std::uint32_t obstacle = 0, next = 0; obstacle < counts.size(); ++obstacle) {
        if (counts[obstacle] > 0) {
            parties_[next] = make_party(obstacle);
            parties_[next].touches = touches.first(0);
            touches = touches.subspan(counts[obstacle]);
            counts[obstacle] = next++;
        }
    }
    for_each_owned(substep_, [&](std::uint32_t owner, std::uint32_t tile, std::uint32_t particle,
                                 std::uint8_t layer) {
        Party& party = parties_[counts[owner]];
        party.touches = {party.touches.data(), party.touches.size() + 1};
        party.touches.back() = make_touch(party, tile, particle, layer);
    });
}

Party Reaction::make_party(std::uint32_t obstacle) const {
    const double radius = substep_.scale.radius;
    Party party;
    party.body = &bodies_[obstacle];
    party.mass = party.body->dynamics().mass / kilograms_;
    party.own = Resistance(party.mass, party.body->spread * (1 / (radius * radius)));
    party.center = substep_.obstacles[obstacle].to.to_world(party.body->dynamics().center);
    return party;
}

Touch Reaction::make_touch(const Party& party, std::uint32_t tile, std::uint32_t particle,
                           std::uint8_t layer) const {
    const Scale& scale = substep_.scale;
    const Ticks start = substep_.particle(particle).position;
    Touch touch;
    touch.particle = particle;
    touch.tile = tile;
    touch.layer = layer;
    touch.mass = 1 / substep_.settled[particle].w;
    touch.normal = contact(touch).plane.xyz();
    touch.offset = ((scale.to_metres(start) - party.center) / scale.radius).as<float>() +
                   substep_.flow[particle].xyz();
    const Vec3f in_tile = (start - substep_.tiles[tile].center()).as<float>() / ticks_per_radius;
    touch.gap = dot(touch.normal, in_tile) + contact(touch).plane.w;
    if (!party.body->asleep && substep_.tiles[tile].contacts > 1) {
        yield_if_pinched(party, touch, in_tile);
    }
    return touch;
}

// One layer of particles between two flat faces cannot flow away, and would carry any weight as
// ball bearings do. So a body that is coming down feels only their pressure, and closes on them.
void Reaction::yield_if_pinched(const Party& party, Touch& touch, Vec3f start) const {
    const Tile& tile = substep_.tiles[touch.tile];
    const Vec3f fall =
        tile.gravity.as<float>() * (substep_.speed_unit() * static_cast<float>(substep_.duration));
    for (std::size_t layer = 0; layer < tile.contacts; ++layer) {
        const Contact& other = substep_.contacts[layer][touch.particle];
        if (dot(other.plane.xyz(), touch.normal) > opposed ||
            substep_.owners[layer][touch.particle] == party.body->shove.proxy) {
            continue;
        }
        const float lack =
            2 * kernel::clearance - touch.gap - dot(other.plane.xyz(), start) - other.plane.w;
        const float closing = dot(contact(touch).move.xyz() - other.move.xyz(), touch.normal);
        if (lack > 0 && dot(fall, touch.normal) > 0.7F * length(fall) &&
            closing > 0.3F * length(fall)) {
            touch.gap += lack;
            contact(touch).plane.w += lack;
        }
        touch.crushed = touch.crushed || (lack > 0 && closing > 0 &&
                                          substep_.clearances[touch.particle] <
                                              crushing_gap * substep_.scale.spacing);
    }
}

Screw Reaction::new_pushes(const Party& party, bool with_drag) const {
    Screw pushes;
    for (const Touch& touch : party.touches) {
        Vec3f given = touch.normal * (push(touch) - touch.taken);
        if (with_drag) {
            given += drag(touch).xyz();
        }
        pushes += Screw::line((given * -touch.mass).as<double>(), touch.offset.as<double>());
    }
    return pushes;
}

void Reaction::answer(Party& party, const Screw& pushes, bool with_drag) {
    Resistance resistance = party.own;
    for (std::size_t index = 0; index < party.touches.size(); ++index) {
        const Touch& touch = party.touches[index];
        const float gap = touch.gap + dot(touch.normal, substep_.move[touch.particle].xyz());
        const bool presses = push(touch) > 0 || push(touch) != touch.taken;
        followings_[index] = presses ? nearness(gap) : 0;
        if (followings_[index] > 0) {
            resistance.add_along(touch.line(), touch.mass * followings_[index]);
        }
        if (with_drag) {
            resistance.add_at(touch.offset.as<double>(), touch.mass * drag(touch).w);
        }
    }
    resistance.factor();
    const Screw move = with_seeps(party, resistance, resistance.move_for(pushes));
    party.correction += move;
    for (std::size_t index = 0; index < party.touches.size(); ++index) {
        Touch& touch = party.touches[index];
        const Vec3f carried = move.at(touch.offset.as<double>()).as<float>();
        const float advance = dot(carried, touch.normal);
        contact(touch).plane.w -= advance;
        touch.gap -= advance;
        touch.taken = push(touch) += advance * followings_[index];
        shift(substep_, touch.particle,
              touch.normal * (advance * followings_[index]) +
                  carried * (with_drag ? drag(touch).w : 0));
    }
}

void Reaction::answer_forces() {
    for (Party& party : parties_) {
        if (!party.body->asleep) {
            answer(party, new_pushes(party, true), true);
        }
    }
}

void Reaction::answer_pressure() {
    for (Party& party : parties_) {
        if (!party.body->asleep) {
            answer(party, new_pushes(party, false), false);
        }
    }
}

bool Reaction::stays_asleep(Party& party) const {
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

void Reaction::end_pressure() {
    for (Party& party : parties_) {
        FreeBody& body = *party.body;
        if (body.asleep) {
            party.load = new_pushes(party, true);
            if (stays_asleep(party)) {
                continue;
            }
            // The ground goes on taking what presses the body onto it.
            const Vec3 down = normalized(body.dynamics().acceleration, Vec3{});
            const Vec3 grounded = body.dynamics().rest == Rest::grounded
                                      ? down * std::max(dot(party.load.linear, down), 0.0)
                                      : Vec3{};
            const double speed = substep_.scale.radius / substep_.duration;
            body.support.velocity -= grounded * (speed / substep_.duration / party.mass);
            body.shove.impulse += grounded * (speed * kilograms_);
            answer(party, {party.load.linear - grounded, party.load.angular}, true);
        }
        for (const Touch& touch : party.touches) {
            contact(touch).move.add(party.correction.at(touch.offset.as<double>()).as<float>());
        }
    }
}

// The bodies are eliminated from the viscous system, which stays symmetric and keeps its size.
void Reaction::start_shear() {
    for (Party& party : parties_) {
        if (party.body->asleep) {
            continue;
        }
        party.viscous = party.own;
        for (const Touch& touch : party.touches) {
            party.viscous.add_at(touch.offset.as<double>(), grip(touch));
        }
        party.viscous.factor();
    }
}

template <class MoveOf>
Screw Reaction::viscous_pull(const Party& party, bool walls_move, const MoveOf& move_of) const {
    Screw pull;
    for (const Touch& touch : party.touches) {
        if (grip(touch) > 0) {
            const Vec3f slip =
                move_of(touch.particle) - (walls_move ? contact(touch).move.xyz() : Vec3f{});
            pull += Screw::line(slip.as<double>() * grip(touch), touch.offset.as<double>());
        }
    }
    return pull;
}

void Reaction::give_way(bool walls_move, std::span<Record> shears) const {
    for (const Party& party : parties_) {
        if (party.body->asleep) {
            continue;
        }
        const Screw move = party.viscous.move_for(viscous_pull(
            party, walls_move, [&](std::uint32_t index) { return substep_.flow[index].xyz(); }));
        for (const Touch& touch : party.touches) {
            if (grip(touch) > 0) {
                shears[touch.particle].add(
                    (move.at(touch.offset.as<double>()) * (grip(touch) / touch.mass)).as<float>());
            }
        }
    }
}

void Reaction::end_shear(std::span<const Record> viscous_moves) {
    for (Party& party : parties_) {
        const Screw pull = viscous_pull(party, true, [&](std::uint32_t index) {
            return substep_.move[index].xyz() + viscous_moves[index].xyz();
        });
        if (party.body->asleep) {
            party.load += pull;
            stays_asleep(party);
        } else {
            party.correction += party.viscous.move_for(pull);
        }
    }
}

void Reaction::book(const Party& party, const Screw& move) const {
    FreeBody& body = *party.body;
    const double speed = substep_.scale.radius / substep_.duration;
    const Screw push = party.own.push_for(move) * (kilograms_ * speed);
    body.twist.velocity += move.linear * speed;
    body.twist.spin += move.angular / substep_.duration;
    body.shove.impulse += push.linear;
    body.shove.angular_impulse += push.angular * substep_.scale.radius;
    body.shove.touched = true;
}

void Reaction::end_solve() {
    const double speed = substep_.scale.radius / substep_.duration;
    for (const Party& party : parties_) {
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

void Reaction::answer_strikes(std::span<Particle> moved) {
    for (const Party& party : parties_) {
        for (const Touch& touch : party.touches) {
            if (touch.crushed && moved[touch.particle].fate == Fate::stays) {
                moved[touch.particle].fate = Fate::trapped;
                ++substep_.tiles[touch.tile].motion.trapped;
            }
        }
    }
    std::size_t count = 0;
    for (const Tile& tile : substep_.tiles) {
        for (std::size_t index = 0; index < tile.motion.strikes; ++index) {
            substep_.strikes[count++] = substep_.strikes[tile.first + index];
        }
    }
    std::span<Strike> strikes = substep_.strikes.first(count);
    std::ranges::sort(strikes, {}, [](const Strike& strike) {
        const auto& [particle, obstacle, change] = strike;
        return std::tuple(obstacle, particle, change.x, change.y, change.z);
    });
    while (!strikes.empty()) {
        const auto others = std::ranges::find_if(
            strikes, [&](const Strike& strike) { return strike.obstacle != strikes[0].obstacle; });
        answer_strikes({strikes.begin(), others}, moved);
        strikes = {others, strikes.end()};
    }
}

// The sweep has stopped each particle dead, as if the body could not give way.
void Reaction::answer_strikes(std::span<const Strike> strikes, std::span<Particle> moved) {
    const Scale& scale = substep_.scale;
    Party party = make_party(strikes[0].obstacle);
    const auto line_of = [&](const Strike& strike) {
        return Screw::line(normalized(strike.change.as<double>()),
                           (scale.to_metres(moved[strike.particle].position) - party.center) /
                               scale.radius);
    };
    Resistance resistance = party.own;
    for (const Strike& strike : strikes) {
        const double mass = to_kilograms(moved[strike.particle].mass) / kilograms_;
        party.load += line_of(strike) * (-mass * length(strike.change) * substep_.speed_unit());
        resistance.add_along(line_of(strike), mass);
    }
    if (party.body->asleep && stays_asleep(party)) {
        return;
    }
    resistance.factor();
    const Screw move = resistance.move_for(party.load);
    book(party, move);
    for (const Strike& strike : strikes) {
        const Screw line = line_of(strike);
        moved[strike.particle].velocity +=
            (line.linear * (dot(line, move) / substep_.speed_unit())).as<float>();
    }
}

} // namespace scoria
