// What a body holds of heat and of melt.

#include "body/body.h"
#include "body/cell_readings.h"
#include "body/fuel.h"

namespace scoria {

Amount Body::amount() const {
    if (fuel) {
        return fuel->amount();
    }
    Amount total = cells ? cells->amount() : Amount{mass, mass.kilograms() * enthalpy};
    return total += melt;
}

void Body::weigh_cells() {
    mass = cells->mass();
}

void Body::take_melt(Mass quanta, double joules_per_kilogram) {
    melt.mass -= MassTotal{quanta, 0};
    melt.heat =
        melt.mass != MassTotal{} ? melt.heat - to_kilograms(quanta) * joules_per_kilogram : 0;
}

Stock Body::stock(const MaterialTable& materials) const {
    Stock stock;
    const auto count = [&](const HeatCurve& line, double kilograms, double joules_per_kilogram) {
        const double solid = kilograms * line.solid_share(joules_per_kilogram);
        stock.solid += solid;
        stock.liquid += kilograms - solid;
        stock.temperature += kilograms * line.temperature(joules_per_kilogram);
    };
    const HeatCurve own = curve(materials[material]);
    if (!cells) {
        const double mean =
            fuel ? fuel->amount().heat / std::max(mass.kilograms(), to_kilograms(1)) : enthalpy;
        count(own, mass.kilograms(), mean);
        stock.temperature = own.temperature(mean);
        return stock;
    }
    for_each_cell(*cells, [&](const Brick& brick, std::size_t cell) {
        count(own, to_kilograms(brick.mass[cell]), brick.enthalpy[cell]);
    });
    if (melt.mass != MassTotal{}) {
        count(own, melt.mass.kilograms(), melt.heat / melt.mass.kilograms());
    }
    stock.temperature /= std::max(stock.solid + stock.liquid, to_kilograms(1));
    return stock;
}

// Between cells it is interpolated, and outside them it is the nearest one's.
double Body::temperature_at(Vec3 local, const MaterialTable& materials) const {
    const HeatCurve own = curve(materials[material]);
    if (!cells) {
        return own.temperature(fuel ? fuel->enthalpy_at(rest_of(local)) : enthalpy);
    }
    const double size = cells->size();
    const Vec3 origin_of_cells = cells->origin();
    double weights = 0;
    double sum = 0;
    double least = infinity;
    double nearest = 0;
    for (const Brick& brick : cells->bricks()) {
        const Vec3 low = center_of(place_of(brick, 0), origin_of_cells, size);
        const Vec3 high = center_of(place_of(brick, brick_cells - 1), origin_of_cells, size);
        const double away = length(local - min(max(local, low), high));
        for (std::size_t cell = 0; cell < brick_cells && away < std::max(least, 2 * size); ++cell) {
            if (brick.mass[cell] == 0) {
                continue;
            }
            const Vec3 offset = center_of(place_of(brick, cell), origin_of_cells, size) - local;
            const Vec3 near = max(Vec3{1, 1, 1} - max(offset, -offset) / size, Vec3{});
            const double weight = near.x * near.y * near.z * brick.kilograms[cell];
            weights += weight;
            sum += weight * own.temperature(brick.enthalpy[cell]);
            if (length(offset) < least) {
                least = length(offset);
                nearest = own.temperature(brick.enthalpy[cell]);
            }
        }
    }
    return weights > 0 ? sum / weights : nearest;
}

bool Body::has_history() const {
    return can != can_all || cell_size != 0 || cells || origin;
}

void Body::visit_history(Archive& archive, Memory& memory) {
    bool has_cells = cells != nullptr;
    archive.values(can, cell_size, melt.mass, melt.heat, origin, casting, has_melted, has_cells);
    if (!has_cells) {
        cells = nullptr;
        return;
    }
    if (!cells) {
        cells = make_empty_cells(1, 1, memory);
    }
    cells->visit(archive);
    if (archive.loading() && !archive.trusted() &&
        (inert || mass == MassTotal{} || cells->amount().mass != mass)) {
        refuse("a body's cells do not add up to its mass");
    }
}

void Body::forget_history() {
    can = can_all;
    cell_size = 0;
    cells = nullptr;
    melt = {};
    origin = {};
    casting = has_melted = false;
}

} // namespace scoria
