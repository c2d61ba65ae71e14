#include "water/sea.h"

#include "core/check.h"
#include "core/matrix.h"
#include "core/random.h"
#include "geometry/form.h"

namespace scoria::water {
namespace {

constexpr int area_samples = 2048;

bool holds(const Site& site, Vec3 point, double slack) {
    const Vec3 local = site.pose.to_local(point);
    const Shape& shape = *site.shape.shape;
    return shape.bounds().grown(slack).contains(local) &&
           (shape.contains(local) || (slack > 0 && shape.nearest(local, slack).distance < slack));
}

void visit_site(Archive& archive, ShapeLinks& shapes, Site& site) {
    shapes.link(archive, site.shape);
    archive.value(site.pose);
    if (archive.loading()) {
        check_pose(site.pose);
    }
}

} // namespace

void Sea::measure(const Land& land) {
    const Bounds bounds = site.region().bounds().clipped(land.tank);
    const double radius = length(bounds.size()) / 2;
    const Vec3 up = land.potential.up(bounds.center());
    const Vec3 above = bounds.center() + up * (2 * length(site.region().bounds().size()));
    const std::optional<Hit> hit =
        site.shape.shape->sweep(site.pose.to_local(above), site.pose.to_local(bounds.center()));
    top = hit ? above + (bounds.center() - above) * hit->share : bounds.center();
    top = max(min(top, land.tank.max), land.tank.min);

    const auto is_wet = [&](Vec3 surface) {
        const Vec3 point = surface - land.potential.up(surface) * depth_of_skin;
        return land.tank.contains(point) && spans(point, land.potential) &&
               !land.obstacles.contains(point);
    };
    // As a plane, and as a ball about each point of gravity.
    const auto share_of = [&](const auto& place) {
        int count = 1;
        for (std::uint64_t index = 0; index < area_samples; ++index) {
            count += is_wet(place(Vec3{random_share(1, index), random_share(2, index),
                                       random_share(3, index)} *
                                      2 -
                                  Vec3{1, 1, 1}))
                         ? 1
                         : 0;
        }
        return static_cast<double>(count) / area_samples;
    };
    const Vec3 east = across(up);
    const Vec3 north = cross(up, east);
    const Vec3 half{std::min(dot(absolute(east), bounds.size() / 2), radius),
                    std::min(dot(absolute(north), bounds.size() / 2), radius), 0};
    area = 4 * half.x * half.y * share_of([&](Vec3 luck) {
               return top + east * (luck.x * half.x) + north * (luck.y * half.y);
           });
    // A sea that is wrapped round a point has the area of a ball.
    for (const Potential::Point& point : land.potential.points) {
        if (const double distance = length(top - point.position);
            distance < 2 * radius && distance > radius / 2) {
            area = 4 * pi * distance * distance * share_of([&](Vec3 luck) {
                       return point.position + normalized(luck) * distance;
                   });
        }
    }
}

bool Sea::spans(Vec3 point, const Potential& potential, double slack) const {
    const Vec3 gravity = potential.gravity(point);
    const double strength = length(gravity);
    const double height = strength > 0 ? (potential.at(point) - potential.at(top)) / strength : 0;
    const Vec3 below = point + normalized(gravity, {}) * std::max(height + depth_of_skin, 0.0);
    return holds(site, below, slack) &&
           std::ranges::none_of(dry, [&](const Site& hole) { return holds(hole, point, slack); });
}

bool Sea::misses(const Bounds& box, const Potential& potential) const {
    const double radius = length(box.size()) / 2;
    return !site.region().bounds().grown(2 * radius).overlaps(box) ||
           potential.at(box.center()) - potential.at(top) >
               2 * radius * length(potential.gravity(top)) + 1e-9;
}

void Sea::visit(Archive& archive, ShapeLinks& shapes) {
    visit_site(archive, shapes, site);
    dry.resize(archive.count(dry.size(), sizeof(Pose)));
    for (Site& hole : dry) {
        visit_site(archive, shapes, hole);
    }
    archive.values(top, area, depth_of_skin, enthalpy, balance, lent, heat);
    if (archive.loading()) {
        check_position("a sea's surface", top);
        check_range("a sea's area", area, 1e-9, 1e20, "m²");
        check_range("a sea's skin", depth_of_skin, 0, max_coordinate, "m");
        check_finite("a sea's heat", heat);
        check_range("a sea's enthalpy", enthalpy, -1e15, 1e15, "J/kg");
        for (const std::int64_t mass : {balance, lent}) {
            check_range("a sea's balance", static_cast<double>(mass), -1e18, 1e18);
        }
    }
}

} // namespace scoria::water
