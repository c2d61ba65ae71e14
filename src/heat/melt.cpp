#include "heat/melt.h"

#include "body/cell_readings.h"

namespace scoria {
namespace {

// Cells squared a second. Slush 20 cells thick drains in a few seconds of the game's clock.
constexpr double seepage = 8;
constexpr double least_slush = 0.002; // Of the latent heat.

std::uint64_t surface_cells(const Brick& brick) {
    std::uint64_t cells = 0;
    for (const SurfacePatch& patch : brick.patches()) {
        cells |= std::uint64_t{1} << patch.cell;
    }
    return cells;
}

bool is_heated(const Body& body, const Brick& brick, std::size_t cell,
               std::span<const Region> heaters) {
    return std::ranges::any_of(heaters, [&](const Region& heater) {
        return heater.contains(body.motion.pose().to_world(
            center_of(place_of(brick, cell), body.cells->origin(), body.cells->size())));
    });
}

} // namespace

Draining drain_melt(Body& body, const Material& material, Mass most,
                    std::span<const Region> heaters, Vector<Thaw>& thaws) {
    thaws.clear();
    const HeatCurve curve = body.curve(material);
    Draining draining;
    const std::span<Brick> bricks = body.cells->bricks_to_heat();
    Thaw thaw;
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        Brick& brick = bricks[index];
        for (const SurfacePatch& patch : brick.patches()) {
            double& enthalpy = brick.enthalpy[patch.cell];
            if (enthalpy <= curve.solid_until ||
                (enthalpy < curve.liquid_from && is_heated(body, brick, patch.cell, heaters))) {
                continue;
            }
            const Mass held = brick.mass[patch.cell];
            const Mass molten =
                std::min(to_quanta(to_kilograms(held) * (1 - curve.solid_share(enthalpy))), held);
            const Mass room = most - std::min(body.melt.mass.low, most);
            const Mass taken = std::min(molten, room);
            if (taken > 0) {
                thaw = {patch.point, patch.normal, thaw.kilograms + to_kilograms(taken),
                        thaw.area + patch.area};
                thaws.push_back(thaw);
                draining.pouring = draining.pouring || taken == held;
                const double carried =
                    taken == held ? enthalpy : std::max(enthalpy, curve.liquid_from);
                if (taken < held) {
                    enthalpy -= (carried - enthalpy) * static_cast<double>(taken) /
                                static_cast<double>(held - taken);
                }
                body.cells->take(static_cast<CellIndex>(index * brick_cells + patch.cell), taken);
                body.melt.add(taken, carried);
            }
            if (taken < molten) {
                return {.blocked = true};
            }
        }
    }
    return draining;
}

bool percolate(Body& body, const Material& material, double seconds) {
    const HeatCurve curve = body.curve(material);
    const double trace = least_slush * (curve.liquid_from - curve.solid_until);
    const double share = std::min(seepage * seconds, 0.25);
    const std::span<Brick> bricks = body.cells->bricks_to_heat();
    bool seeped = false;
    const auto seep = [&](Brick& brick, std::size_t cell, Brick& next, std::size_t other) {
        const double from = std::min(brick.enthalpy[cell], curve.liquid_from);
        const double to = next.enthalpy[other];
        // It opens no way through sound solid.
        if (next.mass[other] == 0 || from < to + trace || to < curve.solid_until - trace ||
            (to < curve.solid_until + trace && (surface_cells(next) >> other & 1U) == 0)) {
            return;
        }
        const double own = to_kilograms(brick.mass[cell]);
        const double its = to_kilograms(next.mass[other]);
        const double joules = share * (from - to) * std::min(own, its);
        brick.enthalpy[cell] -= joules / own;
        next.enthalpy[other] += joules / its;
        seeped = true;
    };
    for (Brick& brick : bricks) {
        unsigned slushy = 0;
        for (const double enthalpy : brick.enthalpy) {
            slushy += enthalpy > curve.solid_until + 2 * trace ? 1 : 0;
        }
        for (std::size_t cell = 0; cell < brick_cells && slushy > 0 && trace > 0; ++cell) {
            for (unsigned side = 0; side < 6 && brick.mass[cell] > 0; ++side) {
                const std::size_t stride = std::size_t{1} << (side & 6U);
                const std::size_t layer = 3 * stride;
                const bool up = side % 2 != 0;
                if ((cell & layer) != (up ? layer : 0)) {
                    seep(brick, cell, brick, up ? cell + stride : cell - stride);
                } else if (brick.beside[side] != no_brick) {
                    seep(brick, cell, bricks[brick.beside[side]], cell ^ layer);
                }
            }
        }
    }
    return seeped;
}

void refreeze_melt(Body& body, const Material& material) {
    const double setting = HeatCurve::of_liquid(material).solid_until;
    const double enthalpy = body.melt.heat / body.melt.mass.kilograms();
    const double density = material.density(Phase::solid);
    // A deposit may add bricks, so each patch is looked up afresh.
    for (std::size_t index = 0; index < body.cells->bricks().size(); ++index) {
        for (std::size_t number = 0; number < body.cells->bricks()[index].patch_count; ++number) {
            const Brick& brick = body.cells->bricks()[index];
            const SurfacePatch patch = brick.patch_room[number];
            const double cold =
                (setting - brick.enthalpy[patch.cell]) * brick.kilograms[patch.cell];
            const double coat = 0.1 * body.cells->size() * patch.area * density;
            const double settable = std::min(cold / std::max(enthalpy - setting, 1.0), coat);
            if (settable < coat / 4) {
                continue;
            }
            const Mass mass = std::min(to_quanta(settable), body.melt.mass.low);
            body.cells->deposit(patch.point.as<double>(), mass, enthalpy, {});
            body.take_melt(mass, enthalpy);
            if (body.melt.mass == MassTotal{}) {
                return;
            }
        }
    }
}

} // namespace scoria
