#include "world/forms.h"

#include "core/random.h"
#include "coupling/boiling.h"
#include "world/fires.h"
#include "world/waters.h"

namespace scoria {
namespace {

// Heat waits until it would change something by this many kelvins, but no longer than this.
constexpr double change_worth_a_pass = 0.05;
constexpr double longest_wait = 0.1; // s

// A pass over this many drops or bricks is dear, and so is made only 30 times a second. Heaters
// need one in every step, but even then a body of so many bricks changes its form no more often.
constexpr DropIndex many_drops = 2000;
constexpr std::size_t many_bricks = 100;
constexpr double dear_rate = 30;

bool is_large(const Body& body) {
    return body.cells->bricks().size() >= many_bricks;
}

} // namespace

Forms::Forms(World& world)
    : world_(world), state_(world.state_),
      flow_(state_.laws.particle_spacing, world.memory_, world.jobs_), sources_(&world.memory_),
      changing_(&world.memory_), boiled_(&world.memory_), removals_(&world.memory_),
      kicks_(&world.memory_), births_(&world.memory_), thaws_(&world.memory_),
      obstacles_(&world.memory_), pieces_(&world.memory_), sites_(&world.memory_),
      others_(&world.memory_), threats_(&world.memory_), reaches_(&world.memory_) {}

HeatRequest Forms::request_for(double rate) {
    const Laws& laws = state_.laws;
    const double seconds = laws.heat_time_scale / rate;
    sources_.clear();
    state_.heaters.for_each([&](Handle, const Heater& heater) {
        if (const std::optional<Region> region = heater.mount.locate(state_.bodies);
            region && heater.power != 0) {
            sources_.push_back({*region, heater.power * seconds, world_.waters_->weigh(*region)});
        }
    });
    return {.bodies = state_.bodies,
            .materials = state_.materials,
            .particles = *world_.particles_,
            .tank = laws.tank(),
            .air = {laws.air_temperature, laws.convection()},
            .air_cools = laws.air_cooling,
            .seconds = state_.heat_clock.owed + seconds,
            .sources = sources_,
            .seed = random_bits(laws.seed ^ 0x68656174U, state_.steps)};
}

void Forms::step(std::span<const Birth> births, double rate) {
    calm_ = calm_ && std::ranges::all_of(births, [&](const Birth& birth) {
                return flow_.is_calm(birth.substance);
            });
    const double scale = state_.laws.heat_time_scale;
    if (scale == 0) {
        return;
    }
    HeatClock& clock = state_.heat_clock;
    HeatRequest request = request_for(rate);
    if (sources_.empty() && clock.wait > 1 / rate) {
        clock = {request.seconds, clock.wait - 1 / rate};
        return;
    }
    world_.fires_->ask_of(request);
    calm_ = (calm_ && sources_.empty() && !request.has_fire()) || flow_.is_calm(request);
    if (calm_) {
        clock = {};
        return;
    }
    if (world_.particles_->conducts()) {
        request.surroundings = &world_.setting_.surroundings(state_);
    }
    // Patches, cells and their surfaces change in place, and could not be put back.
    world_.memory_.see_through([&] { make_pass(request, rate); });
}

void Forms::make_pass(const HeatRequest& request, double rate) {
    HeatClock& clock = state_.heat_clock;
    const Trade trade = flow_.run(request);
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (sources_[index].on_grid > 0) {
            world_.waters_->supply(sources_[index].region, flow_.gain_from(index));
        }
    }
    state_.ledger.book(Cause::warmed_by_air, {{}, trade.from_air});
    state_.ledger.book(Cause::cooled_by_air, {{}, trade.to_air});
    state_.ledger.book(Cause::heated, {{}, trade.from_heaters});
    state_.ledger.book(Cause::cooled, {{}, trade.to_coolers});
    const double seconds =
        std::min(request.seconds / state_.laws.heat_time_scale, longest_wait + 1 / rate);
    clock = {0, std::min(seconds * change_worth_a_pass / (flow_.greatest_change() + 1e-12),
                         longest_wait)};
    world_.clock_.end(Stage::heat);
    const bool dear = flow_.particles_reached() >= many_drops ||
                      std::ranges::any_of(flow_.solids(), [](const Solid& solid) {
                          return solid.warm && is_large(*solid.body);
                      });
    world_.fires_->trade_heat(flow_, request, seconds);
    change_forms(request, seconds);
    world_.fires_->end_pass();
    if (dear) {
        clock.wait = std::max(clock.wait, 0.999 / dear_rate);
    }
    world_.clock_.end(Stage::form);
}

// Particles change in one batch at the end of each half.
void Forms::change_forms(const HeatRequest& request, double seconds) {
    castings_.reset();
    changing_.clear();
    for (const Solid& solid : flow_.solids()) {
        if (solid.warm) {
            changing_.push_back(solid.handle);
        }
    }
    boil(request.seed);
    for (const DropIndex drop : world_.fires_->burn_liquid(flow_, request, seconds)) {
        removals_.push_back(flow_.drops().source(drop));
    }
    freeze();
    hand_back(true);
    const double ticks = state_.now().seconds() * dear_rate + 1e-6;
    const bool on_tick = sources_.empty() || std::floor(ticks) > ticks - seconds * dear_rate;
    for (const Handle handle : changing_) {
        const Body* body = state_.bodies.find(handle);
        if (body != nullptr) {
            world_.note_weakening(handle);
        }
        if (body != nullptr && !is_large(*body)) {
            reshape(handle, seconds, random_bits(request.seed, handle.id));
        } else if (body != nullptr && on_tick) {
            reshape(handle, std::max(seconds, 1 / dear_rate), random_bits(request.seed, handle.id));
        }
    }
    hand_back(false);
}

void Forms::hand_back(bool with_enthalpies) {
    if (with_enthalpies || !births_.empty()) {
        world_.particles_->transform(
            {with_enthalpies ? flow_.drops().all_enthalpies() : std::span<const float>{}, kicks_,
             removals_, births_});
    }
    kicks_.clear();
    removals_.clear();
    births_.clear();
}

void Forms::boil(std::uint64_t seed) {
    const Drops& drops = flow_.drops();
    pool_vapour(flow_, [this](Vec3 point) { return state_.gravity_at(point); }, seed, boiled_);
    if (!boiled_.empty()) {
        state_.boiled.resize(state_.materials.slot_count());
    }
    for (const DropIndex drop : boiled_) {
        removals_.push_back(drops.source(drop));
        Amount steam;
        steam.add(drops.mass(drop), drops.enthalpy(drop));
        state_.ledger.book(Cause::boiled, steam);
        state_.boiled[drops.material(drop)] += drops.mass(drop);
        const Vec3 position = drops.position(drop);
        state_.steam.release(position, steam.mass.kilograms(), drops.material(drop),
                             drops.spacing(), random_bits(seed, drops.id(drop)));
        stir_around(drops, drop, state_.gravity_at(position), kicks_);
    }
}

Mass Forms::particle_mass(MaterialIndex row) const {
    return LiquidKind{.material = row}.substance(state_.materials, state_.laws).mass;
}

/// @param spare  How much of the budget must be left for others.
bool Forms::may_add_casting(std::uint32_t spare) {
    if (!castings_) {
        castings_ = state_.count_bodies().castings;
    }
    const std::uint32_t budget = state_.laws.debris_budget;
    if (budget == 0 || *castings_ + spare < budget) {
        return true;
    }
    if (spare == 0) {
        state_.log.bite({.type = EventType::budget, .budget = Budget::debris, .count = budget},
                        state_.now());
    }
    return false;
}

// Only whether any of them is in the way is ever asked, so their order does not matter.
void Forms::gather_obstacles(const Bounds& near, Handle except, Handle also_except) {
    obstacles_.clear();
    world_.setting_.for_each_near(state_, near, [&](std::uint32_t slot) {
        if (const Handle handle = state_.bodies.handle_at(slot);
            handle != except && handle != also_except) {
            obstacles_.push_back(state_.bodies[slot].region());
        }
    });
}

FreeSpace Forms::free_space(const Body& body) {
    free_frame_ = body.motion.pose();
    free_tank_ = state_.laws.tank();
    reaches_.clear();
    for (const Region& obstacle : obstacles_) {
        reaches_.push_back(obstacle.bounds().grown(1e-6));
    }
    return {[](const void* context, Vec3 local) {
                const auto& self = *static_cast<const Forms*>(context);
                const Vec3 point = self.free_frame_.to_world(local);
                bool is_free = self.free_tank_.contains(point);
                for (std::size_t index = 0; is_free && index < self.reaches_.size(); ++index) {
                    if (self.reaches_[index].contains(point)) {
                        const Region& obstacle = self.obstacles_[index];
                        const Vec3 inside = obstacle.pose.to_local(point);
                        is_free = !obstacle.shape->bounds().contains(inside) ||
                                  !obstacle.shape->contains(inside);
                    }
                }
                return is_free;
            },
            this};
}

void Forms::raise(EventType type, Handle body, Handle other, std::uint64_t count) {
    Event event = world_.event_about(body, type);
    event.detail.other = other;
    event.count = count;
    state_.log.raise(event);
}

} // namespace scoria
