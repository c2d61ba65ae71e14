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

// Most particles lie in long runs of one material, which are quick to pass over.
std::array<bool, 256> rows_in_use(std::span<const std::uint8_t> materials) {
    constexpr std::size_t run = 256;
    std::array<bool, 256> is_used{};
    for (std::size_t first = 0; first < materials.size(); first += run) {
        const auto part = materials.subspan(first, std::min(run, materials.size() - first));
        const bool is_uniform = std::memcmp(part.data(), part.data() + 1, part.size() - 1) == 0;
        for (const std::uint8_t material : is_uniform ? part.first(1) : part) {
            is_used[material] = true;
        }
    }
    return is_used;
}

} // namespace

void Particles::load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view) {
    const scoria_vec3 eye = view.camera.eye();
    count = cpp::stats(world).particles;
    style = view.liquid;
    std::byte* staged = gpu.upload_later(positions, 3 * sizeof(float) * count);
    auto particles = cpp::sized<scoria_particle_view>();
    cpp::check(scoria_particles_map_into(world, SCORIA_PARTICLE_MATERIAL, eye,
                                         reinterpret_cast<float*>(staged), count, &particles));
    const std::vector<LiquidFinish> table = liquid_finishes(world, looks);
    gpu.upload(materials, std::as_bytes(std::span(particles.material, count)));
    gpu.upload(finishes, std::as_bytes(std::span(table)));

    // The host is the first in the table, not the most plentiful, so that it stays the same one.
    const std::array<bool, 256> is_used = rows_in_use({particles.material, count});
    has_clear = has_guests = has_opaque = false;
    host_material = 0;
    for (std::uint32_t row = 0; row < table.size(); ++row) {
        if (!is_used[row]) {
            continue;
        }
        if (is_raw() || table[row].is_opaque != 0) {
            has_opaque = true;
            host_material = has_clear ? host_material : row;
        } else if (has_clear) {
            has_guests = true;
        } else {
            has_clear = true;
            host_material = row;
        }
    }

    if (style == LiquidStyle::speed) {
        const float* velocity = map_particles(world, SCORIA_PARTICLE_VELOCITY, eye).velocity;
        gpu.upload(readings, std::as_bytes(std::span(velocity, std::size_t{3} * count)));
    } else if (style == LiquidStyle::material) {
        gpu.reserve(readings, 0); // It is bound, but not read.
    } else if (has_opaque) {
        const float* celsius = map_particles(world, SCORIA_PARTICLE_TEMPERATURE, eye).temperature;
        gpu.upload(readings, std::as_bytes(std::span(celsius, count)));
    }
}

} // namespace scoria::render
