#include "fire/pool_fire.h"

namespace scoria {

void PoolFire::clear() {
    wicks.clear();
    flames.clear();
    owed.clear();
    told_alight = is_fresh = false;
}

void PoolFire::visit(Archive& archive, std::size_t material_count) {
    archive.array(wicks);
    archive.array(flames);
    archive.array(owed);
    archive.values(told_alight, is_fresh);
    if (!archive.loading()) {
        return;
    }
    if (!std::ranges::is_sorted(wicks, {}, &Wick::id)) {
        refuse("the particles that burn are out of order");
    }
    for (const Wick& wick : wicks) {
        check_finite("a particle's flame", wick.dose + wick.smothered);
    }
    for (const auto& [seat, hearths, material] : flames) {
        check_finite("a flame", length(seat) + length(hearths[1].seat) + hearths[1].width);
        check_range("a flame's power", hearths[1].power, 0, 1e30, "W");
        check_range("a flame's material", static_cast<double>(material), 0,
                    static_cast<double>(material_count) - 1);
    }
    for (const double kilograms : owed) {
        check_finite("the liquid that has burnt", kilograms);
    }
}

} // namespace scoria
