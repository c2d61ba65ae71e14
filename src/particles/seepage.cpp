// Two things keep particles from giving a body Archimedes' force, and both are made up for by a
// push that is no greater than the pressure there could explain.
// - None fits in a gap narrower than a spacing, where real liquid presses as hard as anywhere. A
//   block of wood would stay on the bottom of a tank, and a raft would cling to its side.
// - A few layers between two faces lock like a crystal. A slab would stop sinking just short of the
//   bottom, ice would float at any depth within half a spacing of the right one, and a body the
//   size of a few particles would stay caged among them.

#include "particles/party.h"
#include "particles/waterline.h"

#include <utility>

namespace scoria {
namespace {

// In spacings: the widest gap that particles do not yet hold open.
constexpr double widest_gap = 0.95;

// A body whose density is nearer than this to the liquid's may hang in it.
constexpr double least_contrast = 0.01;

// The speed that it is helped up to, as a share of that of falling one spacing under its net
// weight. Any body that the particles can show goes faster than this when nothing jams it.
constexpr double creep_share = 0.4;

// A floating body is helped toward its balance at this share of the rate at which a particle falls
// its own size, until it is within this many spacings.
constexpr double balancing_rate = 0.2;
constexpr double balanced_within = 0.05;

// In particles. A smaller body has no waterline to speak of.
constexpr double least_surveyed_volume = 27;

// In square spacings: the surface that each touching particle stands for. They crowd along a wall,
// and round its edges.
constexpr double lining_area = 0.7;

/// How a body lies in the liquid. In the kernel's units, about the body's centre.
struct Immersion {
    bool covered = false;
    double depth = 0;  // Of its top.
    double ousted = 0; // How many particles it takes the place of.
    double doubt = 0;  // As a share of that.
    float lightest = std::numeric_limits<float>::max(), heaviest = 0;
    double pressure = 0; // The mean on its lower half.
};

/// The particles that touch both the body and a solid that faces it one way. In the kernel's units,
/// about the body's centre.
struct Rim {
    Vec3 normal; // Of the other solid.
    Bounds bounds;
    double count = 0;
    double height = 0;   // Of the solid's surface along the normal; a sum, as are the rest.
    double pressure = 0; // Pa
    Vec3 pressed_position;
    Vec3 outward; // Along the solid and away from the body: none if the rim goes all round.
};

class SeepFinder {
public:
    SeepFinder(const Substep& substep, const Vicinity& vicinity, WetParty& party)
        : substep_(substep), vicinity_(vicinity), scale_(substep.scale), party_(party),
          body_(*party.body), pose_(substep.obstacles[body_.shove.proxy].to),
          unit_(substep.duration * substep.speed_unit()), fall_(party.gravity * unit_),
          up_(normalized(-fall_)) {}

    void find() {
        if (fall_ == Vec3{}) {
            return;
        }
        for (const WetTouch& touch : party_.touches) {
            const Bearing bearing = vicinity_.bearing_of(party_, touch);
            for (const Bearing::Wall& wall : std::span(bearing.walls).first(bearing.wall_count)) {
                add_to_rim(touch, bearing.pressure, wall);
            }
        }
        for (const Rim& rim : std::span(rims_).first(rim_count_)) {
            if (rim.count >= 3 && rim.pressure > 0) {
                add_seep(rim);
            }
        }
        if (!body_.asleep && !lifted_ && immersion().pressure > 0) {
            add_creep();
        }
    }

private:
    void add_to_rim(const WetTouch& touch, float pressure, const Bearing::Wall& wall) {
        if (wall.distance > kernel::spacing) {
            return;
        }
        const Vec3 normal = wall.normal.as<double>();
        std::size_t index = 0;
        while (index < rim_count_ && dot(rims_[index].normal, normal) < 0.9) {
            ++index;
        }
        if (index == rims_.size()) {
            return;
        }
        Rim& rim = rims_[index];
        if (index == rim_count_) {
            ++rim_count_;
            rim.normal = normal;
        }
        const Vec3 offset = touch.offset.as<double>();
        const Vec3 away = touch.normal.as<double>();
        rim.bounds.include(offset);
        rim.count += 1;
        rim.height += dot(offset, rim.normal) - wall.distance;
        rim.pressure += pressure;
        rim.pressed_position += offset * pressure;
        rim.outward += away - rim.normal * dot(away, rim.normal);
    }

    double extent(Vec3 direction) const {
        const Bounds bounds = body_.proxy->shape->bounds();
        if (length(bounds.size()) < 4 * scale_.spacing) { // To the particles it is a pebble.
            const Vec3 way = pose_.rotation.inverse().rotate(direction);
            const Vec3 half = bounds.size() / 2;
            return (dot(bounds.center() - body_.dynamics().center, way) +
                    length(Vec3{half.x * way.x, half.y * way.y, half.z * way.z})) /
                   scale_.radius;
        }
        return dot(extreme_point(*body_.proxy->shape, pose_, direction) - party_.center,
                   direction) /
               scale_.radius;
    }

    static double area_of(const Bounds& bounds, Vec3 normal) {
        const Vec3 size = bounds.size();
        return dot(max(normal, -normal), Vec3{size.y * size.z, size.z * size.x, size.x * size.y});
    }

    double from_pascals(double pressure) const {
        return pressure * substep_.speed_unit() * substep_.speed_unit() / kernel::reference_density;
    }

    double most_push(double pressure, const Bounds& bounds, Vec3 normal) const {
        return 1.5 * pressure * area_of(bounds, normal) /
               (kernel::spacing * kernel::spacing * kernel::spacing);
    }

    const Immersion& immersion() {
        if (!immersion_) {
            immersion_ = measure_immersion();
        }
        return *immersion_;
    }

    Immersion measure_immersion() const {
        constexpr double spacing = kernel::spacing;
        Immersion found;
        double highest = -infinity;
        double girth = 0; // Its wet volume, by the divergence theorem over its sides.
        double wet = 0;
        double low = 0;
        double levels = 0; // Of the surface, as the pressures on its lower half tell it.
        for (const WetTouch& touch : party_.touches) {
            const Bearing bearing = vicinity_.bearing_of(party_, touch);
            const double gap = touch.gap + dot(touch.normal, bearing.flow);
            if (gap >= spacing) {
                continue;
            }
            const Vec3 normal = touch.normal.as<double>();
            const Vec3 offset = touch.offset.as<double>();
            const double height = dot(offset, up_);
            highest = std::max(highest, height);
            girth += dot(offset - normal * gap, normal - up_ * dot(normal, up_)) * lining_area /
                     (2 * spacing);
            wet += 1;
            found.lightest = std::min(found.lightest, touch.mass);
            found.heaviest = std::max(found.heaviest, touch.mass);
            if (height < spacing / 2) {
                const double pressure = from_pascals(bearing.pressure);
                low += 1;
                found.pressure += pressure;
                levels += height + 1.1 * pressure / (touch.mass * length(fall_));
            }
        }
        if (low == 0) {
            return {};
        }
        found.pressure /= low;
        girth *= party_.sampling;
        wet *= party_.sampling;
        const Shape& shape = *body_.proxy->shape;
        const double level = std::min(highest, levels / low) + spacing / 2;
        const double solid = body_.volume() / scale_.volume;
        const double top = extent(up_);
        found.covered = level > top + spacing / 2;
        found.depth = levels / low - top;
        if (found.covered && girth < 1.4 * solid + 0.3 * wet) {
            found.ousted = solid;
            found.doubt = least_contrast;
        } else { // It is partly out, or sealed and hollow.
            const double box = area_of(shape.bounds(), pose_.rotation.inverse().rotate(up_)) *
                               (level + extent(-up_)) * scale_.radius / scale_.volume;
            found.ousted = std::max(std::min(girth, box), 0.0);
            found.doubt = found.covered ? 0.3 : least_contrast;
        }
        return found;
    }

    /// Its acceleration along `direction` by Archimedes; zero unless that is sure to be forward.
    double lift_along(Vec3 direction) {
        const Immersion& found = immersion();
        const double buoyancy = -dot(fall_, direction);
        const double ousted = found.ousted * (buoyancy > 0 ? found.lightest * (1 - found.doubt)
                                                           : found.heaviest * (1 + found.doubt));
        const double weight = party_.mass * dot(body_.dynamics().acceleration, direction) * unit_;
        // The liquid that must make way weighs on it like more of what it ousts.
        return std::max((weight + ousted * buoyancy) / (party_.mass + 2 * ousted), 0.0);
    }

    /// Adds a push that gives it the acceleration `lift` along a line, until it goes at `fastest`.
    Seep& add(const Screw& line, double lift, double fastest) {
        const double fall = dot(body_.dynamics().acceleration, line.linear) * unit_;
        const double speed = body_.asleep ? 0 : dot(move(), line) - fall;
        Seep& seep = party_.seeps[party_.seep_count++];
        seep.line = line;
        seep.least_move = std::min(lift, fastest - speed) - fall;
        return seep;
    }

    Screw move() const {
        return {body_.twist.velocity * substep_.speed_unit(), body_.twist.spin * substep_.duration};
    }

    void add_seep(const Rim& rim) {
        const Vec3 normal = rim.normal;
        const double fall = dot(fall_, normal);
        const bool beneath = fall < -0.2 * length(fall_);
        const double gap = -extent(-normal) - rim.height / rim.count;
        if (gap > widest_gap * kernel::spacing || gap < -kernel::spacing ||
            fall > 0.2 * length(fall_)) {
            return;
        }
        const double lift = beneath ? lift_along(normal) : 0;
        if (beneath && lift == 0) {
            return;
        }
        lifted_ = lifted_ || beneath;
        // Beneath, the noise in the rim would only rock the body.
        const Screw line =
            Screw::line(normal, beneath ? Vec3{} : rim.pressed_position / rim.pressure);
        const double enclosed = std::max(1.0 - length(rim.outward) / rim.count, 0.0);
        // What held it off the solid until now has no more to do.
        const double support = body_.asleep ? 0 : dot(body_.support.velocity, normal) * unit_;
        Seep& seep = add(line, lift - support, std::sqrt(lift * kernel::spacing));
        seep.relieved = std::max(support, 0.0) * party_.mass;
        seep.most_push =
            enclosed * most_push(from_pascals(rim.pressure / rim.count), rim.bounds, normal);
    }

    /// Four points round its centre, as far out as its mass lies.
    std::array<Vec3, 4> corners() const {
        std::array<Vec3, 4> corners;
        const std::array<Vec3, 2> axes = level_axes(up_);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec3 way = axes[index / 2] * (index % 2 == 0 ? 1.0 : -1.0);
            Spread along;
            along.add(way, 1);
            const double square = dot(body_.spread.squares, along.squares) +
                                  2 * dot(body_.spread.products, along.products);
            corners[index] = way * (std::sqrt(std::max(2 * square, 0.0)) / scale_.radius);
        }
        return corners;
    }

    void survey(double volume) {
        if (std::exchange(body_.surveyed, true)) {
            return;
        }
        const Region region{body_.proxy->shape, body_.pose};
        Shoreline shoreline(region, up_, scale_.spacing);
        vicinity_.sound(shoreline);
        body_.level = shoreline.level_over(body_.center());
        const double share = party_.mass * dot(body_.dynamics().acceleration, -up_) * unit_ /
                             (length(fall_) * volume * immersion().lightest);
        // The little that a lighter body has under water is too coarsely known, and jams less.
        if (body_.level && share > 0.35 && share < 1 - least_contrast &&
            immersion().heaviest < (1 + least_contrast) * immersion().lightest) {
            body_.to_balance = way_to_balance(region, body_.center(), up_, *body_.level, share);
        }
    }

    void add_creep() {
        const Immersion& found = immersion();
        const double volume = body_.volume() / scale_.volume;
        const double free_speed = std::sqrt(length(fall_) * kernel::spacing);
        const bool large = volume > least_surveyed_volume;
        const bool calm = std::ranges::all_of(corners(), [&](Vec3 corner) {
            return std::abs(dot(move().at(corner) - fall_, up_)) < 0.3 * free_speed;
        });
        const double support = dot(body_.support.velocity, up_) * unit_;
        const bool deep = found.covered && found.depth > 3 * kernel::spacing;
        if (large && calm && !deep && std::abs(support) < 0.02 * length(fall_)) {
            survey(volume);
        }
        if (body_.to_balance) {
            help_to_balance(*body_.to_balance, balancing_rate * free_speed / kernel::spacing);
            return;
        }
        // What it carries up on its back does not cover it.
        const bool under = !large || deep ||
                           (body_.level ? *body_.level / scale_.radius > extent(up_)
                                        : found.depth > 1.5 * kernel::spacing);
        if (!found.covered || !under) {
            return;
        }
        const Vec3 way = lift_along(up_) > 0 ? up_ : -up_;
        const double lift = lift_along(way);
        const bool held = support * dot(up_, way) < -0.3 * lift;
        if (lift == 0 || (held && rim_count_ == 0)) {
            return;
        }
        party_.adrift = !held;
        const double fastest = slowed(creep_share * std::sqrt(3 * lift * kernel::spacing), lift) +
                               dot(vicinity_.flow_around(party_) - fall_, way);
        if (!large || !calm) {
            add_creep_at({}, way, lift, fastest, 1);
            return;
        }
        for (const Vec3 corner : corners()) { // Or it would turn about whichever side jams first.
            add_creep_at(corner, way, lift, fastest, 0.5);
        }
    }

    void help_to_balance(const Screw& to_balance, double rate) {
        const double height = extent(up_) + extent(-up_);
        for (const Vec3 corner : corners()) {
            const double rise = dot(to_balance.at(corner * scale_.radius), up_) / scale_.radius;
            const double off = std::abs(rise) - balanced_within * kernel::spacing;
            if (off > 0) {
                const double lift = length(fall_) * off / (2 * height);
                party_.adrift = party_.adrift || off > 2 * balanced_within * kernel::spacing;
                add_creep_at(corner, rise > 0 ? up_ : -up_, lift, slowed(rate * off, lift), 0.5);
            }
        }
    }

    void add_creep_at(Vec3 offset, Vec3 way, double lift, double fastest, double share) {
        add(Screw::line(way, offset), lift, fastest).most_push =
            share * immersion().pressure * 1.5 * facing_area() /
            (kernel::spacing * kernel::spacing * kernel::spacing);
    }

    double facing_area() const {
        const Bounds bounds = body_.proxy->shape->bounds().grown(scale_.spacing / 2);
        return area_of(bounds, pose_.rotation.inverse().rotate(up_)) /
               (scale_.radius * scale_.radius);
    }

    /// `speed`, held well under what viscosity would allow.
    double slowed(double speed, double lift) const {
        const WetTouch& first = party_.touches.front();
        const double viscosity = substep_.surroundings.rheology[party_.first.material].viscosity *
                                 substep_.viscosity_unit() / first.mass;
        return 1 / (1 / speed + 20 * viscosity / (lift * facing_area()));
    }

    const Substep& substep_;
    const Vicinity& vicinity_;
    const Scale& scale_;
    WetParty& party_;
    FreeBody& body_;
    Pose pose_;
    double unit_; // From m/s².
    Vec3 fall_, up_;
    std::array<Rim, 3> rims_{};
    std::size_t rim_count_ = 0;
    std::optional<Immersion> immersion_;
    bool lifted_ = false; // By a gap beneath it.
};

} // namespace

void find_seeps(const Substep& substep, const Vicinity& vicinity, WetParty& party) {
    SeepFinder(substep, vicinity, party).find();
}

} // namespace scoria
