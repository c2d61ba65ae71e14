#include "world/water_state.h"

#include "core/check.h"

namespace scoria {

void WaterLaws::check() const {
    check_range("cell", cell, 0.005, 100, "m");
    check_range("budget", budget, 1, 100'000'000, "cells");
}

void Pipe::check() const {
    check_position("from", from);
    check_position("to", to);
    check_range("area", area, 0, 1e4, "m²");
    check_range("flow", flow, -1e5, 1e5, "m³/s");
    check_finite("a pipe's flow", passed);
}

void WaterState::clear() {
    laws = {};
    viewers.clear();
    liquids.clear();
    blockers.clear();
    bilges.clear();
    land_key = 0;
    tank = {};
    substeps = iterations = 0;
}

Amount WaterState::amount(std::size_t liquid) const {
    Amount total = liquids[liquid].amount();
    for (const Bilge& bilge : bilges) {
        total += bilge.water == liquid ? bilge.liquid.amount() : Amount{};
    }
    return total;
}

Amount WaterState::amount() const {
    Amount total;
    for (std::size_t liquid = 0; liquid < liquids.size(); ++liquid) {
        total += amount(liquid);
    }
    return total;
}

void WaterState::visit(Archive& archive, ShapeLinks& shapes, std::size_t material_count) {
    archive.values(laws.cell, laws.budget, land_key, tank, substeps, iterations);
    archive.array(viewers);
    archive.array(blockers);
    archive.array(bilges);
    const std::size_t count = archive.count(liquids.size(), sizeof(Pose));
    while (liquids.size() != count) {
        liquids.size() < count ? void(liquids.emplace_back(*viewers.get_allocator().resource()))
                               : liquids.pop_back();
    }
    for (water::Water& liquid : liquids) {
        liquid.visit(archive, shapes, material_count);
    }
    if (!archive.loading()) {
        return;
    }
    laws.check();
    if (!std::ranges::all_of(
            liquids, [&](const water::Water& liquid) { return liquid.cell() == laws.cell; })) {
        refuse("the liquids on the grid have different cells");
    }
    for (const Vec3 viewer : viewers) {
        check_position("a viewer", viewer);
    }
    for (const Blocker& blocker : blockers) {
        check_pose(blocker.pose);
        check_finite("the bounds of what blocks water", length(blocker.bounds.size()));
    }
    for (const Bilge& bilge : bilges) {
        check_range("a room's liquid", static_cast<double>(bilge.water), 0,
                    static_cast<double>(count) - 1);
        check_range("the mass in a room", static_cast<double>(bilge.liquid.mass), 0, 4e18);
        check_range("the air in a room", bilge.air, 0, 1e30, "m³");
        check_position("a room", bilge.place);
        check_position("a room", bilge.anchor);
        check_finite("a room's level", bilge.depth + bilge.liquid.enthalpy);
    }
    if (!std::ranges::is_sorted(bilges, {}, [](const Bilge& bilge) { return bilge.body.id; }) ||
        !std::ranges::is_sorted(blockers, {},
                                [](const Blocker& blocker) { return blocker.body.index(); })) {
        refuse("the bodies in grid water are out of order");
    }
}

} // namespace scoria
