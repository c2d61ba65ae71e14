#include "particles/reaction.h"

#include "particles/prediction.h"
#include "particles/waterline.h"

#include <tuple>

namespace scoria {
namespace {

void shift(const Substep& substep, std::uint32_t particle, Vec3f by) {
    const Vector3<std::uint32_t> ticks = whole_ticks(by).as<std::uint32_t>();
    Point& point = substep.settled[particle];
    point = {point.x + ticks.x, point.y + ticks.y, point.z + ticks.z, point.w};
    substep.move[particle].add(by);
}

/// `move`, and what the party's seeps add to it.
Screw with_seeps(WetParty& party, const Resistance& resistance, Screw move) {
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
    : substep_(substep), dealings_(substep, bodies) {
    if (std::ranges::none_of(substep.tiles, &Tile::coupled)) {
        return;
    }
    for (std::size_t layer = 0; layer < most_walls; ++layer) {
        substep.pushes[layer] = substep.arena.take<float>(substep.move.size());
        substep.drags[layer] = substep.arena.take<Record>(substep.move.size());
    }
    gather();
    for (WetParty& party : parties_) {
        party.first = substep.particle(party.touches.front().particle);
        party.gravity = substep.tiles[party.touches.front().tile].gravity;
        find_seeps(substep, *this, party);
    }
}

Bearing Reaction::bearing_of(const WetParty& party, const WetTouch& touch) const {
    const Particle& particle = substep_.particle(touch.particle);
    const Tile& tile = substep_.tiles[touch.tile];
    Bearing bearing{substep_.flow[touch.particle].xyz(), particle.pressure};
    const Vec3f point =
        (particle.position - tile.center()).as<float>() / ticks_per_radius + bearing.flow;
    for (std::size_t layer = 0; layer < tile.contacts; ++layer) {
        if (substep_.owners[layer][touch.particle] != party.body->shove.proxy) {
            const Record& plane = substep_.contacts[layer][touch.particle].plane;
            bearing.walls[bearing.wall_count++] = {plane.xyz(), dot(plane.xyz(), point) + plane.w};
        }
    }
    return bearing;
}

Vec3 Reaction::flow_around(const WetParty& party) const {
    Vec3f sum;
    float count = 0;
    std::uint32_t last = no_tile;
    for (const WetTouch& touch : party.touches) {
        const Tile& tile = substep_.tiles[touch.tile];
        for (std::size_t index = 0; touch.tile != last && index < tile.count;
             index += 1 + tile.count / 32) {
            sum += substep_.flow[tile.first + index].xyz() * static_cast<float>(tile.count);
            count += static_cast<float>(tile.count);
        }
        last = touch.tile;
    }
    return (sum / count).as<double>();
}

void Reaction::sound(Shoreline& shoreline) const {
    const Scale& scale = substep_.scale;
    const double reach = length(shoreline.reach) * scale.spacing + tile_radii.x * scale.radius;
    for (const Tile& tile : substep_.tiles) {
        if (length(scale.to_metres(tile.center()) - shoreline.middle) <= reach) {
            for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
                shoreline.add(scale.to_metres(substep_.particle(index).position));
            }
        }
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
    std::span<WetTouch> touches = arena.take<WetTouch>(touch_count);
    followings_ = arena.take<float>(touch_count);
    parties_ = arena.take<WetParty>(party_count);
    for (std::uint32_t obstacle = 0, next = 0; obstacle < counts.size(); ++obstacle) {
        if (counts[obstacle] > 0) {
            parties_[next] = dealings_.make_party(obstacle);
            parties_[next].touches = touches.first(0);
            touches = touches.subspan(counts[obstacle]);
            counts[obstacle] = next++;
        }
    }
    for_each_owned(substep_, [&](std::uint32_t owner, std::uint32_t tile, std::uint32_t particle,
                                 std::uint8_t layer) {
        WetParty& party = parties_[counts[owner]];
        party.touches = {party.touches.data(), party.touches.size() + 1};
        party.touches.back() = make_touch(party, tile, particle, layer);
    });
}

WetTouch Reaction::make_touch(const WetParty& party, std::uint32_t tile, std::uint32_t particle,
                              std::uint8_t layer) const {
    const Scale& scale = substep_.scale;
    const Ticks start = substep_.particle(particle).position;
    WetTouch touch;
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
void Reaction::yield_if_pinched(const WetParty& party, WetTouch& touch, Vec3f start) const {
    const Tile& tile = substep_.tiles[touch.tile];
    const Vec3f fall =
        tile.gravity.as<float>() * (substep_.speed_unit() * static_cast<float>(substep_.duration));
    for (std::size_t layer = 0; layer < tile.contacts; ++layer) {
        const WallContact& other = substep_.contacts[layer][touch.particle];
        if (dot(other.plane.xyz(), touch.normal) > kernel::opposed ||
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
                                              kernel::crushing_gap * substep_.scale.spacing);
    }
}

Screw Reaction::new_pushes(const WetParty& party, bool with_drag) const {
    Screw pushes;
    for (const WetTouch& touch : party.touches) {
        Vec3f given = touch.normal * (push(touch) - touch.taken);
        if (with_drag) {
            given += drag(touch).xyz();
        }
        pushes += Screw::line((given * -touch.mass).as<double>(), touch.offset.as<double>());
    }
    return pushes;
}

void Reaction::answer(WetParty& party, const Screw& pushes, bool with_drag) {
    Resistance resistance = party.own;
    for (std::size_t index = 0; index < party.touches.size(); ++index) {
        const WetTouch& touch = party.touches[index];
        const float gap = touch.gap + dot(touch.normal, substep_.move[touch.particle].xyz());
        const bool presses = push(touch) > 0 || push(touch) != touch.taken;
        followings_[index] = presses ? kernel::nearness_at(gap) : 0;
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
        WetTouch& touch = party.touches[index];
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
    for (WetParty& party : parties_) {
        if (!party.body->asleep) {
            answer(party, new_pushes(party, true), true);
        }
    }
}

void Reaction::answer_pressure() {
    for (WetParty& party : parties_) {
        if (!party.body->asleep) {
            answer(party, new_pushes(party, false), false);
        }
    }
}

void Reaction::end_pressure() {
    for (WetParty& party : parties_) {
        if (party.body->asleep) {
            party.load = new_pushes(party, true);
            if (dealings_.stays_asleep(party)) {
                continue;
            }
            answer(party, dealings_.unborne_load(party), true);
        }
        for (const WetTouch& touch : party.touches) {
            contact(touch).move.add(party.correction.at(touch.offset.as<double>()).as<float>());
        }
    }
}

// The bodies are eliminated from the viscous system, which stays symmetric and keeps its size.
void Reaction::start_shear() {
    for (WetParty& party : parties_) {
        if (party.body->asleep) {
            continue;
        }
        party.viscous = party.own;
        for (const WetTouch& touch : party.touches) {
            party.viscous.add_at(touch.offset.as<double>(), grip(touch));
        }
        party.viscous.factor();
    }
}

template <class MoveOf>
Screw Reaction::viscous_pull(const WetParty& party, bool walls_move, const MoveOf& move_of) const {
    Screw pull;
    for (const WetTouch& touch : party.touches) {
        if (grip(touch) > 0) {
            const Vec3f slip =
                move_of(touch.particle) - (walls_move ? contact(touch).move.xyz() : Vec3f{});
            pull += Screw::line(slip.as<double>() * grip(touch), touch.offset.as<double>());
        }
    }
    return pull;
}

void Reaction::give_way(bool walls_move, std::span<Record> shears) const {
    for (const WetParty& party : parties_) {
        if (party.body->asleep) {
            continue;
        }
        const Screw move = party.viscous.move_for(viscous_pull(
            party, walls_move, [&](std::uint32_t index) { return substep_.flow[index].xyz(); }));
        for (const WetTouch& touch : party.touches) {
            if (grip(touch) > 0) {
                shears[touch.particle].add(
                    (move.at(touch.offset.as<double>()) * (grip(touch) / touch.mass)).as<float>());
            }
        }
    }
}

void Reaction::end_shear(std::span<const Record> viscous_moves) {
    for (WetParty& party : parties_) {
        const Screw pull = viscous_pull(party, true, [&](std::uint32_t index) {
            return substep_.move[index].xyz() + viscous_moves[index].xyz();
        });
        if (party.body->asleep) {
            party.load += pull;
            dealings_.stays_asleep(party);
        } else {
            party.correction += party.viscous.move_for(pull);
        }
    }
}

void Reaction::answer_strikes(std::span<Particle> moved) {
    for (const WetParty& party : parties_) {
        for (const WetTouch& touch : party.touches) {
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
    WetParty party = dealings_.make_party(strikes[0].obstacle);
    const auto line_of = [&](const Strike& strike) {
        return Screw::line(normalized(strike.change.as<double>()),
                           (scale.to_metres(moved[strike.particle].position) - party.center) /
                               scale.radius);
    };
    Resistance resistance = party.own;
    for (const Strike& strike : strikes) {
        const double mass = to_kilograms(moved[strike.particle].mass) / dealings_.kilograms();
        party.load += line_of(strike) * (-mass * length(strike.change) * substep_.speed_unit());
        resistance.add_along(line_of(strike), mass);
    }
    if (party.body->asleep && dealings_.stays_asleep(party)) {
        return;
    }
    resistance.factor();
    const Screw move = resistance.move_for(party.load);
    dealings_.book(party, move);
    for (const Strike& strike : strikes) {
        const Screw line = line_of(strike);
        moved[strike.particle].velocity +=
            (line.linear * (dot(line, move) / substep_.speed_unit())).as<float>();
    }
}

} // namespace scoria
