// Reading the liquid, be it in cells or in a resting sea.

#include "core/random.h"
#include "geometry/form.h"
#include "water/water.h"

namespace scoria::water {
namespace {

constexpr float trace = 0.004F;
constexpr std::uint64_t sea_samples = 4096;

int upward_face(Vec3 up) {
    const int axis = largest_axis(absolute(up));
    return 2 * axis + (up[axis] > 0 ? 1 : 0);
}

float level_in(const Water::Glimpse& cell) {
    return cell.potential + (std::min(cell.fill, 1.0F) - 0.5F) * cell.span;
}

double share_in(const Region& region, Exemption hulls, Vec3 center, double cell) {
    const Vec3 local = region.pose.to_local(center);
    if (std::abs(region.shape->nearest(local, 0.87 * cell).distance) >= 0.87 * cell) {
        return region.shape->contains(local) && !hulls(center) ? 1 : 0;
    }
    int count = 0;
    for (int index = 0; index < samples_in_a_cell; ++index) {
        const Vec3 point = sample_in(Bounds{center, center}.grown(cell / 2), index);
        count += region.contains(point) && !hulls(point) ? 1 : 0;
    }
    return static_cast<double>(count) / samples_in_a_cell;
}

} // namespace

const Sea* Water::sea_at(Vec3 point, const Potential& potential) const {
    const auto found = std::ranges::find_if(seas_, [&](const Sea& sea) {
        return potential.at(point) - datum_ <
                   level_of(sea, potential) + cell_ * length(potential.gravity(point)) &&
               sea.spans(point, potential);
    });
    return found != seas_.end() ? &*found : nullptr;
}

Water::Glimpse Water::glimpse(Place cell, const Land& land) const {
    if (const auto [brick, index] = cell_at(cell); brick != nullptr) {
        return glimpse(*brick, index);
    }
    const Vec3 center = center_of(cell);
    Glimpse seen{
        .room = land.tank.grown(0.47 * cell_).contains(center) ? 1.0F : 0.0F,
        .potential = static_cast<float>(land.potential.at(center) - datum_),
        .span = std::max(
            static_cast<float>(cell_ * largest(absolute(land.potential.gravity(center)))), 1e-6F)};
    if (const Sea* sea = seen.room > 0 ? sea_at(center, land.potential) : nullptr) {
        seen.head = static_cast<float>(level_of(*sea, land.potential));
        seen.fill = std::clamp(0.5F + (seen.head - seen.potential) / seen.span, 0.0F, 1.0F);
        seen.enthalpy = sea->enthalpy;
    }
    return seen;
}

bool Water::is_open(Place cell, int face) const {
    const auto [brick, index] = cell_at(face % 2 == 0 ? cell : cell + toward(face));
    return brick == nullptr || brick->aperture[face / 2][index] > 0;
}

Vec3 Water::velocity_in(Place cell) const {
    Vec3 sum;
    for (int face = 0; face < face_count; ++face) {
        if (const auto [brick, index] = cell_at(face % 2 == 0 ? cell : cell + toward(face));
            brick != nullptr) {
            sum[face / 2] += brick->velocity[face / 2][index] / 2;
        }
    }
    return sum;
}

bool Water::stands(Place cell, const Land& land) const {
    const int face = upward_face(land.potential.up(center_of(cell))) ^ 1;
    const Glimpse below = glimpse(cell + toward(face), land);
    return !is_open(cell, face) || below.room == 0 || below.fill >= 0.5F;
}

bool Water::is_surface(Place cell, const Land& land) const {
    const int face = upward_face(land.potential.up(center_of(cell)));
    return is_open(cell, face) && glimpse(cell + toward(face), land).fill == 0;
}

bool Water::touches(const Bounds& box, const Potential& potential) const {
    bool is_wet =
        std::ranges::any_of(seas_, [&](const Sea& sea) { return !sea.misses(box, potential); });
    for_each_in(is_wet ? Bounds{} : box,
                [&](const Brick& brick) { is_wet = is_wet || brick.wet_cells > 0; });
    return is_wet;
}

// Near a surface the cells that it cuts each know its level, which is so found far finer than a
// cell.
Dip Water::dip(Vec3 point, const Land& land) const {
    const Place own = place_of(point);
    const Brick* brick = find(brick_of(own));
    if ((brick == nullptr && sea_at(point, land.potential) == nullptr) ||
        !land.tank.contains(point)) {
        return {};
    }
    const Glimpse here = glimpse(own, land);
    const double potential = land.potential.at(point) - datum_;
    Vec3 offset = (point - center_of(own)) / cell_;
    Place step;
    for (int axis = 0; axis < 3; ++axis) {
        const int face = 2 * axis + (offset[axis] > 0 ? 1 : 0);
        step[axis] = is_open(own, face) ? toward(face)[axis] : 0;
        offset[axis] = std::abs(offset[axis]);
    }
    double fill = 0, open = 0, level = 0, cut = 0, head = 0, liquid = 0, enthalpy = 0;
    for (int corner = 0; corner < 8 && here.room > 0; ++corner) {
        const Vec3 far{1.0 * (corner & 1), 1.0 * ((corner >> 1) & 1), 1.0 * (corner >> 2)};
        const Vec3 shares = times(far, offset) + times(Vec3{1, 1, 1} - far, Vec3{1, 1, 1} - offset);
        const Glimpse cell = glimpse(own + times(far, step.as<double>()).as<std::int64_t>(), land);
        const double weight = cell.room > 0 ? shares.x * shares.y * shares.z + 1e-6 : 0;
        const double share = std::min(cell.fill, 1.0F);
        open += weight;
        fill += weight * share;
        enthalpy += weight * share * cell.enthalpy;
        cut += weight * share * (1 - share);
        level += weight * share * (1 - share) * level_in(cell);
        liquid += share >= 0.5 ? weight : 0;
        head += share >= 0.5 ? weight * cell.head : 0;
    }
    const bool has_level = cut > 1e-6 * trace && here.span > 1e-3 * cell_;
    bool is_wet = fill > open / 2;
    if (liquid == 0) {
        is_wet = here.fill > trace && potential < level_in(here) && stands(own, land);
    } else if (liquid < open && has_level && std::abs(fill / open - 0.5) < 0.45) {
        is_wet = potential < level / cut;
    }
    if (!is_wet ||
        ((brick == nullptr || !brick->is(Brick::plain)) && land.obstacles.contains(point))) {
        return {};
    }
    return {true, density() * ((liquid > 0 ? head / liquid : level_in(here)) - potential),
            enthalpy / fill, velocity_in(own)};
}

std::optional<Sounding> Water::sound(Vec3 point, double height, const Land& land) const {
    Place place = place_of(point);
    if (find(brick_of(place)) == nullptr) {
        const Sea* sea = sea_at(point, land.potential);
        return sea != nullptr ? std::optional(Sounding{level_of(*sea, land.potential) + datum_})
                              : std::nullopt;
    }
    const int face = upward_face(land.potential.up(point));
    Glimpse lower = glimpse(place, land);
    if (lower.fill < 0.5F) {
        const Glimpse below = glimpse(place + toward(face ^ 1), land);
        if (below.fill < 0.5F || !is_open(place, face ^ 1)) {
            return lower.fill > trace && stands(place, land)
                       ? std::optional(Sounding{level_in(lower) + datum_, velocity_in(place)})
                       : std::nullopt;
        }
        lower = below;
        place += toward(face ^ 1);
    }
    const Place first = place;
    for (int climbed = 0; climbed * cell_ < height + 2 * cell_ && is_open(place, face); ++climbed) {
        const Glimpse upper = glimpse(place + toward(face), land);
        const auto [brick, index] = cell_at(place + toward(face));
        if (upper.room == 0 ||
            (upper.fill < 0.5F && brick != nullptr && brick->pocket[index] != 0)) {
            break;
        }
        if (upper.fill < 0.5F) {
            return Sounding{datum_ + lower.potential +
                                surface_head(std::min(lower.fill, 1.0F) + upper.fill,
                                             upper.potential - lower.potential, lower.span,
                                             upper.span),
                            (velocity_in(first) + velocity_in(place)) / 2};
        }
        lower = upper;
        place += toward(face);
    }
    return Sounding{lower.head + datum_, velocity_in(first)};
}

Sums Water::measure(const Region& region, Exemption hulls, const Land& land, Care care) const {
    Sums sums;
    const auto is_done = [&] { return care == Care::any_at_all && sums.mass > 0; };
    const Bounds bounds = region.shape != nullptr ? region.bounds() : land.tank.grown(cell_);
    for_each_in(bounds, [&](const Brick& brick) {
        for (int cell = 0; cell < cell_count && brick.wet_cells > 0 && !is_done(); ++cell) {
            if (brick.mass[cell] == 0) {
                continue;
            }
            const Place place = cell_in(brick.place, cell);
            const Vec3 center = center_of(place);
            if (!bounds.grown(cell_ / 2).contains(center)) {
                continue;
            }
            const double mass =
                brick.mass[cell] * to_kilograms(unit_) *
                (region.shape != nullptr ? share_in(region, hulls, center, cell_) : 1);
            const Vec3 velocity = brick.is(Brick::awake) && mass > 0 ? velocity_in(place) : Vec3{};
            sums.mass += mass;
            sums.heat += mass * brick.enthalpy[cell];
            sums.momentum += velocity * mass;
            sums.speed = std::max(sums.speed, brick.fill(cell) > 0.05F ? length(velocity) : 0);
        }
    });
    for (const Sea& sea : region.shape != nullptr ? std::span(seas_) : std::span<const Sea>()) {
        const Bounds box = bounds.clipped(land.tank).clipped(sea.site.region().bounds());
        const double each = density() * box.size().x * box.size().y * box.size().z / sea_samples;
        const double level = level_of(sea, land.potential) + datum_;
        for (std::uint64_t index = 0; index < sea_samples && !box.empty() && !is_done();
             index += care == Care::all ? 1 : 16) {
            const Vec3 point =
                box.min + times(box.size(), {random_share(1, index),
                                             (static_cast<double>(index) + 0.5) / sea_samples,
                                             random_share(2, index)});
            if (land.potential.at(point) < level && find(brick_of(place_of(point))) == nullptr &&
                region.contains(point) && sea.spans(point, land.potential) &&
                !land.obstacles.contains(point) && !hulls(point)) {
                sums.mass += each;
                sums.heat += each * sea.enthalpy;
            }
        }
    }
    return sums;
}

} // namespace scoria::water
