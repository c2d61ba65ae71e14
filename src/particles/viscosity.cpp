// Implicit viscosity by conjugate gradients (Weiler, Koschier, Brand and Bender 2018), for the part
// that is too much for an explicit step. It comes after pressure and before particles move, so that
// a slow flow is the balance of the two, whatever the substep. It starts from the last substep's
// answer, and is preconditioned by mass alone, so every iterate keeps the momentum of a free blob.

#include "particles/contacts.h"
#include "particles/reaction.h"
#include "particles/stickiness.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/viscosity.cpp"
#include <hwy/foreach_target.h>

#include "particles/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {

/// The change that viscosity would make to the moves in `flow`, with walls that move or stand
/// still. `shared` holds each particle's position and viscosity.
void shear_tile(const Substep& substep, const Tile& tile, const Stagings& stagings, bool walls_move,
                std::span<Record> changes) {
    const Record* points = stage_points(tile, substep.shared, stagings);
    const Record* flows = stage_values(tile, substep.flow, stagings);
    const Walls walls(substep, tile);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Quad own = group.own(points);
        const Quad flow = group.own(flows);
        Triple force = no_triple();
        group.for_each_pair(own.xyz, points, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            const Floats dashpot = hn::Min(own.w, other_w) * (t * t);
            force = mul_add(offset, dot(neighbours[flows].xyz - flow.xyz, offset) * dashpot, force);
        });
        force = force * all(kernel::shear_scale);
        walls.for_each(group, [&](const Wall& wall) HWY_ATTR {
            const Floats grip = wall_grip(wall, own.xyz) * own.w;
            force = mul_add(wall.move * all(walls_move ? 1 : 0) - flow.xyz, grip, force);
            if (walls_move && tile.coupled) {
                group.store(substep.drags[wall.layer], no_triple(), grip);
            }
        });
        group.store(changes, force * flow.w, all(0));
    });
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {
namespace {

void set_xyz(Record& record, Vec3f value) {
    record = {value.x, value.y, value.z, record.w};
}

/// Solves change - shear(move + change) = 0. The search direction lives in `flow`, with the inverse
/// mass as its w; the residual has the mass as its w.
class ViscousSolver {
public:
    ViscousSolver(Substep& substep, Reaction& reaction)
        : substep_(substep), reaction_(reaction),
          changes_(substep.arena.take<Record>(substep.move.size())),
          residuals_(substep.arena.take<Record>(substep.move.size())),
          shears_(substep.arena.take<Record>(substep.move.size())),
          sums_(substep.arena.take<double>(substep.tiles.size())),
          errors_(substep.arena.take<double>(substep.tiles.size())) {}

    std::span<const Record> solve() {
        substep_.for_each_tile([&](const Tile& tile, std::uint32_t) { prepare(tile); });
        double size = shear_and_sum(true, [&](const Tile& tile) { return start(tile); });
        double keep = 0;
        for (int iteration = 0; iteration < kernel::most_viscous_iterations && size > 0 &&
                                (iteration < 2 || !converged());
             ++iteration) {
            sum_over_thick([&](const Tile& tile, std::uint32_t) {
                return turn(tile, static_cast<float>(keep));
            });
            const double curvature =
                shear_and_sum(false, [&](const Tile& tile) { return probe(tile); });
            if (!(curvature > 0)) {
                break;
            }
            const auto stride = static_cast<float>(size / curvature);
            const double next = sum_over_thick(
                [&](const Tile& tile, std::uint32_t) { return advance(tile, stride); });
            keep = next / size;
            size = next;
        }
        reaction_.end_shear(changes_);
        return changes_;
    }

private:
    template <class Work>
    double sum_over_thick(const Work& work) {
        substep_.jobs.parallel_for(sums_.size(), [&](std::size_t index, std::uint32_t worker) {
            const Tile& tile = substep_.tiles[index];
            sums_[index] = tile.thick ? work(tile, worker) : 0;
        });
        double sum = 0;
        for (const double part : sums_) {
            sum += part;
        }
        return sum;
    }

    // One pass does for both, unless bodies must give way in between.
    template <class Work>
    double shear_and_sum(bool walls_move, const Work& work) {
        const bool coupled = !reaction_.parties().empty();
        const double sum = sum_over_thick([&](const Tile& tile, std::uint32_t worker) {
            shear_(substep_, tile, substep_.stagings[worker], walls_move, shears_);
            return coupled ? 0 : work(tile);
        });
        if (!coupled) {
            return sum;
        }
        if (walls_move) {
            reaction_.start_shear();
        }
        reaction_.give_way(walls_move, shears_);
        return sum_over_thick([&](const Tile& tile, std::uint32_t) { return work(tile); });
    }

    double& allowed_error(const Tile& tile) {
        return errors_[static_cast<std::size_t>(&tile - substep_.tiles.data())];
    }

    bool converged() const {
        double error = 0;
        double allowed = 0;
        for (std::size_t index = 0; index < sums_.size(); ++index) {
            error += sums_[index];
            allowed += substep_.tiles[index].thick ? errors_[index] : 0;
        }
        return error <= allowed;
    }

    void prepare(const Tile& tile) {
        StickinessCache cache(substep_, tile);
        const float unit = substep_.speed_unit() * static_cast<float>(substep_.duration);
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            const Particle& particle = substep_.particle(index);
            const Stickiness& stickiness = cache.of(particle);
            const Vec3f change =
                stickiness.thick > 0 ? particle.viscous_acceleration * unit : Vec3f{};
            const Vec3f guess = substep_.move[index].xyz() + change;
            const Point point = substep_.settled[index];
            substep_.shared[index] = {point.x, point.y, point.z, stickiness.thick};
            substep_.flow[index] = {guess.x, guess.y, guess.z, stickiness.inverse_mass};
            changes_[index] = {change.x, change.y, change.z, 0};
        }
    }

    double start(const Tile& tile) {
        double size = 0;
        double work = 0;
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            const Vec3f change = changes_[index].xyz();
            const Vec3f residual = shears_[index].xyz() - change;
            const float mass = 1 / substep_.flow[index].w;
            residuals_[index] = {residual.x, residual.y, residual.z, mass};
            size += dot(residual, residual) * mass;
            work += dot(change, change) * mass;
        }
        allowed_error(tile) = work * kernel::viscous_tolerance * kernel::viscous_tolerance;
        return size;
    }

    double turn(const Tile& tile, float keep) {
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            set_xyz(substep_.flow[index],
                    residuals_[index].xyz() + substep_.flow[index].xyz() * keep);
        }
        return 0;
    }

    double probe(const Tile& tile) {
        double curvature = 0;
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            const Vec3f direction = substep_.flow[index].xyz();
            curvature += dot(direction, direction - shears_[index].xyz()) * residuals_[index].w;
        }
        return curvature;
    }

    double advance(const Tile& tile, float stride) {
        double size = 0;
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            const Vec3f direction = substep_.flow[index].xyz();
            const Vec3f residual =
                residuals_[index].xyz() - (direction - shears_[index].xyz()) * stride;
            set_xyz(changes_[index], changes_[index].xyz() + direction * stride);
            set_xyz(residuals_[index], residual);
            size += dot(residual, residual) * residuals_[index].w;
        }
        return size;
    }

    Substep& substep_;
    Reaction& reaction_;
    decltype(&HWY_STATIC_DISPATCH(shear_tile)) shear_ =
        SCORIA_SIMD_CHOOSE(substep_.simd, shear_tile);
    std::span<Record> changes_, residuals_, shears_;
    std::span<double> sums_, errors_; // By tile.
};

} // namespace

std::span<const Record> solve_viscosity(Substep& substep, Reaction& reaction) {
    if (std::ranges::none_of(substep.tiles, &Tile::thick)) {
        return {};
    }
    return ViscousSolver(substep, reaction).solve();
}

} // namespace scoria
#endif
