#include "coupling/particles_rigid.h"

#include "core/tentative.h"

#include <bit>

namespace scoria {
namespace {

// In spacings. A body that strays less than this has not reached any particle's centre.
constexpr double harmless_detour = 0.4;

double furthest_apart(const Shape& shape, const Pose& one, const Pose& other) {
    double furthest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = shape.bounds().corner(corner);
        furthest = std::max(furthest, length(one.to_world(point) - other.to_world(point)));
    }
    return furthest;
}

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
