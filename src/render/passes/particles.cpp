#include "render/passes/particles.h"

#include "render/glow.h"
#include "render/lattice.h"

#include <glm/gtc/type_ptr.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>
#include <cstring>

namespace scoria::render {
namespace {

constexpr std::uint32_t warmth_fields = SCORIA_PARTICLE_MATERIAL | SCORIA_PARTICLE_TEMPERATURE |
                                        SCORIA_PARTICLE_ID | SCORIA_PARTICLE_SOLID_SHARE;

// It mirrors opaque_liquid.comp.
struct Warmth {
    float celsius;
    std::uint32_t luck_and_solid_share; // 24 bits and 8.
};

// Random bits that stay with a particle.
std::uint32_t luck_of(std::uint64_t id) {
    const std::uint64_t bits = id * 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>(((bits ^ (bits >> 32U)) * 0xBF58476D1CE4E5B9U) >> 40U);
}

void upload_warmth(Gpu& gpu, Buffer& buffer, const scoria_particle_view& particles) {
    std::byte* staged = gpu.upload_later(buffer, particles.count * sizeof(Warmth));
    for (std::size_t index = 0; index < particles.count; ++index) {
        const auto share = static_cast<std::uint32_t>(255 * particles.solid_share[index]);
        const Warmth warmth{particles.temperature[index],
                            luck_of(particles.id[index]) << 8U | std::min(share, 255U)};
        std::memcpy(staged + index * sizeof warmth, &warmth, sizeof warmth);
    }
}

// Particles hide each other, so those in a small cube shine as one ball of their volume.
void add_glow(GlowField& glow, const Frame& frame, const scoria_particle_view& particles,
              std::span<const LiquidFinish> table) {
    struct Spark {
        std::uint64_t key;
        glm::vec3 position, light;
    };
    const std::uint32_t one_in = particles.count / 20'000 + 1;
    std::vector<Spark> sparks;
    for (std::size_t index = 0; index < particles.count; ++index) {
        const float celsius = particles.temperature[index];
        if (celsius > dark_heat && luck_of(particles.id[index]) % one_in == 0) {
            const glm::vec3 position = glm::make_vec3(particles.position + 3 * index);
            sparks.push_back(
                {cube_key(position + frame.anchor, 4 * frame.spacing), position,
                 table[particles.material[index]].glow(celsius, particles.solid_share[index])});
        }
    }
    std::ranges::stable_sort(sparks, {}, &Spark::key);
    for (auto first = sparks.begin(); first != sparks.end();) {
        const auto end = std::ranges::upper_bound(first, sparks.end(), first->key, {}, &Spark::key);
        const auto stands_for = static_cast<float>(one_in);
        const float area = frame.spacing * frame.spacing * stands_for /
                           std::cbrt(static_cast<float>(end - first) * stands_for);
        for (; first != end; ++first) {
            glow.add(first->position, first->light * area);
        }
    }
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

void Particles::sort_out(std::span<const std::uint8_t> rows, std::span<const LiquidFinish> table) {
    // The host is the first in the table, not the most plentiful, so that it stays the same one.
    const std::array<bool, 256> is_used = rows_in_use(rows);
    has_clear = has_guests = has_opaque = false;
    host_material = 0;
    for (std::uint32_t row = 0; row < table.size(); ++row) {
        if (!is_used[row]) {
            continue;
        }
        if (is_raw || table[row].is_opaque != 0) {
            has_opaque = true;
            host_material = has_clear ? host_material : row;
        } else if (has_clear) {
            has_guests = true;
        } else {
            has_clear = true;
            host_material = row;
        }
    }
}

void Particles::load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view,
                     const Frame& frame, GlowField& glow) {
    count = cpp::stats(world).particles;
    is_raw = view.is_raw();
    std::byte* staged = gpu.upload_later(positions, 3 * sizeof(float) * count);
    const auto fields_needed = [&]() -> std::uint32_t {
        if (view.liquid == LiquidStyle::speed) {
            return SCORIA_PARTICLE_MATERIAL | SCORIA_PARTICLE_VELOCITY;
        }
        return SCORIA_PARTICLE_MATERIAL | (has_opaque ? warmth_fields : 0);
    };
    auto particles = cpp::sized<scoria_particle_view>();
    const auto map = [&](std::uint32_t fields) {
        cpp::check(scoria_particles_map_into(world, fields, view.camera.eye(),
                                             reinterpret_cast<float*>(staged), count, &particles));
    };
    // What the picture before needed is nearly always what this one does.
    const std::uint32_t guess = fields_needed();
    map(guess);
    const std::vector<LiquidFinish> table = liquid_finishes(world, looks);
    sort_out({particles.material, count}, table);
    if ((fields_needed() & ~guess) != 0) {
        map(fields_needed());
    }

    gpu.upload(materials, std::as_bytes(std::span(particles.material, count)));
    gpu.upload(finishes, std::as_bytes(std::span(table)));
    if (view.liquid == LiquidStyle::speed) {
        gpu.upload(readings, std::as_bytes(std::span(particles.velocity, std::size_t{3} * count)));
    } else if (has_opaque) {
        upload_warmth(gpu, readings, particles);
    }
    if (has_opaque && view.liquid == LiquidStyle::surface) {
        add_glow(glow, frame, particles, table);
    }
}

} // namespace scoria::render
