#include "solid/bond.h"

#include "core/trigonometry.h"
#include "geometry/form.h"

namespace scoria {
namespace {

constexpr double mending = 0.5; // The share of its error that a substep takes out.
constexpr float endless = 1e30F;

struct Patch {
    Pose frame; // In the world.
    std::array<Vec3, element_points> rests;
};

Patch patch_of(const Party& party, const JointEnd& end) {
    Patch patch{party.pose.to_world(end.frame), {}};
    patch.rests.fill(end.frame.position);
    const Lattice* lattice = party.warp != nullptr
                                 ? &party.warp->lattice
                                 : (party.shelf != nullptr ? &party.model().lattice : nullptr);
    if (lattice == nullptr) {
        return patch;
    }
    const Bounds whole = lattice->bounds();
    const Vec3 near = min(max(lattice->axes.along(end.frame.position), whole.min), whole.max);
    const Bounds box = Bounds{near, near}.grown(party.temper.build.thickness / 2).clipped(whole);
    Vec3 shift;
    Mat3 gradient;
    for (std::size_t point = 0; point < element_points; ++point) {
        const Vec3 rest = lattice->axes *
                          (box.center() + times(point_sides(point), box.size()) / std::sqrt(12.0));
        const Warp::Spot spot =
            party.warp != nullptr ? party.warp->at(rest) : Warp::Spot{rest, rest};
        patch.rests[point] = rest;
        shift += spot.position / double{element_points};
        gradient += spot.gradient;
    }
    const Quat turn = rotation_in(gradient);
    patch.frame = party.pose.to_world(
        Pose{shift + turn.rotate(end.frame.position - lattice->axes * box.center()),
             turn * end.frame.rotation});
    return patch;
}

} // namespace

Bond::Bond(Assembly& assembly, std::span<const Party> parties, const Joint& joint,
           std::array<std::uint32_t, 2> ends)
    : settings_(&joint.settings) {
    const std::array patches{patch_of(parties[ends[0]], joint.ends[0]),
                             patch_of(parties[ends[1]], joint.ends[1])};
    const Pose &own = patches[0].frame, &other = patches[1].frame;
    const auto line = [&](Vec3 way, bool turns, double offset) {
        const auto grasp = [&](std::size_t end, Vec3 toward) {
            const Party& party = parties[ends[end]];
            const Vec3 point =
                joint.kind == JointKind::rope ? patches[end].frame.position : own.position;
            Vec3 middle;
            for (const Vec3 rest : patches[end].rests) {
                middle += party.pose.to_world(party.warp != nullptr ? party.warp->position_of(rest)
                                                                    : rest) /
                          double{element_points};
            }
            return turns ? Grasp{ends[end], middle, {}, toward, patches[end].rests}
                         : Grasp{ends[end], middle, toward, cross(point - middle, toward),
                                 patches[end].rests};
        };
        return Line{assembly.add(grasp(0, way), grasp(1, -way)), way, turns, offset};
    };
    const Mat3 axes = to_matrix(other.rotation);
    const Vec3 apart = own.position - other.position;
    const Vec3 axis = own.rotation.rotate({1, 0, 0});
    const Vec3 turned = rotation_to_vector(own.rotation * other.rotation.inverse());
    const Vec3 swung = cross(axes.x, axis);
    const bool keeps_turn = joint.kind == JointKind::weld || joint.kind == JointKind::slider;
    for (const Vec3 way : {axes.x, axes.y, axes.z}) {
        if (joint.kind != JointKind::rope && (joint.kind != JointKind::slider || way != axes.x)) {
            locks_[lock_count_++] = line(way, false, dot(apart, way));
        }
        if (keeps_turn || (joint.kind == JointKind::hinge && way != axes.x)) {
            locks_[lock_count_++] = line(way, true, dot(keeps_turn ? turned : swung, way));
        }
    }
    has_free_ = joint.settings.has_limits || joint.settings.has_motor;
    if (has_free_ && joint.kind == JointKind::rope) {
        free_.fill(line(normalized(apart), false, length(apart)));
    } else if (has_free_ && joint.kind == JointKind::ball) {
        free_.fill(line(normalized(swung), true, arctangent(length(swung), dot(axes.x, axis))));
    } else if (has_free_) {
        const bool turns = joint.kind == JointKind::hinge;
        free_.fill(line(axes.x, turns, dot(turns ? turned : apart, axes.x)));
    }
    has_lower_ = joint.kind != JointKind::ball;
}

void Bond::prepare(const Assembly& assembly) {
    for (std::size_t row = 0; row < lock_count_; ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            const double coupling = assembly.coupling(locks_[row], locks_[column]);
            double rest = coupling;
            for (std::size_t earlier = 0; earlier < column; ++earlier) {
                rest -= root_[row][earlier] * root_[column][earlier];
            }
            // The diagonal is kept as its inverse, which is zero for what nothing can move.
            const double inverse =
                rest > 1e-6 * coupling && row == column ? 1 / std::sqrt(rest) : 0;
            root_[row][column] = row == column ? inverse : rest * root_[column][column];
        }
    }
    for (Line& line : std::span(free_).first(has_free_ ? free_.size() : 0)) {
        const float coupling = assembly.coupling(line, line);
        line.weight = coupling > 0 ? 1 / coupling : 0;
    }
}

void Bond::begin(const Assembly& assembly, double seconds) {
    const double rate = seconds > 0 ? 1 / seconds : 0;
    // The speed that mends an error stays in the bodies, so a large error must take its time.
    constexpr double fastest_mending = 5;
    const auto mended = [&](double error) {
        return std::clamp(mending * error * rate, -fastest_mending, fastest_mending);
    };
    for (Line& line : std::span(locks_).first(lock_count_)) {
        line.target = static_cast<float>(-mended(line.offset));
        line.impulse = static_cast<float>(dot(line.turns ? torque : force, line.way) * seconds);
        assembly.apply(line, line.impulse);
    }
    auto& [motor, lower, upper] = free_;
    const auto allowed = [&](double room) {
        return static_cast<float>(seconds > 0 ? (room < 0 ? mended(room) : room * rate)
                                              : (room > resting_gap ? endless : 0));
    };
    motor.target = static_cast<float>(settings_->motor_speed);
    motor.most = settings_->motor_strength > 0
                     ? static_cast<float>(settings_->motor_strength * seconds)
                     : endless;
    motor.most = settings_->has_motor ? motor.most : 0;
    motor.least = -motor.most;
    lower.target = -allowed(lower.offset - settings_->lower);
    lower.most = settings_->has_limits && has_lower_ ? endless : 0;
    upper.target = allowed(settings_->upper - upper.offset);
    upper.least = settings_->has_limits ? -endless : 0;
    motor.impulse = lower.impulse = upper.impulse = 0;
}

float Bond::solve(const Assembly& assembly) {
    double error = 0;
    for (Line& line : std::span(free_).first(has_free_ ? free_.size() : 0)) {
        const double wanted =
            line.impulse + (double{line.target} - assembly.speed(line)) * line.weight;
        const auto total = static_cast<float>(std::clamp<double>(wanted, line.least, line.most));
        error = std::max(error, std::abs(total - line.impulse) / (line.weight + 1e-30));
        assembly.apply(line, total - std::exchange(line.impulse, total));
    }
    std::array<double, most_locks> changes{};
    for (std::size_t row = 0; row < lock_count_; ++row) {
        changes[row] = locks_[row].target - assembly.speed(locks_[row]);
        error = std::max(error, root_[row][row] > 0 ? std::abs(changes[row]) : 0);
        for (std::size_t earlier = 0; earlier < row; ++earlier) {
            changes[row] -= root_[row][earlier] * changes[earlier];
        }
        changes[row] *= root_[row][row];
    }
    for (std::size_t row = lock_count_; row-- > 0;) {
        for (std::size_t later = row + 1; later < lock_count_; ++later) {
            changes[row] -= root_[later][row] * changes[later];
        }
        changes[row] *= root_[row][row];
        locks_[row].impulse += static_cast<float>(changes[row]);
        assembly.apply(locks_[row], static_cast<float>(changes[row]));
    }
    return static_cast<float>(error);
}

void Bond::end(const Assembly& assembly, double seconds) {
    force = torque = {};
    for (const std::span<Line> lines : {std::span(locks_).first(lock_count_),
                                        std::span(free_).first(has_free_ ? free_.size() : 0)}) {
        for (Line& line : lines) {
            line.offset += assembly.speed(line) * seconds;
            (line.turns ? torque : force) += line.way * (line.impulse / seconds);
        }
    }
}

} // namespace scoria
