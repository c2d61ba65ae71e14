#include "coupling/water_bodies.h"

#include "body/flight.h"
#include "body/inertia.h"
#include "core/matrix.h"
#include "geometry/form.h"

namespace scoria {
namespace {

using water::Depth;
using water::Lumps;

constexpr double level_lag = 0.12;     // s. It keeps a body from feeding its own waves.
constexpr double heave_damping = 0.35; // Of critical: the waves that it makes carry that off.
constexpr double weightless = 0.01;    // m/s²
constexpr double turning_drag = 0.05;  // A second.

// By how long it is for its front.
double drag_coefficient(double length, double area) {
    return 0.04 + 1 / (1 + length * length / (3 * area + 1e-12));
}

} // namespace

Afloat::Afloat(Body& body, const water::Hull& hull, std::span<Bilge> bilges, water::Water& liquid,
               const water::Land& land, double matter, double seconds)
    : body_(body), hull_(hull), bilges_(bilges), liquid_(liquid), land_(land), matter_(matter),
      seconds_(seconds), pose_(body.motion.pose()), middle_(pose_.to_world(hull.bounds.center())),
      gravity_(land.potential.gravity(middle_)), up_(normalized(-gravity_)) {}

// From a ring around it, since what is under it heaves with it. That counts only in a tight berth.
bool Afloat::sound() {
    Wash& wash = body_.wash;
    if (length(gravity_) < weightless) {
        const water::Dip dip = liquid_.dip(middle_, land_);
        sea_.at_origin = dip.is_wet ? 1 : -1;
        current_ = dip.velocity;
        return dip.is_wet;
    }
    const Vec3 half = hull_.bounds.size() / 2;
    const auto extent = [&](Vec3 way) {
        return dot(absolute(pose_.rotation.inverse().rotate(way)), half);
    };
    Vec3 longest;
    longest[largest_axis(half)] = 1;
    longest = pose_.rotation.rotate(longest);
    const Vec3 ahead = std::abs(dot(longest, up_)) < 0.9
                           ? normalized(longest - up_ * dot(longest, up_))
                           : across(up_);
    const Vec3 aside = cross(up_, ahead);
    const double height = 2 * extent(up_);
    const Vec3 keel = middle_ - up_ * (height / 2 - std::min(0.1 * liquid_.cell(), height / 2));
    const Vec3 reach{extent(ahead) + liquid_.cell(), extent(aside) + liquid_.cell(), 0};

    Vec3 sums; // Of levels, and of those times each offset.
    Vec3 current;
    double count = 0, wet = 0;
    const double floor = land_.potential.at(keel);
    for (const Vec3 way : {Vec3{1, 0, 0},
                           {-1, 0, 0},
                           {0, 1, 0},
                           {0, -1, 0},
                           {1, 1, 0},
                           {1, -1, 0},
                           {-1, 1, 0},
                           {-1, -1, 0},
                           {}}) {
        const Vec3 point = keel + ahead * (way.x * reach.x) + aside * (way.y * reach.y);
        if ((way == Vec3{} && count > 2) || !land_.tank.contains(point) ||
            land_.obstacles.blocks(middle_, point)) {
            continue;
        }
        const std::optional<water::Sounding> found = liquid_.sound(point, height, land_);
        sums += Vec3{1, way.x, way.y} *
                (found ? found->level - floor : -0.1 * liquid_.cell() * length(gravity_));
        current += found ? found->velocity : Vec3{};
        wet += found ? 1 : 0;
        ++count;
    }
    if (wet == 0) {
        wash.is_wet = 0;
        return false;
    }
    const Vec3 slope =
        count < 8
            ? Vec3{}
            : no_longer_than(ahead * (sums.y / (6 * reach.x)) + aside * (sums.z / (6 * reach.y)),
                             length(gravity_));
    const double share = wash.is_wet ? seconds_ / (seconds_ + level_lag) : 1;
    wash.level += (floor + sums.x / count - wash.level) * share;
    wash.slope += (slope - wash.slope) * share;
    wash.current += (current / wet - wash.current) * share;
    wash.is_wet = 1;
    current_ = wash.current;
    sea_.gradient = pose_.rotation.inverse().rotate(wash.slope + gravity_);
    sea_.at_origin =
        wash.level - land_.potential.at(middle_) - dot(sea_.gradient, hull_.bounds.center());
    return true;
}

void Afloat::lift() {
    Wash& wash = body_.wash;
    const double density = liquid_.density();
    const Quat undo = pose_.rotation.inverse();
    const Vec3 center = body_.center();
    const double own_mass = body_.mass.kilograms();

    wash.carried = 0;
    Vec3 torque;
    for (std::size_t room = 0; room < bilges_.size(); ++room) {
        if (const double mass = to_kilograms(bilges_[room].liquid.mass); mass > 0) {
            const Depth depth{bilges_[room].depth, undo.rotate(gravity_)};
            const Lumps::Sunk held = hull_.rooms[room].below(depth, hull_.ramp(depth.gradient));
            torque += held.volume > 0
                          ? cross(held.moment / held.volume - center, depth.gradient * mass)
                          : Vec3{};
            wash.carried += mass;
        }
    }
    const double mass = own_mass + wash.carried + 1e-12;

    // What is very light for its breadth must go under more gradually than it would, or it would
    // hop.
    const double gravity = length(gravity_);
    const Vec3 size = hull_.bounds.size();
    const double breadth =
        dot(absolute(undo.rotate(up_)), {size.y * size.z, size.z * size.x, size.x * size.y});
    const double stiffness =
        body_.motion.dynamic() ? density * gravity * breadth * seconds_ * seconds_ / mass : 0;
    const double ramp =
        hull_.ramp(sea_.gradient) * std::max(hull_.rooms.empty() ? 2 * stiffness : 0, 1.0);
    Lumps::Sunk sunk = hull_.matter.below(sea_, ramp) * matter_;
    for (const Lumps& room : hull_.rooms) {
        sunk += room.below(sea_, ramp);
    }
    displaced_ = sunk.volume;
    Vec3 force = sea_.gradient * (-density * sunk.volume);
    if (sunk.volume > 0 && body_.motion.dynamic()) {
        const Twist twist = body_.twist_at_center(1);
        const Vec3 velocity = undo.rotate(twist.velocity - current_);
        const Vec3 spin = undo.rotate(twist.spin);
        const Vec3 arm = sunk.moment / sunk.volume - center;
        const Principal principal = Principal::of(body_.spread(), mass);
        torque += cross(arm, force);

        // Along each of its own axes, as if what is under were a box.
        const Vec3 up = undo.rotate(up_);
        const double draught = sunk.area > 0 ? sunk.volume / sunk.area : infinity;
        Vec3 drag;
        Vec3 turning;
        for (int axis = 0; axis < 3; ++axis) {
            const double length =
                up[axis] * up[axis] > 0.5 ? std::min(size[axis], draught) : size[axis];
            const double area =
                std::min(sunk.volume / length, size.x * size.y * size.z / size[axis]);
            const double speed = (velocity + cross(spin, arm))[axis];
            drag[axis] = -speed * std::min(0.5 * density * drag_coefficient(length, area) * area *
                                               std::abs(speed),
                                           0.5 * mass / seconds_);
            const double lever = (size[(axis + 1) % 3] * size[(axis + 1) % 3] +
                                  size[(axis + 2) % 3] * size[(axis + 2) % 3]) /
                                 12;
            turning[axis] = -spin[axis] * density * sunk.volume * lever *
                            (turning_drag + 0.15 * std::abs(spin[axis]));
        }
        // Each part of its waterline resists rising and falling.
        const double rate =
            std::min(2 * heave_damping * std::sqrt(density * gravity * sunk.area * mass),
                     0.5 * mass / seconds_) /
            (sunk.area + 1e-12);
        const Vec3 lever = sunk.area_moment - center * sunk.area;
        const Vec3 tilting = cross(up, spin);
        const double rising = dot(velocity, up);
        const auto [squares, products] = sunk.area_spread;
        const Vec3 spread = Symmetric{squares, products} * tilting -
                            center * dot(sunk.area_moment, tilting) - lever * dot(center, tilting);
        const Vec3 damping = up * (-rate * (rising * sunk.area + dot(lever, tilting)));
        turning += cross(lever * rising + spread, up) * -rate;
        const Vec3 change = principal.spin({}, turning * seconds_);
        torque +=
            turning * std::min(1.0, (0.7 * length(spin) + 0.5 * std::abs(rising) / largest(size)) /
                                        (length(change) + 1e-30)) +
            cross(arm, drag);
        force += drag + damping;
    }
    wash.force = pose_.rotation.rotate(force);
    wash.torque = pose_.rotation.rotate(torque);
}

void press_on(Body& body, const water::Water& liquid, const water::Land& land) {
    constexpr int across = 4;
    const Bounds box = body.shape().bounds();
    const Pose& pose = body.motion.pose();
    const Vec3 size = box.size();
    const double solidity = cube_root(
        std::min(body.shape().solidity().volume / (size.x * size.y * size.z + 1e-30), 1.0));
    for (int index = 0; index < water::face_count * across * across; ++index) {
        const int face = index / (across * across);
        const int axis = face / 2;
        const Vec3 outward = water::toward(face).as<double>();
        const std::div_t square = std::div(index % (across * across), across);
        Vec3 shares;
        shares[axis] = face % 2;
        shares[(axis + 1) % 3] = (square.rem + 0.5) / across;
        shares[(axis + 2) % 3] = (square.quot + 0.5) / across;
        const Vec3 point = box.min + times(size, shares);
        const Vec3 beside = pose.to_world(point + outward * (0.6 * liquid.cell()));
        if (const water::Dip dip = liquid.dip(beside, land); dip.is_wet) {
            const double pressure =
                dip.pressure + liquid.density() * (land.potential.at(beside) -
                                                   land.potential.at(pose.to_world(point)));
            const Vec3 push = outward * (-pressure * solidity * solidity * size.x * size.y *
                                         size.z / (size[axis] * across * across));
            body.wash.force += pose.rotation.rotate(push);
            body.wash.torque += pose.rotation.rotate(cross(point - body.center(), push));
        }
    }
}

} // namespace scoria
