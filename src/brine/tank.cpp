#include "brine/tank.h"

#include <algorithm>
#include <cmath>

namespace scoria::brine {
namespace {

// Seconds.
constexpr double shortest_step = 1e-4;
constexpr double longest_call = 1;

// The world's spray outlives what is shown of it, so it needs more room.
constexpr std::size_t spray_per_particle = 2;

scoria_vec3 widened(const Triple& triple) {
    return {triple[0], triple[1], triple[2]};
}

/// `value` within `limit`, with `fallback` for any part that is not a number.
Triple held(Triple value, float limit, const Triple& fallback) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        value[axis] =
            std::isnan(value[axis]) ? fallback[axis] : std::clamp(value[axis], -limit, limit);
    }
    return value;
}

} // namespace

void Tank::reserve(std::size_t count) {
    const std::size_t room = count > changes_.capacity() ? count + count / 2 : changes_.capacity();
    positions_.reserve(room);
    velocities_.reserve(room);
    readings_.reserve(room);
    density_.reserve(room);
    if (params_.secondary != 0) {
        secondaries_.reserve(room, spray_per_particle * room);
    }
    changed_ids_.reserve(room);
    changes_.reserve(room);
}

void Tank::emit(std::vector<Triple> points, float spacing) {
    const std::size_t count = positions_.size() + points.size();
    reserve(count);
    if (!world_) {
        BrineParams fixed = params_;
        if (fixed.mass == 0) {
            const double side = std::clamp<double>(spacing, 0.0005, 10);
            fixed.mass = static_cast<float>(fixed.rest_density * side * side * side);
        }
        world_.emplace(make_world(fixed));
        params_ = fixed;
        spacing_ = rest_spacing(fixed);
    }
    auto laws = cpp::defaults<scoria_world_def>();
    cpp::check(scoria_world_get(*world_, &laws));
    laws.spray_budget =
        static_cast<uint32_t>(std::min<std::size_t>(spray_per_particle * count, SCORIA_MAX_SPRAY));
    cpp::check(scoria_world_set(*world_, &laws));

    changes_.clear();
    for (Triple& point : points) {
        point = held(point, farthest, std::to_array(params_.bounds_min));
        changes_.push_back(widened(point));
    }
    uint64_t first_id = 0;
    cpp::check(scoria_liquid_insert(*world_, nullptr, changes_.data(),
                                    static_cast<uint32_t>(points.size()), &first_id));
    first_id_ = positions_.empty() ? first_id : first_id_;
    for (const Triple& point : points) {
        positions_.push_back(point);
        readings_.push_back({point, {}});
    }
    velocities_.resize(count);
    density_.forget();
}

void Tank::clear() {
    if (world_) {
        cpp::check(scoria_liquid_remove(*world_, nullptr, SCORIA_ALL_LAYERS, nullptr));
    }
    positions_.clear();
    velocities_.clear();
    readings_.clear();
    secondaries_.clear();
    density_.forget();
    stepped_ = 0;
    owed_ = 0;
}

void Tank::step(double seconds) {
    if (!world_ || positions_.empty()) {
        return;
    }
    seconds = std::min(seconds + owed_, longest_call);
    owed_ = seconds < shortest_step ? seconds : 0;
    if (owed_ > 0) {
        return;
    }
    hand_over(positions_, &Reading::position, farthest);
    hand_over(velocities_, &Reading::velocity, fastest);
    // A sixtieth in a float is a little more than four steps, and must not make five.
    const auto steps = static_cast<int>(std::ceil(seconds * steps_a_second * (1 - 1e-6)));
    for (int taken = 0; taken < steps; ++taken) {
        cpp::check(scoria_world_step_for(*world_, std::min(seconds / steps, 1 / steps_a_second)));
    }
    read_back(seconds);
}

void Tank::hand_over(const std::vector<Triple>& array, Triple Reading::* field, float limit) {
    changed_ids_.clear();
    changes_.clear();
    for (std::size_t index = 0; index < array.size(); ++index) {
        if (const Triple& known = readings_[index].*field; array[index] != known) {
            changed_ids_.push_back(first_id_ + index);
            changes_.push_back(widened(held(array[index], limit, known)));
        }
    }
    const bool moves = field == &Reading::position;
    cpp::check(scoria_liquid_edit(*world_, changed_ids_.data(), moves ? changes_.data() : nullptr,
                                  moves ? nullptr : changes_.data(),
                                  static_cast<uint32_t>(changed_ids_.size())));
}

void Tank::read_back(double seconds) {
    const scoria_particle_view view =
        world_->particles(SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_VELOCITY | SCORIA_PARTICLE_ID);
    const auto kept = static_cast<float>(std::max(1 - params_.damping * seconds, 0.0));
    for (std::size_t entry = 0; entry < view.count; ++entry) {
        const std::size_t index = view.id[entry] - first_id_;
        const Triple before = held(velocities_[index], fastest, {});
        Reading& reading = readings_[index];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            reading.position[axis] = view.position[3 * entry + axis];
            reading.velocity[axis] = view.velocity[3 * entry + axis];
            velocities_[index][axis] = reading.velocity[axis] * kept;
        }
        positions_[index] = reading.position;
        rebound(index, before, seconds);
    }
    stepped_ = view.count;
    density_.forget();
    if (params_.secondary != 0) {
        secondaries_.read(world_->spray(), view.count);
    }
}

// Scoria's walls give nothing back, so a particle that has just met one is sent off here.
void Tank::rebound(std::size_t index, const Triple& before, double seconds) {
    // What has only been resting there, or jostled, stays.
    const double least_speed = std::abs(params_.gravity) * seconds + spacing_;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float position = positions_[index][axis];
        const float gap = before[axis] < 0 ? position - params_.bounds_min[axis]
                                           : params_.bounds_max[axis] - position;
        const float back = -before[axis] * params_.restitution;
        float& velocity = velocities_[index][axis];
        if (std::abs(before[axis]) > least_speed && gap < 0.55 * spacing_ && back != 0) {
            velocity = back > 0 ? std::max(velocity, back) : std::min(velocity, back);
        }
    }
}

void Tank::push(const Triple& center, float radius, const Triple& change) {
    for (std::size_t index = 0; index < positions_.size(); ++index) {
        double share = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double gap = (double{positions_[index][axis]} - center[axis]) / radius;
            share -= gap * gap;
        }
        if (share > 0) {
            Triple pushed = velocities_[index];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                pushed[axis] += change[axis] * static_cast<float>(share);
            }
            velocities_[index] = held(pushed, fastest, velocities_[index]);
        }
    }
}

float Tank::density(std::size_t index) const {
    if (index >= stepped_) {
        return index < positions_.size() ? params_.rest_density : 0;
    }
    return density_at(positions_[index]);
}

float Tank::density_at(const Triple& point) const {
    return static_cast<float>(params_.mass * density_.at(point, positions_));
}

} // namespace scoria::brine
