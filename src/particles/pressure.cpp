// Position Based Fluids (Macklin and Mueller 2013), with these departures:
// - Density counts particles, not mass, so that unlike liquids meet cleanly (Solenthaler and
//   Pajarola 2008), and forces follow the gradient of that same density, so a pool can come to
//   rest.
// - Multipliers accumulate and never pull, so an iteration can take back what the last overdid.
// - A substep starts with a share of the last one's pressure, which forces.cpp applies in passing.
// - Iterations are weighted as a Chebyshev smoother of the fourth kind (Lottes 2023). Stiffness
//   then grows with the square of their number, where plain Jacobi's grows with the number.
// - Pressure also presses each particle into line with its neighbours, as it does grains of sand,
//   which would give deep liquid the shear strength of a jelly. Well under the surface, most of
//   that part is left out ("relief"): the force there tends to the difference of the two pressures,
//   not their sum. Weightless liquid has no relief, and keeps its momentum exactly.

#include "particles/contacts.h"
#include "particles/effort.h"
#include "particles/reaction.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/pressure.cpp"
#include <hwy/foreach_target.h>

#include "particles/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {
namespace {

constexpr float compression_steps = 65536;

/// The first iteration also works out the diagonal, which changes little within a substep.
template <bool first>
HWY_INLINE void weigh(const Substep& substep, Tile& tile, const Stagings& stagings, float gain,
                      float momentum) {
    const Record* staged = stage_points(tile, substep.settled, stagings);
    const Walls walls(substep, tile);
    auto compression = hn::Zero(ints); // Whole numbers add up the same in any order.
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Quad own = group.own(staged);
        Floats weights = all(0);
        Floats cores = all(-kernel::core_squared * kernel::core_squared); // Less its own.
        Floats slopes = all(0);
        Triple gradient = no_triple();
        group.for_each_pair(own.xyz, staged, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            const Floats depth = core_depth(t);
            weights = hn::MulAdd(t * t, t * t, weights);
            cores = hn::MulAdd(depth, depth, cores);
            if constexpr (first) {
                const Floats size = slope(t, depth);
                gradient = mul_add(offset, size, gradient);
                slopes = hn::MulAdd(size * size, hn::NegMulAdd(t, other_w, other_w), slopes);
            }
        });
        const Quad wall = walls.density(group, own.xyz);
        const Floats density = hn::MulAdd(hn::MulAdd(cores, all(kernel::core_strength), weights),
                                          all(1 / kernel::rest_weight), wall.w);
        const Floats excess = hn::Min(density - group.load_floats(substep.rest_densities),
                                      all(kernel::most_compression));
        Floats wanted = all(0);
        const Floats pressed = group.load(substep.move).w;
        if constexpr (first) {
            gradient = mul_add(gradient, all(-kernel::gradient_scale), wall.xyz);
            const Floats own_part =
                hn::MulAdd(dot(gradient, gradient), all(kernel::own_gradient_weight),
                           all(kernel::least_diagonal));
            const Floats stiffness =
                all(1) / hn::MulAdd(slopes * density,
                                    all(kernel::gradient_scale * kernel::gradient_scale),
                                    own_part * own.w);
            group.store_floats(substep.stiffnesses, stiffness);
            wanted = excess * all(gain) * stiffness;
        } else {
            const Floats carried = group.load(substep.shared).w * all(momentum);
            wanted =
                hn::MulAdd(excess * all(gain), group.load_floats(substep.stiffnesses), carried);
        }
        const Floats headroom = all(substep.ceiling) - pressed;
        wanted = hn::Min(hn::Max(wanted, hn::Neg(pressed)), headroom);
        group.store_point(substep.shared, own.xyz, wanted);
        // Under pressure, a particle below rest density makes up for one above: that is only noise.
        // At the ceiling, more effort would not help.
        const Floats counted = hn::IfThenElseZero(
            hn::And(hn::Gt(pressed + wanted, all(0)), hn::Lt(wanted, headroom)), excess);
        const auto steps = hn::NearestInt(counted * all(compression_steps));
        compression =
            hn::Add(compression, hn::IfThenElseZero(hn::FirstN(ints, group.count), steps));
    });
    tile.compression = std::max(hn::ReduceSum(ints, compression), 0) / double{compression_steps};
}

} // namespace

/// From `settled` to `shared`, whose w becomes the change in the particle's multiplier.
void weigh_tile(const Substep& substep, Tile& tile, const Stagings& stagings, bool first,
                float gain, float momentum) {
    if (first) {
        weigh<true>(substep, tile, stagings, gain, momentum);
    } else {
        weigh<false>(substep, tile, stagings, gain, momentum);
    }
}

/// From `shared` back to `settled`, and into `move`.
void push_tile(const Substep& substep, const Tile& tile, const Stagings& stagings) {
    const Record* staged = stage_points(tile, substep.shared, stagings);
    const Walls walls(substep, tile);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Quad own = group.own(staged);
        const Quad wall = walls.density(group, own.xyz);
        const Floats own_share = own.w * unrelieved(group, wall);
        Triple push = no_triple();
        group.for_each_pair(own.xyz, staged, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            push = mul_add(offset, slope(t, core_depth(t)) * (own_share + other_w), push);
        });
        const Floats inverse_mass = group.load(substep.settled).w;
        push = mul_add(wall.xyz, hn::Neg(own.w), push * all(kernel::gradient_scale));
        const Triple shift = tile.coupled
                                 ? walls.keep_clear_noting(group, own.xyz, push * inverse_mass,
                                                           own.w * inverse_mass, false)
                                 : walls.keep_clear(group, own.xyz, push * inverse_mass);
        const Quad move = group.load(substep.move);
        group.store_point(substep.settled, own.xyz + shift, inverse_mass);
        group.store(substep.move, move.xyz + shift, move.w + own.w);
    });
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {

void solve_pressure(Substep& substep, Reaction& reaction, bool may_go_on) {
    const auto weigh = SCORIA_SIMD_CHOOSE(substep.simd, weigh_tile);
    const auto push = SCORIA_SIMD_CHOOSE(substep.simd, push_tile);
    const auto alarmed = [&] {
        return may_go_on && substep.compression.worst > kernel::alarming_compression &&
               substep.iterations < kernel::most_iterations_in_alarm;
    };
    while (substep.iterations < substep.planned_iterations || alarmed()) {
        const auto k = static_cast<float>(++substep.iterations);
        const float gain = kernel::chebyshev_gain(k);
        const float momentum = kernel::chebyshev_momentum(k);
        substep.for_each_tile([&](Tile& tile, std::uint32_t worker) {
            weigh(substep, tile, substep.stagings[worker], substep.iterations == 1, gain, momentum);
        });
        substep.for_each_tile([&](const Tile& tile, std::uint32_t worker) {
            push(substep, tile, substep.stagings[worker]);
        });
        reaction.answer_pressure();
        substep.compression = compression_of(substep.tiles);
    }
    reaction.end_pressure();
}

} // namespace scoria
#endif
