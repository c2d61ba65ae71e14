// One water: splashes leave the grid as particles, and particles that land in it join it.

#include "core/random.h"
#include "geometry/form.h"
#include "world/waters.h"

namespace scoria {
namespace {

using water::Place;
using water::Water;

// Where particles are far finer than cells, only the smallest drops become them.
constexpr Mass most_from_a_cell = 40;
constexpr std::uint32_t most_fine_particles = 400;
constexpr std::uint64_t splash_turns = 3;
constexpr int furthest_fall = 80; // Cells.

constexpr double particle_transfer = 500; // W/(m² K), over one face of its cube.
constexpr double particle_drag = 4;       // A second.

// Whether nothing holds it up or back, and there is more of the liquid for it to fall into.
bool is_splash(const Water& liquid, Place cell, const water::Land& land) {
    for (int face = 0; face < water::face_count; ++face) {
        if (liquid.glimpse(cell + water::toward(face), land).fill >= 0.5F) {
            return false;
        }
    }
    const Vec3 down = land.potential.gravity(liquid.center_of(cell));
    const int axis = largest_axis(absolute(down));
    const int face = 2 * axis + (down[axis] > 0 ? 1 : 0);
    for (int fallen = 0; fallen < furthest_fall && length(down) > 0.1 && liquid.is_open(cell, face);
         ++fallen) {
        cell += water::toward(face);
        const Water::Glimpse below = liquid.glimpse(cell, land);
        if (below.room == 0 || below.fill >= 0.5F) {
            return below.room > 0 && fallen > 0 && liquid.stands(cell, land);
        }
    }
    return false;
}

} // namespace

void Waters::splash(Water& liquid) {
    ParticleBackend& particles = *world_.particles_;
    Substance substance =
        LiquidKind{.material = liquid.material()}.substance(state_.materials, state_.laws);
    const bool is_fine = liquid.unit() * water::full / 2 > most_from_a_cell * substance.mass;
    const std::size_t room =
        world_.room_within(is_fine ? std::min(most_fine_particles, state_.particle_budget())
                                   : state_.particle_budget());
    // What the grid has there only stands in for the hull, and would wet it from within.
    const auto is_by_a_hull = [&](Vec3 point) {
        return std::ranges::any_of(berths_, [&](const Berth& berth) {
            return berth.hull->bounds.grown(liquid.cell())
                .contains(berth.body->motion.pose().to_local(point));
        });
    };
    births_.clear();
    for (water::Brick* brick :
         state_.steps % splash_turns == 0 ? liquid.awake() : std::span<water::Brick* const>()) {
        if (brick->speed < std::sqrt(brick->span[0]) / 2 || !brick->is(water::Brick::has_own) ||
            !is_watched(liquid.bounds_of(brick->place))) {
            continue;
        }
        for (int cell = 0; cell < water::cell_count; ++cell) {
            const Mass count =
                liquid.unit() * static_cast<Mass>(brick->mass[cell]) / substance.mass;
            const Place place = water::cell_in(brick->place, cell);
            if (count == 0 || count > most_from_a_cell || births_.size() + count > room ||
                brick->room[cell] < 1 || brick->mass[cell] > water::full / 2 ||
                is_by_a_hull(liquid.center_of(place)) || !is_splash(liquid, place, land_)) {
                continue;
            }
            substance.enthalpy = brick->enthalpy[cell];
            liquid.take_exactly({brick, cell}, count * substance.mass);
            // On a lattice, so that none is crowded, and from a random site of it on.
            const auto across = static_cast<Mass>(
                std::max(liquid.cell() / state_.laws.particle_spacing + 0.01, 1.0));
            const std::uint64_t luck = random_bits(state_.laws.seed + state_.steps, births_.size());
            for (Mass index = 0; index < count; ++index) {
                const Mass site = (luck % 4096 + index * 7919) % (across * across * across);
                const Vector3<Mass> steps{site % across, site / across % across,
                                          site / (across * across)};
                const Vec3 jitter{random_share(luck, 3 * index), random_share(luck, 3 * index + 1),
                                  random_share(luck, 3 * index + 2)};
                const Vec3 offset = (steps.as<double>() + Vec3{0.35, 0.35, 0.35} + jitter * 0.3) /
                                    static_cast<double>(across);
                births_.push_back({0, (place.as<double>() + offset) * liquid.cell(),
                                   liquid.velocity_in(place), substance});
            }
        }
    }
    if (!births_.empty()) {
        particles.reserve(births_.size());
        particles.transform({.enthalpies = {}, .kicks = {}, .removals = {}, .births = births_});
        world_.note_warmth();
    }
}

// Other liquids are lifted, dragged and warmed or chilled.
void Waters::meet_particles(double seconds) {
    ParticleBackend& particles = *world_.particles_;
    const std::uint64_t turns = particles.awake_count() > 0 ? 1 : 12;
    if (particles.count() == 0 || state_.steps % turns != 0) {
        return;
    }
    arena_.reset();
    const std::size_t count = particles.select(everywhere);
    ParticleArrays all;
    all.selected = true;
    all.world_position = arena_.take<Vec3>(count);
    all.velocity = arena_.take<Vec3f>(count);
    all.material = arena_.take<std::uint8_t>(count);
    all.enthalpy = arena_.take<float>(count);
    all.quanta = arena_.take<Mass>(count);
    all.layer = arena_.take<std::uint8_t>(count);
    particles.read(all);
    kicks_.clear();
    removals_.clear();
    const double spacing = state_.laws.particle_spacing;
    const double heat_seconds = seconds * static_cast<double>(turns) * state_.laws.heat_time_scale;
    bool has_warmed = false;
    for (std::uint32_t index = 0; index < count; ++index) {
        const Vec3 point = all.world_position[index];
        const Vec3 velocity = all.velocity[index].as<double>();
        const Bilge* bilge = all.layer[index] == 0 ? bilge_at(point) : nullptr;
        const auto [dip, found] = all.layer[index] == 0
                                      ? dip_here(point - land_.potential.up(point) * (spacing / 2))
                                      : Found{};
        const Water* within = bilge != nullptr ? &waters_.liquids[bilge->water] : found;
        if (within == nullptr) {
            continue;
        }
        const auto which = static_cast<std::size_t>(within - waters_.liquids.data());
        const HeatCurve curve = HeatCurve::of_liquid(state_.materials[all.material[index]]);
        if (within->material() == all.material[index] &&
            curve.solid_share(all.enthalpy[index]) < 0.5) {
            deliver(which, {all.quanta[index], all.enthalpy[index]},
                    point - land_.potential.up(point) * (spacing / 2), velocity, 0);
            removals_.push_back(index);
        } else if (dip.is_wet) {
            const double kilograms = to_kilograms(all.quanta[index]);
            const double lightness =
                std::min(within->density() * state_.laws.particle_volume() / kilograms, 3.0);
            const Vec3 kick =
                (dip.velocity - velocity) * std::min(particle_drag * lightness * seconds, 0.5) -
                land_.potential.gravity(point) * (lightness * seconds);
            if (turns == 1) {
                kicks_.push_back({index, kick.as<float>()});
            }
            const double celsius = curve.temperature(all.enthalpy[index]);
            const double excess =
                celsius - HeatCurve::of_liquid(state_.materials[within->material()])
                              .temperature(dip.enthalpy);
            const double conductance = particle_transfer * spacing * spacing * heat_seconds;
            if (const float before = all.enthalpy[index];
                std::abs(excess) > 0.05 && conductance > 0) {
                all.enthalpy[index] -= static_cast<float>(
                    excess / (kilograms / conductance + 2 / curve.least_specific_heat()));
                warm(waters_.liquids[which], point,
                     (double{before} - all.enthalpy[index]) * kilograms, celsius);
                has_warmed = true;
            }
        }
    }
    if (has_warmed || !kicks_.empty() || !removals_.empty()) {
        particles.transform(
            {has_warmed ? all.enthalpy : std::span<float>(), kicks_, removals_, {}});
    }
    if (has_warmed) {
        world_.note_warmth();
    }
}

} // namespace scoria
