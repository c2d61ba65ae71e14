// Moving the state between the host and the device.

#include "gpu/gpu_particles.h"

#include <cstring>
#include <numeric>

namespace scoria::gpu {
namespace {

// The host does not keep its copy of more than this, unless it goes on asking for them.
constexpr std::size_t most_kept_idle = 1U << 18U;

float to_float(double value) {
    constexpr double huge = 1e30;
    return static_cast<float>(std::clamp(value, -huge, huge));
}

} // namespace

std::shared_ptr<ParticleBackend> Device::make_particles(double spacing, Memory& memory, Jobs& jobs,
                                                        SimdTarget simd) {
    return std::allocate_shared<GpuParticles>(std::pmr::polymorphic_allocator<>(&memory),
                                              shared_from_this(), spacing, memory, jobs, simd);
}

GpuParticles::GpuParticles(std::shared_ptr<Device> device, double spacing, Memory& memory,
                           Jobs& jobs, SimdTarget simd)
    : HostParticles(spacing, memory, jobs), batch_(std::move(device), memory),
      store_(batch_, liquid_.scale), pieces_(batch_, liquid_.scale, memory),
      tiles_(batch_, store_, liquid_.scale, memory),
      solver_(batch_, store_, pieces_, tiles_, memory), arena_(memory),
      selected_(spacing, memory, jobs), borrowed_(spacing, memory, jobs), born_(&memory),
      edits_(&memory), rows_(&memory), ranges_(&memory), sources_(&memory), spots_(&memory),
      tags_(&memory), samples_(&memory) {
    batch_.params.metres_apart = static_cast<float>(spacing);
    batch_.params.mass_of_a_quantum =
        static_cast<float>(to_kilograms(1) / (kernel::reference_density * liquid_.scale.volume));
    if (batch_.device().checks()) {
        checker_.emplace(liquid_.scale, memory, jobs, simd);
    }
}

// The host may still be drawing from its buffers, and a batch ends only after all that came before.
GpuParticles::~GpuParticles() {
    try {
        if (shown_positions_.size() > 0) {
            batch_.finish();
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): a lost device draws nothing.
    }
}

std::uint32_t GpuParticles::count() const {
    return liquid_at_.on_device ? store_.count() : static_cast<std::uint32_t>(liquid_.size());
}

std::uint32_t GpuParticles::awake_count() const {
    return count() - std::transform_reduce(liquid_.pools.begin(), liquid_.pools.end(), 0U,
                                           std::plus<>(),
                                           [](const Pool& pool) { return pool.count; });
}

std::uint32_t GpuParticles::spray_count() const {
    return spray_at_.on_device ? speck_count_ : static_cast<std::uint32_t>(spray_.size());
}

void GpuParticles::reserve(std::size_t more) {
    send_liquid();
    store_.reserve(more);
}

void GpuParticles::note_change() {
    liquid_at_.on_host = false;
    ++revision_;
}

void GpuParticles::fetch_liquid(Use use) {
    if (!liquid_at_.on_host && use != Use::replace) {
        liquid_.awake.reserve(count());
        Vector<Particle>& awake = liquid_.awake.edit();
        Vector<Particle>& asleep = liquid_.asleep.edit();
        liquid_.asleep.reserve(count() - awake_count());
        awake.clear();
        asleep.resize(count() - awake_count());
        Vector<std::size_t> places(liquid_.pools.size(), &memory_);
        std::transform_exclusive_scan(liquid_.pools.begin(), liquid_.pools.end(), places.begin(),
                                      std::size_t{0}, std::plus<>(),
                                      [](const Pool& pool) { return pool.count; });
        store_.choose(Surroundings{}.tank);
        store_.take(false, [&](const Taken& taken) {
            for (std::size_t index = 0; index < taken.slots.size(); ++index) {
                const uint tag = taken.slots[index].tag;
                (tag == tag_awake ? awake.emplace_back() : asleep[places[tag - 1]++]) =
                    taken.particles[index];
            }
        });
    }
    liquid_at_.on_host = true;
    if (use != Use::read) {
        liquid_at_.on_device = has_stepped_ = false;
        ++revision_;
    }
}

void GpuParticles::send_liquid() {
    if (liquid_at_.on_device) {
        return;
    }
    store_.clear();
    store_.reserve(liquid_.size());
    store_.append(liquid_.awake.all(), tag_awake);
    std::span<const Particle> sleepers = liquid_.asleep.all();
    for (uint pool = 0; pool < liquid_.pools.size(); ++pool) {
        store_.append(sleepers.first(liquid_.pools[pool].count), pool + 1);
        sleepers = sleepers.subspan(liquid_.pools[pool].count);
    }
    liquid_at_.on_device = needs_survey_ = true;
    if (liquid_.size() > most_kept_idle) {
        liquid_at_.on_host = false;
        for (ParticleSet* set : {&liquid_.awake, &liquid_.asleep}) {
            set->edit() = Vector<Particle>(&memory_);
        }
    }
}

void GpuParticles::fetch_spray(Use use) {
    if (!spray_at_.on_host && use != Use::replace) {
        const std::span<const Speck> specks = batch_.download<Speck>(specks_, speck_count_);
        batch_.finish();
        spray_.specks().assign(specks.begin(), specks.end());
    }
    spray_at_ = {true, spray_at_.on_device && use == Use::read};
}

void GpuParticles::send_spray(std::uint32_t budget) {
    const std::size_t room = std::max(budget, spray_count());
    batch_.reserve(specks_, room * sizeof(Speck),
                   spray_at_.on_device ? speck_count_ * sizeof(Speck) : 0);
    if (!spray_at_.on_device) {
        batch_.upload<Speck>(specks_, spray_.specks());
        speck_count_ = static_cast<std::uint32_t>(spray_.size());
        spray_at_.on_device = true;
    }
}

void GpuParticles::append(std::span<const Particle> particles, const Surroundings& surroundings) {
    if (particles.empty()) {
        return;
    }
    store_.append(particles, tag_awake);
    note_change();
    for (const Particle& particle : particles) {
        tiles_.include(particle, surroundings);
    }
}

void GpuParticles::describe(std::span<const Rheology> rheology,
                            std::span<const ThermalRow> thermal) {
    bool is_same = rows_.size() == rheology.size();
    rows_.resize(rheology.size());
    for (std::size_t index = 0; index < rheology.size(); ++index) {
        const auto& [viscosity, tension, curve, quoted] = rheology[index];
        MaterialRow row = rows_[index];
        row.viscosity = to_float(viscosity);
        row.surface_tension = to_float(tension);
        row.quoted_temperature = to_float(quoted);
        row.plateau = to_float(curve.plateau);
        row.solid_until = to_float(curve.solid_until);
        row.liquid_from = to_float(curve.liquid_from);
        row.boils_from = to_float(curve.boils_from);
        row.cold_slope = to_float(curve.cold_slope);
        row.hot_slope = to_float(curve.hot_slope);
        row.changes = curve.changes ? 1 : 0;
        if (index < thermal.size()) {
            const ThermalRow& heat = thermal[index];
            row.calm_low = to_float(heat.calm.low);
            row.calm_high = to_float(heat.calm.high);
            row.plain_low = to_float(heat.plain.low);
            row.plain_high = to_float(heat.plain.high);
            row.solid_conductivity = to_float(heat.solid_conductivity);
            row.liquid_conductivity = to_float(heat.liquid_conductivity);
            row.emissivity = to_float(heat.emissivity);
            row.raises_bubbles = to_float(heat.raises_bubbles);
        }
        using Bytes = std::array<std::byte, sizeof row>;
        is_same = is_same && std::bit_cast<Bytes>(row) == std::bit_cast<Bytes>(rows_[index]);
        rows_[index] = row;
    }
    if (!is_same || batch_.params.materials == 0) {
        batch_.params.materials = 0; // Until it has gone through.
        batch_.params.materials = batch_.upload<MaterialRow>(materials_, rows_);
    }
}

void GpuParticles::describe(const Surroundings& surroundings) {
    describe(surroundings.rheology);
    Params& params = batch_.params;
    params.gravity = surroundings.gravity.as<float>();
    params.tank = store_.box_of(surroundings.tank);
    params.bounds = store_.box_of(surroundings.bounds.value_or(surroundings.tank));
    params.has_bounds = surroundings.bounds ? 1 : 0;
    sources_.clear();
    for (const auto& [position, radius, strength] : surroundings.point_gravities) {
        sources_.push_back({liquid_.scale.to_ticks(position),
                            to_float(radius / liquid_.scale.radius), to_float(strength)});
    }
    params.attractor_count = static_cast<uint>(sources_.size());
    params.attractors = batch_.upload<Attractor>(attractors_, sources_);
}

void GpuParticles::prepare_to_sort(const Surroundings& surroundings, double seconds) {
    if (needs_survey_) {
        batch_.clear_status();
        tiles_.record(Tiles::Depth::at_rest, 0);
        tiles_.collect(batch_.finish(), surroundings);
        needs_survey_ = false;
    }
    reach_ = tiles_.bounds().grown((2 * tiles_.fastest() + length(surroundings.gravity) * seconds) *
                                       seconds +
                                   8 * liquid_.scale.spacing);
    Bounds all = tiles_.bounds();
    Bounds bulk = tiles_.bulk();
    for (const Pool& pool : liquid_.pools) {
        all.include(pool.bounds);
        bulk.include(pool.count >= group_size ? pool.bounds : Bounds{});
    }
    store_.arrange(all.empty() ? Bounds{{}, {}} : all, bulk);
}

Amount GpuParticles::amount_of(const MatterSums& sums) const {
    const auto high = static_cast<std::uint64_t>(sums.mass_high);
    Amount amount{{high << 24U, high >> 40U},
                  static_cast<double>(sums.heat) / coarse_steps * kernel::reference_density *
                      liquid_.scale.volume};
    amount.mass += static_cast<Mass>(sums.mass_low);
    return amount;
}

} // namespace scoria::gpu
