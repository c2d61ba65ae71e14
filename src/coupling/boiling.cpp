#include "coupling/boiling.h"

#include "core/groups.h"
#include "core/random.h"

#include <tuple>

namespace scoria {
namespace {

// More than a drop in the corner of a vessel seems to be.
constexpr double open_to_the_air = 0.8;

struct Boiler {
    std::uint32_t group;
    double rank;
    DropIndex drop;
};

// Returns how many of them, from the first, have boiled.
std::size_t share_out(const HeatFlow& flow, std::span<const Boiler> boilers) {
    const Drops& drops = flow.drops();
    const HeatCurve& curve = flow.curve_of(boilers.front().drop);
    const auto boiling = static_cast<float>(curve.boils_from);
    double spare = 0; // J
    for (const Boiler& boiler : boilers) {
        spare +=
            (double{drops.enthalpy(boiler.drop)} - boiling) * to_kilograms(drops.mass(boiler.drop));
    }
    std::size_t boiled = 0;
    for (const Boiler& boiler : boilers) {
        const double kilograms = to_kilograms(drops.mass(boiler.drop));
        const double wanted = spare / kilograms;
        const double given =
            &boiler == &boilers.back() ? wanted : std::min(wanted, curve.latent_vaporisation);
        drops.enthalpy(boiler.drop) = static_cast<float>(boiling + given);
        spare = given < wanted ? spare - given * kilograms : 0;
        boiled += given >= curve.latent_vaporisation ? 1 : 0;
    }
    return boiled;
}

void condense(HeatFlow& flow, const std::function<Vec3(Vec3)>& gravity_at, const Groups& groups,
              std::span<const bool> simmers) {
    struct Pocket {
        double spare = 0, room = 0; // J: beyond boiling in it, and short of that around it.
        bool vents = false;
    };
    constexpr std::uint32_t none = ~0U;
    const Drops& drops = flow.drops();
    const std::span<Pocket> pockets = flow.arena().take<Pocket>(drops.size(), {});
    const std::span<std::uint32_t> pocket_of = flow.arena().take<std::uint32_t>(drops.size(), none);
    for (const DropPair& pair : drops.pairs()) {
        if (simmers[pair.a] != simmers[pair.b] &&
            drops.material(pair.a) == drops.material(pair.b)) {
            pocket_of[simmers[pair.a] ? pair.b : pair.a] =
                groups.root(simmers[pair.a] ? pair.a : pair.b);
        }
    }
    const auto excess = [&](DropIndex drop) {
        return double{drops.enthalpy(drop)} - static_cast<float>(flow.curve_of(drop).boils_from);
    };
    for (DropIndex drop = 0; drop < drops.size(); ++drop) {
        const double joules = excess(drop) * to_kilograms(drops.mass(drop));
        if (simmers[drop]) {
            Pocket& pocket = pockets[groups.root(drop)];
            pocket_of[drop] = joules > 0 ? groups.root(drop) : none;
            pocket.spare += std::max(joules, 0.0);
            pocket.vents = pocket.vents ||
                           (drops.bare_area(drop) > 0 &&
                            drops.openness(drop, normalized(-gravity_at(drops.position(drop)))) >
                                open_to_the_air);
        } else if (pocket_of[drop] != none) {
            pockets[pocket_of[drop]].room -= joules;
        }
    }
    for (DropIndex drop = 0; drop < drops.size(); ++drop) {
        if (pocket_of[drop] != none && !pockets[pocket_of[drop]].vents) {
            const Pocket& pocket = pockets[pocket_of[drop]];
            const double share =
                std::min(pocket.spare, pocket.room) / (simmers[drop] ? pocket.spare : pocket.room);
            drops.enthalpy(drop) = static_cast<float>(drops.enthalpy(drop) - excess(drop) * share);
        }
    }
}

} // namespace

void pool_vapour(HeatFlow& flow, const std::function<Vec3(Vec3)>& gravity_at, std::uint64_t seed,
                 Vector<DropIndex>& boiled) {
    const Drops& drops = flow.drops();
    const auto boils = [&](DropIndex drop) {
        return drops.enthalpy(drop) > static_cast<float>(flow.curve_of(drop).boils_from);
    };
    std::size_t count = 0;
    for (DropIndex drop = 0; drop < drops.size(); ++drop) {
        count += boils(drop) ? 1 : 0;
    }
    boiled.clear();
    if (count == 0) {
        return;
    }
    boiled.reserve(std::bit_ceil(count));
    const Groups groups(flow.arena(), drops.size());
    const std::span<bool> simmers = flow.arena().take<bool>(drops.size());
    for (DropIndex drop = 0; drop < drops.size(); ++drop) {
        const HeatCurve& curve = flow.curve_of(drop);
        simmers[drop] = drops.enthalpy(drop) > curve.boils_from - near_boiling / curve.hot_slope;
    }
    for (const DropPair& pair : drops.pairs()) {
        if (simmers[pair.a] && simmers[pair.b] &&
            drops.material(pair.a) == drops.material(pair.b)) {
            groups.join(pair.a, pair.b);
        }
    }
    condense(flow, gravity_at, groups, simmers);

    std::span<Boiler> boilers = flow.arena().take<Boiler>(count);
    auto next = boilers.begin();
    for (DropIndex drop = 0; drop < drops.size(); ++drop) {
        if (simmers[drop] && boils(drop)) {
            *next++ = {groups.root(drop), -flow.gain_of(drop) * random_share(~seed, drops.id(drop)),
                       drop};
        }
    }
    boilers = {boilers.begin(), next};
    std::ranges::sort(boilers, {}, [](const Boiler& boiler) {
        return std::tuple(boiler.group, boiler.rank, boiler.drop);
    });
    for (auto first = boilers.begin(); first != boilers.end();) {
        const auto end = std::find_if(first, boilers.end(), [&](const Boiler& boiler) {
            return boiler.group != first->group;
        });
        const std::span<const Boiler> group(first, end);
        for (const Boiler& boiler : group.first(share_out(flow, group))) {
            boiled.push_back(boiler.drop);
        }
        first = end;
    }
}

// The steam is hundreds of times the drop's size, and drags liquid up with it at about the speed at
// which a bubble a few drops wide rises.
void stir_around(const Drops& drops, DropIndex boiled, Vec3 gravity, Vector<Kick>& kicks) {
    const double radius = 2.5 * drops.spacing();
    const double speed = std::sqrt(length(gravity) * radius);
    const Vec3 up = normalized(-gravity);
    const Vec3 center = drops.position(boiled) + up * drops.spacing();
    drops.for_each_within(Bounds{center, center}.grown(radius), [&](DropIndex drop) {
        const Vec3 offset = (drops.position(drop) - center) / radius;
        const double nearness = 1 - dot(offset, offset);
        const double lag =
            speed * nearness - dot(drops.velocity(drop) - drops.velocity(boiled), up);
        if (nearness > 0 && lag > 0 && drops.material(drop) == drops.material(boiled)) {
            kicks.push_back({drops.source(drop),
                             ((up + offset * 0.5) * std::min(lag, speed * nearness)).as<float>()});
        }
    });
}

} // namespace scoria
