#include "gpu/checker.h"

#include "particles/host_particles.h"
#include "particles/vacancy.h"

namespace scoria::gpu {
namespace {

using Word = std::array<uint, 4>;

// A pair this near the end of the range may fall either way, by rounding.
constexpr double doubt = 1e-5;

Ticks ticks_of(const Word& position, const Word& identity) {
    const std::uint64_t high = std::uint64_t{identity[3]} << 32U | identity[2];
    Ticks ticks;
    for (int axis = 0; axis < 3; ++axis) {
        const auto top = static_cast<std::int64_t>(high << (43 - 21 * axis)) >> 43;
        ticks[axis] = top * (std::int64_t{1} << 32) + position[static_cast<std::size_t>(axis)];
    }
    return ticks;
}

Ticks cell_of(Ticks ticks) {
    return {ticks.x >> radius_bits, ticks.y >> radius_bits, ticks.z >> radius_bits};
}

void list_neighbours(std::span<const Word> lists, uint particle, uint count, Vector<uint>& found) {
    found.clear();
    for (uint entry = 0;
         entry < (count + entries_in_a_chunk - 1) / entries_in_a_chunk * entries_in_a_chunk;
         ++entry) {
        const Word& chunk =
            lists[(particle / lists_interleaved * chunks_in_a_list + entry / entries_in_a_chunk) *
                      lists_interleaved +
                  particle % lists_interleaved];
        const uint bit = entry % entries_in_a_chunk * entry_bits;
        const std::uint64_t pair =
            std::uint64_t{chunk[(bit / 32 + 1) % 4]} << 32U | chunk[bit / 32];
        found.push_back(static_cast<uint>(pair >> bit % 32) & ((1U << entry_bits) - 1));
    }
    std::erase(found, particle);
}

struct Place {
    std::uint64_t id;
    Vec3 position;
};

Vector<Place> places_in(ParticleBackend& backend, Memory& memory) {
    Vector<std::uint64_t> ids(backend.count(), &memory);
    Vector<Vec3> positions(ids.size(), &memory);
    backend.read(ParticleArrays{.world_position = positions, .id = ids});
    Vector<Place> places(ids.size(), &memory);
    std::ranges::transform(ids, positions, places.begin(),
                           [](std::uint64_t id, Vec3 position) { return Place{id, position}; });
    std::ranges::sort(places, {}, &Place::id);
    return places;
}

} // namespace

Checker::Checker(const Scale& scale, Memory& memory, Jobs& jobs, SimdTarget simd)
    : scale_(scale), memory_(memory), twin_(make_cpu_particles(scale.spacing, memory, jobs, simd)) {
}

void Checker::step_like(ParticleBackend& original, const StepRequest& request,
                        const Surroundings& surroundings) {
    copy_particles(original, *twin_, surroundings.rheology.size(), memory_);
    StageClock clock;
    StepOutcome outcome;
    twin_->step(request, surroundings, clock, outcome);
    ++report_.steps;
}

void Checker::note_wrong_pair(std::uint64_t& count, const Word& own, const Word& other) {
    if (report_.missing_pairs + report_.false_pairs == 0) {
        report_.wrong_pair[0] = std::uint64_t{own[1]} << 32U | own[0];
        report_.wrong_pair[1] = std::uint64_t{other[1]} << 32U | other[0];
        report_.wrong_pair_step = report_.steps;
    }
    ++count;
}

void Checker::check_lists(Batch& batch, const Store& store) {
    const uint count = store.count();
    const auto positions = batch.download<Word>(store.positions(), count);
    const auto identities = batch.download<Word>(store.identities(), count);
    const auto notes = batch.download<Word>(store.notes(), count);
    const auto lists =
        batch.download<Word>(store.lists(), std::size_t{count / lists_interleaved + 1} *
                                                lists_interleaved * chunks_in_a_list);
    batch.finish();
    const auto at = [&](uint particle) {
        return ticks_of(positions[particle], identities[particle]);
    };
    std::pmr::unordered_multimap<Ticks, uint, TicksHash> cells(&memory_);
    for (uint particle = 0; particle < count; ++particle) {
        if (positions[particle][3] >> 31U == 0) {
            cells.emplace(cell_of(at(particle)), particle);
        }
    }
    Vector<uint> listed(&memory_);
    for (const auto& [cell, particle] : cells) {
        const uint size = notes[particle][3] & 63U;
        list_neighbours(lists, particle, size, listed);
        report_.pairs += listed.size();
        for (int side = 0; side < 27; ++side) {
            const auto [first, end] =
                cells.equal_range(cell + Ticks{side % 3 - 1, side / 3 % 3 - 1, side / 9 - 1});
            for (const auto& [unused, other] : std::ranges::subrange(first, end)) {
                const double apart =
                    length((at(other) - at(particle)).as<double>()) / (1 << radius_bits);
                const auto found = std::ranges::find(listed, other);
                if (apart < 1 + doubt && found != listed.end()) {
                    listed.erase(found);
                } else if (apart < 1 - doubt && other != particle &&
                           size < chunks_in_a_list * entries_in_a_chunk) {
                    note_wrong_pair(report_.missing_pairs, identities[particle], identities[other]);
                }
            }
        }
        for (const uint other : listed) {
            note_wrong_pair(report_.false_pairs, identities[particle],
                            identities[std::min(other, count - 1)]);
        }
    }
}

void Checker::compare(ParticleBackend& original) {
    const Vector<Place> own = places_in(original, memory_);
    const Vector<Place> twins = places_in(*twin_, memory_);
    std::size_t matched = 0;
    for (const Place& place : own) {
        const auto twin = std::ranges::lower_bound(twins, place.id, {}, &Place::id);
        if (twin == twins.end() || twin->id != place.id) {
            continue;
        }
        ++matched;
        const double gap = length(place.position - twin->position) / scale_.spacing;
        report_.mean_gap += (gap - report_.mean_gap) / ++compared_;
        if (!(gap <= report_.worst_gap)) {
            report_.worst_gap = gap;
            report_.worst_id = place.id;
            report_.worst_step = report_.steps;
            report_.worst_position = {place.position.x, place.position.y, place.position.z};
        }
    }
    report_.unmatched += own.size() + twins.size() - 2 * matched;
}

} // namespace scoria::gpu
