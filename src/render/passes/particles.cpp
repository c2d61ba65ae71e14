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

// As scoria_vulkan_view has it.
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
void add_glow(GlowField& glow, const Frame& frame, std::span<const scoria_vulkan_sample> samples,
              std::uint32_t one_in, std::span<const LiquidFinish> table) {
    struct Spark {
        std::uint64_t key;
        glm::vec3 position, light;
    };
    std::vector<Spark> sparks;
    for (const scoria_vulkan_sample& sample : samples) {
        const glm::vec3 position = glm::make_vec3(sample.position);
        sparks.push_back({cube_key(position + frame.anchor, 4 * frame.spacing), position,
                          table[sample.material].glow(sample.temperature, sample.solid_share)});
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

void Particles::sort_out(const std::array<bool, 256>& is_used,
                         std::span<const LiquidFinish> table) {
    // The host is the first in the table, not the most plentiful, so that it stays the same one.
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

std::optional<scoria_vulkan_view> Particles::load(Gpu& gpu, scoria_world world, const Looks& looks,
                                                  const View& view, const Frame& frame,
                                                  GlowField& glow) {
    count = cpp::stats(world).particles;
    is_raw = view.is_raw();
    const std::vector<LiquidFinish> table = liquid_finishes(world, looks);
    gpu.upload(finishes, std::as_bytes(std::span(table)));
    Sparks sparks;
    std::optional<scoria_vulkan_view> shared;
    if (gpu.holds(world)) {
        shared = share(world, view, table, sparks);
    } else {
        upload(gpu, world, view, table, sparks);
    }
    if (has_opaque && view.liquid == LiquidStyle::surface) {
        add_glow(glow, frame, sparks, one_in(), table);
    }
    return shared;
}

scoria_vulkan_view Particles::share(scoria_world world, const View& view,
                                    std::span<const LiquidFinish> table, Sparks& sparks) {
    scoria_vulkan_map_def wanted;
    scoria_vulkan_map_def_init(&wanted);
    wanted.origin = view.camera.eye();
    wanted.velocity = view.liquid == LiquidStyle::speed;
    wanted.spray = !is_raw;
    wanted.sample_one_in = one_in();
    wanted.sample_above = dark_heat;
    auto shared = cpp::sized<scoria_vulkan_view>();
    cpp::check(scoria_vulkan_map(world, &wanted, &shared));
    positions = {shared.position};
    materials = {shared.material};
    readings = {wanted.velocity ? shared.velocity : shared.warmth};
    std::array<bool, 256> is_used{};
    for (std::size_t row = 0; row < is_used.size(); ++row) {
        is_used[row] = (shared.materials[row / 32] >> row % 32 & 1U) != 0;
    }
    sort_out(is_used, table);
    sparks.assign(shared.samples, shared.samples + shared.sample_count);
    return shared;
}

void Particles::upload(Gpu& gpu, scoria_world world, const View& view,
                       std::span<const LiquidFinish> table, Sparks& sparks) {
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
    sort_out(rows_in_use({particles.material, count}), table);
    if ((fields_needed() & ~guess) != 0) {
        map(fields_needed());
    }

    gpu.upload(materials, std::as_bytes(std::span(particles.material, count)));
    if (view.liquid == LiquidStyle::speed) {
        gpu.upload(readings, std::as_bytes(std::span(particles.velocity, std::size_t{3} * count)));
    } else if (has_opaque) {
        upload_warmth(gpu, readings, particles);
        for (std::uint32_t index = 0; index < count; ++index) {
            const float* at = particles.position + std::size_t{3} * index;
            if (particles.temperature[index] > dark_heat &&
                luck_of(particles.id[index]) % one_in() == 0) {
                sparks.push_back({{at[0], at[1], at[2]},
                                  particles.temperature[index],
                                  particles.solid_share[index],
                                  particles.material[index]});
            }
        }
    }
}

} // namespace scoria::render
