// What heat does to a body's form: it sags, drains, comes apart, and gives its melt to the liquid.

#include "core/host_memory.h"
#include "core/tentative.h"
#include "coupling/melt_sites.h"
#include "world/forms.h"

namespace scoria {
namespace {

// m/s, at the melting point. Sagging is motion, so heat_time_scale does not hasten it.
constexpr double creep_speed = 0.04;

// In particles. A smaller piece joins the melt.
constexpr double least_piece = 0.75;

// What is left of a body goes with its last particle once it is this share of that.
constexpr double last_remnant = 0.1;

// A fixed body holds this many layers of particles' worth of melt in a gap before it runs out.
constexpr double layers_held = 1.5;

// Bounds the search for room in one step. The rest waits for the next.
constexpr std::uint32_t most_releases = 512;

// Melt is on the first layer that its body stops.
std::uint8_t layer_of(const Body& body) {
    return static_cast<std::uint8_t>(std::countr_zero(body.mask) % 32);
}

} // namespace

void Forms::reshape(Handle handle, double seconds, std::uint64_t seed) {
    if (const Body& body = state_.bodies.at(handle);
        !body.curve(state_.materials[body.material]).changes) {
        return;
    }
    sag(handle, seconds);
    drain(handle, seconds);

    if (const Body& body = state_.bodies.at(handle); !thaws_.empty()) {
        const auto left = static_cast<double>(body.cells->mass().low);
        if (left < last_remnant * static_cast<double>(
                                      std::min(particle_mass(body.material), body.melt.mass.low))) {
            dissolve(handle, seed);
            return;
        }
    }
    catch_up(handle);
    release_melt(handle, seed);
}

void Forms::sag(Handle handle, double seconds) {
    const Body& body = state_.bodies.at(handle);
    const Material& material = state_.materials[body.material];
    if (material.habits.softening == 0) {
        return;
    }
    const Bounds bounds = body.region().bounds();
    const Vec3 gravity = state_.gravity_at(bounds.center());
    if (gravity == Vec3{}) {
        return;
    }
    gather_obstacles(bounds.grown(body.cells->size()), handle);
    body.cells->creep(body.motion.pose().rotation.inverse().rotate(normalized(gravity)),
                      -material.habits.softening * material.specific_heat(Phase::solid), 0,
                      creep_speed * seconds * std::min(length(gravity) / 9.81, 10.0),
                      free_space(body));
    catch_up(handle);
}

std::uint32_t Forms::particle_room() const {
    const std::uint32_t room = world_.room_within(state_.particle_budget());
    return room - std::min(static_cast<std::uint32_t>(births_.size()), room);
}

void Forms::drain(Handle handle, double seconds) {
    Body& body = state_.bodies.at(handle);
    const Material& material = state_.materials[body.material];
    const Mass particle = particle_mass(body.material);
    const Mass most = std::min<Mass>(particle_room(), (Mass{1} << 62U) / particle) * particle;
    obstacles_.clear();
    for (const auto& [region, joules, on_grid] : sources_) {
        if (joules > 0 && region.bounds().overlaps(body.region().bounds())) {
            obstacles_.push_back(region);
        }
    }
    const std::span<const Region> heaters = obstacles_;
    const Draining draining = drain_melt(body, material, most, heaters, thaws_);
    if (draining.pouring ||
        (!draining.blocked && heaters.empty() && percolate(body, material, seconds))) {
        state_.heat_clock.wait = 0;
    }
    if (draining.blocked) {
        Event event = world_.event_about(handle, EventType::budget);
        event.budget = Budget::particles;
        event.count = state_.particle_budget();
        state_.log.bite(event, state_.now());
    }
    if (!thaws_.empty() && !std::exchange(body.has_melted, true)) {
        raise(EventType::melt, handle);
    }
    // A little is left for as long as it may be wanted to fill a gap.
    if (thaws_.empty() && body.melt.mass != MassTotal{} && body.melt.mass.low < particle) {
        refreeze_melt(body, material);
    }
}

// Has the rest of the world follow what was done to a body's cells.
void Forms::catch_up(Handle handle) {
    Body& body = state_.bodies.at(handle);
    const Cells::Change change = body.cells->refresh();
    const MassTotal before = body.mass;
    body.weigh_cells();
    if (change.bounds.empty() && body.mass == before) {
        return;
    }
    const Bounds region = body.motion.pose().to_world(change.bounds);
    if (change.may_have_parted) {
        part(handle);
    }
    world_.note_reshaped(handle, region, change.lost_matter);
    world_.wake(region);
}

// Whether it lies against the floor, a wall, or one of the obstacles that were gathered last.
bool Forms::is_held(const Cells& cells, const Pose& pose) const {
    const double gap = cells.size() / 2;
    const Bounds clear = state_.laws.tank().grown(-gap);
    return std::ranges::any_of(cells.bricks(), [&](const Brick& brick) {
        return std::ranges::any_of(brick.patches(), [&](const SurfacePatch& patch) {
            const Vec3 point = pose.to_world(patch.point.as<double>());
            return !clear.contains(point) ||
                   std::ranges::any_of(obstacles_, [&](const Region& obstacle) {
                       const Vec3 local = obstacle.pose.to_local(point);
                       return obstacle.shape->nearest(local, gap).distance < gap ||
                              obstacle.shape->contains(local);
                   });
        });
    });
}

// Of a fixed body, the pieces that something immovable holds stay fixed; or else the heaviest does.
void Forms::part(Handle handle) {

    const Mass particle = particle_mass(state_.bodies.at(handle).material);
    // A piece that cannot be made a body, for lack of memory, is not lost either.
    const Tentative always([&] {
        Body& body = state_.bodies.at(handle);
        for (const CellsRef& piece : pieces_) {
            body.melt += piece ? piece->amount() : Amount{};
        }
        pieces_.clear();
        body.weigh_cells();
    });
    {
        Body& body = state_.bodies.at(handle);
        body.cells->split(static_cast<Mass>(least_piece * static_cast<double>(particle)), pieces_,
                          body.melt);
    }
    const Motion& motion = state_.bodies.at(handle).motion;
    const Pose pose = motion.pose();
    const bool is_fixed = !motion.dynamic() && motion.at_rest(state_.now());
    obstacles_.clear();
    if (is_fixed && !pieces_.empty()) {
        state_.bodies.for_each([&](Handle other, const Body& body) {
            if (!body.motion.dynamic() && other != handle) {
                obstacles_.push_back(body.region());
            }
        });
    }
    bool some_stay = false;
    for (CellsRef& cells : pieces_) {
        const Body& parent = state_.bodies.at(handle);
        Body piece(world_.memory_);
        piece.surface = parent.surface;
        if (is_fixed && is_held(*cells, pose)) {
            piece.motion.drive(pose, {}, state_.now());
            some_stay = true;
        } else {
            piece.motion.release(pose, parent.motion.twist(state_.latest_rate()));
        }
        piece.take_after(parent);
        piece.origin = parent.origin ? parent.origin : handle;
        piece.has_melted = true;
        piece.frailty.broken_at = state_.now().seconds();
        piece.cells = cells;
        piece.weigh_cells();
        const Handle made =
            world_.add_made_body(std::move(piece), state_.bodies.label(handle).user_data);
        cells = nullptr;

        raise(EventType::broke, made, handle);
    }
    if (Body& body = state_.bodies.at(handle); some_stay && !is_held(*body.cells, pose)) {
        body.motion.release(pose, {});
        world_.note_change();
    }
}

Birth Forms::birth_from(const Body& body, Vec3 position, Mass mass) const {
    const Twist twist = body.motion.twist(state_.latest_rate());
    return {
        .position = position,
        .velocity = twist.at(position - body.motion.pose().position),
        .substance = {.mass = mass,
                      .enthalpy = static_cast<float>(body.melt.heat / body.melt.mass.kilograms()),
                      .material = body.material,
                      .layer = layer_of(body)}};
}

void Forms::release_melt(Handle handle, std::uint64_t seed) {
    Body& body = state_.bodies.at(handle);
    const Mass particle = particle_mass(body.material);
    // The last particle of a body is to be neither much lighter nor much heavier than the others.
    const Mass held_back = particle / 2 - std::min(body.mass.low, particle / 2);
    const Mass ready = body.melt.mass.low - std::min(held_back, body.melt.mass.low);
    const auto count = static_cast<std::uint32_t>(
        std::min<Mass>({ready / particle, particle_room(), most_releases}));
    if (count == 0) {
        return;
    }
    make_room(births_, births_.size() + count);
    world_.particles_->reserve(births_.size() + count);
    const double spacing = state_.laws.particle_spacing;
    gather_obstacles(body.region().bounds().grown(2 * spacing), {});
    const double layer = thaws_.empty() ? 0 : thaws_.back().area / (spacing * spacing);
    MeltSites sites(body, thaws_, flow_.drops(), obstacles_, state_.laws.tank(), births_, seed);
    // A body that is free to sink presses its melt out from under it.
    const bool sinks =
        body.motion.dynamic() && state_.gravity_at(body.motion.pose().position) != Vec3{};
    for (std::uint32_t made = 0, failures = 0; made < count && failures < 4 + made / 4; ++made) {
        std::optional<Vec3> site = sites.beside_thaw();
        if (!site && (sinks || count - made > layers_held * layer)) {
            site = sites.along_surface();
        }
        if (!site) {
            ++failures;
            continue;
        }
        births_.push_back(birth_from(body, *site, particle));
        body.take_melt(particle, births_.back().substance.enthalpy);
    }
}

// Spreads the sites into free space, as if that body were gone already.
void Forms::find_room(Handle except, std::uint8_t layer) {
    Surroundings surroundings = world_.setting_.surroundings(state_);
    others_.clear();
    for (const Proxy& proxy : surroundings.bodies) {
        if (&proxy != &world_.setting_.proxy(except)) {
            others_.push_back(proxy);
        }
    }
    surroundings.bodies = others_;
    world_.particles_->find_room(sites_, layer, surroundings);
}

void Forms::dissolve(Handle handle, std::uint64_t seed) {
    Body& body = state_.bodies.at(handle);
    const Amount all = body.amount();
    const Mass mass = all.mass.low;
    const Mass particle = particle_mass(body.material);
    const Mass count = std::max<Mass>((mass + particle / 2) / particle, 1);
    MeltSites sites(body, thaws_, flow_.drops(), {}, state_.laws.tank(), births_, seed);
    sites_.resize(count);
    for (Vec3& site : sites_) {
        site = sites.in_thaw();
    }
    hand_back(false);
    make_room(births_, count);
    world_.particles_->reserve(count);
    if (count > 1) {
        find_room(handle, layer_of(body));
    }
    raise(EventType::gone, handle);
    body.melt = all;
    for (Mass index = 0; index < count; ++index) {
        births_.push_back(
            birth_from(body, sites_[index], mass / count + (index < mass % count ? 1 : 0)));
    }
    world_.erase_body(handle);
    castings_.reset();
}

} // namespace scoria
