#include "particles/obstacles.h"

#include "core/trigonometry.h"

namespace scoria {

Obstacle make_obstacle(const Proxy& body, const Pose& from, const Pose& to) {
    Obstacle obstacle{body.shape, from, to, {}, 0, body.mask, body.is_dynamic()};
    const Bounds local = body.shape->bounds();
    for (int corner = 0; corner < 8 && from != to; ++corner) {
        const Vec3 point = local.corner(corner);
        obstacle.travel =
            std::max(obstacle.travel, length(to.to_world(point) - from.to_world(point)));
    }
    obstacle.swept = from.to_world(local).grown(obstacle.travel);
    return obstacle;
}

Obstacle make_obstacle(const Proxy& body, double from, double to) {
    return body.moves() ? make_obstacle(body, interpolate(body.pose, body.end, from),
                                        interpolate(body.pose, body.end, to))
                        : make_obstacle(body, body.pose, body.pose);
}

bool may_touch(const Obstacle& obstacle, const Bounds& bounds) {
    const Bounds shared = obstacle.swept.clipped(bounds);
    if (shared.empty()) {
        return false;
    }
    const double reach = length(shared.size()) / 2 + obstacle.travel;
    return obstacle.shape->nearest(obstacle.from.to_local(shared.center()), reach).distance <=
           reach;
}

// It is the nearest point to one that is far off that way.
Vec3 extreme_point(const Shape& shape, const Pose& pose, Vec3 direction) {
    const Bounds bounds = shape.bounds();
    const double far = 200 * length(bounds.size());
    const Vec3 from = bounds.center() + pose.rotation.inverse().rotate(direction) * far;
    const Nearest nearest = shape.nearest(from, 2 * far);
    const Vec3 point = from - nearest.normal * std::min(nearest.distance, far);
    return pose.to_world(min(max(point, bounds.min), bounds.max));
}

void Obstacles::start_step(std::span<const Proxy> bodies, std::uint32_t workers) {
    tree_.reserve(bodies.size());
    found_.resize(bodies.size() * workers);
    for (std::size_t gone = bodies.size(); gone < all_.size(); ++gone) {
        tree_.set(static_cast<std::uint32_t>(gone), {});
    }
    all_.resize(bodies.size());
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        const Proxy& body = bodies[index];
        set(index, make_obstacle(body, body.pose, body.pose));
    }
}

void Obstacles::set(std::uint32_t index, const Obstacle& obstacle) {
    all_[index] = obstacle;
    tree_.set(index, obstacle.swept);
}

std::span<std::uint32_t> Obstacles::near(const Bounds& bounds, std::uint32_t worker) {
    const std::span<std::uint32_t> found = std::span(found_).subspan(worker * all_.size());
    std::size_t count = 0;
    tree_.search(bounds, [&](std::uint32_t index) { found[count++] = index; });
    std::ranges::sort(found.first(count));
    return found.first(count);
}

} // namespace scoria
