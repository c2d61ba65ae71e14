#include "world/emitter.h"

#include "core/check.h"

namespace scoria {
namespace {

// Slower than this, a velocity has no direction worth keeping.
constexpr double least_speed = 1e-9;

double max_section(const Laws& laws) {
    return Nozzle::max_dense_sites * laws.particle_spacing * laws.particle_spacing;
}

} // namespace

Substance LiquidKind::substance(const MaterialTable& materials, const Laws& laws) const {
    const Material& row = materials[material];
    const double celsius =
        row.starting_temperature(Phase::liquid, temperature, laws.air_temperature);
    return {.mass =
                std::max<Mass>(to_quanta(row.density(Phase::liquid) * laws.particle_volume()), 1),
            .enthalpy = static_cast<float>(row.enthalpy(Phase::liquid, celsius)),
            .material = material,
            .layer = static_cast<std::uint8_t>(layer)};
}

void LiquidKind::check(const MaterialTable& materials) const {
    materials.check_phase(material, Phase::liquid);
    check_starting_temperature(temperature);
    check_range("layer", layer, 0, 31);
}

Nozzle EmitterSettings::nozzle(const Laws& laws, Vec3 down) const {
    Vec3 jet = velocity;
    if (length(jet) < least_speed) {
        // The speed of a ripple one particle deep, on Earth.
        jet = down * std::sqrt(9.81 * laws.particle_spacing);
    }
    jet = jet * std::max(flow / (max_section(laws) * length(jet)), 1.0);
    return {position, jet, flow / laws.particle_volume(), radius};
}

void EmitterSettings::check(const MaterialTable& materials, const Laws& laws) const {
    liquid.check(materials);
    check_position("position", position);
    check_velocity("velocity", velocity);
    check_range("flow", flow, 0, on_grid ? 1e5 : max_section(laws) * max_speed, "m³/s");
    check_range("radius", radius, 0, on_grid ? 1e3 : Nozzle::max_radius * laws.particle_spacing,
                "m");
    check_range("start", start, -max_time, max_time, "s");
    if (std::isnan(stop) || stop < start) {
        refuse("stop is " + to_text(stop) + " s; it must not be before the start, at " +
               to_text(start) + " s");
    }
}

void Emitter::check(const MaterialTable& materials, const Laws& laws) const {
    settings.check(materials, laws);
    check_range("an emitter's carry", carry, 0, 1);
    stream.check();
}

void Emitter::visit(Archive& archive) {
    archive.values(settings.liquid.material, settings.liquid.temperature, settings.liquid.layer,
                   settings.position, settings.velocity, settings.flow, settings.radius,
                   settings.start, settings.stop, settings.on, carry);
    stream.visit(archive);
}

} // namespace scoria
