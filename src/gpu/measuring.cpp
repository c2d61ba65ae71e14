// Passes over all the particles between steps: sums, heat, and the buffers that a host draws.

#include "gpu/gpu_particles.h"
#include "particles/probes.h"
#include "particles/warmth.h"

namespace scoria::gpu {
namespace {

// Steps times particles, as in Network, for a device that is some tens of times as quick.
constexpr double most_heat_work = 1 << 24;
constexpr double fewest_affordable = 16, most_affordable = 1024;

// Each further ring of neighbours is within heat's reach in a pass of this many of its own steps.
constexpr std::array steps_to_cross_a_ring{3.0F, 12.0F};

constexpr std::size_t shown_speck_bytes = 48;

} // namespace

bool GpuParticles::all_within(std::span<const EnthalpyRange> ranges) {
    if (liquid_at_.on_host) {
        return scoria::all_within(liquid_, ranges);
    }
    ranges_.clear();
    for (const auto [low, high] : ranges) {
        ranges_.push_back(
            {.calm_low = static_cast<float>(low), .calm_high = static_cast<float>(high)});
    }
    batch_.clear_status();
    batch_.run("find_strays.comp", store_.slots(), 0,
               {.first = batch_.upload<MaterialRow>(table_, ranges_)});
    return batch_.finish().strays == 0;
}

void GpuParticles::measure(const Region& region, std::span<const Rheology> rheology,
                           std::span<LiquidSums> by_material) {
    // The ledger of a world that is on both must not depend on whether anything has read it back.
    if (!liquid_at_.on_device) {
        measure_liquid(liquid_, region, rheology, by_material);
        return;
    }
    std::ranges::fill(by_material, LiquidSums{});
    describe(rheology);
    pieces_.clear();
    if (region.shape != nullptr) {
        pieces_.add_drain(region);
    }
    const uint variant = pieces_.upload();
    const std::size_t bytes = by_material.size() * sizeof(MatterSums);
    batch_.reserve(sums_, bytes);
    batch_.zero(sums_, bytes);
    batch_.run("measure.comp", store_.slots(), variant,
               {.first = sums_.address(), .mode = region.mask});
    const std::span<const MatterSums> found =
        batch_.download<MatterSums>(sums_, by_material.size());
    batch_.finish();
    const double unit = kernel::reference_density * liquid_.scale.volume / fine_steps;
    std::ranges::transform(found, by_material.begin(), [&](const MatterSums& sums) {
        return LiquidSums{{sums.count, amount_of(sums)},
                          Ticks{sums.momentum[0], sums.momentum[1], sums.momentum[2]}.as<double>() *
                              unit,
                          std::bit_cast<float>(sums.fastest),
                          static_cast<double>(sums.temperature) * unit,
                          static_cast<double>(sums.frozen) * unit};
    });
}

Conduction GpuParticles::conduct(const ConductionRequest& request,
                                 const Surroundings& surroundings) {
    send_liquid();
    if (count() == 0) {
        store_.clear();
        take(selected_, true);
        return {};
    }
    describe(surroundings);
    describe(surroundings.rheology, request.materials);
    prepare_to_sort(surroundings, 0);
    pieces_.clear();
    for (std::size_t index = 0; index < surroundings.bodies.size(); ++index) {
        pieces_.add_body(make_obstacle(surroundings.bodies[index], 0, 0), no_party, {},
                         request.bodies[index]);
    }
    const uint variant = pieces_.upload();
    spots_.clear();
    for (const Bounds& spot : request.hot_spots) {
        spots_.push_back(store_.box_of(spot.grown(heat_law::link_reach * liquid_.scale.spacing)));
    }
    Arguments arguments{.first = batch_.upload<Box>(table_, spots_),
                        .count = static_cast<uint>(spots_.size()),
                        .a = static_cast<float>(request.air_temperature),
                        .b = request.air_cools ? static_cast<float>(request.convection) : -1};
    batch_.params.seed = request.seed;
    batch_.clear_status();
    store_.sort(0);
    note_change();
    batch_.run("search.comp", count());
    batch_.run("expose.comp", count(), variant, arguments);
    batch_.run("load_heat.comp", count(), 0, arguments);
    for (const float steps : steps_to_cross_a_ring) {
        const Arguments ring{.c = static_cast<float>(request.seconds) / steps};
        batch_.run("hand_over.comp", count(), 0, ring);
        batch_.run("hand_over.comp", count(), with_option, ring);
    }
    store_.scan(batch_.params.marks, count());

    const double wanted = request.seconds * std::bit_cast<float>(batch_.finish().fastest_heat) /
                              heat_law::longest_stride +
                          1;
    arguments.count = static_cast<uint>(
        std::min(wanted, std::clamp(most_heat_work / count(), fewest_affordable, most_affordable)));
    arguments.c = static_cast<float>(request.seconds / arguments.count);
    for (arguments.mode = 1; arguments.mode <= arguments.count; ++arguments.mode) {
        batch_.run("conduct.comp", count(), 0, arguments);
    }
    take(selected_, true);
    const Status& status = batch_.status();
    const double unit = kernel::reference_density * liquid_.scale.volume / coarse_steps;
    return {static_cast<std::uint32_t>(selected_.slots.size()), count(),
            static_cast<double>(status.from_air) * unit, static_cast<double>(status.to_air) * unit,
            std::bit_cast<float>(status.greatest_change)};
}

scoria_vulkan_view GpuParticles::map(const scoria_vulkan_map_def& def,
                                     std::span<const Rheology> rheology) {
    send_liquid();
    describe(rheology);
    const std::size_t particles = count();
    const auto room_for = [&](Buffer& buffer, std::size_t bytes) {
        batch_.reserve(buffer, bytes);
        return buffer.address();
    };
    const std::size_t most_samples =
        def.sample_one_in > 0 ? std::min(particles, 2 * particles / def.sample_one_in + 1024) : 0;
    const Staged<scoria_vulkan_sample> samples = batch_.stage<scoria_vulkan_sample>(most_samples);
    const ViewRequest request{
        .origin = liquid_.scale.to_ticks(Vec3{def.origin.x, def.origin.y, def.origin.z}),
        .position = room_for(shown_positions_, particles * sizeof(Vec3f)),
        .velocity = def.velocity ? room_for(shown_velocities_, particles * sizeof(Vec3f)) : 0,
        .material = room_for(shown_materials_, particles + 4),
        .warmth = room_for(shown_warmth_, particles * 2 * sizeof(uint)),
        .specks = def.spray ? room_for(shown_specks_, spray_count() * shown_speck_bytes) : 0,
        .samples = samples.address,
        .sample_above = most_samples > 0 ? static_cast<float>(def.sample_above)
                                         : std::numeric_limits<float>::max(),
        .sample_one_in = std::max(def.sample_one_in, 1U),
        .most_samples = static_cast<uint>(most_samples),
        .is_dense = store_.slots() == particles ? 1U : 0U};
    if (request.is_dense == 0) {
        store_.choose(Surroundings{}.tank);
    }
    batch_.clear_status();
    batch_.zero(shown_materials_, (particles + 3) / 4 * 4);
    const std::uint64_t address = batch_.upload<ViewRequest>(table_, {&request, 1});
    batch_.run("view.comp", store_.slots(), 0, {address});
    if (def.spray) {
        send_spray(0);
        batch_.run("view.comp", speck_count_, with_option,
                   {.first = address, .second = specks_.address(), .count = speck_count_});
    }
    const Status status = batch_.finish();
    samples_.assign(samples.items.begin(),
                    samples.items.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(
                                                status.selected, most_samples)));
    std::ranges::sort(samples_, {}, &scoria_vulkan_sample::index);
    scoria_vulkan_view view{.count = count(),
                            .spray_count = def.spray ? speck_count_ : 0,
                            .position = shown_positions_.handle(),
                            .velocity = def.velocity ? shown_velocities_.handle() : VK_NULL_HANDLE,
                            .material = shown_materials_.handle(),
                            .warmth = shown_warmth_.handle(),
                            .spray = def.spray ? shown_specks_.handle() : VK_NULL_HANDLE,
                            .samples = samples_.data(),
                            .sample_count = static_cast<uint>(samples_.size())};
    std::ranges::copy(status.materials, view.materials);
    return view;
}

} // namespace scoria::gpu
