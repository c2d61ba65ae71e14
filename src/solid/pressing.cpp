#include "solid/pressing.h"

namespace scoria {
namespace {

constexpr double slop = 0.001;                           // m of overlap that is left alone.
constexpr double parting_rate = 24, fastest_parting = 1; // 1/s and m/s
constexpr double least_agreement = 0.6; // Among the ways in which contacts would part a pair.
constexpr float settled = 1e-5F;        // m/s
// Rounds times contacts. A few bodies get many rounds, and a pile goes on from the substep before.
constexpr std::size_t effort = 5000, fewest_rounds = 6, most_rounds = 200;

double friction_of(const Party& one, const Party& other) {
    const double own = one.actor->friction;
    const double theirs = other.actor != nullptr ? other.actor->friction : -1;
    return std::min(own, theirs) < 0 ? std::max({own, theirs, 0.0}) : std::sqrt(own * theirs);
}

} // namespace

void Pressing::begin(std::span<Party> parties) {
    parties_ = parties;
    presses_.clear();
    bonds.clear();
    assembly.begin(parties);
}

// Where one has entered the other, its contacts point all ways. To part each along its own normal
// would pump both full of strain, so they are all given one way out.
std::optional<Vec3> Pressing::way_out(std::span<const Contact> contacts) const {
    Vec3 resultant;
    double total = 0, deepest = 0;
    for (const Contact& contact : contacts) {
        const double depth = std::max(-contact.gap - slop, 0.0);
        resultant += contact.normal * depth;
        total += depth;
        deepest = std::max(deepest, depth);
    }
    if (length(resultant) >= least_agreement * total) {
        return std::nullopt;
    }
    const Party& one = parties_[contacts[0].parties[0]];
    const Party& other = parties_[contacts[0].parties[1]];
    // Short of that it may only be clamped, and is just centred between the jaws.
    const bool is_deep =
        other.mass > 0 && deepest > std::min(one.actor->radius, other.actor->radius) / 10;
    return no_longer_than((is_deep ? normalized(one.world_center() - other.world_center()) * deepest
                                   : resultant / static_cast<double>(contacts.size())) *
                              parting_rate,
                          fastest_parting);
}

void Pressing::add(Contact& contact, double seconds, double rebound, std::optional<Vec3> way) {
    const Party& one = parties_[contact.parties[0]];
    const Party& other = parties_[contact.parties[1]];
    std::array<Blend, 2> blends;
    for (std::size_t end = 0; end < 2; ++end) {
        if (const Party& party = end == 0 ? one : other; party.factor != nullptr) {
            blends[end] = party.model().lattice.blend_at(contact.rests[end]);
        }
    }
    Press& press = presses_.emplace_back();
    press.contact = &contact;
    press.tangent = across(contact.normal);
    const std::array ways{contact.normal, press.tangent, cross(contact.normal, press.tangent)};
    for (std::size_t row = 0; row < ways.size(); ++row) {
        press.rows[row] =
            assembly.add({contact.parties[0], contact.points[0], ways[row], {}, {}, blends.data()},
                         {contact.parties[1], contact.points[1], -ways[row], {}, {}, &blends[1]});
        press.impulse[static_cast<int>(row)] =
            static_cast<float>(dot(contact.force, ways[row]) * seconds);
    }
    press.impulse = press.impulse.x > 0 ? press.impulse : Vec3f{};
    // What is pinned into a wall is not to be forced out of it.
    const double depth = one.mass + other.mass > 0 ? std::max(-contact.gap - slop, 0.0) : 0;
    const double parting = way && depth > 0 ? dot(*way, contact.normal)
                                            : std::min(depth * parting_rate, fastest_parting);
    press.target = static_cast<float>(contact.gap > 0 ? -contact.gap / seconds : parting);
    press.friction = static_cast<float>(friction_of(one, other));
    press.rebound = static_cast<float>(rebound);
}

void Pressing::weigh(Press& press) const {
    const auto& [normal, y, z] = press.rows;
    const float own = assembly.coupling(normal, normal);
    const float yy = assembly.coupling(y, y);
    const float zz = assembly.coupling(z, z);
    const float yz = assembly.coupling(y, z);
    const float sliding = (yy + zz) / 2 + std::sqrt((yy - zz) * (yy - zz) / 4 + yz * yz);
    press.weight = own > 1e-30F ? 1 / own : 0;
    press.sliding_weight = sliding > 1e-30F ? 1 / sliding : 0;
    press.drag_y = assembly.coupling(normal, y);
    press.drag_z = assembly.coupling(normal, z);
}

/// Returns about how much it changed the contact's speed.
float Pressing::relax(Press& press) const {
    const Vec3f speed = assembly.speeds(press.rows);
    Vec3f total{std::max(press.impulse.x + (press.target - speed.x) * press.weight, 0.0F), 0, 0};
    if (total.x == 0 && press.impulse == Vec3f{}) {
        press.change = {};
        return 0;
    }
    const float pushed = total.x - press.impulse.x;
    total.y = press.impulse.y - (speed.y + press.drag_y * pushed) * press.sliding_weight;
    total.z = press.impulse.z - (speed.z + press.drag_z * pushed) * press.sliding_weight;
    const float most = press.friction * total.x;
    if (const float squared = total.y * total.y + total.z * total.z; squared > most * most) {
        const float share = most / std::sqrt(squared);
        total = {total.x, total.y * share, total.z * share};
    }
    const Vec3f change = press.change = total - std::exchange(press.impulse, total);
    assembly.apply(press.rows, change);
    return length(change) / (press.weight + 1e-30F);
}

void Pressing::iterate() {
    const std::size_t count = presses_.size();
    const std::size_t rounds =
        std::clamp(effort / (count + 2 * bonds.size() + 1), fewest_rounds, most_rounds);
    double before = 0;
    for (std::size_t round = 1;; ++round) {
        float moved = 0;
        double progress = 0;
        for (Bond& bond : bonds) {
            moved = std::max(moved, bond.solve(assembly));
        }
        for (Press& press : presses_) {
            const float speed = relax(press);
            moved = std::max(moved, speed);
            progress += double{speed} * speed * press.weight;
        }
        if (moved < settled || round == rounds) {
            break;
        }
        const auto kept = static_cast<float>(progress < before ? progress / before : 0);
        before = progress;
        for (Press& press : presses_) {
            const Vec3f further = press.impulse.x > 0 ? press.course * kept : Vec3f{};
            press.course = further + press.change;
            if (further != Vec3f{}) {
                press.impulse += further;
                assembly.apply(press.rows, further);
            }
        }
    }
}

void Pressing::solve(double seconds) {
    for (Bond& bond : bonds) {
        bond.prepare(assembly);
        bond.begin(assembly, seconds);
    }
    for (Press& press : presses_) {
        weigh(press);
        if (press.impulse != Vec3f{}) {
            assembly.apply(press.rows, press.impulse);
        }
    }
    iterate();
}

void Pressing::end(double seconds) {
    for (Bond& bond : bonds) {
        bond.end(assembly, seconds);
    }
    for (const Press& press : presses_) {
        const Vec3 normal = press.contact->normal;
        const Vec3 force = press.impulse.as<double>() / seconds;
        press.contact->force =
            normal * force.x + press.tangent * force.y + cross(normal, press.tangent) * force.z;
    }
}

bool Pressing::rebound() {
    const auto bounces = [](const Press& press) {
        return press.rebound >= 0 && press.impulse.x > 0;
    };
    if (std::ranges::none_of(presses_, bounces)) {
        return false;
    }
    assembly.count_nodes(false);
    std::erase_if(presses_, [&](const Press& press) {
        return !bounces(press) && press.contact->gap > resting_gap;
    });
    for (Press& press : presses_) {
        press.target =
            bounces(press) ? press.rebound : std::min(assembly.speed(press.rows[0]), 0.0F);
        press.impulse = {};
        weigh(press);
    }
    for (Bond& bond : bonds) {
        bond.prepare(assembly);
        bond.begin(assembly, 0);
    }
    iterate();
    return true;
}

} // namespace scoria
