#include "particles/contacts.h"
#include "particles/journey.h"
#include "particles/prediction.h"

namespace scoria {
namespace {

class Mover {
public:
    Mover(const Substep& substep, std::span<const Record> viscous_moves, std::span<Particle> moved)
        : substep_(substep), scale_(substep.scale), prediction_(substep),
          viscous_moves_(viscous_moves), moved_(moved),
          low_(scale_.to_ticks(clear_of_walls(substep.surroundings.tank, scale_).min)),
          high_(scale_.to_ticks(clear_of_walls(substep.surroundings.tank, scale_).max)) {}

    void move(Tile& tile, std::uint32_t worker) const {
        const double longest = advance(tile) * scale_.radius;
        const Bounds swept = tile.motion.bounds.grown(longest + scale_.spacing);
        sweep(tile, swept, worker);
        for (const Region& drain : substep_.surroundings.drains) {
            if (drain.bounds().overlaps(swept)) {
                mark(tile, Fate::drained, [&](std::size_t index) {
                    return moved_[index].meets(drain.mask) && passage(index).enters(drain, scale_);
                });
            }
        }
        const std::optional<Bounds>& bounds = substep_.surroundings.bounds;
        if (bounds && bounds->clipped(swept) != swept) {
            mark(tile, Fate::out_of_bounds,
                 [&](std::size_t index) { return !bounds->contains(passage(index).to); });
        }
    }

private:
    void keep_in_tank(Particle& particle) const {
        const Ticks inside = min(max(particle.position, low_), high_);
        if (inside != particle.position) [[unlikely]] {
            for (int axis = 0; axis < 3; ++axis) {
                const float back = static_cast<float>(inside[axis] - particle.position[axis]) /
                                   ticks_per_radius / substep_.speed_unit();
                float& speed = particle.velocity[axis];
                speed += std::clamp(back, std::min(-speed, 0.0F), std::max(-speed, 0.0F));
            }
            particle.position = inside;
        }
    }

    int share_of(double seconds) const {
        return static_cast<int>(
            std::ceil(whole_share * std::min(substep_.duration / seconds, 1.0)));
    }

    // Returns the longest move.
    float advance(Tile& tile) const {
        const float to_speed = 1 / substep_.speed_unit();
        const float to_acceleration = to_speed / static_cast<float>(substep_.duration);
        const float to_pascals = kernel::reference_density * to_speed * to_speed;
        const int settling = share_of(kernel::settling_time(length(tile.gravity)));
        const int calming = share_of(kernel::flowing_memory);
        Ticks low{farthest_tick, farthest_tick, farthest_tick};
        Ticks high = -low;
        // Sums are taken about one of the velocities, so that a fast but even flow shows no spread.
        const Vec3f typical = substep_.particle(tile.first).velocity;
        Vec3f sum;
        float squares = 0;
        float pressures = 0;
        float longest_squared = 0;
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            substep_.prefetch(index, tile.first + tile.count);
            Particle& particle = moved_[index] = substep_.particle(index);
            const Record& solved = substep_.move[index];
            const Record viscous = tile.thick ? viscous_moves_[index] : Record{};
            Vec3f move{solved.x + viscous.x, solved.y + viscous.y, solved.z + viscous.z};
            particle.pressure = std::max(solved.w * to_pascals, 0.0F) + 0.0F;
            particle.fresh = static_cast<std::uint16_t>(std::max(particle.fresh - settling, 0));
            particle.flowing = static_cast<std::uint16_t>(std::max(particle.flowing - calming, 0));
            // Adding zero makes -0 into 0: how many zeros a lane has added depends on its width.
            particle.viscous_acceleration =
                Vec3f{viscous.x, viscous.y, viscous.z} * to_acceleration + Vec3f{};
            if (prediction_.restrain(move)) {
                ++tile.motion.slowed;
                particle.pressure = 0;
                particle.viscous_acceleration = {};
            }
            const Vec3f velocity = move * to_speed + Vec3f{};
            particle.position += whole_ticks(move);
            particle.velocity = velocity;
            keep_in_tank(particle);
            low = min(low, particle.position);
            high = max(high, particle.position);
            sum += velocity - typical;
            pressures += particle.pressure;
            squares += dot(velocity - typical, velocity - typical);
            longest_squared = std::max(longest_squared, dot(move, move));
        }
        const Vec3 mean = sum.as<double>() / static_cast<double>(tile.count);
        tile.motion.pressures = pressures;
        tile.motion.bounds = scale_.to_metres(low, high);
        tile.motion.mean_velocity = typical.as<double>() + mean;
        tile.motion.spread =
            std::sqrt(std::max(double{squares} / tile.count - dot(mean, mean), 0.0));
        return std::sqrt(longest_squared);
    }

    Journey passage(std::size_t index) const {
        return {scale_.to_metres(substep_.particle(index).position),
                scale_.to_metres(moved_[index].position), moved_[index].velocity.as<double>()};
    }

    void sweep(Tile& tile, const Bounds& swept, std::uint32_t worker) const {
        const std::span<std::uint32_t> found = substep_.obstacles.near(swept, worker);
        std::size_t count = 0;
        for (const std::uint32_t index : found) {
            if (tile.near_bodies || may_touch(substep_.obstacles[index], swept)) {
                found[count++] = index;
            }
        }
        // A second round, because one body may have turned a particle toward another.
        if (count > 0 && stop_at_each(found.first(count), tile, false) &&
            substep_.obstacles.all().size() > 1) {
            stop_at_each(found.first(count), tile, true);
        }
    }

    bool stop_at_each(std::span<const std::uint32_t> obstacles, Tile& tile, bool again) const {
        constexpr std::uint32_t batch_size = 32;
        bool stopped = false;
        for (std::uint32_t first = tile.first; first < tile.first + tile.count;
             first += batch_size) {
            const std::uint32_t end = std::min(first + batch_size, tile.first + tile.count);
            std::optional<Bounds> ways; // There may be hundreds of small dynamic bodies.
            for (const std::uint32_t obstacle : obstacles) {
                if (substep_.obstacles[obstacle].dynamic) {
                    ways = ways ? *ways : bounds_of_ways(first, end);
                    if (!ways->overlaps(substep_.obstacles[obstacle].swept)) {
                        continue;
                    }
                }
                for (std::uint32_t index = first; index < end; ++index) {
                    stopped = stop_at(obstacle, tile, index, again) || stopped;
                }
            }
        }
        return stopped;
    }

    Bounds bounds_of_ways(std::size_t first, std::size_t end) const {
        Ticks low = moved_[first].position;
        Ticks high = low;
        for (std::size_t index = first; index < end; ++index) {
            low = min(low, min(moved_[index].position, substep_.particle(index).position));
            high = max(high, max(moved_[index].position, substep_.particle(index).position));
        }
        return scale_.to_metres(low, high).grown(0.2 * scale_.spacing);
    }

    bool stop_at(std::uint32_t number, Tile& tile, std::uint32_t index, bool again) const {
        const Obstacle& obstacle = substep_.obstacles[number];
        Particle& particle = moved_[index];
        Journey way = passage(index);
        const double clearance =
            tile.near_bodies ? substep_.clearances[index] : kernel::wall_reach * scale_.radius;
        const double free = clearance - obstacle.travel - 0.1 * scale_.spacing;
        if ((free > 0 && dot(way.to - way.from, way.to - way.from) < free * free) ||
            !particle.meets(obstacle.mask) ||
            (obstacle.dynamic && !Bounds{min(way.from, way.to), max(way.from, way.to)}
                                      .grown(0.2 * scale_.spacing)
                                      .overlaps(obstacle.swept)) ||
            !way.stop_at(obstacle, clearance, substep_.duration, scale_)) {
            return false;
        }
        const Ticks unstopped = particle.position;
        particle.position = scale_.to_ticks(way.to);
        const Vec3f change = way.velocity.as<float>() - particle.velocity;
        if (!obstacle.dynamic) {
            particle.velocity = way.velocity.as<float>();
        } else if (change != Vec3f{} && tile.motion.strikes < tile.count) {
            particle.velocity += change;
            substep_.strikes[tile.first + tile.motion.strikes++] = {index, number, change};
        }
        const Ticks clear = particle.position;
        keep_in_tank(particle);
        // A wall or another body has put it back across this one: there is no room between them.
        const bool squeezed =
            (again && length(way.to - scale_.to_metres(unstopped)) > 0.1 * scale_.spacing) ||
            length(scale_.to_metres(particle.position - clear)) > 0.04 * scale_.spacing;
        if (squeezed && std::ranges::any_of(substep_.obstacles.all(), [](const Obstacle& other) {
                return other.travel > 0;
            })) {
            particle.fate = Fate::trapped;
            ++tile.motion.trapped;
        }
        return true;
    }

    template <class Goes>
    void mark(Tile& tile, Fate fate, const Goes& goes) const {
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            if (moved_[index].fate <= Fate::trapped && goes(index)) {
                moved_[index].fate = fate;
                ++tile.motion.leaving;
            }
        }
    }

    const Substep& substep_;
    const Scale& scale_;
    Prediction prediction_;
    std::span<const Record> viscous_moves_;
    std::span<Particle> moved_;
    Ticks low_, high_;
};

} // namespace

void move_particles(Substep& substep, std::span<const Record> viscous_moves,
                    std::span<Particle> moved) {
    if (!substep.obstacles.all().empty()) {
        substep.strikes = substep.arena.take<Strike>(moved.size());
    }
    const Mover mover(substep, viscous_moves, moved);
    substep.for_each_tile([&](Tile& tile, std::uint32_t worker) { mover.move(tile, worker); });
}

} // namespace scoria
