#include "world/pull.h"

namespace scoria {
namespace {

constexpr std::size_t force_samples = 256;

/// The share of a body's mass in a region, and where that lies from its centre of mass.
struct Share {
    double share = 0;
    Vec3 offset;
};

Share share_within(const Body& body, const Region& region, Vec3 center, double radius) {
    const Vec3 local = region.pose.to_local(center);
    if (std::abs(region.shape->nearest(local, radius).distance) >= radius) {
        return {region.shape->contains(local) ? 1.0 : 0.0, {}};
    }
    std::array<Vec3, force_samples> room;
    const std::span<const Vec3> points = body.sample_matter(room);
    Vec3 all;
    Vec3 inside;
    double count = 0;
    for (const Vec3 point : points) {
        const Vec3 offset = body.motion.pose().to_world(point) - center;
        all += offset;
        if (region.contains(center + offset)) {
            inside += offset;
            ++count;
        }
    }
    // From the samples' own middle, so that a body that is wholly inside does not turn.
    const auto total = static_cast<double>(points.size());
    return count > 0 ? Share{count / total, inside / count - all / total} : Share{};
}

} // namespace

Pull pull_on(const Body& body, const State& state, std::span<const RegionForce> forces) {
    const Vec3 center = body.motion.pose().to_world(body.center());
    Pull pull{state.laws.gravity, body.wash.torque};
    if (body.wash.force != Vec3{}) {
        pull.acceleration += body.wash.force / body.moving_mass();
    }
    // Taken half way through the step, which keeps an orbit from growing or shrinking.
    const Vec3 midway =
        center + body.twist_at_center(state.laws.rate).velocity / (2 * state.laws.rate);
    state.gravities.for_each(
        [&](Handle, const Gravity& gravity) { pull.acceleration += gravity.pull_at(midway); });
    for (const RegionForce& force : forces) {
        if (!force.region.bounds().overlaps(body.region().bounds())) {
            continue;
        }
        const double radius = body.radius_about(body.center());
        const auto [share, offset] = share_within(body, force.region, center, radius);
        // Over the centre of attraction, the pulls on a body's two sides cancel.
        const Vec3 toward = force.region.pose.position - (center + offset);
        const Vec3 attraction = toward * (force.attract / std::max(length(toward), radius / 2));
        const Vec3 acceleration = (force.acceleration + attraction) * share;
        pull.acceleration += acceleration;
        pull.torque += cross(offset, acceleration) * body.moving_mass();
    }
    return pull;
}

} // namespace scoria
