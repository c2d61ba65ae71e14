// Most of surface tension, as the force that shrinks the surface's area. The area is the sum over
// particles of how lopsided their neighbours are (the total variation of the colour field), and the
// force is its exact gradient, so it keeps momentum and comes to rest. Unlike cohesion between
// pairs, it does not squeeze the inside of a drop into a solid that can hold any shape. But it has
// no hold on a lone particle, which is why forces.cpp keeps some cohesion.

#include "particles/contacts.h"
#include "particles/substep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/tension.cpp"
#include <hwy/foreach_target.h>

#include "particles/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {

/// Writes to `move`, which is not in use yet, how each particle's energy changes with its
/// lopsidedness.
void expose_tile(const Substep& substep, const Tile& tile, const Stagings& stagings) {
    const Record* points = stage_points(tile, substep.shared, stagings);
    const Walls walls(substep, tile);
    const float strength = tile.shaping / (kernel::flat_lopsidedness * kernel::spacing);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Quad own = group.own(points);
        Triple outward = no_triple();
        group.for_each_pair(own.xyz, points, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            outward = mul_add(offset, t * t * t, outward);
        });
        // Liquid against a wall is not surface. A mirror image moves twice as fast as a neighbour.
        outward = mul_add(walls.density(group, own.xyz).xyz, all(-0.5F),
                          outward * all(kernel::gradient_scale));
        const Floats size =
            hn::Max(hn::Sqrt(dot(outward, outward)), all(kernel::bulk_lopsidedness));
        const Floats exposure = hn::Min(
            (size - all(kernel::bulk_lopsidedness)) * all(2 / kernel::flat_lopsidedness), all(1));
        group.store(substep.move, outward * (exposure * second_half(own.w) * all(strength) / size),
                    all(0));
    });
}

void shrink_tile(const Substep& substep, const Tile& tile, const Stagings& stagings) {
    const Record* points = stage_points(tile, substep.shared, stagings);
    const Record* normals = stage_values(tile, substep.move, stagings);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Triple own = group.own(points).xyz;
        const Triple normal = group.own(normals).xyz;
        Triple force = no_triple();
        group.for_each_pair(own, points, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            const Triple turn = normal - neighbours[normals].xyz;
            force = mul_add(mul_add(offset, dot(offset, turn) * all(6), turn * hn::Neg(t)), t * t,
                            force);
        });
        group.store(substep.nudges,
                    force * (group.load(substep.settled).w * all(kernel::gradient_scale)), all(0));
    });
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {

void shrink_surface(Substep& substep) {
    if (std::ranges::none_of(substep.tiles, [](const Tile& tile) { return tile.shaping > 0; })) {
        return;
    }
    substep.nudges = substep.arena.take<Record>(substep.move.size());
    const auto expose = SCORIA_SIMD_CHOOSE(substep.simd, expose_tile);
    const auto shrink = SCORIA_SIMD_CHOOSE(substep.simd, shrink_tile);
    substep.for_each_tile([&](const Tile& tile, std::uint32_t worker) {
        expose(substep, tile, substep.stagings[worker]);
    });
    substep.for_each_tile([&](const Tile& tile, std::uint32_t worker) {
        shrink(substep, tile, substep.stagings[worker]);
    });
}

} // namespace scoria
#endif
