// Vorticity confinement (Fedkiw, Stam and Jensen 2001) gives back the swirl that a coarse liquid
// loses. It adds energy, so it is off unless the host turns it up.

#include "particles/substep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/vorticity.cpp"
#include <hwy/foreach_target.h>

#include "particles/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {

/// Writes each particle's curl, and its size, to `move`, which is not in use yet.
void curl_tile(const Substep& substep, const Tile& tile, const Stagings& stagings) {
    const Record* points = stage_points(tile, substep.shared, stagings);
    const Record* flows = stage_values(tile, substep.flow, stagings);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Triple own = group.own(points).xyz;
        const Triple flow = group.own(flows).xyz;
        Triple curl = no_triple();
        group.for_each_pair(own, points, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            curl = mul_add(cross(neighbours[flows].xyz - flow, offset), t * t, curl);
        });
        curl = curl * all(kernel::gradient_scale);
        group.store(substep.move, curl, hn::Sqrt(dot(curl, curl)));
    });
}

void swirl_tile(const Substep& substep, const Tile& tile, const Stagings& stagings,
                float strength) {
    const Record* points = stage_points(tile, substep.shared, stagings);
    const Record* curls = stage_values(tile, substep.move, stagings);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Triple own = group.own(points).xyz;
        const Quad curl = group.own(curls);
        Triple uphill = no_triple();
        group.for_each_pair(own, points, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            uphill = mul_add(offset, (curl.w - neighbours[curls].w) * t * t, uphill);
        });
        // The textbook push goes with the curl alone, and so stirs still water for ever. This one
        // goes with its square, like the eddy viscosity that it offsets.
        const Floats steepness =
            hn::Sqrt(dot(uphill, uphill)) + hn::MulAdd(curl.w, all(0.1F), all(1e-9F));
        const Floats size = hn::Min(curl.w, all(0.5F)) * all(strength) / steepness;
        const Quad flow = group.load(substep.flow);
        group.store(substep.flow, mul_add(cross(uphill, curl.xyz), size, flow.xyz), flow.w);
    });
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {

void confine_vorticity(Substep& substep, double strength) {
    const auto curl = SCORIA_SIMD_CHOOSE(substep.simd, curl_tile);
    const auto swirl = SCORIA_SIMD_CHOOSE(substep.simd, swirl_tile);
    // Any more than this feeds small eddies at the cost of the large ones.
    const float scaled = static_cast<float>(strength) * kernel::spacing / 2;
    substep.for_each_tile([&](const Tile& tile, std::uint32_t worker) {
        curl(substep, tile, substep.stagings[worker]);
    });
    substep.for_each_tile([&](const Tile& tile, std::uint32_t worker) {
        swirl(substep, tile, substep.stagings[worker], scaled);
    });
}

} // namespace scoria
#endif
