// Each particle keeps up to three planes for the substep, found near where it starts, which is
// known to be on the right side of every surface. A shape tells only of its nearest point, so the
// second and third wall of a corner are found by asking again from further off the walls that are
// known.

#include "particles/contacts.h"

namespace scoria {
namespace {

constexpr std::size_t batch_size = 64;

using kernel::longest_lead, kernel::recovery, kernel::same_wall, kernel::slop_gap;

// In spacings: no wall is sought further off.
constexpr double longest_reach = 2.5;

constexpr WallContact no_contact{{0, 0, 0, 1e4F}, {0, 0, 0, 0}};

Vec3f normal_of(const WallContact& contact) {
    return contact.plane.xyz();
}

/// The nearest few distinct walls of one particle.
class ContactSet {
public:
    void add(const WallContact& contact, float distance, std::uint32_t owner) {
        for (std::size_t index = 0; index < count_; ++index) {
            if (dot(normal_of(contacts_[index]), normal_of(contact)) > same_wall) {
                if (distances_[index] <= distance) {
                    return;
                }
                erase(index--);
            }
        }
        std::size_t at = count_++;
        for (; at > 0 && distances_[at - 1] > distance; --at) {
            contacts_[at] = contacts_[at - 1];
            distances_[at] = distances_[at - 1];
            owners_[at] = owners_[at - 1];
        }
        contacts_[at] = contact;
        distances_[at] = distance;
        owners_[at] = owner;
        count_ = std::min(count_, most_walls);
    }

    std::size_t count() const { return count_; }
    std::uint32_t owner(std::size_t index) const {
        return index < count_ ? owners_[index] : no_owner;
    }
    void clear() { count_ = 0; }

    WallContact get(std::size_t index) const {
        if (index >= count_) {
            return no_contact;
        }
        WallContact contact = contacts_[index];
        for (std::size_t nearer = 0; nearer < index; ++nearer) {
            contact.move.w =
                std::min(contact.move.w, 1 - dot(normal_of(contacts_[nearer]), normal_of(contact)));
        }
        return contact;
    }

private:
    void erase(std::size_t index) {
        for (--count_; index < count_; ++index) {
            contacts_[index] = contacts_[index + 1];
            distances_[index] = distances_[index + 1];
            owners_[index] = owners_[index + 1];
        }
    }

    std::array<WallContact, most_walls + 1> contacts_{};
    std::array<float, most_walls + 1> distances_{};
    std::array<std::uint32_t, most_walls + 1> owners_{};
    std::size_t count_ = 0;
};

/// Finds the contacts of a few consecutive particles at a time.
class ContactFinder {
public:
    ContactFinder(const Substep& substep, Tile& tile)
        : substep_(substep), scale_(substep.scale), tile_(tile),
          center_(scale_.to_metres(tile.center())) {}

    void find(std::span<const std::uint32_t> obstacles) {
        const TankContacts tank = tank_contacts(substep_, tile_);
        for (first_ = tile_.first; first_ < tile_.first + tile_.count; first_ += batch_size) {
            count_ = std::min<std::size_t>(batch_size, tile_.first + tile_.count - first_);
            Bounds bounds;
            for (std::size_t index = 0; index < count_; ++index) {
                starts_[index] = scale_.to_metres(substep_.particle(first_ + index).position);
                bounds.include(starts_[index]);
                sets_[index].clear();
                substep_.clearances[first_ + index] =
                    static_cast<float>(kernel::wall_reach * scale_.radius);
            }
            for (const std::uint32_t index : obstacles) {
                const Obstacle& obstacle = substep_.obstacles[index];
                if (obstacle.swept.overlaps(bounds.grown(longest_reach * scale_.spacing))) {
                    owner_ = obstacle.dynamic ? index : no_owner;
                    fullness_ = fullness_of(obstacle, scale_.spacing);
                    meet(obstacle, bounds);
                }
            }
            finish_batch(tank);
        }
        tile_.walls = 0; // The tank is among the contacts now, and must not count twice.
    }

private:
    void meet(const Obstacle& obstacle, const Bounds& bounds) {
        // Beyond a spacing of relative motion the sweep at the end of the substep takes over.
        double approach = 0;
        const Vec3 middle = bounds.center();
        const Vec3 carried = obstacle.to.to_world(obstacle.from.to_local(middle)) - middle;
        // There may be hundreds of small dynamic bodies, each near only a few of the batch.
        const Bounds around = obstacle.swept.grown(longest_reach * scale_.spacing);
        std::size_t near_count = 0;
        for (std::size_t index = 0; index < count_; ++index) {
            if (!obstacle.dynamic || around.contains(starts_[index])) {
                const Vec3 flow = substep_.flow[first_ + index].xyz().as<double>();
                leads_[index] = flow * scale_.radius - carried;
                approaches_[index] = length(leads_[index]);
                approach = std::max(approach, approaches_[index]);
                askers_[near_count++] = index;
            }
        }
        const double reach = std::max(kernel::wall_reach * scale_.radius,
                                      std::min(approach, 1.5 * scale_.spacing) + scale_.spacing);
        if (!obstacle.swept.overlaps(bounds.grown(reach))) {
            return;
        }
        const Bounds near = obstacle.shape->bounds().grown(reach);
        std::size_t asking = 0;
        for (const std::size_t index : std::span(askers_).first(near_count)) {
            locals_[index] = obstacle.from.to_local(starts_[index]);
            if (near.contains(locals_[index]) &&
                substep_.particle(first_ + index).meets(obstacle.mask)) {
                leads_[index] =
                    obstacle.from.rotation.inverse().rotate(leads_[index]) *
                    std::min(longest_lead * scale_.spacing / (approaches_[index] + 1e-30), 1.0);
                askers_[asking] = index;
                probes_[asking++] = locals_[index] + leads_[index];
            }
        }
        asking = ask_nearest(obstacle, asking, reach);
        for (std::size_t round = 1; round < most_walls; ++round) {
            asking = ask_again(obstacle, asking, reach);
        }
    }

    // These two return how many particles go on asking. Their probes move on, `lift` clear of it.
    std::size_t ask_nearest(const Obstacle& obstacle, std::size_t asking, double lift) {
        obstacle.shape->nearest(std::span(probes_).first(asking), lift,
                                std::span(answers_).first(asking));
        std::size_t touching = 0;
        for (std::size_t slot = 0; slot < asking; ++slot) {
            const std::size_t index = askers_[slot];
            Nearest answer = answers_[slot];
            double lead = std::min(approaches_[index], longest_lead * scale_.spacing);
            if (answer.distance <= lead) { // The probe may have crossed a surface.
                answer = obstacle.shape->nearest(locals_[index], lift);
                leads_[index] = {};
                lead = 0;
            }
            float& clearance = substep_.clearances[first_ + index];
            clearance =
                std::min(clearance, static_cast<float>(std::min(answer.distance, lift) - lead));
            if (answer.distance < lift) {
                const Vec3 probe =
                    locals_[index] + leads_[index] + answer.normal * (lift - answer.distance);
                answer.distance -= dot(answer.normal, leads_[index]);
                if (answer.distance <
                    scale_.spacing + approaches_[index]) { // Else none is near enough.
                    askers_[touching] = index;
                    probes_[touching++] = probe;
                }
                nearest_[index] = answer;
                add(obstacle, index, answer.normal, answer.distance);
            }
        }
        return touching;
    }

    std::size_t ask_again(const Obstacle& obstacle, std::size_t asking, double lift) {
        const double reach = 0.95 * lift; // Short of the walls that are known.
        obstacle.shape->nearest(std::span(probes_).first(asking), reach,
                                std::span(answers_).first(asking));
        std::size_t still_asking = 0;
        for (std::size_t slot = 0; slot < asking; ++slot) {
            const Nearest answer = answers_[slot];
            const std::size_t index = askers_[slot];
            if (!(answer.distance < reach)) {
                continue;
            }
            const double distance =
                answer.distance - dot(answer.normal, probes_[slot] - locals_[index]);
            if (distance < nearest_[index].distance - 0.1 * scale_.spacing) {
                continue; // The probe went through a sheet or round an edge.
            }
            add(obstacle, index, answer.normal, distance);
            if (dot(answer.normal, nearest_[index].normal) < 0.9) { // A corner, not a gentle curve.
                askers_[still_asking] = index;
                probes_[still_asking++] = probes_[slot] + answer.normal * (lift - answer.distance);
            }
        }
        return still_asking;
    }

    void add(const Obstacle& obstacle, std::size_t index, Vec3 local_normal, double distance) {
        const Vec3 normal = obstacle.to.rotation.rotate(local_normal);
        const Vec3 carried =
            obstacle.travel > 0 ? obstacle.to.to_world(locals_[index]) : starts_[index];
        // For a particle that is too close, the wall gives way by all but what it recovers.
        const auto real_gap = static_cast<float>(distance / scale_.radius);
        const float gap = std::max(
            real_gap, kernel::clearance - std::clamp((slop_gap - real_gap) / 4, 0.0F, recovery));
        const auto offset =
            static_cast<float>(gap - dot(normal, carried - center_) / scale_.radius);
        const Vec3f unit = normal.as<float>();
        const Vec3f move = ((carried - starts_[index]) / scale_.radius).as<float>();
        sets_[index].add({{unit.x, unit.y, unit.z, offset}, {move.x, move.y, move.z, fullness_}},
                         real_gap, owner_);
    }

    void finish_batch(const TankContacts& tank) {
        for (std::size_t index = 0; index < count_; ++index) {
            ContactSet& set = sets_[index];
            const Vec3f start = ((starts_[index] - center_) / scale_.radius).as<float>();
            for (std::size_t side = 0; side < tank.count; ++side) {
                const WallContact& contact = tank.contacts[side];
                const float distance = dot(normal_of(contact), start) + contact.plane.w;
                if (distance < 1 + tile_.longest_move) {
                    set.add(contact, distance, no_owner);
                }
            }
            // A layer is written only once some particle needs it.
            while (tile_.contacts < set.count()) {
                const std::size_t done = first_ + index - tile_.first;
                std::ranges::fill(substep_.owners[tile_.contacts].subspan(tile_.first, done),
                                  no_owner);
                std::ranges::fill(substep_.contacts[tile_.contacts++].subspan(tile_.first, done),
                                  no_contact);
            }
            for (std::size_t layer = 0; layer < tile_.contacts; ++layer) {
                substep_.contacts[layer][first_ + index] = set.get(layer);
                substep_.owners[layer][first_ + index] = set.owner(layer);
                tile_.coupled = tile_.coupled || set.owner(layer) != no_owner;
            }
        }
    }

    const Substep& substep_;
    const Scale& scale_;
    Tile& tile_;
    Vec3 center_;
    std::size_t first_ = 0, count_ = 0;
    std::uint32_t owner_ = no_owner; // Of the contacts with the obstacle at hand.
    float fullness_ = 1;
    std::array<Vec3, batch_size> starts_, locals_, leads_, probes_;
    std::array<Nearest, batch_size> answers_, nearest_;
    std::array<double, batch_size> approaches_{}; // How far each moves against the obstacle.
    std::array<std::size_t, batch_size> askers_{};
    std::array<ContactSet, batch_size> sets_;
};

Bounds bounds_of(const Tile& tile, const Scale& scale) {
    const Vec3 center = scale.to_metres(tile.center());
    const Vec3 half = tile_radii.as<double>() * (kernel::search_radius * scale.radius / 2);
    return {center - half, center + half};
}

std::uint8_t walls_near(const Bounds& bounds, const Bounds& tank) {
    unsigned walls = 0;
    for (int axis = 0; axis < 3; ++axis) {
        walls |= (bounds.min[axis] < tank.min[axis] ? 1U : 0U) << (2 * axis);
        walls |= (bounds.max[axis] > tank.max[axis] ? 2U : 0U) << (2 * axis);
    }
    return static_cast<std::uint8_t>(walls);
}

Bounds starting_bounds(const Substep& substep, const Tile& tile) {
    Ticks low = substep.particle(tile.first).position;
    Ticks high = low;
    for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
        low = min(low, substep.particle(index).position);
        high = max(high, substep.particle(index).position);
    }
    return substep.scale.to_metres(low, high);
}

} // namespace

float fullness_of(const Obstacle& obstacle, double spacing) {
    const double size = length(obstacle.shape->bounds().size()) / spacing;
    return obstacle.dynamic ? static_cast<float>(std::min(0.2 + 0.1 * size, 1.0)) : 1;
}

TankContacts tank_contacts(const Substep& substep, const Tile& tile) {
    TankContacts tank;
    const Bounds& box = substep.surroundings.tank;
    const Vec3 center = substep.scale.to_metres(tile.center());
    for (int side = 0; side < 6; ++side) {
        if (((tile.walls >> side) & 1) != 0) {
            const int axis = side / 2;
            Vec3f normal;
            normal[axis] = side % 2 == 0 ? 1 : -1;
            const double distance =
                side % 2 == 0 ? center[axis] - box.min[axis] : box.max[axis] - center[axis];
            tank.contacts[tank.count++] = {
                {normal.x, normal.y, normal.z, static_cast<float>(distance / substep.scale.radius)},
                {0, 0, 0, 1}};
        }
    }
    return tank;
}

void find_contacts(Substep& substep) {
    const Scale& scale = substep.scale;
    const bool has_obstacles = !substep.obstacles.all().empty();
    if (has_obstacles) {
        for (std::size_t layer = 0; layer < most_walls; ++layer) {
            substep.contacts[layer] = substep.arena.take<WallContact>(substep.particles.size());
            substep.owners[layer] = substep.arena.take<std::uint32_t>(substep.particles.size());
        }
        substep.clearances = substep.arena.take<float>(substep.particles.size());
    }
    substep.for_each_tile([&](Tile& tile, std::uint32_t worker) {
        tile.walls =
            walls_near(bounds_of(tile, scale).grown(scale.radius), substep.surroundings.tank);
        if (!has_obstacles) {
            return;
        }
        const Bounds reach = starting_bounds(substep, tile).grown(longest_reach * scale.spacing);
        const std::span<std::uint32_t> found = substep.obstacles.near(reach, worker);
        std::size_t count = 0;
        for (const std::uint32_t index : found) {
            if (may_touch(substep.obstacles[index], reach)) {
                found[count++] = index;
            }
        }
        tile.near_bodies = count > 0;
        if (tile.near_bodies) {
            ContactFinder(substep, tile).find(found.first(count));
        }
    });
}

} // namespace scoria
