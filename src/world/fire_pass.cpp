// Fire's part in a pass of heat.

#include "geometry/form.h"
#include "world/fires.h"

namespace scoria {
namespace {

constexpr double warming_flux = 1000; // W/m²

} // namespace

void Fires::ask_of(HeatRequest& request) {
    list_active();
    list_blazes();
    hot_spots_.clear();
    scorched_.clear();
    const double spacing = state_.laws.particle_spacing;
    if (world_.particles_->count() > 0) {
        for (const Handle handle : active_) {
            if (const Body& body = state_.bodies[handle.index()]; body.fuel->course.burning > 0) {
                hot_spots_.push_back(body.region().bounds().grown(
                    reach_of(body.fuel->root().power, 10 * warming_flux)));
            }
        }
    }
    if (!state_.pool_fire.empty()) {
        hot_spots_.push_back(state_.pool_fire.flames.empty() || state_.pool_fire.is_fresh
                                 ? Bounds{{-max_coordinate, -max_coordinate, -max_coordinate},
                                          {max_coordinate, max_coordinate, max_coordinate}}
                                 : Bounds{});
        for (const PoolFlame& flame : state_.pool_fire.flames) {
            hot_spots_.back().include(
                Bounds{flame.seat, flame.seat}.grown(flame.hearths[1].width + 20 * spacing));
        }
    }
    for (const Blaze& blaze : blazes_) {
        if (blaze.body && !state_.bodies[blaze.body.index()].fuel->course.warms_others) {
            continue;
        }
        const double reach =
            blaze.body ? reach_of(blaze.root().power, warming_flux) + blaze.root().width / 2
                       : blaze.reach;
        for (const Handle handle : bodies_near(Bounds{blaze.seat, blaze.seat}.grown(reach))) {
            if (const Body& body = state_.bodies[handle.index()];
                !body.inert && !body.fuel && !body.may_burn(state_.materials[body.material])) {
                scorched_.push_back(handle);
            }
        }
    }
    request.hot_spots = hot_spots_;
    request.scorched = scorched_;
}

void Fires::trade_heat(HeatFlow& flow, const HeatRequest& request, double game_seconds) {
    heat_.run({flow, state_.materials, blazes_, draught_at({}), request.seconds, game_seconds,
               request.seed},
              state_.steam);
    book(0, heat_.books);
    const std::span<const Handle> heated = flow.heated_fuel();
    heat_.stirred.insert(heat_.stirred.end(), heated.begin(), heated.end());
}

std::span<const DropIndex> Fires::burn_liquid(HeatFlow& flow, const HeatRequest& request,
                                              double game_seconds) {
    const Drops& drops = flow.drops();
    PoolFire& fire = state_.pool_fire;
    const Vec3 place = drops.size() > 0 ? drops.position(0) : Vec3{};
    heat_.burn_liquid({flow, state_.materials, blazes_, draught_at(place), request.seconds,
                       game_seconds, request.seed},
                      fire);
    fire.is_fresh = false;
    for (const DropIndex drop : heat_.burnt) {
        const Combustion& combustion = state_.materials[drops.material(drop)].combustion;
        FireBooks books;
        books.burnt.add(drops.mass(drop), drops.enthalpy(drop));
        books.released = books.burnt.mass.kilograms() * combustion.heat * combustion.dials.fuel;
        book(drops.material(drop), books);
    }
    const bool is_alight =
        std::ranges::any_of(fire.wicks, [](const Wick& wick) { return wick.dose >= 1; });
    if (std::exchange(fire.told_alight, is_alight) != is_alight) {
        state_.log.raise({.type = is_alight ? EventType::ignite : EventType::burn_out,
                          .position = fire.flames.empty() ? place : fire.flames.front().seat});
    }
    return heat_.burnt;
}

void Fires::end_pass() {
    for (const Handle handle : heat_.stirred) {
        if (const Body* body = state_.bodies.find(handle);
            body != nullptr && (body->fuel || body->may_burn(state_.materials[body->material]))) {
            kindle(handle);
        }
    }
    if (heat_.is_dousing) {
        state_.heat_clock.wait = 0;
    }
}

} // namespace scoria
