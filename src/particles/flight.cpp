#include "particles/flight.h"

#include "particles/accelerations.h"
#include "particles/contacts.h"

namespace scoria {
namespace {

constexpr std::size_t batch_size = 64;
constexpr std::size_t specks_per_task = 16 * batch_size;

// One that this many solids stop in turn has no room between them.
constexpr int most_stops = 4;

} // namespace

Flight::Flight(const Surroundings& surroundings, const Scale& scale, double duration, Arena& arena)
    : surroundings_(surroundings), scale_(scale), duration_(duration), skin_(0.1 * scale.spacing),
      tank_(
          clear_of_walls(surroundings.tank.grown(kernel::clearance * scale.radius - skin_), scale)),
      moving_(arena.take<Obstacle>(surroundings.bodies.size())),
      standing_(arena.take<Obstacle>(surroundings.bodies.size())) {
    for (std::size_t index = 0; index < moving_.size(); ++index) {
        Proxy body = surroundings.bodies[index];
        moving_[index] = make_obstacle(body, 0, 1);
        body.pose = body.end;
        standing_[index] = make_obstacle(body, 0, 1);
    }
}

void Flight::fly(std::span<Speck> specks, Jobs& jobs) const {
    jobs.for_each_range(specks.size(), specks_per_task, [&](std::size_t first, std::size_t end) {
        for (; first < end; first += batch_size) {
            fly_batch(specks.subspan(first, std::min(batch_size, end - first)));
        }
    });
}

void Flight::shift(Speck& speck, Vec3 by) const {
    const Vec3 from = scale_.to_metres(speck.position);
    Journey way{from, from + by, {}};
    if (confine(speck, way, standing_) != Outcome::crushed) {
        speck.position = scale_.to_ticks(way.to);
        speck.room = 0;
    }
}

void Flight::fly_batch(std::span<Speck> specks) const {
    std::array<Journey, batch_size> ways;
    for (std::size_t index = 0; index < specks.size(); ++index) {
        Speck& speck = specks[index];
        const Vec3 from = scale_.to_metres(speck.position);
        speck.age += static_cast<float>(duration_);
        if (speck.kind == SpeckKind::spray) {
            fall(speck, from);
        }
        const Vec3 velocity = speck.velocity.as<double>();
        ways[index] = {from, from + velocity * duration_, velocity};
    }
    measure_room(specks, std::span(ways).first(specks.size()));
    for (std::size_t index = 0; index < specks.size(); ++index) {
        Speck& speck = specks[index];
        Journey& way = ways[index];
        const Outcome outcome = speck.is_gone() ? Outcome::crushed : confine(speck, way, moving_);
        if (outcome == Outcome::crushed || leaves(speck, way)) {
            speck.end();
            continue;
        }
        speck.position = scale_.to_ticks(way.to);
        speck.velocity = way.velocity.as<float>();
        speck.room = std::max(speck.room - static_cast<float>(length(way.to - way.from)), 0.0F);
        speck.touched = outcome == Outcome::stopped ? 1 : 0;
    }
}

void Flight::fall(Speck& speck, Vec3 position) const {
    Vec3 acceleration = gravity_at(position, surroundings_);
    for (const RegionForce& force : surroundings_.forces) {
        if (speck.meets(force.region.mask) && force.region.contains(position)) {
            acceleration += push(force, position, scale_);
        }
    }
    const Vec3 velocity = speck.velocity.as<double>() + acceleration * duration_;
    const double reach = spray_law::stopping_distance * scale_.spacing * (1 + 3 * speck.trait(0));
    speck.velocity = (velocity / (1 + length(velocity) * duration_ / reach)).as<float>();
}

// Each one's room is less by as far as the body may come toward it in the step.
void Flight::measure_room(std::span<Speck> specks, std::span<const Journey> ways) const {
    Bounds starts;
    double longest_squared = 0;
    for (const Journey& way : ways) {
        starts.include(way.from);
        longest_squared = std::max(longest_squared, dot(way.to - way.from, way.to - way.from));
    }
    const double enough = std::sqrt(longest_squared) + scale_.spacing;
    for (Speck& speck : specks) {
        speck.room = static_cast<float>(enough);
    }
    std::array<Vec3, batch_size> points;
    std::array<Nearest, batch_size> answers;
    std::array<Speck*, batch_size> askers{};
    for (const Obstacle& obstacle : moving_) {
        const double reach = enough + obstacle.travel;
        if (!may_touch(obstacle, starts.grown(enough))) {
            continue;
        }
        const Bounds near = obstacle.swept.grown(enough);
        std::size_t asking = 0;
        for (std::size_t index = 0; index < specks.size(); ++index) {
            if (specks[index].meets(obstacle.mask) && near.contains(ways[index].from)) {
                askers[asking] = &specks[index];
                points[asking++] = obstacle.from.to_local(ways[index].from);
            }
        }
        obstacle.shape->nearest(std::span(points).first(asking), reach,
                                std::span(answers).first(asking));
        for (std::size_t slot = 0; slot < asking; ++slot) {
            Speck& speck = *askers[slot];
            const double distance = std::min(answers[slot].distance, reach);
            speck.room =
                std::min(speck.room, static_cast<float>(std::max(distance - obstacle.travel, 0.0)));
            if (distance < 0) {
                speck.end(); // The body has been put down on it.
            }
        }
    }
}

bool Flight::leaves(const Speck& speck, const Journey& way) const {
    return (surroundings_.bounds && !surroundings_.bounds->contains(way.to)) ||
           std::ranges::any_of(surroundings_.drains, [&](const Region& drain) {
               return speck.meets(drain.mask) && way.enters(drain, scale_);
           });
}

// The tank and the bodies take turns, until none of the others objects to what one has done.
Flight::Outcome Flight::confine(const Speck& speck, Journey& way,
                                std::span<const Obstacle> obstacles) const {
    const auto stop_at_tank = [&] {
        const Vec3 inside = min(max(way.to, tank_.min), tank_.max);
        if (inside == way.to) {
            return false;
        }
        for (int axis = 0; axis < 3; ++axis) {
            way.velocity[axis] = inside[axis] == way.to[axis] ? way.velocity[axis] : 0;
        }
        way.to = inside;
        return true;
    };
    const auto stop_at_body = [&](const Obstacle& obstacle) {
        return speck.meets(obstacle.mask) &&
               obstacle.swept.overlaps(
                   Bounds{min(way.from, way.to), max(way.from, way.to)}.grown(skin_)) &&
               way.stop_at(obstacle, speck.room, duration_, scale_);
    };
    int stops = stop_at_tank() ? 1 : 0;
    const double free = speck.room - skin_;
    const bool far_from_bodies =
        free > 0 && dot(way.to - way.from, way.to - way.from) < free * free;
    for (std::size_t turn = 0, agreed = 0; !far_from_bodies && agreed < obstacles.size();
         turn = (turn + 1) % (obstacles.size() + 1)) {
        const bool stopped =
            turn < obstacles.size() ? stop_at_body(obstacles[turn]) : stop_at_tank();
        agreed = stopped ? 0 : agreed + 1;
        if (stopped && ++stops == most_stops) {
            return Outcome::crushed;
        }
    }
    return stops > 0 ? Outcome::stopped : Outcome::clear;
}

} // namespace scoria
