#include "coupling/solid_rigid.h"

#include <numeric>

namespace scoria {
namespace {

// In one zone and one step, the hardest first. Each piece needs elements of its own.
constexpr int most_blows = 64, most_blows_on_pieces = 3;
// Among more than a few bodies, weights are looked at only when one has been still this long.
constexpr std::size_t few = 12;
constexpr double settled_for = 0.1; // s

} // namespace

Solids::Solids(Memory& memory, SimdTarget simd)
    : library_(memory, simd), judge_(memory, library_), aftermath_(memory),
      flexing_(memory, library_, judge_, aftermath_), arena_(memory), meetings_(&memory),
      party_of_slot_(&memory) {}

void Solids::begin_step(const Circumstances& circumstances) {
    circumstances_ = circumstances;
    library_.begin_step();
    begin_attempt();
}

void Solids::begin_attempt() {
    aftermath_.drafts.clear();
    aftermath_.holds.clear();
    aftermath_.ruptures.clear();
}

Deputy::Claim Solids::claim(const Actor& actor, bool alone) const {
    const Body& body = *actor.body;
    const double force = circumstances_.force_on(actor.handle);
    if (alone && force == 0 && !body.flexing()) {
        return Claim::none;
    }
    const Temper temper = Temper::of(body, *circumstances_.materials, circumstances_.now);
    const bool flexes = body.flexing() && temper.flexes();
    if (temper.is_soft() || (flexes && body.bent->flesh.gauges.haste > 0) ||
        temper.may_sag_under(force) || temper.may_fail_under(force)) {
        return Claim::firm;
    }
    const bool may_fail =
        !temper.is_piece && temper.may_fail_under(actor.mass * length(actor.field));
    return flexes || may_fail || has_cause_to_flex(temper, actor, 0) ? Claim::slight : Claim::none;
}

void Solids::solve(const Zone& zone, Vector<Touch>& touches) {
    flexing_.solve(zone, circumstances_, touches);
}

void Solids::list_meetings(const Zone& zone, std::span<const Touch> touches) {
    const auto floor = static_cast<std::uint32_t>(zone.actors.size());
    for (std::uint32_t index = 0; index < floor; ++index) {
        const std::uint32_t slot = zone.actors[index].handle.index();
        party_of_slot_.resize(std::max<std::size_t>(party_of_slot_.size(), slot + 1));
        party_of_slot_[slot] = index;
    }
    meetings_.clear();
    for (const Touch& touch : touches) {
        const std::uint32_t one = party_of_slot_[touch.bodies[0].index()];
        const std::uint32_t other =
            touch.bodies[1] ? party_of_slot_[touch.bodies[1].index()] : floor;
        meetings_.push_back({{std::min(one, other), std::max(one, other)},
                             touch.speed,
                             touch.speed * touch.impulse});
    }
}

void Solids::review(const Zone& zone, std::span<const Touch> touches, Vector<Handle>& claimed) {
    const bool has_settled = std::ranges::any_of(zone.actors, [&](const Actor& actor) {
        const double still = actor.body->footing.still;
        return actor.role == Role::awake &&
               (zone.actors.size() <= few ||
                (still <= settled_for && still + zone.duration > settled_for));
    });
    if (!has_settled &&
        std::ranges::none_of(touches, [](const Touch& touch) { return touch.speed > 0; })) {
        return;
    }
    arena_.reset();
    const std::span<Party> parties = cast_parties(zone, circumstances_, arena_);
    list_meetings(zone, touches);
    if (has_settled) {
        review_weights(parties, claimed);
    }
    review_blows(zone, parties, claimed);
}

void Solids::review_blows(const Zone& zone, std::span<Party> parties, Vector<Handle>& claimed) {
    std::erase_if(meetings_, [&](const Meeting& meeting) {
        return meeting.speed == 0 || !Judge::may_matter(parties[meeting.parties[0]],
                                                        parties[meeting.parties[1]], meeting.speed);
    });
    std::ranges::sort(meetings_, {}, [](const Meeting& meeting) {
        return std::tuple(meeting.parties, -meeting.energy);
    });
    meetings_.erase(std::ranges::unique(meetings_, {}, &Meeting::parties).begin(), meetings_.end());
    std::ranges::sort(meetings_, {}, [](const Meeting& meeting) {
        return std::tuple(-meeting.energy, meeting.parties);
    });
    int blows = 0;
    int blows_on_pieces = 0;
    for (const Meeting& meeting : meetings_) {
        const auto is_piece = [&](std::uint32_t party) { return parties[party].temper.is_piece; };
        const auto has_broken = [&](std::uint32_t party) { return parties[party].halted; };
        if (std::ranges::any_of(meeting.parties, has_broken) ||
            (std::ranges::any_of(meeting.parties, is_piece)
                 ? ++blows_on_pieces > most_blows_on_pieces
                 : ++blows > most_blows)) {
            continue;
        }
        const Finding finding =
            judge_.weigh({parties, zone.ties, zone.tank, circumstances_.materials}, meeting.parties,
                         zone.duration, &aftermath_.ruptures);
        for (std::size_t end = 0; end < 2; ++end) {
            Party& party = parties[meeting.parties[end]];
            if (finding.outcome == Finding::Outcome::bends && finding.concerns[end]) {
                claimed.push_back(party.actor->handle);
            } else if (finding.outcome == Finding::Outcome::breaks) {
                party.halted = finding.concerns[end] || party.mass > 0;
                if (party.actor != nullptr && party.actor->dynamic()) {
                    party.actor->end = party.pose;
                    party.actor->end_twist = party.twist;
                    party.actor->woken = party.actor->role == Role::asleep;
                }
            }
        }
    }
}

// Each body, from the top down, shares what it weighs and bears among those that it rests on.
void Solids::review_weights(std::span<const Party> parties, Vector<Handle>& claimed) {
    const std::span<double> borne = arena_.take<double>(parties.size(), 0);
    const std::span<double> props = arena_.take<double>(parties.size(), 0);
    const auto height_of = [&](std::uint32_t index) {
        const Party& party = parties[index];
        return party.mass > 0 ? -dot(party.world_center(), party.actor->field) : -infinity;
    };
    const std::span<Meeting> rests = arena_.take<Meeting>(meetings_.size());
    std::ranges::transform(meetings_, rests.begin(), [&](const Meeting& meeting) {
        const auto [one, other] = meeting.parties;
        return Meeting{height_of(one) >= height_of(other) ? std::array{one, other}
                                                          : std::array{other, one}};
    });
    std::ranges::sort(rests, {}, [&](const Meeting& rest) {
        return std::tuple(-height_of(rest.parties[0]), rest.parties);
    });
    const std::span<Meeting> distinct(rests.begin(),
                                      std::ranges::unique(rests, {}, &Meeting::parties).begin());
    for (const Meeting& rest : distinct) {
        ++props[rest.parties[0]];
    }
    for (const Meeting& rest : distinct) {
        const auto [upper, lower] = rest.parties;
        const double force =
            (borne[upper] + parties[upper].mass * length(parties[upper].actor->field)) /
            props[upper];
        borne[lower] += force;
        const Temper& temper = parties[lower].temper;
        if (!temper.is_piece && parties[upper].mass > 0 &&
            (temper.may_fail_under(borne[lower]) || temper.may_sag_under(borne[lower] / 10))) {
            claimed.push_back(parties[upper].actor->handle);
        }
    }
}

} // namespace scoria
