#include "particles/spray.h"

#include "core/check.h"
#include "core/host_memory.h"

namespace scoria {
namespace {

// What sorting needs for each speck if no two lie together, and room for the rest of its work.
constexpr std::size_t arena_bytes_per_speck = 72;
constexpr std::size_t least_arena_bytes = 1U << 20U;

constexpr std::size_t specks_per_task = 8192;

bool is_sound(const Speck& speck, std::size_t material_count) {
    const Ticks limit{farthest_tick, farthest_tick, farthest_tick};
    return min(max(speck.position, -limit), limit) == speck.position &&
           std::isfinite(dot(speck.velocity, speck.velocity) + speck.lifetime + speck.room) &&
           speck.age >= 0 && speck.age <= speck.lifetime && speck.kind <= SpeckKind::bubble &&
           speck.material < material_count && speck.layer < 32;
}

} // namespace

void Spray::fly(const StepRequest& request, const Surroundings& surroundings) {
    const std::size_t most = std::max<std::size_t>(request.spray.budget, size());
    make_room(specks_, most);
    make_room(sorted_, most);
    arena_.reset(least_arena_bytes + arena_bytes_per_speck * specks_.capacity());
    flight_.emplace(surroundings, scale_, request.duration, arena_).fly(specks_, jobs_);
    std::erase_if(specks_, [](const Speck& speck) { return speck.is_gone(); });
}

void Spray::bear(const StepRequest& request, const Substep& substep,
                 std::span<const Particle> moved) {
    bear_specks(request, substep, moved, *flight_, specks_);
}

void Spray::ride(const StepRequest& request, const Surroundings& surroundings, Liquid& liquid) {
    if (!specks_.empty()) {
        sorted_.resize(size());
        ride_liquid({liquid, surroundings, *flight_, jobs_, arena_, request.duration}, specks_,
                    sorted_);
        specks_.swap(sorted_);
    }
}

void Spray::limit(std::uint32_t budget) {
    const std::size_t before = size();
    if (before > budget) {
        for (std::size_t index = 0; index < budget; ++index) {
            specks_[index] = specks_[index * before / budget];
        }
        specks_.resize(budget);
    }
}

void Spray::remove(const Region& region) {
    std::erase_if(specks_, [&](const Speck& speck) {
        return speck.meets(region.mask) &&
               (region.shape == nullptr || region.contains(scale_.to_metres(speck.position)));
    });
}

void Spray::read(const SprayArrays& arrays) const {
    jobs_.for_each_range(size(), specks_per_task, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            const Speck& speck = specks_[index];
            arrays.position[index] = (scale_.to_metres(speck.position) - arrays.origin).as<float>();
            arrays.velocity[index] = speck.velocity;
            arrays.age[index] = speck.age;
            arrays.lifetime[index] = speck.lifetime;
            arrays.kind[index] = static_cast<std::uint8_t>(speck.kind);
            arrays.material[index] = speck.material;
            arrays.seed[index] = speck.seed;
        }
    });
}

void Spray::visit(Archive& archive, std::size_t material_count) {
    archive.array(specks_);
    sorted_.reserve(specks_.size()); // The two change places, and neither may ever shrink.
    if (archive.loading() && !std::ranges::all_of(specks_, [&](const Speck& speck) {
            return is_sound(speck, material_count);
        })) {
        throw Error(Fault::bad_save, "a particle of spray has a value that is out of range");
    }
}

} // namespace scoria
