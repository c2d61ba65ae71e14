#include "heat/melt.h"

#include "body/cells.h"

namespace scoria {

bool drain_melt(Body& body, const Material& material, Mass most, Vector<Thaw>& thaws) {
    thaws.clear();
    const HeatCurve curve = body.curve(material);
    if (!curve.changes) {
        return false;
    }
    const std::span<Brick> bricks = body.cells->bricks();
    Thaw thaw;
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        Brick& brick = bricks[index];
        for (const SurfacePatch& patch : brick.patches()) {
            double& enthalpy = brick.enthalpy[patch.cell];
            if (enthalpy <= curve.solid_until) {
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
                return true;
            }
        }
    }
    return false;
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
