#include "fire/burning.h"

namespace scoria {
namespace {

constexpr double buoyant_speed = 1.2; // m/s in a small flame.

// A surface gives off fuel by the heat that reaches it through its char (Tewarson 2002, in the SFPE
// handbook). With these, wood in a fire chars 0.65 mm a minute, and a thick plank alone goes out.
constexpr double own_flux = 22e3;         // W/m² from its own flame, less what it radiates.
constexpr double cold_core_loss = 8e3;    // W/m²
constexpr double gasification = 2.2e6;    // J/kg
constexpr double halving_char = 2;        // kg/m² that have charred: 4 mm of pine.
constexpr double least_rate = 0.004;      // kg/(m² s) that keep a flame alive.
constexpr double glowing_rate = 0.0025;   // kg/(m² s) of bare char.
constexpr double sheltered_rate = 0.0004; // And of char under a flame, in no other fire.
constexpr float directed_feed = 30e3F;    // W/m²: a directed fire burns as if in a larger one.
constexpr double flaking = 0.25; // The share of its char at which the rest goes up as sparks.

constexpr double drying_time = 300;     // s, in air.
constexpr double drying_heat = 250e3;   // J/m² that boil a film of water off.
constexpr double wet_convection = 300;  // W/(m² K)
constexpr double deepest_flow = 0.008;  // m that heat crosses into a core.
constexpr float settled_within = 0.02F; // K
constexpr float safe_flux = 8e3F;       // W/m²
constexpr float pilot_flux = 25e3F;     // W/m²

} // namespace

// A taller flame rises faster, and so stands straighter.
Vec3 Draught::lean(double height) const {
    return up + wind / std::sqrt(buoyant_speed * buoyant_speed + 9.81 * height);
}

Burning::Burning(Fuel& fuel, const Body& body, const Material& material, const Draught& air,
                 double time_scale, FireBooks& books)
    : fuel_(fuel), material_(material), dials_(body.fire_dials(material)),
      curve_(HeatCurve::of_solid(material, false)), air_(air), books_(books),
      lean_(body.motion.pose().rotation.inverse().rotate(air.lean()).as<float>()),
      time_scale_(time_scale), capacity_(static_cast<float>(1 / curve_.cold_slope)),
      ambient_(static_cast<float>(curve_.enthalpy(air.temperature))),
      ignition_(static_cast<float>(curve_.enthalpy(dials_.ignition_point))),
      may_burn_(body.may_burn(material)) {}

void Burning::advance(double seconds, Vector<std::uint32_t>& queue) {
    spread(seconds, queue);
    for (std::size_t leaf = 0; leaf < fuel_.glares.size(); ++leaf) {
        const Hearth& hearth = fuel_.hearths[fuel_.first_leaf() + leaf];
        const Glare& glare = fuel_.glares[leaf];
        for (std::uint32_t index = hearth.first; index < hearth.end; ++index) {
            if (Patch& patch = fuel_.patches[index]; patch.mass() > 0) {
                tend(patch,
                     glare.total > 0 ? glare.on(patch.normal) : std::array{glare.gas, glare.gas},
                     seconds);
            }
        }
    }
}

void Burning::tend(Patch& patch, std::array<float, 2> flux, double seconds) {
    flux = patch.sides == 2 ? std::array{std::max(flux[0], flux[1]), std::min(flux[0], flux[1])}
                            : std::array{flux[0], 0.0F};
    patch.feed = (flux[0] + flux[1]) / static_cast<float>(patch.sides);
    if (patch.wet > 0 || !may_burn_) {
        patch.burn = Burn::unlit;
        patch.is_piloted = false;
    }
    if (patch.wet > 0) {
        conduct(patch, {}, seconds);
        patch.wet = static_cast<float>(
            std::max(patch.wet - seconds * (1 / drying_time + flux[0] / drying_heat), 0.0));
    } else {
        conduct(patch, flux, seconds);
    }
    if (patch.burn != Burn::unlit) {
        eat(patch, std::min<double>(seconds, patch.lit_for));
        return;
    }
    patch.rate = patch.alight = 0;
    const float ignition = ignition_of(patch);
    const float warmth = (patch.enthalpy[0] - ambient_) / std::max(ignition - ambient_, 1.0F);
    patch.scorch = std::clamp(3 * warmth - 2, patch.scorch, 1.0F);
    // A directed fire keeps to its own speed.
    const bool may_flash = !dials_.is_directed() || fuel_.course.burning == 0;
    if (patch.is_piloted || (patch.enthalpy[0] > ignition && may_flash && would_catch(patch))) {
        patch.goaded += static_cast<float>(seconds);
        if (patch.goaded >= dials_.ignition_delay) {
            light(patch, 0, 0);
        }
    } else {
        patch.goaded = 0;
    }
}

// One implicit step through its layers, in enthalpy. A surface that burns stays at the point where
// it gives off fuel, and its flame makes that good.
void Burning::conduct(Patch& patch, std::array<float, 2> flux, double seconds) {
    const bool is_lit = patch.burn != Burn::unlit;
    const double goal = is_lit ? std::max(ignition_, ambient_) : ambient_;
    const auto is_there = [&](float enthalpy) {
        return std::abs(enthalpy - goal) < settled_within * capacity_;
    };
    if ((is_lit || flux[0] == 0) && std::ranges::all_of(patch.enthalpy, is_there)) {
        return;
    }
    const Layers masses = patch.layers(fuel_.density);
    const double span = seconds * curve_.cold_slope;
    Layers ties{}; // To the goal, in kg/m².
    Layers gains{};
    for (std::size_t side = 0; side < patch.sides; ++side) {
        const std::size_t layer = side * (layer_count - 1);
        if (is_lit) {
            ties[layer] = 1e4 * masses[layer] + 1e3 * span;
            continue;
        }
        gains[layer] = material_.emissivity * flux[side] * seconds;
        // Radiation is taken at where this step could bring it, so that a long one overshoots
        // little.
        const double own = patch.enthalpy[layer];
        const double ahead = std::min<double>(own + gains[layer] / masses[layer], ignition_);
        const double hot = curve_.temperature(std::max(own, ahead)) - absolute_zero;
        const double cold = air_.temperature - absolute_zero;
        const double loss =
            air_.convection + (patch.wet > 0 ? wet_convection : 0) +
            material_.emissivity * stefan_boltzmann * (hot * hot + cold * cold) * (hot + cold);
        ties[layer] = air_.cools ? loss * span : 0;
    }
    const double reach = material_.conductivity(Phase::solid) * fuel_.density * span;
    Layers onward{};
    Layers excess{};
    double link = 0;
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        const bool is_first = layer == 0;
        const double next = layer + 1 < layer_count
                                ? reach / std::min((masses[layer] + masses[layer + 1]) / 2,
                                                   deepest_flow * fuel_.density)
                                : 0;
        const double weight = 1 / (masses[layer] + ties[layer] + next +
                                   (is_first ? 0 : link * (1 - onward[layer - 1])));
        excess[layer] = weight * (masses[layer] * (patch.enthalpy[layer] - goal) + gains[layer] +
                                  (is_first ? 0 : link * excess[layer - 1]));
        onward[layer] = weight * next;
        link = next;
    }
    const double face = double{patch.area} / patch.sides;
    for (std::size_t layer = layer_count; layer-- > 0;) {
        excess[layer] += layer + 1 < layer_count ? onward[layer] * excess[layer + 1] : 0;
        patch.enthalpy[layer] = static_cast<float>(goal + excess[layer]);
        books_.absorbed += gains[layer] * face;
        (is_lit ? books_.absorbed : books_.from_air) -= ties[layer] * excess[layer] * face;
    }
}

// kg/(m² s)
double Burning::free_rate(const Patch& patch) const {
    const double solid = fuel_.density * patch.area; // kg/m
    const double depth = to_kilograms(patch.sound) / solid;
    const double yield = std::max(material_.combustion.char_yield, 0.01);
    const double charring = to_kilograms(patch.charcoal) / (yield * patch.area * halving_char);
    const double chill = std::clamp(
        (ignition_ - patch.enthalpy.back()) / std::max(ignition_ - ambient_, 1.0F), 0.0F, 1.0F);
    const double feed = std::max(dials_.is_directed() ? directed_feed : patch.feed,
                                 patch.is_piloted ? pilot_flux : 0);
    return (own_flux + feed - cold_core_loss * chill * depth / (depth + 0.005)) /
           (gasification * (1 + charring));
}

bool Burning::would_catch(const Patch& patch) const {
    return may_burn_ && patch.burn == Burn::unlit && patch.wet == 0 && patch.mass() > 0 &&
           (patch.charcoal == 0 || patch.sound == 0 || dials_.is_directed() ||
            free_rate(patch) > 1.2 * least_rate);
}

void Burning::eat(Patch& patch, double seconds) {
    const bool flames = patch.sound > 0;
    const double feed = dials_.is_directed() ? directed_feed : patch.feed;
    const double gassing = flames ? free_rate(patch) : 0;
    const double glowing = (flames ? sheltered_rate : glowing_rate) * (1 + feed / 16e3);
    const double fuel = dials_.fuel * patch.plenty;
    const double free = (flames ? gassing : glowing) * patch.area / fuel; // kg/s
    const double stock = to_kilograms(flames ? patch.sound : patch.charcoal);

    // The flame is part of the way across it, and must last until it has reached the next.
    double share = std::min((patch.lit_for + 1e-9) / (patch.crossing + 1e-9), 1.0);
    if (patch.hold > 0) {
        share = std::min(share, stock / (free * (1.1 * patch.hold + 2 * seconds)));
    }
    const auto quanta = [&](double rate, Mass most) {
        const double kilograms = rate * patch.area * share * seconds / fuel;
        return kilograms < to_kilograms(most)
                   ? std::min(to_quanta(std::max(kilograms, 0.0)) + 1, most)
                   : most;
    };
    const Mass gassed = flames ? quanta(gassing, patch.sound) : 0;
    const auto made =
        static_cast<Mass>(material_.combustion.char_yield * static_cast<double>(gassed));
    const Mass charcoal = patch.charcoal + made - quanta(glowing, patch.charcoal + made);
    const bool flakes_off = !flames && patch.hold == 0 &&
                            patch.share(charcoal) < flaking * material_.combustion.char_yield;
    lose(patch, patch.sound - gassed, flakes_off ? 0 : charcoal);

    const bool starves =
        flames && gassing < least_rate && !dials_.is_directed() && !patch.is_piloted;
    patch.burn = patch.mass() == 0 || starves ? Burn::unlit
                                              : (patch.sound > 0 ? Burn::flaming : Burn::glowing);
    const double lit = patch.burn == Burn::unlit ? 0 : patch.area * share;
    patch.alight = static_cast<float>(lit);
    patch.rate = static_cast<float>(
        lit *
        (flames ? gassing * (1 - material_.combustion.char_yield) + sheltered_rate : glowing));
}

void Burning::lose(Patch& patch, Mass sound, Mass charcoal) {
    const Mass lost = patch.mass() - sound - charcoal;
    const bool is_even = patch.enthalpy[0] == patch.enthalpy[1] &&
                         patch.enthalpy[0] == patch.enthalpy[2] &&
                         patch.enthalpy[0] == patch.enthalpy[3];
    const double before = is_even ? 0 : patch.heat(fuel_.density);
    patch.sound = sound;
    patch.charcoal = charcoal;
    books_.burnt +=
        {{lost, 0},
         is_even ? to_kilograms(lost) * patch.enthalpy[0] : before - patch.heat(fuel_.density)};
    books_.released += to_kilograms(lost) * material_.combustion.heat * dials_.fuel;
    fuel_.course.lost += lost > 0 && patch.mass() == 0 ? 1U : 0U;
}

void Burning::consume(Patch& patch) {
    lose(patch, 0, 0);
    patch.burn = Burn::unlit;
    patch.rate = patch.alight = 0;
}

void Burning::light(Patch& patch, double since, double crossing) {
    patch.burn = patch.sound > 0 ? Burn::flaming : Burn::glowing;
    patch.lit_for = static_cast<float>(since);
    patch.crossing = static_cast<float>(crossing);
    patch.alight = std::max(patch.alight, 1e-3F * patch.area);
    patch.is_piloted = false;
    patch.goaded = patch.hold = 0;
    patch.scorch = 1;
}

void Burning::pilot(Patch& patch) {
    if (!may_burn_ || patch.wet > 0 || patch.mass() == 0) {
        return;
    }
    if (patch.burn == Burn::unlit && dials_.ignition_delay == 0) {
        light(patch, 0, 0);
    }
    patch.is_piloted = true;
    fuel_.course.is_active = true;
}

void Burning::withdraw_pilots() {
    for (Patch& patch : fuel_.patches) {
        patch.is_piloted = patch.is_piloted && patch.burn == Burn::unlit && patch.mass() > 0;
    }
}

void Burning::finish() {
    fuel_.gather_flames(material_.combustion.heat);
    const auto is_settled = [&](const Patch& patch) {
        return patch.mass() == 0 ||
               (patch.burn == Burn::unlit && patch.wet == 0 && patch.feed == 0 &&
                !patch.is_piloted && std::ranges::all_of(patch.enthalpy, [&](float enthalpy) {
                    return std::abs(enthalpy - ambient_) < settled_within * capacity_;
                }));
    };
    fuel_.course.is_safe = std::ranges::all_of(fuel_.patches, [&](const Patch& patch) {
        return patch.burn == Burn::unlit && !patch.is_piloted && patch.wet == 0 &&
               patch.feed * static_cast<float>(patch.sides) < safe_flux &&
               patch.enthalpy[0] < 0.7F * ignition_of(patch) + 0.3F * ambient_;
    });
    fuel_.imprint.spoil();
    fuel_.course.is_active =
        fuel_.course.burning > 0 || !std::ranges::all_of(fuel_.patches, is_settled);
}

// Char stands between a flame and the layer that feeds it, and is far hotter than that.
BurnLook Burning::look_of(const Patch& patch) const {
    const float eaten = 1 - patch.share(patch.sound);
    const auto depth = static_cast<float>(to_kilograms(patch.whole) / (fuel_.density * patch.area));
    const float charred = std::min(std::max(eaten * depth / 0.0004F, 2.5F * eaten), 1.0F);
    const float lit = std::min(patch.alight / patch.area * 3, 1.0F);
    const float spent = patch.sound > 0 ? 0 : 1 - std::min(patch.share(patch.charcoal) * 8, 1.0F);
    const float glow = patch.burn == Burn::glowing ? 1 - 0.7F * spent : lit * (1 - 0.45F * charred);
    const auto skin = static_cast<float>(curve_.temperature(patch.enthalpy[0]));
    const float warmth = (patch.enthalpy[0] - ambient_) / std::max(ignition_ - ambient_, 1.0F);
    const float coals =
        patch.wet > 0 || patch.mass() == 0 ? 0 : charred * std::clamp(warmth - 0.5F, 0.0F, 0.5F);
    return {.temperature = patch.burn == Burn::unlit ? skin : std::max(skin, 450 + 400 * glow),
            .charred = 0.3F * patch.scorch + 0.7F * charred,
            .glow = patch.burn == Burn::unlit ? coals : glow,
            .ash = spent,
            .left = patch.share(patch.mass()),
            .wet = patch.wet};
}

} // namespace scoria
