// Forces along the line between two particles, which keep momentum and angular momentum:
// viscosity as dashpots (Monaghan 1992), and surface tension as cohesion whose strength follows
// from the energy that it takes to part the liquid (Tartakovsky and Panchenko 2016). A pair takes
// the lesser of its two values, which gives unlike liquids the difference of their tensions between
// them.

#include "particles/contacts.h"
#include "particles/substep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/forces.cpp"
#include <hwy/foreach_target.h>

#include "particles/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats lesser_halves(Floats a, Floats b) {
    const hn::Repartition<std::int16_t, FloatTag> halves;
    return hn::BitCast(floats, hn::Min(hn::BitCast(halves, a), hn::BitCast(halves, b)));
}

/// The change in a particle's move as walls draw it in and hold it back.
HWY_INLINE Triple wall_forces(const Group& group, const Walls& walls, const Quad& own,
                              const Quad& flow, Floats inverse_mass) {
    // A parabola from the resting distance to the wall's reach, with the work of adhesion under it.
    constexpr float rest = kernel::spacing / 2;
    constexpr float width = kernel::wall_reach - rest;
    const Floats adhesion = second_half(own.w) * inverse_mass *
                            all(6 * kernel::wetting / (kernel::spacing * width * width * width));
    Triple change = no_triple();
    walls.for_each(group, [&](const Wall& wall) HWY_ATTR {
        const Floats gap = wall.gap(own.xyz);
        const Floats pull =
            positive_part(gap - all(rest)) * positive_part(all(kernel::wall_reach) - gap);
        const Triple relative = flow.xyz + change - wall.move;
        const Triple sliding = mul_add(wall.normal, hn::Neg(dot(wall.normal, relative)), relative);
        const Floats turbulence = hn::Sqrt(dot(sliding, sliding)) * all(kernel::wall_drag * rest);
        const Floats drag = wall_grip(wall, own.xyz) * hn::MulAdd(flow.w, inverse_mass, turbulence);
        const Triple before = change;
        const Floats held = drag / (all(1) + drag);
        const Floats drawn = pull * adhesion * wall.share;
        change = mul_add(sliding, hn::Neg(held), change);
        change = mul_add(wall.normal, hn::Neg(drawn), change);
        if (group.tile.coupled) [[unlikely]] {
            group.store(group.substep.drags[wall.layer], change - before,
                        hn::Min(hn::MulAdd(drawn, all(4 / width), held), all(1)));
        }
    });
    return change;
}

} // namespace

/// From `shared` and `flow` to `settled` and `move`.
void force_tile(const Substep& substep, const Tile& tile, const Stagings& stagings) {
    const Record* points = stage_points(tile, substep.shared, stagings);
    const Record* flows = stage_values(tile, substep.flow, stagings);
    const Walls walls(substep, tile);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Quad own = group.own(points);
        const Quad flow = group.own(flows);
        const Quad wall = walls.density(group, own.xyz);
        const Floats own_share = own.w * unrelieved(group, wall);
        const Floats tension = second_half(own.w);
        Triple force = no_triple(); // Over kernel::gradient_scale.
        group.for_each_pair(own.xyz, points, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            constexpr float pull = kernel::cohesion_scale / kernel::gradient_scale;
            const Floats cohesion =
                hn::Min(tension, second_half(other_w)) *
                hn::MulSub(t, all(pull), all((1 - kernel::cohesion_squared) * pull));
            const Quad other_flow = neighbours[flows];
            const Floats approach = dot(other_flow.xyz - flow.xyz, offset);
            const Floats lesser = lesser_halves(flow.w, other_flow.w);
            const Floats eddies = hn::Min(hn::Abs(approach) * all(kernel::eddy_viscosity),
                                          all(kernel::explicit_viscosity));
            const Floats viscosity = hn::Max(eddies * second_half(lesser), lesser);
            const Floats grip = hn::MulAdd(
                viscosity, approach * all(kernel::shear_scale / kernel::gradient_scale), cohesion);
            force = mul_add(
                offset, hn::MulAdd(grip, t * t, slope(t, core_depth(t)) * (own_share + other_w)),
                force);
        });
        const Floats inverse_mass = group.load(substep.settled).w;
        force = mul_add(wall.xyz, hn::Neg(own.w), force * all(kernel::gradient_scale));
        Triple shift =
            mul_add(force, inverse_mass, wall_forces(group, walls, own, flow, inverse_mass));
        if (!substep.nudges.empty()) {
            shift = shift + group.load(substep.nudges).xyz;
        }
        shift = tile.coupled
                    ? walls.keep_clear_noting(group, own.xyz, shift, own.w * inverse_mass, true)
                    : walls.keep_clear(group, own.xyz, shift);
        group.store_point(substep.settled, own.xyz + shift, inverse_mass);
        group.store(substep.move, flow.xyz + shift, own.w);
    });
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {

void apply_forces(Substep& substep) {
    const auto force = SCORIA_SIMD_CHOOSE(substep.simd, force_tile);
    substep.for_each_tile([&](const Tile& tile, std::uint32_t worker) {
        force(substep, tile, substep.stagings[worker]);
    });
}

} // namespace scoria
#endif
