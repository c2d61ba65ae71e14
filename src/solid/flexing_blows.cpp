// What blows and burdens do within an island that flexes.

#include "solid/flexing.h"

namespace scoria {
namespace {

constexpr double least_blow = 0.1; // m/s
constexpr std::uint32_t most_judgements = 24;
constexpr std::size_t few = 8; // Bodies, whose soft blows are followed closely.
constexpr double substeps_in_a_blow = 12;
constexpr double briefest_in_a_crowd = 0.001; // s
constexpr std::ptrdiff_t rubble = 4;          // Pieces.

bool is_hasty(const Party& party) {
    return party.flesh != nullptr && party.flesh->gauges.haste > 0;
}

bool is_cushion(const Party& party) {
    return party.flesh != nullptr && party.temper.is_soft() && !party.temper.dents() &&
           party.temper.strength > party.temper.modulus / 2;
}

double inverse_mass(const Party& party, Vec3 point, Vec3 normal) {
    const Vec3 lever = cross(point - party.world_center(), normal);
    return party.mass > 0
               ? 1 / party.mass + dot(lever, party.principal.spin(party.pose.rotation, lever))
               : 0;
}

double restitution_of(const Party& one, const Party& other) {
    if (other.mass > 0 && (one.actor->crumbles || other.actor->crumbles)) {
        return 0;
    }
    return std::max(
        {one.actor->restitution, other.actor != nullptr ? other.actor->restitution : 0, 0.0});
}

} // namespace

double Flexing::frame_closing(const Contact& contact) const {
    return dot(parties_[contact.parties[1]].velocity_at(contact.points[1]) -
                   parties_[contact.parties[0]].velocity_at(contact.points[0]),
               contact.normal);
}

double Flexing::rebound_of(const Pair& pair, const Contact& contact) const {
    const auto rings = [&](std::uint32_t party) {
        return parties_[party].factor != nullptr && flexers_[party]->rings();
    };
    if (pair.blow == 0 || contact.closing < least_blow ||
        std::ranges::any_of(pair.parties, rings)) {
        return -1;
    }
    return restitution_of(parties_[pair.parties[0]], parties_[pair.parties[1]]) *
           std::min(contact.closing, pair.blow);
}

void Flexing::halt(std::uint32_t party) {
    if (parties_[party].body != nullptr) {
        parties_[party].halted = true;
        parties_[party].factor = nullptr;
    }
}

double Flexing::meet_blows(double seconds, Vector<Touch>& touches) {
    double wait = infinity;
    for (Pair& pair : pairs_) {
        const Party& one = parties_[pair.parties[0]];
        const Party& other = parties_[pair.parties[1]];
        const double least =
            std::max(least_blow, 3 * length(one.actor->field) * std::min(usual_, 0.01));
        const Contact* hardest = nullptr;
        for (const Contact& contact : contacts_of(pair)) {
            const double speed =
                contact.closing > least ? std::min(contact.closing, frame_closing(contact)) : 0;
            if (speed > std::max(least, pair.blow) &&
                contact.gap < (contact.closing + least / 3) * seconds) {
                hardest = &contact;
                pair.blow = speed;
            }
        }
        const bool goes_on = pair.hold_count > 0 && (is_hasty(one) || is_hasty(other) ||
                                                     is_cushion(one) || is_cushion(other));
        if (hardest == nullptr || one.halted || other.halted || goes_on ||
            std::exchange(pair.judged, true)) {
            continue;
        }
        const double lightness = inverse_mass(one, hardest->points[0], hardest->normal) +
                                 inverse_mass(other, hardest->points[1], hardest->normal);
        touches.push_back({handles_of(pair), hardest->points[1], hardest->normal, pair.blow,
                           (1 + restitution_of(one, other)) * pair.blow /
                               std::max(lightness, 1e-3 / one.actor->mass)});
        wait = std::min(wait, judge_blow(pair, *hardest, seconds));
    }
    return wait;
}

// What is soft needs no judge: a blow lasts about as long as sound takes to cross it and come back.
bool Flexing::cushion(const Pair& pair) {
    bool is_soft = false;
    for (const std::uint32_t index : pair.parties) {
        if (const Party& party = parties_[index]; is_cushion(party)) {
            const Temper& temper = party.temper;
            const double lasting = 2.2 * temper.build.size *
                                   std::sqrt(temper.density / (temper.modulus * temper.vigour));
            const bool is_close = parties_.size() <= few;
            const double step =
                std::min(is_close ? lasting / substeps_in_a_blow : lasting,
                         party.model().longest_edge * (is_close ? 0.12 : 0.25) / pair.blow);
            if (step < usual_) {
                flexers_[index]->hasten(step, lasting);
            }
            is_soft = true;
        }
    }
    return is_soft;
}

double Flexing::judge_blow(Pair& pair, const Contact& hardest, double seconds) {
    const Party& one = parties_[pair.parties[0]];
    const Party& other = parties_[pair.parties[1]];
    const auto is_seen_to = [](const Party& own, const Party& by) {
        return is_hasty(own) && !by.temper.breaks();
    };
    if (cushion(pair)) {
        return parties_.size() <= few ? std::max(hardest.gap, 0.0) / hardest.closing : 0;
    }
    if (is_seen_to(one, other) || is_seen_to(other, one) ||
        !Judge::may_matter(one, other, pair.blow) || ++judgements_ > most_judgements) {
        return infinity;
    }
    const Finding finding =
        judge_.weigh({parties_, zone_->ties, zone_->tank, circumstances_.materials}, pair.parties,
                     seconds, &aftermath_.ruptures);
    // So brief a blow would take hundreds of substeps, each with all the rubble about it.
    if (finding.outcome == Finding::Outcome::bends && finding.lasting < briefest_in_a_crowd &&
        std::ranges::count_if(
            parties_, [](const Party& party) { return party.temper.is_piece; }) > rubble) {
        return infinity;
    }
    for (std::size_t end = 0; end < 2; ++end) {
        const std::uint32_t party = pair.parties[end];
        if (finding.outcome == Finding::Outcome::breaks &&
            (finding.concerns[end] || parties_[party].mass > 0)) {
            halt(party);
        } else if (finding.outcome == Finding::Outcome::bends && finding.concerns[end]) {
            flexer_for(party).hasten(finding.lasting / substeps_in_a_blow, 1.5 * finding.lasting);
        }
    }
    pair.judged = finding.outcome != Finding::Outcome::misses;
    return finding.outcome == Finding::Outcome::bends ? finding.delay : infinity;
}

// Rigid parties are judged by the mean of the forces on them.
void Flexing::weigh_burdens() {
    const std::span<double> totals = pressing_.assembly.arena().take<double>(parties_.size(), 0);
    for (const Burden& burden : burdens_) {
        totals[burden.party] += length(burden.amount) / burdened_for_;
    }
    for (std::uint32_t index = 0; index < zone_->actors.size(); ++index) {
        const Party& party = parties_[index];
        const Temper& temper = party.temper;
        const Actor& actor = *party.actor;
        if (party.flesh != nullptr || party.halted || party.asleep || !temper.responds()) {
            continue;
        }
        // Half of the forces on it bear the other half. Pieces are many, and are trusted further.
        const double force = totals[index] / (temper.is_piece ? 6 : 2) +
                             circumstances_.force_on(actor.handle) +
                             (party.grips.empty() ? 0 : actor.mass * length(actor.field));
        if (temper.may_sag_under(force) || (temper.dents() && temper.may_fail_under(force))) {
            flexer_for(index);
        } else if (temper.breaks() && temper.may_fail_under(force) &&
                   ++judgements_ <= 2 * most_judgements) {
            pushes_.clear();
            for (const Burden& burden : burdens_) {
                if (burden.party == index) {
                    pushes_.push_back({burden.rest, burden.amount / burdened_for_});
                }
            }
            for (const Load& load : circumstances_.loads_on(actor.handle)) {
                pushes_.push_back({load.rest, load.force});
            }
            if (judge_.bear(party, pushes_, *circumstances_.materials, aftermath_.ruptures)) {
                halt(index);
            }
        }
    }
    burdens_.clear();
    burdened_for_ = 0;
}

} // namespace scoria
