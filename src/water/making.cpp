// How a brick comes to be: its share of the land, of gravity and of a sea.

#include "core/error.h"
#include "geometry/form.h"
#include "water/water.h"

namespace scoria::water {
namespace {

// In less room than this a surface would swing faster than a substep can follow.
constexpr float least_room = 0.125F;
constexpr double least_sliver = 0.03; // Of a cell, inside the tank.
constexpr float least_span = 1e-6F;
constexpr float sea_sky = 1.5F; // Spans over its level that are still a sea's, for its ripples.
constexpr double most_kept = 20000;
constexpr double reach_of_a_change =
    1.6;                       // In cells: one that it touches, and the face of the next.
constexpr int wide = side + 1; // With the cells beyond the low faces.

} // namespace

void Water::survey(Brick& brick, const Land& land, const Bounds& changed) {
    const Bounds bounds = bounds_of(brick.place).grown(cell_);
    const Obstacles obstacles = land.obstacles.within(bounds, near_);
    brick.mark(Brick::plain, obstacles.regions.empty());
    Few<Opening, wide * wide * wide> openings;
    const auto slot = [](Place at) {
        return static_cast<int>(at.x + 1 + wide * (at.y + 1 + wide * (at.z + 1)));
    };
    const auto is_within = [&](Place at, double cells) {
        return changed.grown(cells * cell_).contains(center_of(brick.place * side + at));
    };
    const auto survey_slice = [&](std::size_t slice, std::uint32_t) {
        for (int index = 0; index < wide * wide; ++index) {
            const Place at{index % wide - 1, index / wide - 1,
                           static_cast<std::int64_t>(slice) - 1};
            if (!is_within(at, reach_of_a_change + 1.01)) {
                continue;
            }
            const Vec3 center = center_of(brick.place * side + at);
            const Bounds box = Bounds{center, center}.grown(cell_ / 2).clipped(land.tank);
            const bool is_outside = largest(-box.size()) > -least_sliver * cell_;
            openings[slot(at)] = is_outside ? Opening{} : survey_cell(obstacles, box);
        }
    };
    const auto join_slice = [&](std::size_t slice, std::uint32_t) {
        for (int index = 0; index < row_count; ++index) {
            const int cell = index + row_count * static_cast<int>(slice);
            const Place at = cell_in({}, cell);
            if (!is_within(at, reach_of_a_change)) {
                continue;
            }
            const Opening& own = openings[slot(at)];
            const Vec3f inside =
                own.share > 0 ? min(own.box.size() / cell_ * 1.00001, Vec3{1, 1, 1}).as<float>()
                              : Vec3f{};
            brick.room[cell] =
                own.share > 0 ? std::max(own.share * inside.x * inside.y * inside.z, least_room)
                              : 0;
            for (int axis = 0; axis < 3; ++axis) {
                brick.aperture[axis][cell] =
                    survey_face(obstacles, openings[slot(at + toward(2 * axis))], own, axis) *
                    inside[(axis + 1) % 3] * inside[(axis + 2) % 3];
            }
        }
    };
    land.jobs->parallel_for(wide, survey_slice);
    land.jobs->parallel_for(side, join_slice);
    brick.mark(Brick::solid, std::ranges::max(brick.room) == 0);
}

void Water::find_potentials(Brick& brick, const Potential& potential) const {
    for (int cell = 0; cell < cell_count; ++cell) {
        const Vec3 center = center_of(cell_in(brick.place, cell));
        brick.potential[cell] = static_cast<float>(potential.at(center) - datum_);
        brick.span[cell] = std::max(
            static_cast<float>(cell_ * largest(absolute(potential.gravity(center)))), least_span);
    }
}

void Water::find_sea(Brick& brick, const Land& land) const {
    brick.of_sea = {};
    for (std::size_t index = 0; index < seas_.size() && !brick.of_sea.any(); ++index) {
        const Sea& sea = seas_[index];
        if ((brick.sea > 0 && brick.sea != index + 1) ||
            sea.misses(bounds_of(brick.place), land.potential)) {
            continue;
        }
        const double level = level_of(sea, land.potential);
        for (int cell = 0; cell < cell_count; ++cell) {
            brick.of_sea.set(cell,
                             brick.room[cell] > 0 &&
                                 brick.potential[cell] < level + sea_sky * brick.span[cell] &&
                                 sea.spans(center_of(cell_in(brick.place, cell)), land.potential,
                                           brick.room[cell] < 0.6F ? cell_ / 2 : 0));
        }
        brick.sea = brick.of_sea.any() ? static_cast<std::uint8_t>(index + 1) : brick.sea;
    }
}

Brick& Water::brick_at(Place place, const Land& land) {
    const auto [found, is_new] = bricks_.try_emplace(place);
    Brick& brick = found->second;
    if (!is_new) {
        return brick;
    }
    brick.place = place;
    survey(brick, land, bounds_of(brick.place));
    find_potentials(brick, land.potential);
    find_sea(brick, land);
    brick.head = brick.potential;
    brick.enthalpy.fill(usual_enthalpy_);
    if (brick.sea > 0) {
        Sea& sea = seas_[brick.sea - 1U];
        const auto level = static_cast<float>(level_of(sea, land.potential));
        brick.of_sea.for_each([&](int cell) {
            brick.lent += brick.mass[cell] = brick.mass_at_rest(cell, level);
            brick.head[cell] = level;
            brick.enthalpy[cell] = sea.enthalpy;
        });
        sea.balance -= brick.lent;
        sea.lent += brick.lent;
        sea.heat -= static_cast<double>(brick.lent) * sea.enthalpy;
        brick.mark(Brick::fresh);
    }
    summarise(brick, land.potential);
    return brick;
}

void Water::resurvey(const Bounds& box, const Land& land) {
    Vector<std::pair<Place, Parcel>> evicted(&memory());
    for_each_in(box.grown(cell_), [&](Brick& brick) {
        survey(brick, land, box);
        if (brick.sea > 0 && !brick.is(Brick::kept)) {
            find_sea(brick, land);
        }
        for (int cell = 0; cell < cell_count; ++cell) {
            if (brick.room[cell] == 0) {
                lend({&brick, cell}, 0, false);
                brick.of_sea.set(cell, false);
            }
            if (brick.room[cell] == 0 && brick.mass[cell] > 0) {
                evicted.emplace_back(cell_in(brick.place, cell),
                                     take_from({&brick, cell}, brick.mass[cell]));
            }
        }
        summarise(brick, land.potential);
        stir(brick);
    });
    for (const auto& [cell, parcel] : evicted) {
        give(parcel, center_of(cell), {}, land);
    }
}

void Water::regravitate(const Land& land) {
    datum_ = land.potential.at(anchor_);
    for (auto& [place, brick] : bricks_) {
        const Field before = brick.potential;
        find_potentials(brick, land.potential);
        for (int cell = 0; cell < cell_count; ++cell) {
            brick.head[cell] += brick.potential[cell] - before[cell];
        }
        summarise(brick, land.potential);
        stir(brick);
    }
}

void Water::unleash(const Bounds& box, const Land& land) {
    for (const Sea& sea : seas_) {
        for_each_place(box.grown(cell_).clipped(land.tank), most_kept, [&](Place place) {
            const Bounds bounds =
                bounds_of(place).grown(cell_ / 2).clipped(land.tank.grown(-cell_ / 2));
            int inside = 0;
            for (int corner = 0; corner < 8 && !sea.misses(bounds, land.potential); ++corner) {
                inside += sea.spans(bounds.corner(corner), land.potential) ? 1 : 0;
            }
            if (inside > 0 && inside < 8) {
                stir(brick_at(place, land));
            }
        });
    }
}

void Water::keep(const Bounds& box, const Land& land) {
    for (const Sea& sea : seas_) {
        const auto keep_brick = [&](Place place) {
            if (!sea.misses(bounds_of(place), land.potential)) {
                brick_at(place, land).mark(Brick::kept);
            }
        };
        if (!for_each_place(box.grown(cell_).clipped(land.tank).clipped(
                                sea.site.region().bounds().grown(2 * cell_)),
                            most_kept, keep_brick)) {
            throw Error(Fault::over_budget, "the region covers over ten million cells of a sea; "
                                            "make it smaller, or the water's cell larger");
        }
    }
}

} // namespace scoria::water
