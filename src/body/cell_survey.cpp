// Finds out how much of a cell is free, by asking at single points.

#include "body/cell_flow.h"

#include "geometry/form.h"

namespace scoria {
namespace {

// In cells.
constexpr double stride = 0.25; // A thinner wall may be missed.
constexpr double inset = 0.02;
constexpr double least_room = 0.06;

class Surveyor {
public:
    Surveyor(const CellGrid& grid, CellPlace place, FreeSpace is_free)
        : grid_(grid), corner_(place.as<double>()), is_free_(is_free) {}

    std::optional<Mould> survey(Vec3 from) {
        if (is_free_.test == nullptr) {
            return Mould::for_casting();
        }
        from -= corner_;
        const auto clamped = [&](double margin) {
            return max(all_axes(margin), min(from, all_axes(1 - margin)));
        };
        for (const double margin : {0.25, inset}) {
            seed_ = clamped(margin);
            if (is_clear(from, seed_)) {
                find_sides();
                for (int number = 0; number < 8; ++number) {
                    pull_in(number);
                }
                const Mould mould =
                    Mould::for_casting({box_.min.as<float>(), box_.max.as<float>()}, walls_);
                return mould.room > least_room ? std::optional(mould) : std::nullopt;
            }
        }
        return std::nullopt;
    }

private:
    bool is_free(Vec3 point) const { return is_free_(grid_.to_body(corner_ + point)); }

    /// The share of a way that is free. Its start is not asked about.
    double free_share(Vec3 from, Vec3 to, int halvings) const {
        const int steps = static_cast<int>(length(to - from) / stride) + 1;
        for (int step = 1; step <= steps; ++step) {
            double blocked = static_cast<double>(step) / steps;
            if (!is_free(from + (to - from) * blocked)) {
                double clear = static_cast<double>(step - 1) / steps;
                for (int round = 0; round < halvings; ++round) {
                    const double middle = (clear + blocked) / 2;
                    (is_free(from + (to - from) * middle) ? clear : blocked) = middle;
                }
                return clear;
            }
        }
        return 1;
    }
    bool is_clear(Vec3 from, Vec3 to) const { return free_share(from, to, 0) == 1; }

    /// A wall just beyond the cell counts, since the next one is then too thin to be used.
    void find_sides() {
        for (unsigned side = 0; side < side_count; ++side) {
            const int axis = axis_of(side);
            Vec3 end = seed_;
            end[axis] = side % 2 == 0 ? -least_room - inset : 1 + least_room + inset;
            if (const double share = free_share(seed_, end, 5); share < 1) {
                (side % 2 == 0 ? box_.min : box_.max)[axis] =
                    std::clamp(seed_[axis] + (end[axis] - seed_[axis]) * share, 0.0, 1.0);
                walls_ |= 1U << side;
            }
        }
    }

    /// Takes a corner out of a slanting wall, along the axis that costs least.
    void pull_in(int number) {
        const Vec3 corner = box_.grown(-inset).corner(number);
        if (is_free(corner)) {
            return;
        }
        Vec3 best = seed_ + (corner - seed_) * free_share(seed_, corner, 3);
        const Vec3 opposite = box_.corner(7 - number);
        const auto volume = [&](Vec3 to) {
            const Vec3 size = to - opposite;
            return std::abs(size.x * size.y * size.z);
        };
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 start = corner;
            start[axis] = seed_[axis];
            if (is_free(start)) {
                const Vec3 end = start + (corner - start) * free_share(start, corner, 3);
                best = volume(end) > volume(best) ? end : best;
            }
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (best[axis] != corner[axis]) {
                const int up = number >> axis & 1;
                (up != 0 ? box_.max : box_.min)[axis] = best[axis];
                walls_ |= 1U << (2 * axis + up);
            }
        }
    }

    const CellGrid& grid_;
    Vec3 corner_;
    FreeSpace is_free_;
    Vec3 seed_;
    Bounds box_{{}, {1, 1, 1}};
    unsigned walls_ = 0;
};

/// What lies around a cell may have moved, so only one that is closed in is taken at its word.
bool knows_its_room(const CellGrid& grid, CellIndex cell) {
    const Mould& mould = grid.mould(cell);
    if (mould.room == 1 && (mould.cast == 0 || grid.room_left(cell) == 0)) {
        return true;
    }
    return mould.cast != 0 && grid.open_sides(cell) == 0 &&
           (mould.walls == 0 || grid.room_left(cell) == 0);
}

} // namespace

CellIndex open_cell(CellGrid& grid, CellPlace place, Vec3 from, FreeSpace is_free) {
    if (largest(absolute(place.as<double>())) >= farthest_cell) {
        return no_cell;
    }
    CellIndex cell = grid.cell_at(place);
    if (!grid.has_matter(cell) || !knows_its_room(grid, cell)) {
        std::optional<Mould> found = Surveyor(grid, place, is_free).survey(from);
        if (!found) {
            return no_cell;
        }
        cell = cell == no_cell ? grid.make_cell(place) : cell;
        if (grid.has_matter(cell)) {
            const Mould& old = grid.mould(cell);
            if (found->room < grid.fill(cell) + (old.cast != 0 ? -0.02 : 0.02)) {
                return no_cell;
            }
            found->center = min(max(old.center, found->low), found->high);
        }
        grid.remould(cell, *found);
    }
    return !grid.has_matter(cell) || grid.room_left(cell) > 0 ? cell : no_cell;
}

void abandon(CellGrid& grid, CellIndex cell) {
    if (!grid.has_matter(cell)) {
        grid.remould(cell, {});
    }
}

} // namespace scoria
