#include "solid/blast.h"

#include "core/check.h"
#include "geometry/blocking.h"

namespace scoria {
namespace {

constexpr double joules_in_tnt = 4.184e6; // A kilogram.
constexpr double useful_share = 0.3;      // At most, of the energy that comes a body's way.
constexpr double fastest_surge = 40;      // m/s

// Pa s on a wall that faces it: a fit to the curve of Kingery and Bulmash (1984).
double reflected_impulse(const Blast& blast, double distance) {
    const double scaled = std::max(distance / blast.scale(), 0.1);
    return blast.scale() * (345 / scaled + 210 / (scaled * scaled));
}

bool is_shielded(Vec3 from, Vec3 to, std::span<const Region> shields, const Shape* own) {
    const Vec3 near = from + (to - from) * 0.02;
    return std::ranges::any_of(shields, [&](const Region& shield) {
        return shield.shape != own &&
               shield.shape->sweep(shield.pose.to_local(near),
                                   shield.pose.to_local(to + (from - to) * 0.02));
    });
}

} // namespace

void Blast::check() const {
    check_position("position", position);
    check_range("energy", energy, 0, most_blast, "J");
}

double Blast::scale() const {
    return cube_root(std::max(energy, 1e-9) / joules_in_tnt);
}

double Blast::reach() const {
    return 40 * scale();
}

Gust gust_on(const Body& body, bool is_held, const Blast& blast, std::span<const Region> shields,
             Vector<Push>& pushes) {
    const Pose& pose = body.motion.pose();
    const Shape& shape = body.shape();
    const Vec3 from = pose.to_local(blast.position);
    const Vec3 middle = shape.bounds().center();
    const double radius = length(shape.bounds().size()) / 2;
    const double distance = length(middle - from);
    // Rays fill the cone that holds it.
    const double lowest =
        distance > radius ? std::sqrt(1 - radius * radius / (distance * distance)) : -1;
    const std::size_t rays = lowest > 0.98 ? 48 : 256;
    const double solid_angle = 2 * pi * (1 - lowest) / static_cast<double>(rays);
    const Vec3 z = normalized(middle - from);
    const Mat3 axes{across(z), cross(z, across(z)), z};
    const bool is_inside = shape.contains(from);
    const Build build = Build::of(body);
    const double facing_mass =
        body.moving_mass() / build.volume * build.thickness / 2; // A square metre.
    Gust gust;
    pushes.clear();
    for (std::size_t ray = 0; ray < rays; ++ray) {
        const Vec3 way = axes * spiral_direction(ray, rays, lowest);
        const Vec3 far = from + way * (1.01 * (distance + radius));
        const std::optional<Hit> hit = is_inside ? shape.sweep(far, from) : shape.sweep(from, far);
        const double range =
            hit ? (is_inside ? 1 - hit->share : hit->share) * length(far - from) : 0;
        const Vec3 point = from + way * range;
        if (!hit || range > blast.reach() ||
            is_shielded(blast.position, pose.to_world(point), shields,
                        body.motion.dynamic() ? nullptr : &shape)) {
            continue;
        }
        // From within, all of it is spent on the body.
        const double area =
            std::max(range * range, blast.scale() * blast.scale() / 100) * solid_angle;
        const double offered = useful_share * blast.energy * solid_angle / (4 * pi);
        const double impulse =
            std::min(is_inside ? infinity : reflected_impulse(blast, range) * area,
                     std::sqrt(2 * offered * facing_mass * area));
        const Vec3 amount = pose.rotation.rotate(way) * impulse;
        pushes.push_back({body.rest_of(point), amount});
        gust.impulse += amount;
        gust.turning += cross(pose.rotation.rotate(point - body.center()), amount);
        gust.strain_energy += impulse * impulse / (2 * facing_mass * area);
    }
    const Principal principal = Principal::of(body.spread(), body.moving_mass());
    const double motion = is_held
                              ? 0
                              : (dot(gust.impulse, gust.impulse) / body.moving_mass() +
                                 dot(gust.turning, principal.spin(pose.rotation, gust.turning))) /
                                    2;
    const double share = std::sqrt(std::min(gust.strain_energy / (motion + 1e-300), 1.0));
    return {gust.impulse * share, gust.turning * share, std::max(gust.strain_energy - motion, 0.0)};
}

// As round a swelling bubble. With liquid all about, its motion would be the useful share.
Vec3 surge_at(const Blast& blast, Vec3 point, double density, double gap, double spacing) {
    const double bubble = std::max(blast.scale() / 2, 2 * spacing);
    const double core = bubble + gap;
    const double strength =
        std::sqrt(2 * useful_share * blast.energy * bubble / density) / pi * bubble / core;
    const Vec3 offset = point - blast.position;
    return normalized(offset) *
           std::min(strength / (dot(offset, offset) + core * core), fastest_surge);
}

} // namespace scoria
