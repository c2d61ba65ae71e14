#include "world/waters.h"

namespace scoria {
namespace {

constexpr double surface_fullness = 0.5;
constexpr double droplet_fullness = 0.1; // A lone particle, or a film, never reaches one half.

} // namespace

std::span<const LiquidSums> World::measure(const Region& region) {
    sums_.resize(state_.materials.slot_count());
    particles_->measure(region, setting_.surroundings(state_).rheology, sums_);
    return sums_;
}

bool World::holds_grid_water(Handle handle) {
    Sensor& sensor = state_.sensors.at(handle);
    const std::optional<Region> region = sensor.mount.locate(state_.bodies);
    if (!region || state_.waters.liquids.empty() || (region->mask & 1U) == 0) {
        return false;
    }
    return sensor.is_wet.get(waters_->revision(), region->pose, [&] {
        for (std::size_t index = 0; index < state_.waters.liquids.size(); ++index) {
            if (sensor.sees(state_.waters.liquids[index].material()) &&
                waters_->measure(index, *region, water::Care::any_at_all).mass > 0) {
                return true;
            }
        }
        return false;
    });
}

LiquidReading World::sensed_liquid(Handle handle) {
    LiquidReading reading = sensed_particles(handle);
    Sensor& sensor = state_.sensors.at(handle);
    const std::optional<Region> region = sensor.mount.locate(state_.bodies);
    if (!region || state_.waters.liquids.empty() || (region->mask & 1U) == 0) {
        return reading;
    }
    return reading += sensor.water.get(waters_->revision(), region->pose, [&] {
        LiquidReading all;
        for (std::size_t index = 0; index < state_.waters.liquids.size(); ++index) {
            const MaterialIndex row = state_.waters.liquids[index].material();
            if (const water::Sums sums =
                    sensor.sees(row) ? waters_->measure(index, *region) : water::Sums{};
                sums.mass > 0) {
                all +=
                    {0, sums.mass,
                     HeatCurve::of_liquid(state_.materials[row]).temperature(sums.heat / sums.mass),
                     sums.speed, sums.momentum / sums.mass};
            }
        }
        return all;
    });
}

LiquidReading World::sensed_particles(Handle handle) {
    Sensor& sensor = state_.sensors.at(handle);
    const std::optional<Region> region = sensor.mount.locate(state_.bodies);
    if (!region) {
        return {};
    }
    return sensor.liquid.get(particles_->revision(), region->pose, [&] {
        LiquidReading reading;
        const std::span<const LiquidSums> sums = measure(*region);
        for (std::uint32_t row = 0; row < sums.size(); ++row) {
            const Tally& tally = sums[row].tally;
            if (tally.particles > 0 && sensor.sees(row)) {
                const double mass = tally.amount.mass.kilograms();
                reading.particles += tally.particles;
                reading.mass += mass;
                reading.temperature += sums[row].temperatures;
                reading.velocity += sums[row].momentum;
                reading.speed = std::max(reading.speed, sums[row].max_speed);
            }
        }
        if (reading.mass > 0) {
            reading.temperature /= reading.mass;
            reading.velocity = reading.velocity / reading.mass;
        }
        return reading;
    });
}

double World::sensed_solid_mass(Handle handle) {
    Sensor& sensor = state_.sensors.at(handle);
    const std::optional<Region> region = sensor.mount.locate(state_.bodies);
    if (!region) {
        return 0;
    }
    return sensor.solid_mass.get(solid_revision_, region->pose, [&] {
        double mass = 0;
        state_.bodies.for_each([&](Handle, const Body& body) {
            mass += sensor.sees(body.material) ? body.mass_within(*region) : 0;
        });
        return mass;
    });
}

PointReading World::sample(Vec3 point) {
    check_position("point", point);
    const LiquidSample liquid = particles_->sample(point, setting_.surroundings(state_));
    const double air = state_.laws.air_temperature;
    PointReading reading{liquid.density, liquid.pressure, air, liquid.velocity};
    if (liquid.fullness >= droplet_fullness && liquid.density > 0) {
        reading.temperature =
            HeatCurve::of_liquid(state_.materials[liquid.material]).temperature(liquid.enthalpy);
    }
    if (liquid.fullness < surface_fullness) {
        if (const auto [dip, found] = waters_->dip(point); found != nullptr) {
            reading = {
                found->density(), dip.pressure,
                HeatCurve::of_liquid(state_.materials[found->material()]).temperature(dip.enthalpy),
                dip.velocity};
        }
        state_.bodies.for_each([&](Handle, const Body& body) {
            if (!body.inert && body.region().contains(point)) {
                reading.temperature =
                    body.temperature_at(body.motion.pose().to_local(point), state_.materials);
            }
        });
    }
    return reading;
}

WetLine World::trace(Vec3 from, Vec3 to) {
    check_position("from", from);
    check_position("to", to);
    const WetLine line = particles_->trace(from, to);
    const WetLine on_grid = state_.waters.liquids.empty() ? WetLine{} : waters_->trace(from, to);
    return {std::min(line.wet + on_grid.wet, length(to - from)),
            std::max(line.reach, on_grid.reach)};
}

void World::to_temperatures(std::span<float> values, std::span<const std::uint8_t> materials,
                            std::span<float> solid_shares) {
    constexpr std::size_t values_per_task = 16384;
    const std::span<const Rheology> rheology = setting_.surroundings(state_).rheology;
    jobs_.for_each_range(values.size(), values_per_task, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            const HeatCurve& curve = rheology[materials[index]].curve;
            if (!solid_shares.empty()) {
                solid_shares[index] = static_cast<float>(curve.solid_share(values[index]));
            }
            values[index] = static_cast<float>(curve.temperature(values[index]));
        }
    });
}

Stock World::stock(MaterialIndex row) {
    const LiquidSums sums = measure({})[row];
    Stock stock{.solid = sums.frozen,
                .liquid = std::max(sums.tally.amount.mass.kilograms() - sums.frozen, 0.0),
                .boiled = row < state_.boiled.size() ? state_.boiled[row].kilograms() : 0,
                .burnt = row < state_.burnt.size() ? state_.burnt[row].kilograms() : 0};
    double weighted = sums.temperatures;
    double weight = stock.solid + stock.liquid;
    for (std::size_t index = 0; index < state_.waters.liquids.size(); ++index) {
        if (const water::Water& liquid = state_.waters.liquids[index]; liquid.material() == row) {
            const water::Sums seen = waters_->measure(index, {});
            const double mass = state_.waters.amount(index).mass.kilograms();
            const double enthalpy = seen.mass > 0 ? seen.heat / seen.mass : liquid.usual_enthalpy();
            stock.liquid += mass;
            // A sea's mass counts from its first level, so it may be none, or less.
            const double share = std::max(mass, 1e-9);
            weight += share;
            weighted += share * HeatCurve::of_liquid(state_.materials[row]).temperature(enthalpy);
        }
    }
    state_.bodies.for_each([&](Handle, const Body& body) {
        if (!body.inert && body.material == row) {
            const Stock held = body.stock(state_.materials);
            stock.solid += held.solid;
            stock.liquid += held.liquid;
            weight += held.solid + held.liquid;
            weighted += (held.solid + held.liquid) * held.temperature;
        }
    });
    stock.temperature = weight > 0 ? weighted / weight : 0;
    return stock;
}

Census World::census() {
    Census census;
    for (const LiquidSums& sums : measure({})) {
        census.amount += sums.tally.amount;
        census.liquid_momentum += sums.momentum;
        census.max_speed = std::max(census.max_speed, sums.max_speed);
    }
    state_.bodies.for_each([&](Handle, const Body& body) { census.amount += body.amount(); });
    const Amount on_grid = state_.waters.amount();
    census.amount += on_grid;
    census.on_grid = on_grid.mass.kilograms();
    return census;
}

} // namespace scoria
