// Soft matter moves in parcels, by lot, so that a slow creep changes few cells at a time.

#include "body/cell_flow.h"

#include "core/random.h"
#include "geometry/form.h"

namespace scoria {
namespace {

// In cells.
constexpr double parcel = 1.0 / 8;
constexpr double least_head = 0.6; // A lower step does not spread.
constexpr int tallest_column = 16;

class Creeper {
public:
    Creeper(CellGrid& grid, double soft_from, double soft_until, FreeSpace is_free)
        : grid_(grid), soft_from_(soft_from), span_(soft_until - soft_from), is_free_(is_free) {}

    double softness(CellIndex cell) const {
        const double over = grid_.has_matter(cell) ? grid_.enthalpy(cell) - soft_from_ : 0;
        return over <= 0 ? 0 : (over < span_ ? over / span_ : 1);
    }

    /// Moves `amount` down out of a cell or else, starting with side `first`, across.
    void sag(CellIndex cell, unsigned down, unsigned first, Vec3 gravity, double amount) {
        // The soft column above follows, so it is its top that loses.
        CellIndex top = cell;
        double head = grid_.fill(cell);
        for (int step = 0; step < tallest_column && softness(grid_.beside(top, down ^ 1U)) > 0;
             ++step) {
            top = grid_.beside(top, down ^ 1U);
            head += grid_.fill(top);
        }
        const auto held_without = [&](unsigned side) {
            return (grid_.open_sides(top) & ~(top == cell ? 1U << side : 0U)) == 0;
        };
        const CellPlace place = grid_.place_of(cell);
        const CellIndex below = grid_.beside(cell, down);
        // A film runs down a wall, but only a full drop lengthens in the open.
        const bool may_drop = grid_.has_matter(below) || head > 0.9 || has_wall(cell, down);
        if (may_drop && !held_without(down) && !grid_.mould(cell).walled(down) &&
            pass(top, cell, place + toward(down), amount)) {
            return;
        }
        for (unsigned turn = 0; turn < side_count; ++turn) {
            const unsigned side = (first + turn) % side_count;
            if (side / 2 == down / 2 || dot(toward(side).as<double>(), gravity) < -0.3 ||
                held_without(side) || grid_.mould(cell).walled(side)) {
                continue;
            }
            const CellIndex beside = grid_.beside(cell, side);
            const CellIndex lower = grid_.near(cell, toward(side) + toward(down));
            const bool over_edge = !grid_.has_matter(beside) && grid_.has_matter(below) &&
                                   head + 1 - grid_.fill(lower) > least_head;
            if ((over_edge && pass(top, cell, place + toward(side) + toward(down), amount)) ||
                (head - grid_.fill(beside) > least_head &&
                 (grid_.has_matter(below) || rests(cell, down)) &&
                 pass(top, cell, place + toward(side), amount))) {
                return;
            }
        }
    }

private:
    bool has_wall(CellIndex cell, unsigned down) const {
        for (unsigned side = 0; side < side_count; ++side) {
            if (side / 2 != down / 2 &&
                grid_.fill(grid_.near(cell, toward(side) + toward(down))) > 0.5) {
                return true;
            }
        }
        return false;
    }

    Vec3 center_of(CellIndex cell) const {
        return grid_.place_of(cell).as<double>() + grid_.mould(cell).box().center().as<double>();
    }

    bool rests(CellIndex cell, unsigned down) const {
        return grid_.mould(cell).walled(down) ||
               !is_free_(grid_.to_body(center_of(cell) + toward(down).as<double>() * 0.6));
    }

    bool pass(CellIndex top, CellIndex cell, CellPlace place, double amount) {
        if (grid_.fill(grid_.cell_at(place)) > 1 - parcel / 8) {
            return false;
        }
        const CellIndex target = open_cell(grid_, place, center_of(cell), is_free_);
        if (target == no_cell) {
            return false;
        }
        const Mass mass =
            std::min({grid_.mass_of(amount), grid_.mass(top), grid_.room_left(target)});
        grid_.add(target, mass, grid_.enthalpy(cell));
        if (top != cell) { // What leaves is replaced, so the cell's own heat goes on.
            const Mass through = std::min(mass, grid_.mass(cell));
            const double shift = grid_.enthalpy(top) - grid_.enthalpy(cell);
            const auto warm = [&](CellIndex which, Mass by) {
                grid_.bricks[which / brick_cells].enthalpy[which % brick_cells] +=
                    by == 0
                        ? 0
                        : shift * static_cast<double>(by) / static_cast<double>(grid_.mass(which));
            };
            warm(cell, through);
            warm(target, mass - through);
        }
        grid_.remove(top, mass);
        abandon(grid_, target);
        return mass > 0;
    }

    CellGrid& grid_;
    double soft_from_, span_;
    FreeSpace is_free_;
};

} // namespace

void creep(CellGrid& grid, Vec3 down, double soft_from, double soft_until, double distance,
           FreeSpace is_free, std::uint64_t seed) {
    Creeper creeper(grid, soft_from, soft_until, is_free);
    const Vec3 lean = absolute(down);
    const double most = std::min(distance / grid.size, 0.5);
    for (std::uint32_t brick = 0, count = grid.brick_count(); brick < count; ++brick) {
        for (std::uint32_t patch = 0; patch < grid.bricks[brick].patch_count; ++patch) {
            const CellIndex cell =
                CellGrid::cell_in(brick, grid.bricks[brick].patch_room[patch].cell);
            const double amount = most * creeper.softness(cell);
            if (amount <= 0) {
                continue;
            }
            const std::uint64_t lot = random_bits(seed, cell);
            if (random_share(lot, 0) * parcel < amount) {
                const double pick = random_share(lot, 1) * (lean.x + lean.y + lean.z);
                const int axis = pick < lean.x ? 0 : (pick < lean.x + lean.y ? 1 : 2);
                const auto side = static_cast<unsigned>(2 * axis + (down[axis] > 0 ? 1 : 0));
                const unsigned across = (side & 6U) + 2 + static_cast<unsigned>(lot % 4);
                creeper.sag(cell, side, across % side_count, down, std::max(amount, parcel));
            }
        }
    }
}

} // namespace scoria
