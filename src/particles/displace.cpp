// Pushing liquid out of a body that has just appeared would pack it against the surface, and the
// pressure would throw it. So it is lifted out instead, and set down wherever a flood from its old
// place first finds room without crossing into a body.

#include "geometry/form.h"
#include "particles/accelerations.h"
#include "particles/journey.h"
#include "particles/placement.h"
#include "particles/site_marks.h"

namespace scoria {
namespace {

class Flood {
public:
    /// @param escaping  Whether it may leave a body that it starts in. It never enters one.
    Flood(const Scale& scale, const Surroundings& surroundings, std::uint32_t layers, bool escaping,
          Memory& memory)
        : spacing_(scale.spacing), escaping_(escaping),
          vacancy_(scale, surroundings, layers, memory), barriers_(&memory), queue_(&memory),
          marks_(memory) {
        for (const Proxy& body : surroundings.bodies) {
            if ((body.mask & layers) != 0) {
                barriers_.push_back({&body, body.bounds().grown(0.01 * spacing_)});
            }
        }
    }

    /// Around all that it has reached.
    Bounds extent() const {
        Bounds bounds;
        for (const Ticks cell : queue_) {
            bounds.include(site(cell));
        }
        return bounds;
    }

    void start_from(Vec3 position) {
        const Bounds& room = vacancy_.room();
        position = min(max(position, room.min), room.max);
        origin_ = queue_.empty() ? position : origin_;
        for (const Ticks cell : cells_around(position)) {
            enter(position, cell);
        }
    }

    /// Keeps it from ending on the particle at `position`. It must have started.
    void avoid(Vec3 position) {
        const double least = Vacancy::touching * spacing_;
        for (const Ticks cell : cells_around(position)) {
            if (const Vec3 gap = position - site(cell); dot(gap, gap) < least * least) {
                marks_[cell].is_wet = true;
            }
        }
    }

    /// Whether so many sites are free, in its reach or not. The tank must be small.
    bool sees_room_for(std::size_t count) {
        const Ticks low = cells_around(vacancy_.room().min).front();
        const Ticks high = cells_around(vacancy_.room().max).back();
        Ticks cell;
        for (cell.z = low.z; cell.z <= high.z; ++cell.z) {
            for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
                for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
                    if (is_free(cell) && --count == 0) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /// Takes the next free site. Gives nothing once the flood has nowhere left to go.
    std::optional<Vec3> take_site() {
        while (next_ < queue_.size()) {
            const Ticks cell = queue_[next_++];
            for (int side = 0; side < 6; ++side) {
                Ticks beside = cell;
                beside[side / 2] += side % 2 == 0 ? 1 : -1;
                enter(site(cell), beside);
            }
            if (is_free(cell)) {
                return site(cell);
            }
        }
        return std::nullopt;
    }

private:
    struct Barrier {
        const Proxy* body;
        Bounds reach;
    };

    // Bounds the search inside a vast intruder.
    static constexpr std::size_t most_cells = 4000000;

    Vec3 site(Ticks cell) const { return origin_ + cell.as<double>() * spacing_; }

    bool is_free(Ticks cell) {
        return !marks_[cell].is_wet && vacancy_.is_clear_of_solids(site(cell));
    }

    std::array<Ticks, 8> cells_around(Vec3 position) const {
        const Vec3 cell = (position - origin_) / spacing_;
        const Ticks low =
            Vec3{std::floor(cell.x), std::floor(cell.y), std::floor(cell.z)}.as<std::int64_t>();
        std::array<Ticks, 8> cells;
        for (std::uint32_t corner = 0; corner < cells.size(); ++corner) {
            cells[corner] = low + Ticks{corner & 1U, (corner >> 1U) & 1U, corner >> 2U};
        }
        return cells;
    }

    void enter(Vec3 from, Ticks cell) {
        SiteMarks::Marks& marks = marks_[cell];
        const Vec3 to = site(cell);
        if (marks.is_reached || queue_.size() >= most_cells || !vacancy_.room().contains(to)) {
            return;
        }
        const Bounds way{min(from, to), max(from, to)};
        const auto blocks = [&](const Barrier& barrier) {
            const Pose& pose = barrier.body->pose;
            return barrier.reach.overlaps(way) &&
                   barrier.body->shape->sweep(pose.to_local(from), pose.to_local(to)) &&
                   !(escaping_ && barrier.body->contains(from));
        };
        if (std::ranges::none_of(barriers_, blocks)) {
            marks.is_reached = true;
            queue_.push_back(cell);
        }
    }

    double spacing_;
    bool escaping_;
    Vacancy vacancy_; // It knows only the solids.
    Vector<Barrier> barriers_;
    Vector<Ticks> queue_;
    SiteMarks marks_;
    Vec3 origin_;
    std::size_t next_ = 0;
};

constexpr Bounds everywhere = Surroundings{}.tank;
constexpr double close_by = 5;            // Spacings.
constexpr std::size_t few_displaced = 16; // More would come up as a tower.

/// Where a flood starts for a particle, and whether it may leave a body that is there.
struct Outset {
    bool escaping = false;
    Pose shift{}; // From the particle's place.
};

/// Lists free sites within `region`, for as many of `displaced` as there is room for. If that is
/// not all, returns the bounds of the space that was searched.
/// @param may_give_up  If so, it lists none and returns nothing where there is plainly no room.
std::optional<Bounds> find_sites(Liquid& liquid, std::span<const Particle* const> displaced,
                                 const Bounds& region, const Outset& outset,
                                 Surroundings surroundings, bool may_give_up, Vector<Vec3>& sites) {
    std::pmr::monotonic_buffer_resource memory(std::size_t{1} << 16U,
                                               sites.get_allocator().resource());
    const Bounds near = region.grown(2 * liquid.scale.spacing);
    Vector<Proxy> bodies(&memory);
    std::ranges::copy_if(surroundings.bodies, std::back_inserter(bodies),
                         [&](const Proxy& body) { return body.bounds().overlaps(near); });
    surroundings.bodies = bodies;
    surroundings.tank = surroundings.tank.clipped(region);
    std::uint32_t layers = 0;
    for (const Particle* particle : displaced) {
        layers |= 1U << particle->layer;
    }
    Flood flood(liquid.scale, surroundings, layers, outset.escaping, memory);
    for (const Particle* particle : displaced) {
        flood.start_from(outset.shift.to_world(liquid.scale.to_metres(particle->position)));
    }
    auto next = displaced.begin();
    liquid.for_each_within(near, [&](const Particle& particle, Vec3 position) {
        if (next != displaced.end() && *next == &particle) {
            ++next;
        } else {
            flood.avoid(position);
        }
    });
    sites.clear();
    if (may_give_up && !flood.sees_room_for(displaced.size())) {
        return std::nullopt;
    }
    while (sites.size() < displaced.size()) {
        const std::optional<Vec3> site = flood.take_site();
        if (!site) {
            return flood.extent();
        }
        sites.push_back(*site);
    }
    return Bounds{};
}

/// Sets down elsewhere each particle within `bounds` for which `must_move(particle, position)`.
template <class MustMove>
Bounds relocate(Liquid& liquid, const Bounds& bounds, const Outset& outset,
                const Surroundings& surroundings, Memory& memory, const MustMove& must_move) {
    const Scale& scale = liquid.scale;
    Vector<const Particle*> displaced(&memory);
    Bounds around;
    liquid.for_each_within(bounds, [&](const Particle& particle, Vec3 position) {
        if (must_move(particle, position)) {
            displaced.push_back(&particle);
            around.include(position);
        }
    });
    if (displaced.empty()) {
        return {};
    }

    // All sites are found first, so that running out of memory changes nothing.
    Vector<Vec3> sites(&memory);
    // Bodies close on liquid far too often for all of it to be looked at each time. So the search
    // widens: first close by, then straight up, which is the way out of a gap, and then ever
    // further.
    std::optional<Bounds> searched;
    const auto finds_all_in = [&](double reach) {
        const Bounds region = around.grown(reach * scale.spacing);
        // Deep in a pool there is seldom room close by, and a flood is a dear way to learn that.
        const bool is_small = largest(region.size()) < 4 * close_by * scale.spacing;
        searched = find_sites(liquid, displaced, region, outset, surroundings, is_small, sites);
        return searched && !is_cut_short(*searched, region, surroundings.tank, scale.spacing);
    };
    const auto finds_all_above = [&] {
        const Bounds shaft = with_room_above(around, 1.5, scale.spacing, surroundings);
        searched = find_sites(liquid, displaced, shaft, outset, surroundings, false, sites);
        return sites.size() == displaced.size();
    };
    if (!finds_all_in(close_by) && !(displaced.size() <= few_displaced && finds_all_above())) {
        for (const double reach : {12.5, 31.25, 78.125, infinity}) {
            if (finds_all_in(reach)) {
                break;
            }
        }
    }
    const Bounds inside = clear_of_walls(surroundings.tank, scale);
    while (sites.size() < displaced.size()) {
        const Vec3 position = scale.to_metres(displaced[sites.size()]->position);
        sites.push_back(min(max(position, inside.min), inside.max));
    }

    Bounds touched;
    for (std::size_t index = 0; index < displaced.size(); ++index) {
        ParticleSet& set = liquid.awake.holds(*displaced[index]) ? liquid.awake : liquid.asleep;
        touched.include(scale.to_metres(displaced[index]->position));
        touched.include(sites[index]);
        set.move(*displaced[index], scale.to_ticks(sites[index])).fate = Fate::stays;
    }
    liquid.stir(touched);
    return searched.value_or(Bounds{});
}

// A thin wall that is nudged may pass right over a particle, which belongs on its own side of it.
Bounds carry_along(Liquid& liquid, const Proxy& body, const Pose& before,
                   const Surroundings& surroundings, Memory& memory) {
    const double longest_nudge = 2 * liquid.scale.spacing;
    const Pose shift = body.pose.to_world(Pose{before.to_local({}), before.rotation.inverse()});
    return relocate(liquid, body.bounds().grown(longest_nudge), {false, shift}, surroundings,
                    memory, [&](const Particle& particle, Vec3 position) {
                        const Vec3 from = before.to_local(position);
                        const Vec3 to = body.pose.to_local(position);
                        return particle.meets(body.mask) && from != to &&
                               length(to - from) < longest_nudge && body.shape->sweep(from, to);
                    });
}

} // namespace

double furthest_apart(const Shape& shape, const Pose& one, const Pose& other) {
    double furthest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = shape.bounds().corner(corner);
        furthest = std::max(furthest, length(one.to_world(point) - other.to_world(point)));
    }
    return furthest;
}

Bounds with_room_above(const Bounds& bounds, double margin, double spacing,
                       const Surroundings& surroundings) {
    const Vec3 rise = normalized(gravity_at(bounds.center(), surroundings), {}) * (-80 * spacing);
    return Bounds{bounds.min + min(rise, Vec3{}), bounds.max + max(rise, Vec3{})}.grown(margin *
                                                                                        spacing);
}

bool is_cut_short(const Bounds& searched, const Bounds& region, const Bounds& tank,
                  double spacing) {
    const Bounds beyond = searched.grown(2 * spacing).clipped(tank);
    return !searched.empty() && region.clipped(beyond) != beyond;
}

Vector<Vec3> nearest_sites(Liquid& liquid, std::span<const Vec3> points, std::uint8_t layer,
                           const Surroundings& surroundings, Memory& memory) {
    constexpr double bearable = 0.9; // In spacings. Pressure undoes this much overlap gently.
    const Bounds inside = clear_of_walls(surroundings.tank, liquid.scale);
    Vector<Vec3> sites(points.begin(), points.end(), &memory);
    Bounds bounds;
    for (Vec3& site : sites) {
        site = min(max(site, inside.min), inside.max);
        bounds.include(site);
    }
    Vacancy vacancy(liquid.scale, surroundings, 1U << layer, memory);
    vacancy.take_liquid(liquid, bounds);
    Vector<Vec3*> crowded(&memory);
    Vector<Vec3> claimed(&memory);
    for (const bool within : {true, false}) { // What was inside the tank has the first claim.
        for (std::size_t index = 0; index < sites.size(); ++index) {
            Vec3& site = sites[index];
            if (vacancy.room().contains(points[index]) != within) {
                continue;
            }
            if (vacancy.is_clear_of_liquid(site, bearable) && vacancy.is_clear_of_solids(site)) {
                vacancy.take(site);
                claimed.push_back(site);
            } else {
                crowded.push_back(&site);
            }
        }
    }
    if (crowded.empty()) {
        return sites;
    }
    Flood flood(liquid.scale, surroundings, 1U << layer, true, memory);
    for (const Vec3* site : crowded) {
        flood.start_from(*site);
    }
    for (const Vec3 site : claimed) {
        flood.avoid(site);
    }
    liquid.for_each_within(everywhere, [&](const Particle&, Vec3 at) { flood.avoid(at); });
    for (Vec3* site : crowded) {
        *site = flood.take_site().value_or(*site);
    }
    return sites;
}

Bounds displace_liquid(Liquid& liquid, const Proxy* intruder, const Pose* before,
                       const Surroundings& surroundings, Memory& memory) {
    const double margin =
        0.85 * kernel::clearance * liquid.scale.radius; // What rests on a surface stays.
    if (intruder == nullptr) {
        const Bounds tank = surroundings.tank.grown(-margin);
        return relocate(liquid, everywhere, {}, surroundings, memory,
                        [&](const Particle&, Vec3 position) { return !tank.contains(position); });
    }
    Bounds searched = before != nullptr
                          ? carry_along(liquid, *intruder, *before, surroundings, memory)
                          : Bounds{};
    // After so slight a move, pressure can be left to clear what it now overlaps.
    if (before != nullptr &&
        furthest_apart(*intruder->shape, intruder->pose, *before) <= 0.4 * liquid.scale.spacing) {
        return searched;
    }
    // What the body only grazes stays on its side of the surface, so a cup that is nudged keeps it.
    for (const bool inside : {false, true}) {
        searched.include(relocate(
            liquid, intruder->bounds().grown(margin), {inside}, surroundings, memory,
            [&](const Particle& particle, Vec3 position) {
                return particle.meets(intruder->mask) && overlaps(*intruder, position, margin) &&
                       intruder->contains(position) == inside &&
                       !(inside && before != nullptr &&
                         intruder->shape->contains(before->to_local(position)));
            }));
    }
    return searched;
}

Bounds free_trapped_liquid(Liquid& liquid, std::span<const Shove> shoves,
                           const Surroundings& surroundings, Memory& memory) {
    Vector<Proxy> bodies(surroundings.bodies.begin(), surroundings.bodies.end(), &memory);
    for (Proxy& body : bodies) {
        body.pose = body.end;
    }
    for (const Shove& shove : shoves) {
        bodies[shove.proxy].pose = shove.end;
    }
    Surroundings now = surroundings;
    now.bodies = bodies;
    return relocate(liquid, everywhere, {true}, now, memory,
                    [](const Particle& particle, Vec3) { return particle.fate == Fate::trapped; });
}

} // namespace scoria
