#include "particles/effort.h"

#include "core/error.h"
#include "particles/contacts.h"

#include <numeric>

namespace scoria {
namespace {

// In spacings: how much further liquid may fall in one substep than in the one before.
constexpr double fall_limit = 0.04;

constexpr double stray_size = 6; // In spacings, from corner to corner.

// The mean over the awake liquid.
constexpr double target_compression = 0.025;

// What keeps the deepest liquid stable. Waiting for it to compress would be too late for a new or a
// waking pool, and would overlook a light liquid that lies under a heavy one.
constexpr double stiffness_per_load = 350;

constexpr std::uint32_t fewest_iterations = 2;
// More than this, and shorter substeps are the better buy.
constexpr std::uint32_t usual_most_iterations = 5;
constexpr std::uint32_t most_iterations = 12;
constexpr double most_substeps_a_second = 4000;

// Seconds.
constexpr double pace_memory = 0.2;
constexpr double stiffening_time = 0.25;
constexpr double softening_time = 0.25;

// In proportion to the square of the liquid's speed of sound.
double stiffness_of(double substeps, std::uint32_t iterations) {
    return substeps * substeps * iterations * (iterations + 1) /
           (1 - kernel::carried_pressure(iterations));
}

double strongest_acceleration(const Surroundings& surroundings) {
    double point = 0;
    double force = 0;
    for (const PointGravity& source : surroundings.point_gravities) {
        point = std::max(point, std::abs(source.strength));
    }
    for (const RegionForce& source : surroundings.forces) {
        force = std::max(force, length(source.acceleration) + std::abs(source.attract));
    }
    return length(surroundings.gravity) + point + force;
}

// How far a body moves in a step, where it may meet liquid.
double longest_travel(const Surroundings& surroundings, const Bounds& liquid, double spacing) {
    double longest = 0;
    for (const Proxy& body : surroundings.bodies) {
        // A dynamic body of a few particles' size is a stray like them.
        if (!body.moves() ||
            (body.is_dynamic() && length(body.shape->bounds().size()) < stray_size * spacing)) {
            continue;
        }
        const Obstacle obstacle = make_obstacle(body, 0, 1);
        const Bounds shared = obstacle.swept.clipped(liquid);
        double travel = 0;
        for (int corner = 0; corner < 8 && !shared.empty(); ++corner) {
            const Vec3 point = shared.corner(corner);
            travel = std::max(travel, length(body.end.to_world(body.pose.to_local(point)) - point));
        }
        // What is driven cannot give way, and squeezes liquid harder.
        longest =
            std::max(longest, std::min(travel, obstacle.travel) * (body.is_dynamic() ? 0.6 : 1));
    }
    return longest;
}

// Liquid in free flight needs no short substeps, however fast it goes as a whole.
double pace_of(const Tile& tile, const Substep& substep, double step, std::uint32_t worker) {
    const TileMotion& motion = tile.motion;
    double closing = 0;
    for (const std::uint32_t other : tile.around) {
        if (other != no_tile && substep.tiles[other].count >= tile.count) {
            closing = std::max(
                closing, length(motion.mean_velocity - substep.tiles[other].motion.mean_velocity));
        }
    }
    const double speed = length(motion.mean_velocity);
    const Bounds ahead = motion.bounds.grown(2 * step * speed + substep.scale.radius);
    const bool meets_solid = substep.surroundings.tank.clipped(ahead) != ahead ||
                             !substep.obstacles.near(ahead, worker).empty();
    return std::max(closing, meets_solid ? speed : 0) + 2 * motion.spread;
}

double pace_of_all(const Substep& substep, double step) {
    struct Pace {
        double speed;
        std::size_t particles;
    };
    const std::span<Pace> paces = substep.arena.take<Pace>(substep.tiles.size());
    substep.jobs.parallel_for(paces.size(), [&](std::size_t tile, std::uint32_t worker) {
        paces[tile] = {pace_of(substep.tiles[tile], substep, step, worker),
                       substep.tiles[tile].count};
    });
    std::ranges::sort(paces, std::greater<>(), &Pace::speed);
    const std::size_t count =
        std::transform_reduce(paces.begin(), paces.end(), std::size_t{0}, std::plus<>(),
                              [](const Pace& pace) { return pace.particles; });
    std::size_t faster = 0;
    for (const Pace& pace : paces) {
        faster += pace.particles;
        if (faster > Effort::stray_particles + count / 500) {
            return pace.speed;
        }
    }
    return 0;
}

} // namespace

Effort::Plan Effort::plan(const StepRequest& request, const Surroundings& surroundings,
                          const Scale& scale, const Bounds& liquid) const {
    const double body_travel = longest_travel(surroundings, liquid, scale.spacing);
    Plan plan{request.substeps, request.iterations, false,
              std::max(drive_, body_travel / request.duration)};
    double stiffness = stiffness_;
    if (plan.substeps == 0) {
        const double acceleration = strongest_acceleration(surroundings) + 2 * capillary_;
        const double for_falling =
            request.duration * std::sqrt(acceleration / (fall_limit * scale.spacing));
        const double travel = std::max(pace_ * request.duration, 2 * body_travel);
        const double for_speed = travel / (request.stride * scale.spacing);
        const double step_load =
            load_ * request.duration * request.duration / (scale.radius * scale.radius);
        stiffness = std::max(stiffness, stiffness_per_load * step_load);
        const double for_depth =
            std::sqrt(stiffness / stiffness_of(1, plan.iterations > 0 ? plan.iterations
                                                                      : usual_most_iterations));
        const double wanted = std::ceil(std::max({for_falling, for_speed, for_depth, 1.0}));
        const double most = std::max(std::ceil(most_substeps_a_second * request.duration), 2.0);
        plan.substeps = static_cast<std::uint32_t>(std::min(wanted, most));
        plan.short_of_substeps = wanted > most;
    }
    if (plan.iterations == 0) {
        plan.iterations = fewest_iterations;
        while (plan.iterations < most_iterations &&
               stiffness_of(plan.substeps, plan.iterations) < stiffness) {
            ++plan.iterations;
        }
    }
    return plan;
}

void Effort::observe(const Substep& substep, const Plan& plan, bool with_pace) {
    const double step = substep.duration * plan.substeps;
    capillary_ = 0;
    double load = 0;
    drive_ *= pace_memory / (pace_memory + step);
    for (const Tile& tile : substep.tiles) {
        drive_ =
            std::max(drive_, length(tile.motion.mean_velocity) * tile.count / (tile.count + 32));
        load = std::max(load, tile.motion.pressures / (tile.count + 32) * tile.lightest /
                                  kernel::reference_density);
        capillary_ = std::max(capillary_, tile.capillary);
    }
    // A deep pool rings like a spring, and effort that followed each swing would keep it ringing.
    recent_load_ += (load - recent_load_) * step / (stiffening_time + step);
    if (recent_load_ > load_ || recent_load_ < 0.7 * load_) {
        load_ = recent_load_;
    }
    const auto [mean, worst] = substep.compression;
    const double used = stiffness_of(plan.substeps, substep.iterations);
    // A deep pool is not excused by a wide puddle.
    const double demand = used * std::max(mean, worst / 3) / target_compression;
    if (demand > stiffness_) {
        // Liquid that is crushed for good must not raise it without end.
        const double most =
            stiffness_of(std::ceil(most_substeps_a_second * step) + 1, usual_most_iterations);
        const bool sufficed = stiffness_ <= used;
        stiffness_ += (std::min({demand, 3 * used, most}) - stiffness_) *
                      std::min(step / stiffening_time, 1.0);
        // Effort that went up and down across a step with each swing of a pool would pump it.
        if (sufficed && stiffness_ > used) {
            stiffness_ = std::max(stiffness_, 1.2 * used);
        }
    } else if (demand < 0.7 * stiffness_) {
        stiffness_ += (demand - stiffness_) * std::min(step / softening_time, 0.25);
    }
    pace_ = std::max(with_pace ? pace_of_all(substep, step) : drive_,
                     pace_ * pace_memory / (pace_memory + step));
}

Compression compression_of(std::span<const Tile> tiles) {
    double count = 0;
    for (const Tile& tile : tiles) {
        count += tile.count;
    }
    Compression compression;
    for (const Tile& tile : tiles) {
        compression.mean += tile.compression / count;
        compression.worst = std::max(compression.worst, tile.compression / (tile.count + 256));
    }
    return compression;
}

float pressure_ceiling(const Substep& substep, double drive) {
    const Scale& scale = substep.scale;
    Bounds centers;
    float heaviest = std::numeric_limits<float>::max();
    double capillary = 0;
    for (const Tile& tile : substep.tiles) {
        centers.include(scale.to_metres(tile.center()));
        heaviest = std::min(heaviest, tile.heaviest);
        capillary = std::max(capillary, tile.capillary);
    }
    const Vec3 size = centers.grown(tile_radii.y * scale.radius / 2).size();
    const Vec3 gravity = substep.surroundings.gravity;
    const double others =
        std::max(strongest_acceleration(substep.surroundings) - length(gravity), 0.0);
    const double head = dot(max(gravity, -gravity), size) + others * length(size);
    // The last term lets an overlap undo itself even where nothing else acts.
    const double load = 2 * head + 8 * drive * drive + (30 * capillary + 5) * scale.spacing;
    return static_cast<float>(load) * substep.speed_unit() * substep.speed_unit() / heaviest;
}

void Effort::visit(Archive& archive) {
    for (double* value : {&pace_, &drive_, &stiffness_, &load_, &recent_load_, &capillary_}) {
        archive.value(*value);
        if (archive.loading() && !(*value >= 0 && *value < 1e20)) {
            throw Error(Fault::bad_save, "the liquid's choice of substeps is out of range");
        }
    }
}

} // namespace scoria
