#include "particles/journey.h"

namespace scoria {

Bounds clear_of_walls(const Bounds& tank, const Scale& scale) {
    Bounds inner = tank.grown(-kernel::clearance * scale.radius);
    for (int axis = 0; axis < 3; ++axis) {
        if (inner.min[axis] > inner.max[axis]) {
            inner.min[axis] = inner.max[axis] = tank.center()[axis];
        }
    }
    return inner;
}

// The way is followed in the body's own frame, where its surface stands still.
bool Journey::stop_at(const Obstacle& obstacle, double clearance, double duration,
                      const Scale& scale) {
    const double skin = 0.05 * scale.spacing;
    Vec3 point = obstacle.from.to_local(from);
    Vec3 way = obstacle.to.to_local(to) - point;
    bool stopped = false;
    for (int slide = 0; slide < 4; ++slide) {
        // Looking a little further keeps it from ending so near that rounding could take it
        // through.
        const double distance = length(way);
        const Vec3 further = way * (distance > 0 ? 1 + skin / distance : 0);
        const std::optional<Hit> hit = distance + skin < clearance || distance == 0
                                           ? std::nullopt
                                           : obstacle.shape->sweep(point, point + further);
        if (!hit) {
            point += way;
            break;
        }
        const double depth = std::max(-dot(further, hit->normal), 1e-9 * skin);
        const Vec3 taken = further * std::max(hit->share - skin / depth, 0.0);
        point += taken;
        way -= taken;
        way -= hit->normal * std::min(dot(way, hit->normal), 0.0);
        clearance = 0;
        stopped = true;

        const Vec3 normal = obstacle.to.rotation.rotate(hit->normal);
        const Vec3 wall_velocity =
            (obstacle.to.to_world(point) - obstacle.from.to_world(point)) / duration;
        velocity -= normal * std::min(dot(velocity - wall_velocity, normal), 0.0);
    }
    if (stopped) {
        to = obstacle.to.to_world(point);
    }
    return stopped;
}

bool Journey::enters(const Region& drain, const Scale& scale) const {
    // Centres keep half a spacing from a floor, so one that is flush with it must reach that far.
    const double reach = 0.55 * scale.spacing;
    const Vec3 start = drain.pose.to_local(from);
    const Vec3 end = drain.pose.to_local(to);
    const Shape& shape = *drain.shape;
    if (!shape.bounds().grown(reach).overlaps({min(start, end), max(start, end)})) {
        return false;
    }
    const double travel = length(end - start);
    const double distance = shape.nearest(end, std::max(reach, travel)).distance;
    return distance < reach || shape.contains(end) ||
           (distance <= travel && (shape.contains(start) || shape.sweep(start, end)));
}

} // namespace scoria
