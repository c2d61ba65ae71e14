// Only a liquid's skin need reach its flash point, and a particle is far thicker than that. So each
// that is open to the air gathers a dose toward lighting, beside its true heat.

#include "coupling/fire_heat.h"

namespace scoria {
namespace {

constexpr double skin_depth = 0.001;  // m
constexpr double pool_flux = 25e3;    // W/m² from its flames: diesel then burns 0.04 kg/(m² s).
constexpr double skin_loss = 20;      // W/(m² K)
constexpr double flash_speed = 1;     // m/s over liquid that is past its flash point.
constexpr double creeping = 1.2;      // K m/s over colder liquid: 3 cm/s on diesel.
constexpr double self_lighting = 150; // K past the flash point.
constexpr float least_open = 0.3F;
constexpr float longest_smothered = 0.25F; // s
constexpr std::uint32_t surrounded = 5;
constexpr std::size_t most_flames = 160;
constexpr std::uint32_t no_skin = ~0U;

// A particle that has burnt for longer than it could last goes soon, or the last of a pool would
// only ever halve.
constexpr float spent = 2.3F;
constexpr double haste_when_spent = 5;

// kg/(m² s)
double burning_rate(const Material& material, double air) {
    const double boils_at =
        material.boils ? material.boiling_point : material.combustion.dials.ignition_point;
    const double latent = material.latent_vaporisation > 0 ? material.latent_vaporisation : 300e3;
    return pool_flux /
           (material.specific_heat(Phase::liquid) * std::max(boils_at - air, 0.0) + latent);
}

} // namespace

void FireHeat::burn_liquid(const Pass& pass, PoolFire& fire) {
    burnt.clear();
    list_skins(pass, fire);
    if (!skins_.empty()) {
        heat_skins(pass);
        burn_skins(pass, fire);
    }
    gather_flames(pass, fire);
    fire.wicks.clear();
    for (const Skin& skin : skins_) {
        if (skin.wick.dose > 0) {
            fire.wicks.push_back(skin.wick);
        }
    }
    std::ranges::sort(fire.wicks, {}, &Wick::id);
}

void FireHeat::list_skins(const Pass& pass, const PoolFire& fire) {
    skins_.clear();
    const Drops& drops = pass.flow.drops();
    for (DropIndex drop = 0; drop < drops.size(); ++drop) {
        const HeatCurve& curve = pass.flow.curve_of(drop);
        if (!burns_as_liquid(pass.materials[drops.material(drop)]) ||
            curve.solid_share(drops.enthalpy(drop)) > 0 ||
            drops.enthalpy(drop) >=
                static_cast<float>(curve.boils_from + 0.99 * curve.latent_vaporisation)) {
            continue;
        }
        const auto known = std::ranges::lower_bound(fire.wicks, drops.id(drop), {}, &Wick::id);
        Skin skin{drop, known != fire.wicks.end() && known->id == drops.id(drop)
                            ? *known
                            : Wick{drops.id(drop)}};
        skin.open = drops.bare_area(drop) > 0
                        ? static_cast<float>(drops.openness(drop, normalized(pass.air.up)))
                        : 0;
        skin.wick.smothered = skin.open > least_open
                                  ? 0
                                  : skin.wick.smothered + static_cast<float>(pass.game_seconds);
        if (skin.open > least_open ||
            (skin.wick.dose > 0 && skin.wick.smothered < longest_smothered)) {
            skins_.push_back(skin);
        }
    }
}

void FireHeat::heat_skins(const Pass& pass) {
    const Drops& drops = pass.flow.drops();
    const auto celsius_of = [&](DropIndex drop) {
        return pass.flow.curve_of(drop).temperature(drops.enthalpy(drop));
    };
    const std::span<std::uint32_t> skin_of =
        pass.flow.arena().take<std::uint32_t>(drops.size(), no_skin);
    Bounds bounds;
    for (std::uint32_t index = 0; index < skins_.size(); ++index) {
        skin_of[skins_[index].drop] = index;
        bounds.include(drops.position(skins_[index].drop));
    }
    const auto meet = [&](DropIndex own, DropIndex other) {
        if (skin_of[own] != no_skin) {
            const bool is_lit = skin_of[other] != no_skin && skins_[skin_of[other]].wick.dose >= 1;
            const bool is_hot =
                celsius_of(other) >
                pass.materials[drops.material(own)].combustion.dials.ignition_point + self_lighting;
            skins_[skin_of[own]].lit_beside += is_hot ? surrounded : (is_lit ? 1 : 0);
        }
    };
    for (const DropPair& pair : drops.pairs()) {
        meet(pair.a, pair.b);
        meet(pair.b, pair.a);
    }
    // The pool's own flames creep over it, as those of a body do.
    gather_near(pass, bounds, {});
    std::erase_if(near_, [](const Blaze* blaze) { return !blaze->body; });
    for (Skin& skin : skins_) {
        const Material& material = pass.materials[drops.material(skin.drop)];
        const FireDials& dials = material.combustion.dials;
        const double lack = dials.ignition_point - celsius_of(skin.drop);
        if (skin.wick.dose >= 1 || skin.lit_beside >= surrounded || lack < -self_lighting) {
            skin.wick.dose = std::max(skin.wick.dose, 1.0F);
            continue;
        }
        const double way = dials.is_directed()
                               ? dials.spread_speed * pass.game_seconds
                               : pass.seconds * (lack > creeping ? creeping / lack : flash_speed);
        double gain = std::min(skin.lit_beside / 3.0, 1.0) * way / drops.spacing();
        if (!near_.empty()) {
            const double flux =
                glare_at(drops.position(skin.drop) + pass.air.up * drops.spacing(), {})
                    .on(normalized(pass.air.up).as<float>())[0];
            const double needed = std::max(lack, 10.0);
            gain += std::max(flux - 2e3 - skin_loss * needed, 0.0) * pass.seconds /
                    (material.density(Phase::liquid) * skin_depth *
                     material.specific_heat(Phase::liquid) * needed);
        }
        skin.wick.dose =
            static_cast<float>(gain > 0 ? std::min(skin.wick.dose + gain, 1.0)
                                        : std::max(skin.wick.dose - 0.1 * pass.seconds, 0.0));
    }
}

void FireHeat::burn_skins(const Pass& pass, PoolFire& fire) {
    const Drops& drops = pass.flow.drops();
    const double face = drops.spacing() * drops.spacing();
    for (Skin& skin : skins_) {
        const MaterialIndex row = drops.material(skin.drop);
        if (const Material& material = pass.materials[row]; skin.wick.dose >= 1) {
            const double kilograms = to_kilograms(drops.mass(skin.drop));
            const double share = burning_rate(material, pass.air.temperature) * skin.open * face *
                                 pass.seconds / (material.combustion.dials.fuel * kilograms);
            fire.owed.resize(std::max<std::size_t>(fire.owed.size(), row + 1U));
            fire.owed[row] +=
                std::min(share * (skin.wick.dose >= spent ? haste_when_spent : 1), 1.0) * kilograms;
            skin.wick.dose = std::min(skin.wick.dose + static_cast<float>(share), spent);
        }
    }
    // From a place that differs each time, so that the pool goes down evenly.
    for (std::size_t count = 0; count < skins_.size(); ++count) {
        const Skin& skin = skins_[(count * 0x10001 + pass.seed % skins_.size()) % skins_.size()];
        const double kilograms = to_kilograms(drops.mass(skin.drop));
        if (skin.wick.dose >= 1 && fire.owed[drops.material(skin.drop)] >= kilograms &&
            std::ranges::find(burnt, skin.drop) == burnt.end()) {
            fire.owed[drops.material(skin.drop)] -= kilograms;
            burnt.push_back(skin.drop);
        }
    }
}

void FireHeat::gather_flames(const Pass& pass, PoolFire& fire) {
    const Drops& drops = pass.flow.drops();
    const auto burns = [](const Skin& skin) { return skin.wick.dose >= 1 && skin.open > 0; };
    const std::span<Skin> lit(skins_.begin(), std::ranges::partition(skins_, burns).begin());
    const double face = drops.spacing() * drops.spacing();
    const double width =
        drops.spacing() *
        std::ceil(std::sqrt(std::max(static_cast<double>(lit.size()) / most_flames, 9.0)));
    const auto place_of = [&](const Skin& skin) {
        const Vec3 place = drops.position(skin.drop) / width;
        return std::tuple(drops.material(skin.drop), std::floor(place.x), std::floor(place.y / 2),
                          std::floor(place.z));
    };
    std::ranges::sort(lit, {},
                      [&](const Skin& skin) { return std::pair(place_of(skin), skin.wick.id); });
    fire.flames.clear();
    for (auto next = lit.begin(); next != lit.end();) {
        const Skin& first = *next;
        Vec3 moment;
        double open = 0;
        for (; next != lit.end() && place_of(*next) == place_of(first); ++next) {
            moment += drops.position(next->drop) * double{next->open};
            open += next->open;
        }
        const Material& material = pass.materials[drops.material(first.drop)];
        PoolFlame& flame = fire.flames.emplace_back();
        flame.seat = moment / open + pass.air.up * (drops.spacing() / 2);
        flame.material = drops.material(first.drop);
        flame.hearths[1].width = static_cast<float>(std::sqrt(open * face));
        flame.hearths[1].power = static_cast<float>(burning_rate(material, pass.air.temperature) *
                                                    open * face * material.combustion.heat);
    }
}

} // namespace scoria
