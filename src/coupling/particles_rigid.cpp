#include "coupling/particles_rigid.h"

#include "core/tentative.h"
#include "particles/placement.h"

#include <bit>

namespace scoria {
namespace {

// In spacings. A body that strays less than this has not reached any particle's centre, even of one
// that a deep pool presses close to it.
constexpr double harmless_detour = 0.25;

} // namespace

void Detours::expect(const Proxy& body, const Surroundings& surroundings, double duration) {
    Pose pose = body.end;
    if (body.moves()) {
        pose.position += (body.dynamics.acceleration + body.dynamics.support.velocity) *
                         (duration * duration / 2);
    }
    expected_.reserve(std::bit_ceil(surroundings.bodies.size()));
    expected_.push_back({static_cast<std::uint32_t>(&body - surroundings.bodies.data()), pose});
}

void Detours::make_way(ParticleBackend& liquid, std::span<const Shove> shoves,
                       const Surroundings& surroundings, double spacing) {
    const Tentative forget([this] { expected_.clear(); });
    for (const Shove& shove : shoves) {
        const auto found = std::ranges::lower_bound(expected_, shove.proxy, {}, &Expected::proxy);
        if (shove.touched && found != expected_.end() && found->proxy == shove.proxy) {
            found->pose = shove.end;
        }
    }
    for (const auto& [index, pose] : expected_) {
        const Proxy& body = surroundings.bodies[index];
        if (furthest_apart(*body.shape, pose, body.pose) > harmless_detour * spacing) {
            liquid.make_way(&body, &pose, surroundings);
        }
    }
}

} // namespace scoria
