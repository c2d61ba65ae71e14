#include "coupling/fire_heat.h"

#include "body/cell_recast.h"
#include "core/random.h"
#include "geometry/form.h"

namespace scoria {
namespace {

constexpr double contact_transfer = 300; // W/(m² K)
constexpr double hottest_douse = 110;    // °C
constexpr std::size_t most_screens = 8;
constexpr double longest_shade = 0.2, longest_heat_shade = 8; // s, on the world's clock and heat's.

// A jet that strikes a body bursts into spray that is far finer than particles. It reaches further
// with the root of the flow: a third of a metre for a litre a second.
constexpr double spray_reach = 11, widest_spray = 1.5, spray_speed = 1;
constexpr double slowest_jet = 0.4; // m/s

/// Brings part of a patch toward a temperature, layer by layer. Returns the joules that it gained.
/// @param capacity  J/K of what touches it.
double touch(const Body& body, const Material& material, Patch& patch, double celsius, double area,
             double capacity, double seconds) {
    const HeatCurve curve = HeatCurve::of_solid(material, false);
    const Layers masses = patch.layers(body.fuel->density);
    const double face = double{patch.area} / patch.sides;
    const double resistivity = 1 / (material.conductivity(Phase::solid) * body.fuel->density);
    Layers shares{};
    double above = 0;
    double reached = 0; // J/K
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        const double lag = (above + masses[layer]) / curve.cold_slope *
                           (1 / contact_transfer + (above + masses[layer] / 2) * resistivity);
        shares[layer] = std::min(area / face, 1.0) * seconds / (seconds + lag);
        reached += shares[layer] * masses[layer] * face / curve.cold_slope;
        above += masses[layer];
    }
    double gained = 0;
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        const float before = patch.enthalpy[layer];
        patch.enthalpy[layer] += static_cast<float>(
            (curve.enthalpy(celsius) - before) * shares[layer] * capacity / (capacity + reached));
        gained += (double{patch.enthalpy[layer]} - before) * masses[layer] * face;
    }
    if (patch.burn == Burn::unlit && patch.charcoal == 0 &&
        curve.temperature(patch.enthalpy[0]) > body.fire_dials(material).ignition_point) {
        patch.is_piloted = true;
        body.fuel->course.is_safe = false;
    }
    return gained;
}

// Some of the patches that are put out hiss.
void douse(const FireHeat::Pass& pass, const Body& body, std::uint32_t index, MaterialIndex water,
           Steam& steam) {
    constexpr double hissing_share = 0.15;
    Patch& patch = body.fuel->patches[index];
    const std::uint64_t luck = random_bits(pass.seed, index);
    if (patch.burn != Burn::unlit && patch.wet == 0 && random_share(luck, 0) < hissing_share) {
        const double size = 1.5 * body.fuel->size;
        const Vec3 point = (patch.point + patch.normal * static_cast<float>(size)).as<double>();
        steam.release(body.motion.pose().to_world(point), 600 * size * size * size, water, size,
                      luck);
    }
    patch.wet = patch.mass() > 0 ? 1 : 0;
    body.fuel->course.is_safe = false;
}

} // namespace

FireHeat::FireHeat(Memory& memory)
    : stirred(&memory), burnt(&memory), near_(&memory), screens_(&memory), skins_(&memory) {}

void FireHeat::run(const Pass& pass, Steam& steam) {
    books = {};
    stirred.clear();
    is_dousing = false;
    const std::span<const Solid> solids = pass.flow.solids();
    for (const Solid& solid : solids) {
        const Material& material = pass.materials[solid.body->material];
        if (solid.body->fuel) {
            solid.body->fuel->course.spray =
                std::max(solid.body->fuel->course.spray - spray_speed * pass.game_seconds, 0.0);
        } else if (solid.warm && solid.body->may_burn(material)) {
            if (solid.body->curve(material).temperature(enthalpy_range(*solid.body->cells).second) >
                solid.body->fire_dials(material).ignition_point) {
                stirred.push_back(solid.handle);
            }
        } else if (solid.warm) {
            irradiate(pass, solid);
        }
    }
    for (std::span<const Wetting> rest = pass.flow.touches(); !rest.empty();) {
        const auto end = std::ranges::find_if(
            rest, [&](const Wetting& wetting) { return wetting.solid != rest.front().solid; });
        meet_drops(pass, {rest.begin(), end}, steam);
        rest = {end, rest.end()};
    }
    for (const auto [a, b] : pass.flow.meetings()) {
        meet_body(pass, solids[a], solids[b]);
        meet_body(pass, solids[b], solids[a]);
    }
}

void FireHeat::gather_near(const Pass& pass, const Bounds& bounds, Handle except) {
    near_.clear();
    screens_.clear();
    Bounds between = bounds;
    for (const Blaze& blaze : pass.blazes) {
        if (squared_distance(bounds, blaze.seat) < blaze.reach * blaze.reach) {
            near_.push_back(&blaze);
            between.include(blaze.seat);
        }
    }
    for (const Solid& solid : near_.empty() ? std::span<const Solid>() : pass.flow.solids()) {
        if (solid.handle != except && solid.bounds.overlaps(between)) {
            screens_.push_back(Screen::of(solid.handle, *solid.body));
        }
    }
    keep_largest(screens_, most_screens);
}

Glare FireHeat::glare_at(Vec3 place, Quat frame) const {
    Exposure exposure(place, frame, screens_);
    for (const Blaze* blaze : near_) {
        exposure.add(*blaze);
    }
    return exposure.glare();
}

void FireHeat::irradiate(const Pass& pass, const Solid& solid) {
    gather_near(pass, solid.bounds, solid.handle);
    const Body& body = *solid.body;
    const Material& material = pass.materials[body.material];
    const HeatCurve curve = body.curve(material);
    const Pose& pose = body.motion.pose();
    const double air = pass.air.temperature - absolute_zero;
    // Bricks take turns, where passes are short.
    const double turns = std::clamp(
        std::floor(std::min(longest_shade / pass.game_seconds, longest_heat_shade / pass.seconds)),
        1.0, 16.0);
    std::uint64_t turn = pass.seed % 1024;
    for (Brick& brick : near_.empty() ? std::span<Brick>() : body.cells->bricks_to_heat()) {
        if (brick.patch_count == 0 || ++turn % static_cast<std::uint64_t>(turns) != 0) {
            continue;
        }
        const Glare glare =
            glare_at(pose.to_world(brick.patches()[brick.patch_count / 2].point.as<double>()),
                     pose.rotation);
        const double face = body.cells->size() * body.cells->size();
        for (const SurfacePatch& patch : brick.patches()) {
            const auto [front, back] = glare.on(patch.normal);
            const bool is_thin = patch.area > 1.9 * face &&
                                 brick.kilograms[patch.cell] < 0.5 * face * body.cells->size() *
                                                                   material.density(Phase::solid);
            const double flux = is_thin ? (front + back) / 2 : front;
            // However long the pass, it gets no hotter than would radiate that much.
            const double hottest = curve.enthalpy(
                std::sqrt(std::sqrt(air * air * air * air + 2 * flux / stefan_boltzmann)) +
                absolute_zero);
            const double kilograms = to_kilograms(brick.mass[patch.cell]);
            const double gain =
                std::min(material.emissivity * flux * patch.area * turns * pass.seconds / kilograms,
                         std::max(hottest - brick.enthalpy[patch.cell], 0.0));
            brick.enthalpy[patch.cell] += gain;
            books.absorbed += gain * kilograms;
        }
    }
}

void FireHeat::meet_drops(const Pass& pass, std::span<const Wetting> touches, Steam& steam) {
    const Solid& solid = pass.flow.solids()[touches.front().solid];
    const Body& body = *solid.body;
    const Material& material = pass.materials[body.material];
    const Drops& drops = pass.flow.drops();
    const auto celsius_of = [&](const Wetting& wetting) {
        return pass.flow.curve_of(wetting.drop).temperature(drops.enthalpy(wetting.drop));
    };
    if (!body.fuel) {
        if (body.may_burn(material) && std::ranges::any_of(touches, [&](const Wetting& wetting) {
                return celsius_of(wetting) > body.fire_dials(material).ignition_point;
            })) {
            stirred.push_back(solid.handle);
        }
        return;
    }
    Fuel& fuel = *body.fuel;
    const Twist twist = body.motion.dynamic() ? body.motion.twist(1) : Twist{};
    Vec3 moment;
    double jet = 0; // m³/s times the length that it runs over the body.
    double wetted = 0;
    MaterialIndex water = 0;
    for (const Wetting& wetting : touches) {
        const DropIndex drop = wetting.drop;
        const std::uint32_t index = fuel.nearest(body.rest_of(wetting.point).as<float>());
        Patch& patch = fuel.patches[index];
        if (patch.mass() == 0) {
            continue;
        }
        const double celsius = celsius_of(wetting);
        const double kilograms = to_kilograms(drops.mass(drop));
        drops.enthalpy(drop) -= static_cast<float>(
            touch(body, material, patch, celsius, wetting.area,
                  kilograms * pass.flow.curve_of(drop).least_specific_heat(), pass.seconds) /
            kilograms);
        if (celsius > hottest_douse || burns_as_liquid(pass.materials[drops.material(drop)])) {
            continue;
        }
        water = drops.material(drop);
        douse(pass, body, index, water, steam);
        const double speed = length(drops.velocity(drop) - twist.velocity);
        if (speed > slowest_jet && drops.bare_area(drop) > 1.2) {
            jet += drops.volume() * speed;
            moment += drops.position(drop) * (drops.volume() * speed);
            wetted += drops.spacing() * drops.spacing();
        }
    }
    stirred.push_back(solid.handle);
    if (jet > 0) {
        const double reach =
            std::min(spray_reach * std::sqrt(jet / std::sqrt(wetted)), widest_spray);
        double& radius = fuel.course.spray;
        radius = std::max(radius, std::min(radius + 2 * spray_speed * pass.game_seconds, reach));
        spray(pass, moment / jet, radius, water, steam);
    }
}

void FireHeat::spray(const Pass& pass, Vec3 center, double radius, MaterialIndex water,
                     Steam& steam) {
    for (const Solid& solid : pass.flow.solids()) {
        if (Fuel* fuel = solid.body->fuel.get();
            fuel != nullptr && squared_distance(solid.bounds, center) < radius * radius) {
            is_dousing = is_dousing || fuel->course.burning > 0;
            fuel->for_each_near(
                solid.body->motion.pose().to_local(center).as<float>(), static_cast<float>(radius),
                [&](std::uint32_t index) { douse(pass, *solid.body, index, water, steam); });
            stirred.push_back(solid.handle);
        }
    }
}

void FireHeat::meet_body(const Pass& pass, const Solid& hot, const Solid& fuelled) {
    const Body& body = *fuelled.body;
    const Material& material = pass.materials[body.material];
    if (!hot.warm || (!body.fuel && !body.may_burn(material))) {
        return;
    }
    // What is merely warm would be slow to ask, and changes nothing that matters to fire.
    const double ignition = body.fire_dials(material).ignition_point;
    const double least = body.fuel ? (pass.air.temperature + ignition) / 2 : ignition;
    const HeatCurve curve = hot.body->curve(pass.materials[hot.body->material]);
    const double size = hot.body->cells->size();
    const double gap = std::max(0.3 * size, 0.003);
    const Shape& shape = body.shape();
    for (Brick& brick : hot.body->cells->bricks_to_heat()) {
        for (const SurfacePatch& own : brick.patches()) {
            const double celsius = curve.temperature(brick.enthalpy[own.cell]);
            if (celsius <= least) {
                continue;
            }
            const Vec3 local = body.motion.pose().to_local(
                hot.body->motion.pose().to_world(own.point.as<double>()));
            if (!shape.bounds().grown(gap).contains(local) ||
                !(shape.nearest(local, gap).distance < gap)) {
                continue;
            }
            if (stirred.empty() || stirred.back() != fuelled.handle) {
                stirred.push_back(fuelled.handle);
            }
            if (!body.fuel) {
                return;
            }
            Patch& patch = body.fuel->patches[body.fuel->nearest(body.rest_of(local).as<float>())];
            const double kilograms = to_kilograms(brick.mass[own.cell]);
            if (patch.mass() > 0) {
                brick.enthalpy[own.cell] -=
                    touch(body, material, patch, celsius, std::min<double>(own.area, size * size),
                          kilograms * curve.least_specific_heat(), pass.seconds) /
                    kilograms;
            }
        }
    }
}

} // namespace scoria
