#include "water/land.h"

#include "geometry/form.h"

namespace scoria::water {
namespace {

// Just under a half, so that a box which lies flush against a wall is clear.
constexpr double clear_beyond = 0.49;

} // namespace

double Potential::at(Vec3 point) const {
    double sum = -dot(uniform, point);
    for (const auto& [position, radius, strength] : points) {
        const double distance = length(point - position);
        sum += strength * (distance < radius ? distance * distance / (2 * radius) - 1.5 * radius
                                             : -radius * radius / distance);
    }
    return sum;
}

Vec3 Potential::gravity(Vec3 point) const {
    Vec3 sum = uniform;
    for (const auto& [position, radius, strength] : points) {
        const double falloff = radius / std::max(length(position - point), radius);
        sum += (position - point) * (strength / radius * falloff * falloff * falloff);
    }
    return sum;
}

double Obstacles::clearance(Vec3 point, double reach) const {
    double least = reach;
    for (const Region& region : regions) {
        const Vec3 local = region.pose.to_local(point);
        if (squared_distance(region.shape->bounds(), local) < reach * reach) {
            const double distance = region.shape->nearest(local, reach).distance;
            if (distance <= -reach) {
                return reach;
            }
            least = std::min(least, std::abs(distance));
        }
    }
    return least;
}

bool Obstacles::contains(Vec3 point) const {
    return std::ranges::any_of(regions, [&](const Region& region) {
        const Vec3 local = region.pose.to_local(point);
        return region.shape->bounds().contains(local) && region.shape->contains(local);
    });
}

bool Obstacles::blocks(Vec3 from, Vec3 to) const {
    return from != to && std::ranges::any_of(regions, [&](const Region& region) {
               const Vec3 start = region.pose.to_local(from);
               const Vec3 end = region.pose.to_local(to);
               return region.shape->bounds().overlaps({min(start, end), max(start, end)}) &&
                      region.shape->sweep(start, end).has_value();
           });
}

double Obstacles::clear_share(Vec3 from, Vec3 to) const {
    double least = 1;
    for (const Region& region : regions) {
        const std::optional<Hit> hit =
            region.shape->sweep(region.pose.to_local(from), region.pose.to_local(to));
        least = hit ? std::min(least, hit->share) : least;
    }
    return least;
}

Obstacles Obstacles::within(const Bounds& box, Vector<Region>& room) const {
    const double radius = length(box.size()) / 2;
    room.clear();
    for (const Region& region : regions) {
        const Vec3 local = region.pose.to_local(box.center());
        if (squared_distance(region.shape->bounds(), local) < radius * radius &&
            region.bounds().overlaps(box) &&
            (region.shape->nearest(local, radius).distance < radius ||
             region.shape->contains(local))) {
            room.push_back(region);
        }
    }
    return {room};
}

Vec3 sample_in(const Bounds& box, int index) {
    const int x = index & 3;
    const int y = (index >> 2) & 3;
    const int z = index >> 4;
    const Vec3 steps{16 * x + 4 * y + z + 0.5, 16 * y + 4 * z + x + 0.5, 16 * z + 4 * x + y + 0.5};
    return box.min + times(box.size(), steps / samples_in_a_cell);
}

Opening survey_cell(const Obstacles& obstacles, const Bounds& box) {
    const double reach = clear_beyond * largest(box.size());
    const double clearance = obstacles.clearance(box.center(), reach);
    const bool is_solid = obstacles.contains(box.center());
    if (clearance >= reach) {
        return {box, box.center(), is_solid ? 0.0F : 1.0F, true};
    }
    std::array<Vec3, samples_in_a_cell> open;
    std::size_t count = 0;
    Vec3 sum;
    for (int index = 0; index < samples_in_a_cell; ++index) {
        const Vec3 point = sample_in(box, index);
        // To sweep is far quicker than to ask whether a mesh holds a point.
        const bool is_alike =
            length(point - box.center()) < clearance ||
            (!is_solid && clearance > 0 && !obstacles.blocks(box.center(), point));
        if (is_alike ? !is_solid : !obstacles.contains(point)) {
            open[count++] = point;
            sum += point - box.min;
        }
    }
    Opening opening{box, box.center(), static_cast<float>(count) / samples_in_a_cell, false};
    if (count == 0 || (!is_solid && clearance > 0.02 * reach)) {
        return opening;
    }
    // Off the middle, so that all the cells which a wall halves take the same side of it.
    const Vec3 middle =
        box.min + sum / static_cast<double>(count) - times(box.size(), {0.17, 0.15, 0.13});
    opening.node = *std::ranges::min_element(std::span(open).first(count), {},
                                             [&](Vec3 point) { return length(point - middle); });
    return opening;
}

float survey_face(const Obstacles& obstacles, const Opening& low, const Opening& high, int axis,
                  int samples_across) {
    if (low.share == 0 || high.share == 0) {
        return 0;
    }
    const double reach = clear_beyond * largest(high.box.size());
    if (low.is_clear && high.is_clear &&
        obstacles.clearance((low.node + high.node) / 2, reach) >= reach) {
        return 1;
    }
    const auto is_joined = [&](const Opening& opening, Vec3 point) {
        return !obstacles.blocks(opening.node, point);
    };
    int passed = 0;
    for (int index = 0; index < samples_across * samples_across; ++index) {
        // Not quite in the middle of their squares, where the edges of tidy holes would lie.
        const std::div_t square = std::div(index, samples_across);
        Vec3 shares;
        shares[(axis + 1) % 3] = (square.rem + 0.513) / samples_across;
        shares[(axis + 2) % 3] = (square.quot + 0.509) / samples_across;
        Vec3 from = high.box.min + times(high.box.size(), shares);
        Vec3 to = from;
        from[axis] = low.node[axis];
        to[axis] = high.node[axis];
        passed +=
            !obstacles.blocks(from, to) && is_joined(low, from) && is_joined(high, to) ? 1 : 0;
    }
    return static_cast<float>(passed) / static_cast<float>(samples_across * samples_across);
}

} // namespace scoria::water
