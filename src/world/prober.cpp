#include "world/prober.h"

#include "world/fires.h"
#include "world/waters.h"

namespace scoria {
namespace {

constexpr std::array liquids{Sort::particles, Sort::water};
constexpr double touching_gap = 0.005; // m
constexpr double skin = 33;            // °C

// W/(m² K), into skin.
constexpr double liquid_transfer = 600, solid_transfer = 300;

// A lone particle, or a film, is never as full as a surface is.
constexpr double surface_fullness = 0.5, any_fullness = 1e-3;

// Negative inside, for a mesh too.
Nearest signed_nearest(const Shape& shape, Vec3 local, double reach) {
    if (const Nearest found = shape.nearest(local, reach);
        found.distance < 0 || !shape.contains(local)) {
        return found;
    }
    const Nearest found = shape.nearest(local, length(shape.bounds().size()));
    return found.distance < 0 ? found : Nearest{-found.distance, -found.normal};
}

} // namespace

Prober::Prober(World& world, std::uint32_t sorts, Handle except)
    : world_(world), state_(world.state()), surroundings_(world.surroundings()), sorts_(sorts),
      except_(except) {
    check_range("sorts", sorts, 0, 15);
}

bool Prober::sees(Sort sort) const {
    const bool is_absent = (sort == Sort::particles && world_.particles().count() == 0) ||
                           (sort == Sort::water && state_.waters.liquids.empty());
    return (sorts_ & static_cast<std::uint32_t>(sort)) != 0 && !is_absent;
}

Vec3 Prober::up_at(Vec3 point) const {
    return normalized(-state_.gravity_at(point), {0, 1, 0});
}

double Prober::grain_of(Sort liquid) const {
    return liquid == Sort::particles ? state_.laws.particle_spacing : state_.waters.laws.cell / 2;
}

WetLine Prober::trace(Sort liquid, Vec3 from, Vec3 to) {
    return liquid == Sort::particles ? world_.particles().trace(from, to)
                                     : world_.waters().trace(from, to);
}

Prober::Wetness Prober::wetness(Sort liquid, Vec3 point, double least_fullness) {
    const auto of = [&](MaterialIndex row, double density, double pressure, double enthalpy,
                        Vec3 velocity) {
        return Wetness{state_.materials.handle_at(row), density, pressure,
                       HeatCurve::of_liquid(state_.materials[row]).temperature(enthalpy), velocity};
    };
    if (liquid == Sort::particles) {
        const LiquidSample found = world_.particles().sample(point, surroundings_);
        return found.fullness >= least_fullness ? of(found.material, found.density / found.fullness,
                                                     found.pressure, found.enthalpy, found.velocity)
                                                : Wetness{};
    }
    const auto [dip, found] = world_.waters().dip(point);
    return found != nullptr
               ? of(found->material(), found->density(), dip.pressure, dip.enthalpy, dip.velocity)
               : Wetness{};
}

template <class Visit>
void Prober::for_each_body(const Bounds& bounds, const Visit& visit) {
    world_.setting_.for_each_near(
        state_, sees(Sort::body) ? bounds : Bounds{}, [&](std::uint32_t slot) {
            if (state_.bodies.lives(slot) && state_.bodies.handle_at(slot) != except_) {
                visit(state_.bodies.handle_at(slot));
            }
        });
}

Encounter Prober::on_body(Handle handle, Vec3 position, Vec3 normal) const {
    const Body& body = state_.bodies.at(handle);
    const Pose& pose = body.motion.pose();
    return {.sort = Sort::body,
            .body = handle,
            .material = body.inert ? Handle{} : state_.materials.handle_at(body.material),
            .position = position,
            .normal = pose.rotation.rotate(normal),
            .velocity = body.motion.twist(state_.latest_rate()).at(position - pose.position),
            .temperature = body.inert
                               ? state_.laws.air_temperature
                               : body.temperature_at(pose.to_local(position), state_.materials)};
}

Encounter Prober::cast_at_ground(Vec3 from, Vec3 to) const {
    Encounter first{.share = 1, .temperature = state_.laws.air_temperature};
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const double inward = side % 2 == 0 ? 1 : -1;
        const double wall = (side % 2 == 0 ? surroundings_.tank.min : surroundings_.tank.max)[axis];
        const double before = (from[axis] - wall) * inward;
        const double after = (to[axis] - wall) * inward;
        if (before >= 0 && after < 0 && before / (before - after) < first.share) {
            first.sort = Sort::ground;
            first.share = before / (before - after);
            first.position = from + (to - from) * first.share;
            first.normal = {};
            first.normal[axis] = inward;
        }
    }
    return first;
}

// Roughly away from what is wet, and then by the heights of the surface around it along that.
Vec3 Prober::normal_of(Sort liquid, Vec3 point, Vec3 fallback) {
    const double reach = 3 * grain_of(liquid);
    Vec3 rough;
    for (int side = 0; side < 6; ++side) {
        Vec3 way;
        way[side / 2] = side % 2 == 0 ? reach : -reach;
        rough -= way * trace(liquid, point, point + way).wet;
    }
    Vec3 normal = normalized(rough, fallback);
    const Vec3 along = normal * (2 * reach);
    for (const Vec3 side : {across(normal), cross(normal, across(normal))}) {
        const auto height = [&](double offset) {
            const Vec3 middle = point + side * offset;
            return trace(liquid, middle - along, middle + along).reach;
        };
        const double ahead = height(reach);
        const double behind = height(-reach);
        normal -= side * (std::min(ahead, behind) > 0 ? (ahead - behind) / (2 * reach) : 0);
    }
    return normalized(normal, fallback);
}

// A piece at a time, since a trace looks at all that lies in the box around it.
Encounter Prober::cast_at_liquid(Sort liquid, Vec3 from, Vec3 to) {
    constexpr double most_pieces_of_a_ray = 64;
    const double grain = grain_of(liquid);
    const double whole = length(to - from);
    const double stride = std::max(128 * grain, whole / most_pieces_of_a_ray);
    const Vec3 way = normalized(to - from);
    bool is_within = wetness(liquid, from, surface_fullness).density > 0;
    for (double done = 0; done < whole;) {
        const double end = std::min(done + (is_within ? 2 * grain + done / 8 : stride), whole);
        const WetLine back = trace(liquid, from + way * end, from + way * done);
        if (!is_within && back.wet > 0) {
            const double distance = end - back.reach;
            const Vec3 position = from + way * distance;
            const Wetness wet =
                wetness(liquid, position + way * std::min(grain, back.wet) / 2, any_fullness);
            return {liquid,
                    {},
                    wet.material,
                    position,
                    normal_of(liquid, position, -way),
                    wet.velocity,
                    distance,
                    distance / whole,
                    wet.temperature};
        }
        is_within = is_within && back.wet > end - done - grain / 2;
        done = end;
    }
    return {};
}

Encounter Prober::cast(Vec3 from, Vec3 to) {
    check_position("from", from);
    check_position("to", to);
    Encounter first = sees(Sort::ground) ? cast_at_ground(from, to) : Encounter{.share = 1};
    for_each_body({min(from, to), max(from, to)}, [&](Handle handle) {
        const Region region = state_.bodies.at(handle).region();
        const std::optional<Hit> hit =
            region.shape->sweep(region.pose.to_local(from), region.pose.to_local(to));
        const bool is_first =
            hit && (first.sort == Sort::nothing ||
                    std::pair(hit->share, handle.id) < std::pair(first.share, first.body.id));
        if (is_first && !region.contains(from)) {
            first = on_body(handle, from + (to - from) * hit->share, hit->normal);
            first.share = hit->share;
        }
    });
    for (const Sort liquid : liquids) {
        if (const Encounter found =
                sees(liquid) ? cast_at_liquid(liquid, from, from + (to - from) * first.share)
                             : Encounter{};
            found.sort != Sort::nothing) {
            first = found;
            first.share = found.distance / length(to - from);
        }
    }
    first.distance = first.share * length(to - from);
    return first.sort != Sort::nothing ? first : Encounter{};
}

// Balls along its axis, and then ever closer around the deepest.
Encounter Prober::deepest_in(Handle handle, const Capsule& capsule) const {
    const Region region = state_.bodies.at(handle).region();
    const Vec3 from = region.pose.to_local(capsule.from);
    const Vec3 axis = region.pose.to_local(capsule.to) - from;
    const int gaps = static_cast<int>(std::min(std::ceil(length(axis) / capsule.radius), 64.0));
    double step = 1.0 / std::max(gaps, 1);
    const double reach = capsule.radius + length(axis) * step;
    Nearest best;
    double best_share = 0;
    const auto look_at = [&](double share) {
        if (const Nearest found = signed_nearest(*region.shape, from + axis * share, reach);
            found.distance < best.distance) {
            best = found;
            best_share = share;
        }
    };
    for (int ball = 0; ball <= gaps; ++ball) {
        look_at(ball * step);
    }
    for (int round = 0; round < 6 && gaps > 0 && best.distance < reach; ++round) {
        const double middle = best_share;
        step /= 2;
        look_at(std::max(middle - step, 0.0));
        look_at(std::min(middle + step, 1.0));
    }
    if (!(best.distance < capsule.radius)) {
        return {};
    }
    Encounter found = on_body(
        handle, region.pose.to_world(from + axis * best_share - best.normal * best.distance),
        best.normal);
    found.distance = capsule.radius - best.distance;
    return found;
}

// Lines along it each stand for an equal part of its cross-section.
Encounter Prober::immersion(Sort liquid, const Capsule& capsule) {
    constexpr int lines = 12;
    constexpr double turn_x = -0.7373688780783197, turn_y = 0.6754902942615238; // The golden angle.
    const Vec3 middle = (capsule.from + capsule.to) / 2;
    const Vec3 axis = normalized(capsule.to - capsule.from, up_at(middle));
    Vec3 outward = across(axis);
    double whole = 0, wet = 0;
    Vec3 moment;
    Encounter found{.sort = liquid, .normal = up_at(middle)};
    double longest = 0;
    for (int line = 0; line < lines; ++line) {
        const double squared = (line + 0.5) / lines;
        const Vec3 offset = outward * (capsule.radius * std::sqrt(squared));
        const Vec3 cap = axis * (capsule.radius * std::sqrt(1 - squared));
        const Vec3 start = capsule.from + offset - cap;
        const WetLine own = trace(liquid, start, capsule.to + offset + cap);
        const Vec3 center = start + axis * (own.reach - own.wet / 2);
        whole += length(capsule.to - capsule.from) + 2 * length(cap);
        wet += own.wet;
        moment += (center - middle) * own.wet;
        if (const Wetness there =
                own.wet > longest ? wetness(liquid, center, any_fullness) : Wetness{};
            there.density > 0) {
            longest = own.wet;
            std::tie(found.material, found.velocity, found.temperature) =
                std::tie(there.material, there.velocity, there.temperature);
        }
        outward = outward * turn_x + cross(axis, outward) * turn_y;
    }
    found.share = wet / whole;
    found.position = middle + moment / std::max(wet, 1e-30);
    return longest > 0 ? found : Encounter{};
}

void Prober::overlap(const Capsule& capsule, Vector<Encounter>& found) {
    check_position("capsule.from", capsule.from);
    check_position("capsule.to", capsule.to);
    check_positive("capsule.radius", capsule.radius, max_coordinate, "m");
    const Bounds bounds =
        Bounds{min(capsule.from, capsule.to), max(capsule.from, capsule.to)}.grown(capsule.radius);
    for_each_body(bounds, [&](Handle handle) { found.push_back(deepest_in(handle, capsule)); });
    std::ranges::sort(found, {}, [](const Encounter& one) { return one.body.index(); });
    for (int side = 0; side < 6 && sees(Sort::ground); ++side) {
        const int axis = side / 2;
        Vec3 normal;
        normal[axis] = side % 2 == 0 ? 1 : -1;
        Vec3 point = dot(capsule.to - capsule.from, normal) < 0 ? capsule.to : capsule.from;
        const double wall = (side % 2 == 0 ? surroundings_.tank.min : surroundings_.tank.max)[axis];
        if (const double gap = (std::exchange(point[axis], wall) - wall) * normal[axis];
            gap < capsule.radius) {
            found.push_back({.sort = Sort::ground,
                             .position = point,
                             .normal = normal,
                             .distance = capsule.radius - gap,
                             .temperature = state_.laws.air_temperature});
        }
    }
    for (const Sort liquid : liquids) {
        found.push_back(sees(liquid) ? immersion(liquid, capsule) : Encounter{});
    }
    std::erase_if(found, [](const Encounter& one) { return one.sort == Sort::nothing; });
}

// A line is lengthened until it ends in the open. Further down than that is worth, pressure tells.
double Prober::depth_in(Sort liquid, Vec3 point, const Wetness& wet) {
    const Vec3 up = up_at(point);
    double depth = 0;
    for (const double grains : {8.0, 32.0, 128.0}) {
        const double reach = grains * grain_of(liquid);
        depth = trace(liquid, point, point + up * reach).wet;
        if (depth < reach - grain_of(liquid)) {
            return depth;
        }
    }
    const double weight = wet.density * length(state_.gravity_at(point));
    return weight > 0 ? std::max(depth, wet.pressure / weight) : depth;
}

void Prober::find_glare(std::span<const Vec3> points, std::span<double> fluxes) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        check_entry("points", index, [&] { check_position("the point", points[index]); });
    }
    world_.fires_->feel(points, except_, fluxes);
}

Feeling Prober::feel(Vec3 point, double from_flames) {
    const Laws& laws = state_.laws;
    Feeling feeling{.flow = laws.wind,
                    .temperature = laws.air_temperature,
                    .heat_flux = from_flames + laws.convection() * (laws.air_temperature - skin)};
    double nearest = touching_gap;
    for_each_body(Bounds{point, point}.grown(touching_gap), [&](Handle handle) {
        const Region region = state_.bodies.at(handle).region();
        const double gap =
            signed_nearest(*region.shape, region.pose.to_local(point), touching_gap).distance;
        if (std::pair(gap, handle.id) < std::pair(nearest, feeling.body.id)) {
            nearest = gap;
            feeling.body = handle;
        }
    });
    if (feeling.body) {
        const Encounter solid = on_body(feeling.body, point, {});
        feeling.flow = solid.velocity;
        feeling.material = solid.material;
        feeling.temperature = solid.temperature;
        feeling.heat_flux =
            from_flames + (solid.material ? solid_transfer * (solid.temperature - skin) : 0);
    }
    for (const Sort liquid : liquids) {
        if (const Wetness wet =
                sees(liquid) && nearest >= 0 ? wetness(liquid, point, surface_fullness) : Wetness{};
            wet.density > 0) {
            return {std::max(depth_in(liquid, point, wet), 1e-9),
                    wet.density,
                    wet.velocity,
                    wet.material,
                    feeling.body,
                    wet.temperature,
                    liquid_transfer * (wet.temperature - skin)};
        }
    }
    return feeling;
}

} // namespace scoria
