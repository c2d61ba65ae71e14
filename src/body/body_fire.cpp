// What a body holds of fire.

#include "body/body.h"
#include "body/fuel.h"

namespace scoria {

bool Body::may_burn(const Material& substance) const {
    constexpr Mass least_fuel = 4096;
    const ShapeKind kind = surface.shape->source().kind;
    return !inert && substance.combustion.heat > 0 &&
           (can & substance.habits.can & can_burn) != 0 && mass.high == 0 &&
           (fuel || mass.low >= least_fuel) && kind != ShapeKind::callback &&
           kind != ShapeKind::heights && !reshaped() && !curve(substance).changes &&
           fire_dials(substance).fuel > 0;
}

double Body::burning() const {
    return fuel ? fuel->course.burning : 0;
}

bool Body::has_fire() const {
    return fuel || dials != FireDials::unset() || damp.until > 0;
}

void Body::visit_fire(Archive& archive, ShapeLinks& shapes, Memory& memory) {
    bool has_fuel = fuel != nullptr;
    archive.values(dials, damp, has_fuel);
    if (!has_fuel) {
        fuel = nullptr;
    } else {
        fuel = fuel ? fuel : Fuel::make(memory);
        fuel->visit(archive, shapes);
    }
    if (archive.loading() && !archive.trusted()) {
        dials.over({}).check();
        check_range("the time at which a body dries", damp.until, 0, 2 * max_time, "s");
        if (fuel && (inert || cells || MassTotal{fuel->mass(), 0} != mass)) {
            refuse("a body's patches do not add up to its mass");
        }
    }
}

void Body::forget_fire() {
    dials = FireDials::unset();
    damp = {};
    fuel = nullptr;
}

} // namespace scoria
