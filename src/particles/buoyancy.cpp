// A large blob of a lighter liquid rises by pressure alone, but a drop of one or two particles is
// caged by its neighbours. Real drops that small rise at their terminal velocity, so such a
// particle changes places with a heavier one above it, as often as that velocity says. Each keeps
// its own velocity, so momentum is kept too.

#include "particles/place_table.h"
#include "particles/substep.h"

namespace scoria {
namespace {

constexpr std::uint32_t no_partner = ~0U;

using kernel::least_contrast;

bool is_mixed(const Substep& substep, const Tile& tile) {
    return std::ranges::any_of(tile.around, [&](std::uint32_t other) {
        return other != no_tile && tile.lightest > least_contrast * substep.tiles[other].heaviest;
    });
}

/// The sorted index of one of a tile's members.
std::uint32_t index_of(const Tile& tile, std::uint32_t member) {
    Run run{tile.first, tile.count};
    --member;
    for (std::size_t next = 0; member >= run.count; run = tile.halo[next++]) {
        member -= run.count;
    }
    return run.first + member;
}

class Riser {
public:
    Riser(const Substep& substep, const Tile& tile, std::span<const Particle> moved)
        : substep_(substep), scale_(substep.scale), tile_(tile), moved_(moved),
          free_speed_(std::sqrt(length(tile.gravity) * scale_.spacing)) {}

    /// The particle to change places with; itself if it must wait for its turn; or no_partner.
    std::uint32_t partner_of(std::uint32_t index) const {
        const Particle& particle = moved_[index];
        // Only those whose turn could come are looked at, and not what is in free fall.
        const double luck =
            static_cast<double>(hash_place(particle.position +
                                           Ticks{0, 0, static_cast<std::int64_t>(particle.id)}) %
                                65536) /
            65536;
        const double speed_needed = luck * scale_.spacing / substep_.duration;
        if (speed_needed >= free_speed_ / 2 ||
            particle.pressure < 0.1 * scale_.density(particle) * free_speed_ * free_speed_) {
            return no_partner;
        }
        const Vec3 up = normalized(-tile_.gravity);
        std::uint32_t best = no_partner;
        double highest = 0.5 * scale_.spacing;
        double heavier = 0;
        const std::span<const std::uint16_t> entries =
            substep_.neighbours.subspan(index * most_neighbours, substep_.neighbour_counts[index]);
        for (const std::uint16_t entry : entries) {
            const std::uint32_t other = index_of(tile_, entry / 2U);
            if (substep_.settled[index].w > least_contrast * substep_.settled[other].w) {
                ++heavier;
                const Vec3 offset = scale_.to_metres(moved_[other].position - particle.position);
                if (dot(offset, up) > highest && length(offset) < 1.5 * scale_.spacing &&
                    can_reach(index, moved_[other])) {
                    highest = dot(offset, up);
                    best = other;
                }
            }
        }
        if (best == no_partner) {
            return no_partner;
        }
        // The more of its own kind are around it, the more it is left to rise with them.
        const double alone = heavier / static_cast<double>(entries.size());
        return speed_needed < terminal_speed(particle, moved_[best]) * alone * std::sqrt(alone)
                   ? best
                   : index;
    }

private:
    // The lesser of what form drag and what viscosity allow (Hadamard and Rybczynski).
    double terminal_speed(const Particle& light, const Particle& heavy) const {
        const std::span<const Rheology> rheology = substep_.surroundings.rheology;
        const double contrast = scale_.density(heavy) - scale_.density(light);
        const double viscosity = std::max(
            {rheology[light.material].viscosity, rheology[heavy.material].viscosity, 1e-9});
        return std::min(free_speed_ * std::sqrt(contrast / scale_.density(heavy)),
                        contrast * free_speed_ * free_speed_ * scale_.spacing / (10 * viscosity));
    }

    bool can_reach(std::uint32_t index, const Particle& other) const {
        const Vec3f point = (other.position - tile_.center()).as<float>() / ticks_per_radius;
        for (std::size_t layer = 0; layer < tile_.contacts; ++layer) {
            const Record& plane = substep_.contacts[layer][index].plane;
            if (dot(Vec3f{plane.x, plane.y, plane.z}, point) + plane.w < kernel::clearance / 2) {
                return false;
            }
        }
        return other.layer == moved_[index].layer;
    }

    const Substep& substep_;
    const Scale& scale_;
    const Tile& tile_;
    std::span<const Particle> moved_;
    double free_speed_;
};

} // namespace

void sort_by_weight(const Substep& substep, std::span<Particle> moved) {
    if (std::ranges::none_of(substep.tiles,
                             [&](const Tile& tile) { return is_mixed(substep, tile); })) {
        return;
    }
    const std::span<std::uint32_t> partners = substep.arena.take<std::uint32_t>(moved.size());
    substep.for_each_tile([&](const Tile& tile, std::uint32_t) {
        const Riser riser(substep, tile, moved);
        const bool mixed = is_mixed(substep, tile);
        for (std::uint32_t index = tile.first; index < tile.first + tile.count; ++index) {
            partners[index] = mixed ? riser.partner_of(index) : no_partner;
        }
    });
    // In order, and each particle once, so that the outcome does not depend on threads.
    constexpr std::uint32_t taken = no_partner - 1;
    for (std::uint32_t index = 0; index < moved.size(); ++index) {
        const std::uint32_t other = partners[index];
        if (other >= taken) {
            continue;
        }
        moved[index].calm_checks = 0;
        if (other != index && partners[other] != taken) {
            // The records change places and the positions do not, so tiles stay as they are.
            Particle& low = moved[index];
            Particle& high = moved[other];
            std::swap(low, high);
            std::swap(low.position, high.position);
            std::swap(low.pressure, high.pressure);
            std::swap(low.fate, high.fate);
            low.flowing = high.flowing = whole_share;
            partners[index] = partners[other] = taken;
        }
    }
}

} // namespace scoria
