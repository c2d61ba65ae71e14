// Placing liquid: in cells, or as a sea where it is too wide for them.

#include "core/error.h"
#include "geometry/form.h"
#include "water/water.h"

namespace scoria::water {
namespace {

constexpr double most_filled = 2e6;   // Cells in the box around a fill that is not a sea.
constexpr double most_bricks = 12000; // Likewise; a shallow fill has few cells in each.
constexpr double most_rim = 4000;     // Bricks around a dry region.

/// 1 if a ball lies wholly in a region, -1 if wholly outside, and else 0.
int side_of(const Region& region, Vec3 center, double radius) {
    const Vec3 local = region.pose.to_local(center);
    if (std::abs(region.shape->nearest(local, radius).distance) < radius) {
        return 0;
    }
    return region.shape->contains(local) ? 1 : -1;
}

// Of the part of a cell that counts: where it is open, and on its node's side of any wall.
template <class Test>
float share_where(const Obstacles& obstacles, const Bounds& box, const Test& is_wet) {
    const Opening opening = survey_cell(obstacles, box);
    int open = 0;
    int wet = 0;
    for (int index = 0; index < samples_in_a_cell; ++index) {
        const Vec3 point = sample_in(box, index);
        if (opening.is_clear || !obstacles.blocks(opening.node, point)) {
            ++open;
            wet += is_wet(point) ? 1 : 0;
        }
    }
    return static_cast<float>(wet) / static_cast<float>(std::max(open, 1));
}

} // namespace

Amount Water::fill_brick(Brick& brick, const Region& region, std::span<const Site> dry,
                         Vec3 velocity, float enthalpy, Exemption hulls, const Land& land) {
    const Obstacles obstacles = land.obstacles.within(bounds_of(brick.place), near_);
    const auto is_wet = [&](Vec3 point) {
        return region.contains(point) &&
               (std::ranges::none_of(
                    dry, [&](const Site& hole) { return hole.region().contains(point); }) ||
                hulls(point));
    };
    const Bounds bounds = region.bounds().clipped(land.tank);
    const auto level = static_cast<float>(
        land.potential.at(bounds.center() +
                          times(bounds.size() / 2, land.potential.up(bounds.center()))) -
        datum_);
    Amount added;
    for (int cell = 0; cell < cell_count; ++cell) {
        const Vec3 center = center_of(cell_in(brick.place, cell));
        const double radius = 0.87 * cell_;
        const int lies = brick.room[cell] > 0 ? side_of(region, center, radius) : -1;
        if (lies < 0) {
            continue;
        }
        const bool is_whole = lies > 0 && std::ranges::all_of(dry, [&](const Site& hole) {
                                  return side_of(hole.region(), center, radius) < 0;
                              });
        const float share =
            is_whole
                ? 1
                : share_where(obstacles, Bounds{center, center}.grown(cell_ / 2).clipped(land.tank),
                              is_wet);
        const auto room = static_cast<std::int32_t>(brick.room[cell] * full);
        const std::int32_t units = std::min(
            static_cast<std::int32_t>(share * static_cast<float>(room)), room - brick.mass[cell]);
        if (units <= 0) {
            continue;
        }
        pour({&brick, cell}, units, enthalpy);
        added.add(unit_ * static_cast<Mass>(units), enthalpy);
        brick.head[cell] = level;
        for (int axis = 0; axis < 3; ++axis) {
            brick.velocity[axis][cell] =
                brick.aperture[axis][cell] > 0 ? static_cast<float>(velocity[axis]) : 0;
        }
    }
    brick.mark(Brick::fresh);
    summarise(brick, land.potential);
    stir(brick);
    return added;
}

void Water::add_sea(const Site& site, std::span<const Site> dry, float enthalpy, Exemption hulls,
                    const Land& land) {
    if (seas_.size() == 255) {
        throw Error(Fault::over_budget, "a liquid may have at most 255 seas");
    }
    Sea made(memory());
    made.site = site;
    made.dry.assign(dry.begin(), dry.end());
    made.enthalpy = enthalpy;
    made.depth_of_skin = cell_ / 2;
    made.measure(land);
    if (bricks_.empty() && seas_.empty()) {
        anchor_ = made.top;
        datum_ = land.potential.at(anchor_);
    }
    is_mixed_ = is_mixed_ || enthalpy != usual_enthalpy_;
    const Sea& sea = seas_.emplace_back(std::move(made));

    // Only cells can tell whether something holds the sea back from what is dry.
    for (const Site& hole : dry) {
        for_each_place(
            hole.region().bounds().grown(2 * cell_).clipped(land.tank), most_rim, [&](Place place) {
                const Bounds bounds = bounds_of(place).grown(cell_);
                if (sea.misses(bounds, land.potential) ||
                    side_of(hole.region(), bounds.center(), length(bounds.size()) / 2) != 0) {
                    return;
                }
                Brick& brick = brick_at(place, land);
                brick.mark(Brick::kept);
                CellSet covered{};
                for (int cell = 0; cell < cell_count && brick.sea > 0; ++cell) {
                    covered.set(cell,
                                brick.room[cell] > 0 && hulls(center_of(cell_in(place, cell))));
                }
                brick.of_sea |= covered;
                restore(brick, covered, land.potential);
                summarise(brick, land.potential);
                stir(brick);
            });
    }
}

Amount Water::fill(const Site& site, std::span<const Site> dry, Vec3 velocity, float enthalpy,
                   Exemption hulls, const Land& land) {
    const Region region = site.region();
    const Bounds bounds = region.bounds().clipped(land.tank);
    const Vec3 cells = max(bounds.size() / cell_, Vec3{1, 1, 1});
    const Vec3 bricks = cells / side + Vec3{1, 1, 1};
    if (!bounds.empty() && (cells.x * cells.y * cells.z > most_filled ||
                            bricks.x * bricks.y * bricks.z > most_bricks)) {
        add_sea(site, dry, enthalpy, hulls, land);
        return {};
    }
    Amount added;
    for_each_place(bounds.grown(-1e-6 * cell_), infinity, [&](Place place) {
        const Bounds box = bounds_of(place);
        if (side_of(region, box.center(), length(box.size()) / 2) >= 0) {
            added +=
                fill_brick(brick_at(place, land), region, dry, velocity, enthalpy, hulls, land);
        }
    });
    woken_ = {};
    return added;
}

} // namespace scoria::water
