#include "world/waters.h"

#include "core/random.h"
#include "geometry/form.h"

namespace scoria {
namespace {

using water::Water;

constexpr double watched_within = 320;   // Cells from a viewer.
constexpr double resurvey_after = 0.15;  // Cells that a blocker has moved.
constexpr double heavy = 1.1;            // Times the liquid's density.
constexpr double fastest_blocker = 0.25; // m/s
constexpr std::uint64_t reshaping_turns = 15;

double moved_by(const Blocker& blocker, const Pose& pose) {
    const Quat turn = pose.rotation * blocker.pose.rotation.inverse();
    const double radius = length(max(blocker.bounds.max - blocker.pose.position,
                                     blocker.pose.position - blocker.bounds.min));
    return length(pose.position - blocker.pose.position) +
           2 * length(Vec3{turn.x, turn.y, turn.z}) * radius;
}

struct Swept {
    Water* liquid;
    water::Parcel parcel;
    Vec3 ahead;
};

// A cell is on the side of a wall that its centre is on. So a wall too thin to fill it would pass
// through its water, were that not taken up and set down ahead.
void sweep_up(Water& liquid, const Region& wall, const Pose& before, Vector<Swept>& swept) {
    liquid.for_each_in(wall.bounds().grown(liquid.cell()), [&](water::Brick& brick) {
        for (int cell = 0; cell < water::cell_count && brick.wet_cells > 0; ++cell) {
            const Vec3 center = liquid.center_of(water::cell_in(brick.place, cell));
            const Vec3 from = before.to_local(center);
            const Vec3 to = wall.pose.to_local(center);
            if (brick.mass[cell] == 0 || from == to || length(to - from) > liquid.cell()) {
                continue;
            }
            if (const std::optional<Hit> hit = wall.shape->sweep(from, to);
                hit && !wall.shape->contains(to)) {
                swept.push_back({&liquid, liquid.take_from({&brick, cell}, brick.mass[cell]),
                                 center + wall.pose.rotation.rotate(hit->normal) * liquid.cell()});
            }
        }
    });
}

} // namespace

Waters::Waters(World& world)
    : world_(world), state_(world.state_), waters_(state_.waters), flow_(world.memory_),
      points_(&world.memory_), obstacles_(&world.memory_), hulls_(&world.memory_),
      blockers_(&world.memory_), changed_(&world.memory_), vacated_(&world.memory_),
      berths_(&world.memory_), loans_(&world.memory_), displaced_(&world.memory_),
      turns_(&world.memory_), births_(&world.memory_), kicks_(&world.memory_),
      removals_(&world.memory_), arena_(world.memory_) {}

const water::Land& Waters::land() {
    points_.clear();
    state_.gravities.for_each([&](Handle, const Gravity& gravity) {
        points_.push_back({gravity.position, gravity.radius, gravity.strength});
    });
    obstacles_.clear();
    for (const Blocker& blocker : waters_.blockers) {
        if (const Body* body = state_.bodies.find(blocker.body)) {
            obstacles_.push_back(body->region());
        }
    }
    return land_ = {
               state_.laws.tank(), {state_.laws.gravity, points_}, {obstacles_}, &world_.jobs_};
}

void Waters::set_laws(const WaterLaws& laws, std::span<const Vec3> viewers) {
    laws.check();
    check_range("viewer_count", static_cast<double>(viewers.size()), 0, WaterState::most_viewers);
    for (std::size_t index = 0; index < viewers.size(); ++index) {
        check_entry("viewers", index, [&] { check_position("the point", viewers[index]); });
    }
    if (laws.cell != waters_.laws.cell && !waters_.liquids.empty()) {
        refuse("cell cannot change once the world has had grid water");
    }
    waters_.viewers.assign(viewers.begin(), viewers.end());
    waters_.laws = laws;
}

Water& Waters::liquid_for(MaterialIndex row, Vec3 near, float enthalpy) {
    const auto found = std::ranges::find(waters_.liquids, row, &Water::material);
    if (found != waters_.liquids.end()) {
        return *found;
    }
    Water& made = waters_.liquids.emplace_back(world_.memory_);
    made.begin(row, state_.materials[row].density(Phase::liquid), waters_.laws.cell, near, enthalpy,
               land());
    follow_land();
    follow_blockers();
    return made;
}

void Waters::fill(const LiquidKind& kind, Vec3 velocity, const water::Site& site,
                  std::span<const water::Site> dry) {
    kind.check(state_.materials);
    check_velocity("velocity", velocity);
    ++revision_;
    const float enthalpy = kind.substance(state_.materials, state_.laws).enthalpy;
    const Amount before = waters_.amount();
    const Tentative book_even_if_cut_short([&] {
        Amount added = waters_.amount();
        added.mass -= before.mass;
        added.heat -= before.heat;
        state_.ledger.book(world_.placing_cause(), added);
    });
    world_.memory_.borrow_for([&] {
        const Bounds bounds = site.region().bounds().clipped(state_.laws.tank());
        Water& liquid =
            liquid_for(kind.material, bounds.empty() ? Vec3{} : bounds.center(), enthalpy);
        follow_land();
        follow_blockers();
        const auto index = static_cast<std::size_t>(&liquid - waters_.liquids.data());
        if (fill_rooms(index, site.region(), enthalpy)) {
            return;
        }
        liquid.fill(site, dry, velocity, enthalpy, hulls(), land_);
        float_bodies(0, true);
    });
}

void Waters::before_edit(const Bounds& box) {
    for (Water& liquid : waters_.liquids) {
        liquid.keep(box, land());
    }
}

void Waters::after_edit(Handle handle, const Bounds& box) {
    const auto blocker = std::ranges::find(waters_.blockers, handle, &Blocker::body);
    if (blocker == waters_.blockers.end()) {
        return;
    }
    ++revision_;
    blocker->form = state_.bodies.at(handle).form_key();
    blocker->bounds.include(box);
    for (Water& liquid : waters_.liquids) {
        liquid.resurvey(box, land());
    }
}

void Waters::stir(const Bounds& box) {
    for (Water& liquid : waters_.liquids) {
        liquid.stir(box, land_, false);
    }
}

void Waters::follow_land() {
    std::uint64_t key = 1;
    const auto add = [&](Vec3 vector) {
        for (int axis = 0; axis < 3; ++axis) {
            key = random_bits(key, std::bit_cast<std::uint64_t>(vector[axis]));
        }
    };
    land();
    add(land_.potential.uniform);
    for (const auto& [position, radius, strength] : points_) {
        add(position);
        add({radius, strength, 0});
    }
    const bool pulls_anew = std::exchange(waters_.land_key, key) != key;
    const bool has_new_tank = std::exchange(waters_.tank, land_.tank) != land_.tank;
    for (Water& liquid : waters_.liquids) {
        if (pulls_anew) {
            liquid.regravitate(land_);
        }
        if (has_new_tank) {
            liquid.resurvey(everywhere, land_);
        }
    }
}

// Water flows around what is fixed or driven, and around what is large, heavy and lies still. All
// else floats or sinks through it, as does any moving vessel.
bool Waters::blocks(const Body& body, bool did) {
    if ((body.mask & 1U) == 0) {
        return false;
    }
    if (!body.motion.dynamic()) {
        return (body.motion.at_rest(state_.now()) && !body.wash.is_wet) || !has_rooms(body);
    }
    const Twist twist = body.motion.twist(1);
    const Vec3 size = body.shape().bounds().size();
    const double breadth = size.x + size.y + size.z - largest(size) + largest(-size);
    const double density = state_.materials[body.material].density(Phase::solid);
    return breadth > 1.5 * waters_.laws.cell &&
           length(twist.velocity) + length(twist.spin) * largest(size) / 2 <
               (did ? fastest_blocker : fastest_blocker / 3) &&
           std::ranges::all_of(
               waters_.liquids,
               [&](const Water& liquid) { return density > heavy * liquid.density(); }) &&
           !has_rooms(body);
}

void Waters::follow_blockers() {
    blockers_.clear();
    changed_.clear();
    vacated_.clear();
    Vector<Swept> swept(&world_.memory_);
    auto known = waters_.blockers.begin();
    const auto drop_until = [&](std::uint32_t slot) {
        for (; known != waters_.blockers.end() && known->body.index() < slot; ++known) {
            changed_.push_back(known->bounds);
            vacated_.push_back(known->bounds);
        }
    };
    state_.bodies.for_each([&](Handle handle, Body& body) {
        drop_until(handle.index());
        const bool did = known != waters_.blockers.end() && known->body == handle;
        body.wash.blocks = blocks(body, did) ? 1 : 0;
        if (body.wash.blocks == 0) {
            return;
        }
        const bool has_new_form = did && known->form != body.form_key() &&
                                  (state_.steps + handle.index()) % reshaping_turns == 0;
        if (did && !has_new_form &&
            moved_by(*known, body.motion.pose()) < resurvey_after * waters_.laws.cell) {
            blockers_.push_back(*known++);
            return;
        }
        for (Water& liquid : did && known->pose != body.motion.pose() ? std::span(waters_.liquids)
                                                                      : std::span<Water>()) {
            sweep_up(liquid, body.region(), known->pose, swept);
        }
        const Bounds bounds = body.region().bounds();
        blockers_.push_back({handle, body.form_key(), body.motion.pose(),
                             bounds.empty() ? Bounds{{}, {}} : bounds});
        changed_.push_back(blockers_.back().bounds);
        if (did && known->bounds.overlaps(bounds)) {
            vacated_.push_back(known->bounds);
            changed_.back().include((known++)->bounds);
        }
    });
    drop_until(Handle::index_limit);
    if (!changed_.empty()) {
        waters_.blockers = blockers_;
    }
    land();
    for (const Bounds& box : changed_) {
        for (Water& liquid : waters_.liquids) {
            liquid.resurvey(box, land_);
        }
    }
    for (const auto& [liquid, parcel, ahead] : swept) {
        liquid->give(parcel, ahead, {}, land_);
    }
    for (const Bounds& box : vacated_) {
        for (Water& liquid : waters_.liquids) {
            liquid.unleash(box, land_);
        }
    }
}

bool Waters::is_watched(const Bounds& bounds) const {
    const double reach = watched_within * waters_.laws.cell;
    return waters_.viewers.empty() || std::ranges::any_of(waters_.viewers, [&](Vec3 viewer) {
               return squared_distance(bounds, viewer) < reach * reach;
           });
}

std::uint32_t Waters::awake_cells() {
    std::uint32_t cells = 0;
    for (Water& liquid : waters_.liquids) {
        cells += liquid.awake_cells();
    }
    return cells;
}

// Past its budget, seas stop spreading and the liquid moves only in some steps.
void Waters::move(Water& liquid, double seconds) {
    const std::uint64_t budget = waters_.laws.budget;
    for (water::Brick* brick : liquid.awake()) {
        brick->is_far = is_watched(liquid.bounds_of(brick->place)) ? 0 : 1;
    }
    liquid.spread(land_, awake_cells() < budget - budget / 8);
    const std::uint64_t cells = awake_cells();
    if (cells > budget) {
        state_.log.bite({.type = EventType::budget, .budget = Budget::water, .count = budget},
                        state_.now());
        if (state_.steps * budget % cells >= budget) {
            return;
        }
    }
    const Material& material = state_.materials[liquid.material()];
    const water::FlowOutcome outcome =
        flow_.step(liquid, land_,
                   {seconds, material.viscosity / liquid.density(),
                    material.surface_tension / liquid.density(), state_.steps});
    waters_.substeps = std::max(waters_.substeps, outcome.substeps);
    waters_.iterations = std::max(waters_.iterations, outcome.iterations);
    keep_in_bounds(liquid);
    splash(liquid);
    turns_.clear();
    liquid.settle(land_.potential, seconds, state_.laws.can_sleep, turns_);
    for (const auto& [asleep, count, center] : turns_) {
        state_.log.raise({.type = asleep ? EventType::sleep : EventType::wake,
                          .count = count,
                          .position = center});
    }
}

void Waters::step(double rate) {
    if (!waters_.liquids.empty()) {
        follow_land();
        follow_blockers();
        empty_wrecks();
    }
    emit(rate);
    if (waters_.liquids.empty()) {
        return;
    }
    berths();
    state_.pipes.for_each([&](Handle, Pipe& pipe) { pump(pipe, 1 / rate); });
    const Surroundings& surroundings = world_.setting_.surroundings(state_);
    for (const RegionForce& force : surroundings.forces) {
        push(force, 1 / rate);
    }
    for (const Region& region : surroundings.drains) {
        for (Water& liquid : waters_.liquids) {
            drain(liquid, region, Cause::drained, true);
        }
    }
    meet_particles(1 / rate);
    for (const Berth& berth : berths_) {
        catch_falls(berth);
    }
    float_bodies(1 / rate, false);
    waters_.substeps = waters_.iterations = 0;
    for (Water& liquid : waters_.liquids) {
        if (!liquid.awake().empty()) {
            move(liquid, 1 / rate);
            ++revision_;
        }
    }
    trade_heat(1 / rate);
}

} // namespace scoria
