#include "solid/flexing.h"

#include "core/check.h"
#include "core/trigonometry.h"

#include <numeric>

namespace scoria {
namespace {

constexpr double substep_rate = 120;
constexpr std::size_t crowd = 40; // Of bodies, which then take substeps twice as long.
constexpr std::uint32_t most_substeps = 400;

bool is_stirring(const Party& party) {
    return party.actor != nullptr &&
           (party.actor->dynamic() ? !party.asleep : party.actor->role == Role::driven);
}

bool is_gripped(const Party& party, Vec3 rest) {
    return std::ranges::any_of(
        party.grips, [&](const Bounds& grip) { return grip.grown(resting_gap).contains(rest); });
}

bool is_wild(const Twist& twist) {
    return !(length(twist.velocity) <= 2 * max_speed && length(twist.spin) <= 100 * max_spin);
}

} // namespace

Flexing::Flexing(Memory& memory, Library& library, Judge& judge, Aftermath& aftermath)
    : library_(library), judge_(judge), aftermath_(aftermath), arena_(memory), meetings_(memory),
      pressing_(memory), pairs_(&memory), contacts_(&memory), holds_(&memory), burdens_(&memory),
      pushes_(&memory) {}

void Flexing::solve(const Zone& zone, const Circumstances& circumstances, Vector<Touch>& touches) {
    circumstances_ = circumstances;
    touches_ = &touches;
    begin(zone);
    while (elapsed_ < (1 - 1e-9) * zone.duration) {
        take_substep();
    }
    end(touches);
}

void Flexing::begin(const Zone& zone) {
    arena_.reset();
    zone_ = &zone;
    parties_ = cast_parties(zone, circumstances_, arena_);
    flexers_ = arena_.take<Flexer*>(parties_.size(), nullptr);
    pressed_ = arena_.take<bool>(parties_.size());
    const double rate = zone.actors.size() > crowd ? substep_rate / 2 : substep_rate;
    usual_ = zone.duration / std::max(std::ceil(zone.duration * rate - 1e-6), 1.0);
    elapsed_ = burdened_for_ = 0;
    substeps_ = judgements_ = 0;
    burdens_.clear();
    for (std::uint32_t party = 0; party < zone.actors.size(); ++party) {
        if (zone.actors[party].role == Role::awake) {
            rouse(party);
        }
        if (flexers_[party] == nullptr) {
            parties_[party].dress(library_);
        }
    }
    bond_holds_ = arena_.take<Hold>(zone.ties.size());
    for (std::size_t index = 0; index < zone.ties.size(); ++index) {
        const std::array subjects{zone.ties[index].handle, Handle{}};
        const std::span<const Hold> found = holds_of(circumstances_.holds, subjects);
        bond_holds_[index] = found.empty() ? Hold{subjects, {}, {}} : found[0];
        zone.ties[index].load = 0;
    }
    latest_ = usual_;
    for (const Party& party : parties_) {
        if (party.flesh != nullptr && party.flesh->gauges.stride > 0) {
            latest_ = std::min(latest_, std::sqrt(party.flesh->gauges.stride));
        }
    }
    list_pairs();
}

std::array<Handle, 2> Flexing::handles_of(const Pair& pair) const {
    const Actor* other = parties_[pair.parties[1]].actor;
    return {parties_[pair.parties[0]].actor->handle, other != nullptr ? other->handle : Handle{}};
}

// The dynamic come first in a zone.
void Flexing::list_pairs() {
    pairs_.clear();
    holds_.clear();
    const std::span<const Actor> actors = zone_->actors;
    const auto are_joined = [&](std::uint32_t one, std::uint32_t other) {
        return std::ranges::any_of(zone_->ties, [&](const Tie& tie) {
            return tie.joint->kind != JointKind::rope &&
                   std::minmax(tie.actors[0], tie.actors[1]) == std::minmax(one, other);
        });
    };
    for (std::uint32_t one = 0; one < actors.size() && actors[one].dynamic(); ++one) {
        const Bounds reach = actors[one].reach.grown(actors[one].travel);
        for (std::uint32_t other = one + 1; other <= actors.size(); ++other) {
            if (other == actors.size() ||
                (reach.overlaps(actors[other].reach) && !are_joined(one, other) &&
                 !(actors[one].in_shower && actors[other].in_shower))) {
                Pair& pair = pairs_.emplace_back(Pair{{one, other}});
                const std::span<const Hold> holds =
                    holds_of(circumstances_.holds, handles_of(pair));
                pair.first_hold = static_cast<std::uint32_t>(holds_.size());
                pair.hold_count = static_cast<std::uint32_t>(holds.size());
                holds_.insert(holds_.end(), holds.begin(), holds.end());
            }
        }
    }
}

void Flexing::rouse(std::uint32_t index) {
    Party& party = parties_[index];
    Actor& actor = *party.actor;
    actor.woken = std::exchange(party.asleep, false);

    if (party.temper.flexes() &&
        (party.body->flexing() ||
         has_cause_to_flex(party.temper, actor, circumstances_.force_on(actor.handle)))) {
        flexer_for(index);
    }
}

Flexer& Flexing::flexer_for(std::uint32_t party) {
    if (flexers_[party] == nullptr) {
        Flesh& draft = aftermath_.drafts.add(parties_[party].actor->handle);
        flexers_[party] = std::construct_at(arena_.take<Flexer>(1).data(), parties_[party], draft,
                                            library_, circumstances_, arena_);
    }
    return *flexers_[party];
}

double Flexing::nominal_step() const {
    double nominal = usual_;
    for (const Party& party : parties_) {
        if (party.flesh != nullptr && party.moves()) {
            const Flesh::Gauges& gauges = party.flesh->gauges;
            nominal = std::min({nominal, gauges.haste > 0 ? gauges.haste_step : usual_,
                                gauges.pace > 0 ? gauges.pace : usual_});
        }
    }
    return substeps_ < most_substeps ? nominal : usual_;
}

void Flexing::take_substep() {
    const double left = zone_->duration - elapsed_;
    const auto share_of_rest = [left](double step) {
        return left / std::max(std::ceil(left / step - 0.3), 1.0);
    };
    double nominal = nominal_step();
    double seconds = share_of_rest(nominal);
    find_contacts(seconds);
    // All goes on as it was until just before a blow lands.
    const double wait = meet_blows(seconds, *touches_);
    const double hasty = nominal_step();
    const bool leads_up = hasty < nominal && wait > hasty;
    nominal = leads_up ? nominal : hasty;
    seconds = leads_up ? std::min(wait - hasty / 2, seconds) : share_of_rest(nominal);
    seconds = left - seconds < hasty / 4 ? left : seconds;

    for (std::uint32_t party = 0; party < parties_.size(); ++party) {
        if (flexers_[party] != nullptr && parties_[party].moves()) {
            if (flexers_[party]->feel(aftermath_.ruptures)) {
                halt(party);
            } else {
                flexers_[party]->brace(library_, nominal, !leads_up);
            }
        }
    }
    press(seconds);
    elapsed_ += seconds;
    latest_ = seconds;
    burdened_for_ += seconds;
    ++substeps_;
    move(seconds);
    for (std::uint32_t party = 0; party < parties_.size(); ++party) {
        if (parties_[party].factor != nullptr) {
            flexers_[party]->pace(leads_up ? 0 : seconds);
        }
    }
    remember(seconds);
    if (elapsed_ > (1 - 1e-9) * zone_->duration ||
        (nominal < usual_ && burdened_for_ > usual_ / 2)) {
        weigh_burdens();
    }
}

/// Returns whether that woke anything.
bool Flexing::look_at(Pair& pair, double seconds) {
    const auto [one, other] = pair.parties;
    if (pair.looked_at || !(is_stirring(parties_[one]) || is_stirring(parties_[other]))) {
        return false;
    }
    pair.looked_at = true;
    pair.first = static_cast<std::uint32_t>(contacts_.size());
    if (meetings_.may_meet(one, other)) {
        meetings_.meet(one, other, contacts_);
    }
    pair.count = static_cast<std::uint32_t>(contacts_.size()) - pair.first;
    pair.touched = std::ranges::any_of(contacts_of(pair), [&](const Contact& contact) {
        return contact.gap < resting_gap + std::max(contact.closing, 0.0) * seconds;
    });
    const std::uint32_t sleeper = parties_[one].asleep ? one : other;
    if (!pair.touched || !parties_[sleeper].asleep) {
        return false;
    }
    rouse(sleeper);
    return true;
}

void Flexing::find_contacts(double seconds) {
    contacts_.clear();
    for (Pair& pair : pairs_) {
        pair.looked_at = false;
        pair.count = 0;
        pair.blow = 0;
    }
    // What is at rest may yet fall, or be pushed, within the substep.
    meetings_.begin(parties_, zone_->tank, seconds,
                    resting_gap + length(zone_->gravity) * seconds * seconds);
    for (bool woke = true; woke;) {
        woke = false;
        for (const Tie& tie : zone_->ties) {
            for (std::size_t end = 0; end < 2 && tie.actors[1] != Tie::to_world; ++end) {
                if (parties_[tie.actors[end]].asleep &&
                    is_stirring(parties_[tie.actors[1 - end]])) {
                    rouse(tie.actors[end]);
                    woke = true;
                }
            }
        }
        for (Pair& pair : pairs_) {
            woke = look_at(pair, seconds) || woke;
        }
    }
}

// The forces of a blow that has landed would throw everything if they lasted longer.
double Flexing::lasting_share(double seconds) const {
    return std::min(4 * latest_ / seconds, 1.0);
}

// Each force passes to the nearest contact, so their sum is kept when the contacts change.
void Flexing::recall(const Pair& pair, double seconds) {
    const std::span<Contact> contacts = contacts_of(pair);
    for (const Hold& hold :
         std::span(holds_).subspan(pair.first_hold, contacts.empty() ? 0 : pair.hold_count)) {
        Contact& nearest = *std::ranges::min_element(contacts, {}, [&](const Contact& contact) {
            return dot(contact.rests[0] - hold.place, contact.rests[0] - hold.place);
        });
        if (nearest.gap - nearest.closing * seconds < resting_gap) {
            nearest.force += hold.force * lasting_share(seconds);
        }
    }
}

void Flexing::press(double seconds) {
    Assembly& assembly = pressing_.assembly;
    pressing_.begin(parties_);
    for (const Pair& pair : pairs_) {
        const Party& one = parties_[pair.parties[0]];
        const Party& other = parties_[pair.parties[1]];
        if (!one.moves() && !other.moves()) {
            continue;
        }
        recall(pair, seconds);
        const std::optional<Vec3> way = pressing_.way_out(contacts_of(pair));
        for (Contact& contact : contacts_of(pair)) {
            if (one.mass + other.mass > 0 ||
                !(is_gripped(one, contact.rests[0]) || is_gripped(other, contact.rests[1]))) {
                pressing_.add(contact, seconds, rebound_of(pair, contact), way);
            } else {
                contact.force = {};
            }
        }
    }
    const auto floor = static_cast<std::uint32_t>(parties_.size() - 1);
    for (std::size_t index = 0; index < zone_->ties.size(); ++index) {
        if (const Tie& tie = zone_->ties[index]; !tie.joint->is_pin()) {
            Bond& bond = pressing_.bonds.emplace_back(
                assembly, parties_, *tie.joint,
                std::array{tie.actors[0], std::min(tie.actors[1], floor)});
            bond.force = bond_holds_[index].force * lasting_share(seconds);
            bond.torque = bond_holds_[index].place * lasting_share(seconds);
        }
    }
    assembly.finish();
    for (std::uint32_t index = 0; index < floor; ++index) {
        const Actor& actor = *parties_[index].actor;
        assembly.push_frame(index, (actor.field + actor.push) * (actor.mass * seconds),
                            actor.torque * seconds);
        if (parties_[index].factor != nullptr) {
            flexers_[index]->drive(assembly.plain(index).subspan(1), seconds);
        }
    }
    pressing_.solve(seconds);
    pressing_.end(seconds);

    std::ranges::fill(pressed_, false);
    for (const Contact& contact : contacts_) {
        for (const std::uint32_t party : contact.parties) {
            pressed_[party] = pressed_[party] || contact.force != Vec3{};
        }
    }
    auto bond = pressing_.bonds.begin();
    for (std::size_t index = 0; index < zone_->ties.size(); ++index) {
        if (Tie& tie = zone_->ties[index]; !tie.joint->is_pin()) {
            bond_holds_[index] = {bond_holds_[index].subjects, bond->torque, bond->force};
            // As its mean over a usual substep, or a blow would break any joint.
            tie.load =
                std::max(tie.load, length(bond->force) * std::min(seconds / usual_ * 4, 1.0));
            pressed_[tie.actors[0]] = pressed_[std::min(tie.actors[1], floor)] = true;
            ++bond;
        }
    }
}

/// Returns false if any node or frame has been given a speed past all reason.
bool Flexing::advance_nodes(double seconds) {
    const Assembly& assembly = pressing_.assembly;
    bool is_sound = true;
    for (std::uint32_t index = 0; index < zone_->actors.size(); ++index) {
        const Party& party = parties_[index];
        if (party.factor != nullptr &&
            !flexers_[index]->advance(assembly.plain(index).subspan(1), seconds)) {
            is_sound = false;
        }
        is_sound =
            is_sound && !(party.mass > 0 && party.moves() && is_wild(assembly.twist_of(index)));
    }
    return is_sound;
}

// A solve that has diverged moves no frame, starts no other solve, and earns no more haste.
void Flexing::forget_forces() {
    for (Contact& contact : contacts_) {
        contact.force = {};
    }
    for (Hold& hold : bond_holds_) {
        hold.force = hold.place = {};
    }
    substeps_ = std::max(substeps_, most_substeps);
}

void Flexing::move(double seconds) {
    const Assembly& assembly = pressing_.assembly;
    const std::span<Twist> before = pressing_.assembly.arena().take<Twist>(parties_.size());
    const bool has_diverged = !advance_nodes(seconds);
    if (has_diverged) {
        forget_forces();
    }
    double energy = 0; // Of the frames, had nothing stopped them.
    for (std::uint32_t index = 0; index < zone_->actors.size(); ++index) {
        Party& party = parties_[index];
        const Actor& actor = *party.actor;
        if (actor.role == Role::driven && !party.halted) {
            party.pose =
                interpolate(actor.pose, actor.end, std::min(elapsed_ / zone_->duration, 1.0));
        }
        if (party.mass == 0 || !party.moves()) {
            continue;
        }
        energy += party.kinetic_energy();
        // With nothing to hold it, this is exact.
        const Twist twist = before[index] = has_diverged ? party.twist : assembly.twist_of(index);
        const Vec3 velocity =
            pressed_[index] ? twist.velocity : (twist.velocity + party.twist.velocity) / 2.0;
        const Vec3 center = party.world_center() + velocity * seconds;
        const Vec3 momentum = party.principal.momentum(party.pose.rotation, twist.spin);
        const Quat rotation = party.principal.tumble(party.pose.rotation, momentum, seconds);
        party.pose = {center - rotation.rotate(party.center), rotation};
        party.twist = {twist.velocity, party.principal.spin(rotation, momentum)};
    }
    if (!has_diverged && pressing_.rebound()) {
        bounce(before, energy);
    }
}

// What is wedged cannot bounce off all sides at once, and to try would take energy from nowhere.
void Flexing::bounce(std::span<const Twist> stopped, double most_energy) {
    const auto give = [&](double share) {
        double energy = 0;
        for (std::uint32_t index = 0; index < zone_->actors.size(); ++index) {
            if (Party& party = parties_[index]; party.mass > 0 && party.moves()) {
                const Twist rebound = pressing_.assembly.twist_of(index);
                party.twist.velocity += (rebound.velocity - stopped[index].velocity) * share;
                party.twist.spin += (rebound.spin - stopped[index].spin) * share;
                energy += party.kinetic_energy();
            }
        }
        return energy;
    };
    for (std::uint32_t index = 0; index < zone_->actors.size(); ++index) {
        if (parties_[index].mass > 0 && parties_[index].moves() &&
            is_wild(pressing_.assembly.twist_of(index))) {
            return;
        }
    }
    const bool is_driven = std::ranges::count(zone_->actors, Role::driven, &Actor::role) > 0;
    const double least = give(0);
    if (const double full = give(1); !is_driven && full > std::max(most_energy, least)) {
        give(std::max(most_energy - least, 0.0) / (full - least) - 1);
    }
}

void Flexing::remember(double seconds) {
    holds_.clear();
    for (Pair& pair : pairs_) {
        pair.first_hold = static_cast<std::uint32_t>(holds_.size());
        for (const Contact& contact : contacts_of(pair)) {
            pair.has_pressed = pair.has_pressed || contact.force != Vec3{};
            // The force of a blow that a substep does not follow says nothing of the next.
            if (contact.force == Vec3{} || rebound_of(pair, contact) >= 0) {
                continue;
            }
            holds_.push_back({handles_of(pair), contact.rests[0], contact.force});
            for (std::size_t end = 0; end < 2; ++end) {
                const Party& party = parties_[pair.parties[end]];
                if (party.flesh == nullptr && (party.temper.responds() || !party.grips.empty())) {
                    burdens_.push_back(
                        {{contact.rests[end], contact.force * (end == 0 ? seconds : -seconds)},
                         pair.parties[end]});
                } else if (party.flesh != nullptr && party.flesh->gauges.haste > 0 &&
                           std::abs(frame_closing(contact)) > 0.3) {
                    party.flesh->gauges.hasten(party.flesh->gauges.haste_step,
                                               3 * party.flesh->gauges.haste_step);
                }
            }
        }
        pair.hold_count = static_cast<std::uint32_t>(holds_.size()) - pair.first_hold;
    }
}

void Flexing::end(Vector<Touch>& touches) {
    for (std::uint32_t index = 0; index < zone_->actors.size(); ++index) {
        const Party& party = parties_[index];
        Actor& actor = *party.actor;
        if (actor.dynamic()) {
            actor.end = party.pose;
            actor.end_twist = party.twist;
            actor.quivers = flexers_[index] != nullptr && flexers_[index]->finish(zone_->duration);
        }
    }
    for (const Pair& pair : pairs_) {
        if (pair.touched || pair.has_pressed) {
            touches.push_back({handles_of(pair), {}, {}});
        }
    }
    for (Tie& tie : zone_->ties) {
        if (tie.joint->is_pin()) {
            const Actor& actor = zone_->actors[tie.actors[0]];
            Vec3 force = (actor.field + actor.push) * actor.mass;
            for (const Hold& hold : holds_) {
                force += hold.force * (hold.subjects[0] == actor.handle
                                           ? 1.0
                                           : (hold.subjects[1] == actor.handle ? -1.0 : 0.0));
            }
            tie.load = length(force) / static_cast<double>(parties_[tie.actors[0]].grips.size());
        }
    }
    aftermath_.holds.insert(aftermath_.holds.end(), holds_.begin(), holds_.end());
    aftermath_.holds.insert(aftermath_.holds.end(), bond_holds_.begin(), bond_holds_.end());
}

} // namespace scoria
