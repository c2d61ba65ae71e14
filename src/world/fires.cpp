#include "world/fires.h"

#include "core/random.h"
#include "geometry/form.h"
#include "geometry/fragment.h"
#include "world/breaking.h"

namespace scoria {
namespace {

constexpr double least_felt = 800;  // W/m²
constexpr float safe_glare = 10e3F; // W/m²
constexpr double most_substeps = 12;
constexpr std::size_t most_screens = 8;

// Seconds on the world's clock between the updates of a body.
constexpr double interval_of_few = 1.0 / 30, interval_of_many = 0.15, interval_unlit = 0.25,
                 interval_safe = 1.5;
constexpr double paces_when_safe = 3;
constexpr double longest_glare = 0.6;
constexpr std::size_t few = 12;

// A convex body's flames cannot face it.
bool may_face_itself(const Fuel& fuel) {
    const Shape& shape = *whole_of(fuel.source.shape);
    const Vec3 size = shape.bounds().size();
    return (shape.source().kind > ShapeKind::cylinder || shape.source().thickness > 0) &&
           std::min({size.x, size.y, size.z}) > fuel.size;
}

} // namespace

Fires::Fires(World& world)
    : world_(world), state_(world.state_), heat_(world.memory_), active_(&world.memory_),
      layouts_(&world.memory_), blazes_(&world.memory_), near_(&world.memory_),
      far_(&world.memory_), due_(&world.memory_), found_(&world.memory_), scorched_(&world.memory_),
      screens_(&world.memory_), hot_spots_(&world.memory_), numbers_(&world.memory_),
      arena_(world.memory_) {}

Draught Fires::draught_at(Vec3 point) const {
    const Vec3 gravity = state_.gravity_at(point);
    return {state_.laws.air_temperature, state_.laws.convection(), state_.laws.air_cooling,
            gravity / -std::max(length(gravity), 9.81), state_.laws.wind};
}

Burning Fires::burning_of(Body& body, FireBooks& books) const {
    return {*body.fuel,
            body,
            state_.materials[body.material],
            draught_at(body.motion.pose().position),
            state_.laws.heat_time_scale,
            books};
}

void Fires::enlist(Handle handle) {
    state_.bodies.at(handle).fuel->course.is_active = true;
    const auto order = [](Handle other) { return std::pair(other.index(), other.id); };
    if (const auto place = std::ranges::lower_bound(active_, order(handle), {}, order);
        place == active_.end() || *place != handle) {
        active_.insert(place, handle);
    }
}

void Fires::list_active() {
    if (!is_listed_) {
        active_.clear();
        state_.bodies.for_each([&](Handle handle, const Body& body) {
            if (body.fuel) {
                active_.push_back(handle);
            }
        });
        is_listed_ = true;
    }
    std::erase_if(active_, [&](Handle handle) {
        const Body* body = state_.bodies.find(handle);
        return body == nullptr || !body->fuel || !body->fuel->course.is_active;
    });
}

void Fires::list_blazes() {
    blazes_.clear();
    const auto add = [&](Handle body, std::span<const Hearth> hearths, const Pose& pose,
                         double jump) {
        const Hearth& root = hearths[1];
        const Vec3 seat = pose.to_world(root.seat.as<double>());
        blazes_.push_back(
            {body, hearths, pose, seat,
             normalized(draught_at(seat).lean(flame_height(root.power, root.width) / 8)),
             reach_of(root.power, least_felt) + root.width, jump});
    };
    for (const Handle handle : active_) {
        if (const Body& body = state_.bodies[handle.index()]; body.fuel->course.burning > 0) {
            add(handle, body.fuel->hearths, body.motion.pose(),
                body.fire_dials(state_.materials[body.material]).jump_distance);
        }
    }
    // A pool is many flames, each of which is felt as far as they all are.
    double power = 0;
    for (const PoolFlame& flame : state_.pool_fire.flames) {
        power += flame.hearths[1].power;
    }
    for (const auto& [seat, hearths, material] : state_.pool_fire.flames) {
        add({}, hearths, {seat, {}},
            state_.materials[static_cast<MaterialIndex>(material)].combustion.dials.jump_distance);
        blazes_.back().reach = std::max(blazes_.back().reach, reach_of(power, 3 * least_felt));
    }
}

std::span<const Handle> Fires::bodies_near(const Bounds& bounds) {
    found_.clear();
    world_.setting_.for_each_near(state_, bounds, [&](std::uint32_t slot) {
        if (state_.bodies.lives(slot) && state_.bodies[slot].region().bounds().overlaps(bounds)) {
            found_.push_back(state_.bodies.handle_at(slot));
        }
    });
    std::ranges::sort(found_, {}, &Handle::index);
    return found_;
}

void Fires::feel(std::span<const Vec3> points, Handle except, std::span<double> fluxes) {
    list_active();
    list_blazes();
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec3 point = points[index];
        Bounds between;
        near_.clear();
        for (const Blaze& blaze : blazes_) {
            if (length(blaze.seat - point) < blaze.reach) {
                near_.push_back(&blaze);
                between.include(blaze.seat);
                between.include(point);
            }
        }
        screens_.clear();
        for (const Handle handle : bodies_near(between)) {
            if (handle != except) {
                screens_.push_back(Screen::of(handle, state_.bodies[handle.index()]));
            }
        }
        keep_largest(screens_, most_screens);
        Exposure exposure(point, {}, screens_);
        for (const Blaze* blaze : near_) {
            exposure.add(*blaze);
        }
        const Glare glare = exposure.glare();
        fluxes[index] = glare.on(normalized(glare.toward.as<double>()).as<float>())[0];
    }
}

// Bodies take turns, so that no step has them all.
bool Fires::is_due(Handle handle, const Body& body, double rate) const {
    const Fuel::Course& course = body.fuel->course;
    const double alight =
        blazes_.size() - state_.pool_fire.flames.size() <= few ? interval_of_few : interval_of_many;
    const double pace = course.pace / state_.laws.heat_time_scale;
    const double interval = course.is_safe
                                ? std::min(interval_safe, paces_when_safe * pace)
                                : std::min(course.burning > 0 ? alight : interval_unlit, pace);
    const auto steps = static_cast<std::uint64_t>(std::max(interval * rate + 0.01, 1.0));
    return (state_.steps + handle.index()) % steps == 0 ||
           (course.burning > 0) != course.told_alight;
}

void Fires::step(double rate) {
    note_wetting(rate);
    list_active();
    if (state_.laws.heat_time_scale > 0 && (!active_.empty() || !state_.pool_fire.flames.empty())) {
        list_blazes();
        due_.clear();
        for (const Handle handle : active_) {
            const Body& body = state_.bodies[handle.index()];
            body.fuel->course.owed += state_.laws.heat_time_scale / rate;
            body.fuel->course.idle += 1 / rate;
            if (is_due(handle, body, rate)) {
                due_.push_back(handle);
            }
        }
        for (const Handle handle : due_) {
            update(handle);
        }
        const std::span<const PoolFlame> pools = state_.pool_fire.flames;
        for (std::size_t index = state_.steps % few; index < pools.size(); index += few) {
            const Blaze& blaze = blazes_[blazes_.size() - pools.size() + index];
            const auto row = static_cast<MaterialIndex>(pools[index].material);
            reach_out(blaze);
            give_off(blaze, row, state_.materials[row].combustion.dials,
                     few / rate / std::sqrt(static_cast<double>(pools.size())),
                     random_bits(state_.laws.seed + index, state_.steps));
        }
        // The blazes point into fuel that this replaces.
        for (const Handle handle : due_) {
            crumble(handle);
        }
    }
    move_fumes(rate);
}

void Fires::update(Handle handle) {
    Body& body = state_.bodies[handle.index()];
    Fuel::Course& course = body.fuel->course;
    const double seconds = std::exchange(course.owed, 0);
    const double idle = std::exchange(course.idle, 0);
    course.glare_age += seconds;
    course.glare_idle += idle;
    const bool looks = course.glare_age >= 2 * course.pace || course.glare_idle >= longest_glare;
    if (looks) {
        course.glare_age = course.glare_idle = 0;
        look_around(handle, body);
    }
    tell(handle);
    FireBooks books;
    Burning burning = burning_of(body, books);
    const bool stays_safe =
        course.is_safe && std::ranges::all_of(body.fuel->glares, [](const Glare& glare) {
            return glare.total + glare.gas < safe_glare;
        });
    const double substeps =
        std::clamp(std::ceil(seconds / (course.pace * (stays_safe ? paces_when_safe : 1)) - 0.01),
                   1.0, most_substeps);
    for (int substep = 0; substep < substeps; ++substep) {
        burning.advance(seconds / substeps, numbers_);
    }
    burning.withdraw_pilots();
    burning.finish();
    book(body.material, books);
    tell(handle);
    if (books.burnt.mass != MassTotal{}) {
        body.mass -= books.burnt.mass;
        world_.setting_.update_motion(state_, handle);
        ++world_.solid_revision_;
    }
    if (looks) {
        course.is_settled_in =
            course.is_settled_in && length(body.motion.pose().position - course.place.position) <
                                        length(body.fuel->source.shape->bounds().size()) / 2;
        world_.note_weakening(handle);
        course.warms_others = false;
    }
    const std::span of_bodies(blazes_.data(), blazes_.size() - state_.pool_fire.flames.size());
    const auto own = std::ranges::lower_bound(
        of_bodies, handle.index(), {}, [](const Blaze& blaze) { return blaze.body.index(); });
    if (own != of_bodies.end() && own->body == handle) {
        if (looks || burning.dials().is_directed()) {
            reach_out(*own);
        }
        give_off(*own, body.material, burning.dials(), idle,
                 random_bits(state_.laws.seed ^ handle.id, state_.steps));
    }
}

// Fires that are far off, for its size, are looked at only from its middle.
void Fires::look_around(Handle handle, const Body& body) {
    Fuel& fuel = *body.fuel;
    const Pose& pose = body.motion.pose();
    const Vec3 middle = pose.to_world(fuel.root().center().as<double>());
    const double radius = length(fuel.root().high - fuel.root().low) / 2 + fuel.size;
    const bool may_jump_only = body.fire_dials(state_.materials[body.material]).jump_distance >= 0;
    const Blaze* own = nullptr;
    near_.clear();
    far_.clear();
    Bounds between = body.region().bounds();
    for (const Blaze& blaze : blazes_) {
        const Vec3 away = blaze.seat - middle;
        if (blaze.body == handle) {
            own = may_face_itself(fuel) ? &blaze : nullptr;
        } else if (dot(away, away) < (blaze.reach + radius) * (blaze.reach + radius) &&
                   (fuel.course.burning > 0 || !(may_jump_only || blaze.jump_distance >= 0))) {
            const bool is_near = dot(away, away) < 4 * radius * radius;
            (is_near ? near_ : far_).push_back(&blaze);
            between.include(blaze.seat);
        }
    }
    screens_.clear();
    if (!near_.empty() || !far_.empty()) {
        for (const Handle other : bodies_near(between)) {
            if (other != handle) {
                screens_.push_back(Screen::of(other, state_.bodies[other.index()]));
            }
        }
        keep_largest(screens_, 3 * most_screens);
    }
    Exposure afar(middle, pose.rotation, screens_);
    between = body.region().bounds();
    for (const Blaze* blaze : far_) {
        afar.add(*blaze);
    }
    for (const Blaze* blaze : near_) {
        between.include(blaze->seat);
    }
    const Glare shared = afar.glare();
    std::erase_if(screens_,
                  [&](const Screen& screen) { return !screen.region.bounds().overlaps(between); });
    screens_.resize(std::min(screens_.size(), most_screens));
    for (std::size_t leaf = fuel.first_leaf(); leaf < fuel.hearths.size(); ++leaf) {
        const Hearth& hearth = fuel.hearths[leaf];
        Exposure exposure(
            pose.to_world(fuel.patches[fuel.nearest(hearth.center())].point.as<double>()),
            pose.rotation, screens_);
        for (const Blaze* blaze : near_) {
            exposure.add(*blaze);
        }
        if (own != nullptr) {
            exposure.add_own(*own, leaf);
        }
        (fuel.glares[leaf - fuel.first_leaf()] = exposure.glare()) += shared;
    }
}

// All of the heat of combustion comes into the world, and what matter has not taken leaves again.
void Fires::book(MaterialIndex row, const FireBooks& books) {
    Ledger& ledger = state_.ledger;
    ledger.book(Cause::released, {{}, books.released});
    ledger.book(Cause::burnt,
                {books.burnt.mass, books.burnt.heat + books.released - books.absorbed});
    ledger.book(books.from_air > 0 ? Cause::warmed_by_air : Cause::cooled_by_air,
                {{}, std::abs(books.from_air)});
    if (books.burnt.mass != MassTotal{}) {
        state_.burnt.resize(state_.materials.slot_count());
        state_.burnt[row] += books.burnt.mass;
    }
}

// A body has burnt out only once all of its pieces have.
void Fires::tell(Handle handle) {
    const Body& body = state_.bodies[handle.index()];
    Fuel::Course& course = body.fuel->course;
    const bool is_alight = course.burning > 0;
    if (std::exchange(course.told_alight, is_alight) == is_alight) {
        return;
    }
    Event event = world_.event_about(handle, is_alight ? EventType::ignite : EventType::burn_out);
    if (is_alight && body.motion.dynamic() && length(body.motion.twist(1).velocity) < 0.2) {
        course.is_settled_in = true;
        course.place = body.motion.pose();
    } else if (is_alight && !body.motion.dynamic()) {
        const Rupture none{.body = handle};
        course.stood = course.stood || Breaking(world_, none).stands();
    }
    const auto is_kin_alight = [&](Handle other) {
        const Body* kin = state_.bodies.find(other);
        return other != handle && kin != nullptr && kin->fuel && kin->fuel->course.told_alight &&
               (kin->origin ? kin->origin : other) == event.detail.origin;
    };
    if (std::ranges::none_of(active_, is_kin_alight)) {
        event.position = is_alight
                             ? body.motion.pose().to_world(body.fuel->root().seat.as<double>())
                             : event.position;
        state_.log.raise(event);
    }
}

} // namespace scoria
