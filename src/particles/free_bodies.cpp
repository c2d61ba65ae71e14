#include "particles/free_bodies.h"

#include "core/trigonometry.h"

#include <bit>

namespace scoria {
namespace {

constexpr std::uint32_t no_place = ~0U;

// A sleeper wakes at this share of what would move it if it stood on level ground with all of its
// base, since it may not.
constexpr double safe_share = 0.5;

Spread rotated(const Spread& spread, Quat rotation) {
    const auto& [squares, products] = spread;
    const auto times_spread = [&](Vec3 v) {
        return Vec3{dot({squares.x, products.z, products.y}, v),
                    dot({products.z, squares.y, products.x}, v),
                    dot({products.y, products.x, squares.z}, v)};
    };
    const Vec3 x = rotation.inverse().rotate({1, 0, 0});
    const Vec3 y = rotation.inverse().rotate({0, 1, 0});
    const Vec3 z = rotation.inverse().rotate({0, 0, 1});
    return {{dot(x, times_spread(x)), dot(y, times_spread(y)), dot(z, times_spread(z))},
            {dot(y, times_spread(z)), dot(z, times_spread(x)), dot(x, times_spread(y))}};
}

} // namespace

Pose FreeBody::pose_after(double seconds) const {
    const Quat rotation =
        twist.spin == Vec3{}
            ? pose.rotation
            : normalized(rotation_from_vector(twist.spin * seconds) * pose.rotation);
    return {center() + twist.velocity * seconds - rotation.rotate(dynamics().center), rotation};
}

bool FreeBody::withstands(const Screw& load) const {
    if (load == Screw{}) {
        return true;
    }
    const Vec3 weight = dynamics().acceleration * dynamics().mass;
    if (dynamics().rest != Rest::grounded || weight == Vec3{}) {
        return false;
    }
    const Vec3 down = normalized(weight);
    const double pressing = dot(weight + load.linear, down);
    const Vec3 sideways = load.linear - down * dot(load.linear, down);
    const double grip = safe_share * dynamics().friction * pressing;
    if (pressing < 0.02 * length(weight) || length(sideways) > grip) {
        return false;
    }
    // The ground must be able to push back from within the body's base.
    const Shape& shape = *proxy->shape;
    const double size = length(shape.bounds().size());
    if (length(load.angular) + length(sideways) * size < 0.005 * pressing * size) {
        return true;
    }
    const double height = dot(extreme_point(shape, pose, down) - center(), down);
    const Vec3 lean = (sideways * height + cross(down, load.angular)) / pressing;
    const Vec3 toward = normalized(lean);
    const Vec3 edge = extreme_point(shape, pose, normalized(down + toward * 0.03));
    return length(lean) <= std::max(safe_share * dot(edge - center(), toward), 0.005 * size) &&
           std::abs(dot(load.angular, down)) <= grip * size / 4;
}

void FreeBody::wake(double step) {
    asleep = false;
    shove.woke = true;
    support = {-dynamics().acceleration, {}};
    if (dynamics().rest == Rest::afloat) { // It is a sleeping pool that holds it.
        shove.impulse += support.velocity * (dynamics().mass * step);
    }
}

void FreeBodies::start_step(const Surroundings& surroundings, double duration, double spacing) {
    surroundings_ = &surroundings;
    duration_ = duration;
    spacing_ = spacing;
    bodies_.clear();
    const std::span<const Proxy> proxies = surroundings.bodies;
    if (std::ranges::none_of(proxies, &Proxy::is_dynamic)) {
        return;
    }
    bodies_.reserve(std::bit_ceil(proxies.size()));
    shoves_.reserve(bodies_.capacity());
    places_.reserve(bodies_.capacity());
    places_.assign(proxies.size(), no_place);
}

void FreeBodies::release() {
    const std::span<const Proxy> proxies = surroundings_->bodies;
    for (std::uint32_t index = 0; index < proxies.size(); ++index) {
        if (proxies[index].is_dynamic() && proxies[index].moves()) {
            (*this)[index].leeway = leeway_of(proxies[index]);
        }
    }
}

FreeBody& FreeBodies::operator[](std::uint32_t proxy) {
    if (places_[proxy] == no_place) {
        places_[proxy] = static_cast<std::uint32_t>(bodies_.size());
        FreeBody& body = bodies_.emplace_back();
        body.proxy = &surroundings_->bodies[proxy];
        body.spread = rotated(body.dynamics().spread, body.proxy->pose.rotation);
        body.pose = body.proxy->pose;
        body.leeway = Surroundings{}.tank;
        body.asleep = !body.proxy->moves();
        body.shove.proxy = proxy;
        if (!body.asleep) {
            body.twist = body.dynamics().twist;
            body.support = body.dynamics().support;
        }
    }
    return bodies_[places_[proxy]];
}

// Its contacts come only after the liquid, which must not see it plunge through the floor.
Bounds FreeBodies::leeway_of(const Proxy& proxy) const {
    Bounds leeway = Surroundings{}.tank;
    const Bounds& tank = surroundings_->tank;
    const Vec3 move = proxy.dynamics.twist.velocity * duration_;
    const Vec3 center = proxy.pose.to_world(proxy.dynamics.center);
    const double reach = length(proxy.shape->bounds().size()) + 2 * length(move);
    for (int axis = 0; axis < 3; ++axis) {
        const bool low = move[axis] < 0;
        const double wall = low ? tank.min[axis] : tank.max[axis];
        if (std::abs(move[axis]) > 0.25 * spacing_ && std::abs(wall - center[axis]) < reach) {
            Vec3 direction;
            direction[axis] = low ? -1 : 1;
            const double room = wall - extreme_point(*proxy.shape, proxy.pose, direction)[axis];
            (low ? leeway.min : leeway.max)[axis] =
                center[axis] + (low ? std::min(room, 0.0) : std::max(room, 0.0));
        }
    }
    return leeway;
}

void FreeBodies::predict(double duration, Obstacles& obstacles) {
    for (FreeBody& body : bodies_) {
        if (body.asleep) {
            continue;
        }
        Twist& twist = body.twist;
        twist.velocity += (body.dynamics().acceleration + body.support.velocity) * duration;
        twist.spin += body.support.spin * duration;
        const Vec3 center = body.center();
        twist.velocity = min(max(twist.velocity, min(body.leeway.min - center, Vec3{}) / duration),
                             max(body.leeway.max - center, Vec3{}) / duration);
        obstacles.set(body.shove.proxy,
                      make_obstacle(*body.proxy, body.pose, body.pose_after(duration)));
    }
}

void FreeBodies::advance(const Obstacles& obstacles) {
    for (FreeBody& body : bodies_) {
        body.pose = obstacles[body.shove.proxy].to;
    }
}

std::span<const Shove> FreeBodies::shoves() {
    shoves_.clear();
    for (const FreeBody& body : bodies_) {
        if (body.shove.woke || body.shove.touched) {
            shoves_.push_back(body.shove);
            shoves_.back().end = body.pose;
        }
    }
    return shoves_;
}

} // namespace scoria
