// Bodies in grid water.

#include "geometry/form.h"
#include "world/waters.h"

namespace scoria {
namespace {

using water::Hull;
using water::Place;
using water::Water;

constexpr std::size_t most_unused_hulls = 64;
constexpr double fullest_vessel = 0.7; // Of the box around it.
constexpr double riding_speed = 0.4, stirring_speed = 0.06, resting_speed = 0.002; // m/s
constexpr double resting_push = 3e-4, waking_push = 3e-3;                          // Of its weight.
constexpr double resting_time = 1;                                                 // s

bool may_hold(const Body& body, double cell) {
    const Shape& shape = *body.surface.shape;
    const ShapeSource& source = shape.source();
    const Vec3 size = shape.bounds().size();
    return !body.reshaped() && largest(size) >= 2 * cell &&
           (source.kind == ShapeKind::mesh || source.kind == ShapeKind::parts ||
            source.thickness > 0) &&
           shape.solidity().volume < fullest_vessel * size.x * size.y * size.z;
}

std::uint64_t form_of(const Body& body) {
    return body.reshaped() ? body.form_key() : body.surface.digest;
}

double speed_of(const Body& body, double rate) {
    const Twist twist = body.twist_at_center(rate);
    return length(twist.velocity) + length(twist.spin) * body.radius_about(body.center());
}

} // namespace

const Hull& Waters::hull_of(const Body& body) {
    const std::uint64_t form = form_of(body);
    auto known = std::ranges::lower_bound(hulls_, form, {}, &KnownHull::form);
    if (known == hulls_.end() || known->form != form || known->hull->cell != waters_.laws.cell) {
        Memory& memory = world_.memory_;
        known = hulls_.insert(
            known, {form,
                    std::allocate_shared<Hull>(std::pmr::polymorphic_allocator<>(&memory),
                                               body.reshaped() ? body.shape() : *body.surface.shape,
                                               waters_.laws.cell, may_hold(body, waters_.laws.cell),
                                               world_.jobs_, memory),
                    0});
    }
    known->used = state_.steps;
    return *known->hull;
}

bool Waters::has_rooms(const Body& body) {
    return may_hold(body, waters_.laws.cell) && !hull_of(body).rooms.empty();
}

std::span<Bilge> Waters::bilges_of(Handle handle) {
    return std::ranges::equal_range(waters_.bilges, handle.id, {},
                                    [](const Bilge& bilge) { return bilge.body.id; });
}

// After a cut or a patch, what each room held goes to the one that is now nearest.
std::span<Bilge> Waters::fit_out(Handle handle, const Hull& hull, std::size_t liquid) {
    const Body& body = state_.bodies.at(handle);
    const std::span<Bilge> known = bilges_of(handle);
    if (known.size() == hull.rooms.size() && (known.empty() || known[0].hull == form_of(body))) {
        return known;
    }
    const Vector<Bilge> before(known.begin(), known.end(), &world_.memory_);
    const auto first = waters_.bilges.begin() + (known.data() - waters_.bilges.data());
    const auto place = waters_.bilges.insert(waters_.bilges.erase(first, first + std::ssize(known)),
                                             hull.rooms.size(), Bilge{});
    const std::span<Bilge> bilges(place, hull.rooms.size());
    for (std::size_t room = 0; room < bilges.size(); ++room) {
        const Vec3 anchor = hull.rooms[room].bounds().center();
        bilges[room] = {handle, form_of(body),
                        anchor, body.motion.pose().to_world(anchor),
                        {},     0,
                        0,      before.empty() ? liquid : before[0].water};
    }
    for (const Bilge& old : before) {
        Water& own = waters_.liquids[old.water];
        if (bilges.empty()) {
            own.give(old.liquid, old.place, {}, land_);
            continue;
        }
        Bilge& heir = *std::ranges::min_element(
            bilges, {}, [&](const Bilge& bilge) { return length(bilge.anchor - old.anchor); });
        heir.liquid += old.liquid;
    }
    for (std::size_t room = 0; room < bilges.size(); ++room) {
        bilges[room].air =
            std::max(hull.rooms[room].volume() - to_kilograms(bilges[room].liquid.mass) /
                                                     waters_.liquids[bilges[room].water].density(),
                     0.0);
    }
    return bilges;
}

void Waters::empty_wrecks() {
    std::erase_if(waters_.bilges, [&](const Bilge& bilge) {
        const Body* body = state_.bodies.find(bilge.body);
        if (body != nullptr && !body->wash.blocks) {
            return false;
        }
        if (bilge.liquid.mass > 0) {
            waters_.liquids[bilge.water].give(bilge.liquid, bilge.place, {}, land_);
        }
        return true;
    });
    if (hulls_.size() > most_unused_hulls + state_.bodies.slot_count()) {
        std::erase_if(hulls_,
                      [&](const KnownHull& known) { return known.used + 1 < state_.steps; });
    }
}

std::span<const Waters::Berth> Waters::berths() {
    berths_.clear();
    for (std::span<Bilge> rest = waters_.bilges; !rest.empty();) {
        const std::span<Bilge> bilges = bilges_of(rest[0].body);
        const Body* body = state_.bodies.find(rest[0].body);
        if (body != nullptr && rest[0].hull == form_of(*body) &&
            hull_of(*body).rooms.size() == bilges.size()) {
            berths_.push_back({body, &hull_of(*body), bilges, body->region().bounds()});
        }
        rest = rest.subspan(bilges.size());
    }
    return berths_;
}

Bilge* Waters::bilge_at(Vec3 point) {
    for (const auto& [body, hull, bilges, bounds] : berths_) {
        if (const int room =
                bounds.contains(point)
                    ? hull->room_at(*body->surface.shape, body->motion.pose().to_local(point))
                    : water::outside;
            room != water::outside) {
            return &bilges[static_cast<std::size_t>(room)];
        }
    }
    return nullptr;
}

water::Exemption Waters::hulls() {
    return {[](const void* context, Vec3 point) {
                auto& self = *const_cast<Waters*>(static_cast<const Waters*>(context));
                return self.bilge_at(point) != nullptr ||
                       std::ranges::any_of(self.berths_, [&](const Berth& berth) {
                           return berth.hull->is_near_matter(
                                      berth.body->motion.pose().to_local(point)) &&
                                  berth.body->region().contains(point);
                       });
            },
            this};
}

// A fill that lies within a vessel is its cargo. Any other finds the vessels in it empty.
bool Waters::fill_rooms(std::size_t liquid, const Region& region, float enthalpy) {
    bool is_cargo = false;
    state_.bodies.for_each([&](Handle handle, const Body& body) {
        const Bounds bounds = body.region().bounds();
        if (body.wash.blocks || (body.mask & 1U) == 0 || !bounds.overlaps(region.bounds()) ||
            !has_rooms(body)) {
            return;
        }
        const Hull& hull = hull_of(body);
        const std::span<Bilge> bilges = fit_out(handle, hull, liquid);
        if (bounds.grown(waters_.laws.cell / 2).clipped(region.bounds()) != region.bounds() ||
            bilges[0].water != liquid) {
            return;
        }
        for (std::size_t room = 0; room < bilges.size(); ++room) {
            double volume = 0;
            hull.rooms[room].for_each([&](Vec3 center, double own) {
                for (int sample = 0; sample < water::samples_in_a_cell; sample += 7) {
                    const Vec3 point = water::sample_in(
                        {center - hull.step() / 2, center + hull.step() / 2}, sample);
                    volume += region.contains(body.motion.pose().to_world(point)) ? own / 10 : 0;
                }
            });
            volume = std::min(volume, bilges[room].air);
            bilges[room].air -= volume;
            bilges[room].liquid +=
                {to_quanta(volume * waters_.liquids[liquid].density()), enthalpy};
            is_cargo = is_cargo || volume > 0;
        }
    });
    berths();
    if (is_cargo) {
        float_bodies(0, true);
    }
    return is_cargo;
}

// The grid does not see a floating hull, so what falls past its rim is moved into the room there.
void Waters::catch_falls(const Berth& berth) {
    const Body& body = *berth.body;
    Water& liquid = waters_.liquids[berth.bilges[0].water];
    const Vec3 gravity = land_.potential.gravity(berth.bounds.center());
    const Vec3 up = normalized(-gravity);
    const double over_the_waves =
        body.wash.is_wet ? body.wash.level - liquid.datum() + length(gravity) * liquid.cell() / 2
                         : -infinity;
    const double falling = dot(body.twist_at_center(state_.latest_rate()).velocity, up) -
                           std::sqrt(length(gravity) * liquid.cell());
    const auto catch_cell = [&](water::Brick& brick, int cell) {
        const Place place = water::cell_in(brick.place, cell);
        const Vec3 point = liquid.center_of(place);
        if (!berth.bounds.contains(point) || dot(liquid.velocity_in(place), up) > falling) {
            return;
        }
        const Vec3 above = point + up * (2 * liquid.cell());
        Bilge* bilge = bilge_at(point);
        if (bilge != nullptr && bilge->body == berth.bilges[0].body && bilge_at(above) == nullptr &&
            !body.region().shape->sweep(body.motion.pose().to_local(point),
                                        body.motion.pose().to_local(above))) {
            bilge->liquid += liquid.take_from({&brick, cell}, brick.mass[cell]);
            state_.bodies.at(bilge->body).wash.flows = 1;
            brick.is_hurried = 1;
        }
    };
    liquid.for_each_in(berth.bounds, [&](water::Brick& brick) {
        for (int cell = 0; cell < water::cell_count && brick.is(water::Brick::awake); ++cell) {
            if (brick.mass[cell] > 0 && brick.borrowed[cell] == 0 &&
                brick.potential[cell] > over_the_waves) {
                catch_cell(brick, cell);
            }
        }
    });
}

void Waters::displace(std::size_t liquid, Vec3 point, double volume) {
    const Water& own = waters_.liquids[liquid];
    const Vec3 corner = point - Vec3{0.5, 0.5, 0.5} * own.cell();
    const Place first = own.place_of(corner);
    const Vec3 offset = corner / own.cell() - first.as<double>();
    std::array<std::pair<float*, double>, 8> cells{};
    double total = 0;
    const auto loan_for = [&](Place place) {
        return std::ranges::lower_bound(
            loans_, std::tuple(liquid, place.z, place.y, place.x), {}, [](const Loan& loan) {
                return std::tuple(loan.liquid, loan.brick->place.z, loan.brick->place.y,
                                  loan.brick->place.x);
            });
    };
    auto loan = loans_.end();
    for (int index = 0; index < 8; ++index) {
        const Vec3 far{1.0 * (index & 1), 1.0 * (index >> 1 & 1), 1.0 * (index >> 2)};
        const Place cell = first + far.as<std::int64_t>();
        const auto is_found = [&] {
            return loan != loans_.end() && loan->liquid == liquid &&
                   loan->brick->place == water::brick_of(cell);
        };
        loan = is_found() ? loan : loan_for(water::brick_of(cell));
        const Vec3 shares = times(far, offset) + times(Vec3{1, 1, 1} - far, Vec3{1, 1, 1} - offset);
        const double weight = (shares.x * shares.y * shares.z + 1e-4) *
                              (is_found() ? loan->brick->room[water::index_of(cell)] : 0);
        cells[static_cast<std::size_t>(index)] = {
            weight > 0 ? &loan->cells[water::index_of(cell)] : nullptr, weight};
        total += weight;
    }
    for (const auto& [cell, weight] : cells) {
        if (cell != nullptr) {
            *cell += static_cast<float>(volume * weight /
                                        (total * own.cell() * own.cell() * own.cell()));
        }
    }
}

// What lies alone in still water is put to sleep here, since nothing solid holds it.
void Waters::rest_or_wake(Handle handle, const Wash& before, bool is_steady, double seconds) {
    Body& body = state_.bodies.at(handle);
    if (!body.motion.dynamic()) {
        return;
    }
    Wash& wash = body.wash;
    const Vec3 weight =
        land_.potential.gravity(body.motion.pose().to_world(body.center())) * body.moving_mass();
    const double radius = body.radius_about(body.center());
    if (body.footing.rest != Rest::awake) {
        const double change =
            length(wash.force - before.force) + length(wash.torque - before.torque) / radius +
            std::abs(wash.carried - before.carried) * length(weight) / body.moving_mass();
        if (change < waking_push * length(weight) * (body.footing.rest == Rest::afloat ? 1 : 30)) {
            std::tie(wash.force, wash.torque, wash.carried) =
                std::tie(before.force, before.torque, before.carried);
            return;
        }
        world_.wake_body(handle);
    }
    const bool is_calm =
        is_steady && speed_of(body, 1) < resting_speed && body.footing.support == Twist{} &&
        length(wash.force + weight) + length(wash.torque) / radius < resting_push * length(weight);
    wash.still = is_calm ? wash.still + seconds : 0;
    if (wash.still > resting_time && state_.laws.can_sleep) {
        wash.still = 0;
        body.footing.rest = Rest::afloat;
        body.footing.told_asleep = true;
        body.motion.release(body.motion.pose(), {});
        state_.log.raise(world_.event_about(handle, EventType::sleep));
    }
    world_.setting_.update_motion(state_, handle);
}

void Waters::float_body(Handle handle, double seconds) {
    Body& body = state_.bodies.at(handle);
    const Bounds bounds = body.region().bounds().grown(2 * waters_.laws.cell);
    const Wash before = body.wash;
    const std::span<const Bilge> known = bilges_of(handle);
    for (std::size_t index = 0; index < waters_.liquids.size(); ++index) {
        Water& liquid = waters_.liquids[index];
        const bool is_its_own = !known.empty() && known[0].water == index;
        if ((body.mask & 1U) == 0 || (!is_its_own && !liquid.touches(bounds, land_.potential))) {
            continue;
        }
        const Hull& hull = hull_of(body);
        const double volume =
            body.inert
                ? hull.matter.volume()
                : body.mass.kilograms() / state_.materials[body.material].density(Phase::solid);
        const bool has_room = known.empty() || is_its_own;
        Afloat afloat(body, hull, has_room ? fit_out(handle, hull, index) : std::span<Bilge>(),
                      liquid, land_, volume / hull.matter.volume(), std::max(seconds, 1e-9));
        if (!afloat.sound() && !is_its_own) {
            continue;
        }
        const bool flows = afloat.flood();
        afloat.lift();
        body.wash.flows = flows ? 1 : 0;
        // One that only rides a pool's waves must not put off its calming, or it would bob for
        // ever.
        const bool only_rides = liquid.seas().empty() && liquid.is_awake_in(bounds);
        const bool disturbs =
            speed_of(body, state_.latest_rate()) >
            (only_rides ? riding_speed : stirring_speed) * std::sqrt(4 * liquid.cell());
        if (body.wash.is_wet && disturbs && afloat.displaces() && is_watched(bounds)) {
            liquid.stir(bounds.grown(2 * liquid.cell()), land_, true);
        }
        if (liquid.is_awake_in(bounds)) {
            afloat.for_each_displaced(
                [&](Vec3 point, double own) { displaced_.push_back({index, point, own}); });
            liquid.for_each_in(bounds.grown(liquid.cell()), [](water::Brick& brick) {
                brick.mark(water::Brick::lends,
                           brick.is(water::Brick::lends) || brick.is(water::Brick::awake));
            });
        }
        ++revision_;
        rest_or_wake(handle, before, !flows, seconds);
        return;
    }
    body.wash = {};
    if (before.force != Vec3{} || before.carried > 0) {
        world_.wake_body(handle);
    }
}

void Waters::lean_on(Handle handle) {
    Body& body = state_.bodies.at(handle);
    const Wash before = std::exchange(body.wash, {.blocks = 1});
    for (const Water& liquid : waters_.liquids) {
        if (liquid.touches(body.region().bounds().grown(liquid.cell()), land_.potential)) {
            press_on(body, liquid, land_);
        }
    }
    if (body.wash.force != before.force) {
        rest_or_wake(handle, before, false, 0);
    }
}

void Waters::float_bodies(double seconds, bool adopts) {
    displaced_.clear();
    state_.bodies.for_each([&](Handle handle, const Body& body) {
        if ((body.mask & 1U) == 0 && body.wash.force == Vec3{}) {
            return;
        }
        const Bounds bounds = body.region().bounds().grown(3 * waters_.laws.cell);
        const std::span<const Bilge> bilges = bilges_of(handle);
        // A sea's level creeps, so even a sleeper looks now and then.
        const bool has_cause = adopts || body.is_awake() || body.wash.flows ||
                               (!body.motion.dynamic() && !body.wash.blocks) ||
                               (state_.steps + handle.index()) % 64 == 0 ||
                               (!bilges.empty() && bilges[0].hull != form_of(body)) ||
                               std::ranges::any_of(waters_.liquids, [&](const Water& liquid) {
                                   return liquid.is_awake_in(bounds);
                               });
        if (has_cause && !body.wash.blocks) {
            float_body(handle, seconds);
        } else if (has_cause && body.motion.dynamic()) {
            lean_on(handle);
        }
    });
    loans_.clear();
    for (std::size_t index = 0; index < waters_.liquids.size(); ++index) {
        for (water::Brick* brick : waters_.liquids[index].awake()) {
            if (brick->is(water::Brick::lends)) {
                loans_.push_back({index, brick, {}});
            }
        }
    }
    for (const auto& [liquid, point, volume] : displaced_) {
        displace(liquid, point, volume);
    }
    for (const auto& [liquid, brick, cells] : loans_) {
        waters_.liquids[liquid].lend(*brick, cells, adopts);
    }
    berths();
}

} // namespace scoria
