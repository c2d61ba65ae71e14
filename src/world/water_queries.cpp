#include "world/waters.h"

namespace scoria {
namespace {

constexpr double most_line_samples = 20000;

} // namespace

Waters::Found Waters::dip_here(Vec3 point) {
    if (const Bilge* bilge = bilge_at(point)) {
        const Body& body = state_.bodies.at(bilge->body);
        const Vec3 offset = point - body.motion.pose().position;
        const double depth = bilge->depth + dot(land_.potential.gravity(point), offset);
        const water::Water& liquid = waters_.liquids[bilge->water];
        if (depth <= 0 || bilge->liquid.mass == 0) {
            return {};
        }
        return {{true, liquid.density() * depth, bilge->liquid.enthalpy,
                 body.motion.twist(state_.latest_rate()).at(offset)},
                &liquid};
    }
    for (const water::Water& liquid : waters_.liquids) {
        if (const water::Dip dip = liquid.dip(point, land_); dip.is_wet) {
            return {dip, &liquid};
        }
    }
    return {};
}

Waters::Found Waters::dip(Vec3 point) {
    land();
    berths();
    return dip_here(point);
}

bool Waters::is_wet_near(const Bounds& bounds) const {
    return std::ranges::any_of(waters_.liquids, [&](const water::Water& liquid) {
        return liquid.touches(bounds, land_.potential);
    });
}

WetLine Waters::trace(Vec3 from, Vec3 to) {
    land();
    berths();
    const double total = length(to - from);
    const auto count = static_cast<int>(
        std::clamp(std::ceil(4 * total / waters_.laws.cell), 1.0, most_line_samples));
    const auto is_wet = [&](double share) {
        return dip_here(from + (to - from) * share).liquid != nullptr;
    };
    WetLine line;
    bool was_wet = is_wet(0);
    for (int step = 0; step < count; ++step) {
        const double begin = static_cast<double>(step) / count;
        const double end = static_cast<double>(step + 1) / count;
        const bool ends_wet = is_wet(end);
        double low = begin;
        double high = end;
        for (int round = 0; round < 16 && ends_wet != was_wet; ++round) {
            const double middle = (low + high) / 2;
            (is_wet(middle) == was_wet ? low : high) = middle;
        }
        line.wet += total * (was_wet ? high - begin : (ends_wet ? end - high : 0));
        line.reach = ends_wet ? total * end : (was_wet ? total * high : line.reach);
        was_wet = ends_wet;
    }
    return line;
}

water::Sums Waters::measure(std::size_t liquid, const Region& region, water::Care care) {
    land();
    berths();
    const water::Water& own = waters_.liquids[liquid];
    water::Sums sums = own.measure(region, hulls(), land_, care);
    for (const auto& [body, hull, bilges, bounds] : berths_) {
        const Pose& pose = body->motion.pose();
        const Vec3 down = pose.rotation.inverse().rotate(land_.potential.gravity(pose.position));
        for (std::size_t room = 0; room < bilges.size() && bilges[0].water == liquid; ++room) {
            double all = 1e-30;
            double inside = 0;
            hull->rooms[room].for_each([&](Vec3 center, double volume) {
                const double wet =
                    volume *
                    std::clamp(0.501 + (bilges[room].depth + dot(down, center)) / hull->ramp(down),
                               0.0, 1.0);
                all += wet;
                inside +=
                    wet > 0 && (region.shape == nullptr || region.contains(pose.to_world(center)))
                        ? wet
                        : 0;
            });
            const double mass = to_kilograms(bilges[room].liquid.mass) * inside / all;
            sums.mass += mass;
            sums.heat += mass * bilges[room].liquid.enthalpy;
            sums.momentum += body->twist_at_center(state_.latest_rate()).velocity * mass;
        }
    }
    return sums;
}

} // namespace scoria
