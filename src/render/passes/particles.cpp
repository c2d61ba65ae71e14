#include "render/passes/particles.h"

#include "render/finishes.h"

#include <scoria/scoria.hpp>

#include <cstring>

namespace scoria::render {
namespace {

scoria_particle_view map_particles(scoria_world world, std::uint32_t fields, scoria_vec3 origin) {
    auto particles = cpp::sized<scoria_particle_view>();
    cpp::check(scoria_particles_map(world, fields, origin, &particles));
    return particles;
}

// Most particles lie in long runs of one material, which are quick to count.
std::array<std::uint32_t, 256> tally(std::span<const std::uint8_t> materials) {
    constexpr std::size_t run = 256;
    std::array<std::uint32_t, 256> counts{};
    for (std::size_t first = 0; first < materials.size(); first += run) {
        const auto part = materials.subspan(first, std::min(run, materials.size() - first));
        if (std::memcmp(part.data(), part.data() + 1, part.size() - 1) == 0) {
            counts[part.front()] += static_cast<std::uint32_t>(part.size());
        } else {
            for (const std::uint8_t material : part) {
                ++counts[material];
            }
        }
    }
    return counts;
}

} // namespace

void Particles::load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view) {
    const scoria_vec3 eye = view.camera.eye();
    const scoria_particle_view particles =
        map_particles(world, SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_MATERIAL, eye);
    const std::vector<LiquidFinish> table = liquid_finishes(world, looks);
    style = view.liquid;
    count = particles.count;
    gpu.upload(positions, std::as_bytes(std::span(particles.position, std::size_t{3} * count)));
    gpu.upload(materials, std::as_bytes(std::span(particles.material, count)));
    gpu.upload(finishes, std::as_bytes(std::span(table)));

    const std::array<std::uint32_t, 256> counts = tally({particles.material, count});
    has_clear = has_opaque = false;
    usual_material = 0;
    for (std::uint32_t row = 0; row < table.size(); ++row) {
        (is_raw() || table[row].is_opaque != 0 ? has_opaque : has_clear) |= counts[row] > 0;
        usual_material = counts[row] > counts[usual_material] ? row : usual_material;
    }

    if (style == LiquidStyle::speed) {
        const float* velocity = map_particles(world, SCORIA_PARTICLE_VELOCITY, eye).velocity;
        gpu.upload(readings, std::as_bytes(std::span(velocity, std::size_t{3} * count)));
    } else if (has_opaque) {
        const float* celsius = map_particles(world, SCORIA_PARTICLE_TEMPERATURE, eye).temperature;
        gpu.upload(readings, std::as_bytes(std::span(celsius, count)));
    }
}

} // namespace scoria::render
