// Finds a shape's patches, from cells that have its true volume and area.

#include "body/cell_grid.h"
#include "body/cell_readings.h"
#include "body/fuel.h"
#include "geometry/form.h"

#include <numeric>

namespace scoria {
namespace {

constexpr std::uint32_t no_patch = ~0U;
constexpr Mass nominal_mass = Mass{1} << 50U;

class Layout {
public:
    Layout(const Shape& shape, CellsRef cells, Memory& memory)
        : shape_(shape), cells_(std::move(cells)), fuel_(Fuel::make(memory)),
          owners_(cells_->bricks().size() * brick_cells, no_patch, &memory),
          is_bare_(owners_.size(), 0, &memory), pairs_(&memory) {}

    FuelRef run() {
        fuel_->size = cells_->size();
        fuel_->origin = cells_->origin();
        list_patches();
        fuel_->arrange(pairs_);
        give_out_cells();
        pair_neighbours();
        bridge_gaps();
        even_out();
        for (Patch& patch : fuel_->patches) {
            measure_depth(patch);
        }
        fuel_->arrange(pairs_);
        return fuel_;
    }

private:
    void list_patches() {
        const double face = fuel_->size * fuel_->size;
        const std::span<const Brick> bricks = cells_->bricks();
        for (std::size_t brick = 0; brick < bricks.size(); ++brick) {
            for (const SurfacePatch& found : bricks[brick].patches()) {
                if (found.area > 1e-4 * face) {
                    is_bare_[brick * brick_cells + found.cell] = 1;
                    fuel_->patches.push_back(
                        {.point = found.point, .normal = found.normal, .area = found.area});
                }
            }
        }
        if (fuel_->patches.empty()) {
            fuel_->patches.push_back({.point = shape_.bounds().center().as<float>(),
                                      .normal = {0, 1, 0},
                                      .area = static_cast<float>(face)});
        }
    }

    void give_out_cells() {
        const std::span<const Brick> bricks = cells_->bricks();
        for (std::size_t brick = 0; brick < bricks.size(); ++brick) {
            for (const SurfacePatch& found : bricks[brick].patches()) {
                owners_[brick * brick_cells + found.cell] = fuel_->nearest(found.point);
            }
            for (std::size_t cell = 0; cell < brick_cells; ++cell) {
                std::uint32_t& owner = owners_[brick * brick_cells + cell];
                if (bricks[brick].mass[cell] > 0 && owner == no_patch) {
                    owner = fuel_->nearest(
                        center_of(place_of(bricks[brick], cell), fuel_->origin, fuel_->size)
                            .as<float>());
                }
                if (owner != no_patch) {
                    fuel_->patches[owner].whole += bricks[brick].mass[cell];
                }
            }
        }
    }

    void pair_neighbours() {
        for (std::size_t cell = 0; cell < owners_.size(); ++cell) {
            if (owners_[cell] == no_patch) {
                continue;
            }
            const CellPlace place =
                place_of(cells_->bricks()[cell / brick_cells], cell % brick_cells);
            for_each_place(all_axes(-1), all_axes(1), [&](CellPlace step) {
                const CellIndex other = CellGrid::cell_in(cells_->brick_at(brick_of(place + step)),
                                                          index_in_brick(place + step));
                if (other == no_cell || owners_[other] == no_patch ||
                    owners_[other] <= owners_[cell]) {
                    return;
                }
                const bool is_open = is_bare_[cell] != 0 && is_bare_[other] != 0;
                if (is_open || dot(step, step) == 1) {
                    pairs_.push_back({owners_[cell], owners_[other], !is_open});
                }
            });
        }
    }

    // The parts of one model count as joined where they are nearest, as by Prim's method.
    void bridge_gaps() {
        const Vector<Patch>& patches = fuel_->patches;
        Vector<std::uint32_t> parts(patches.size(), &fuel_->memory());
        std::iota(parts.begin(), parts.end(), 0U);
        const auto root = [&](std::uint32_t index) {
            while (parts[index] != index) {
                index = parts[index] = parts[parts[index]];
            }
            return index;
        };
        for (const PatchPair& pair : pairs_) {
            parts[root(pair.one)] = root(pair.other);
        }
        for (std::uint32_t start = 0; start < patches.size(); ++start) {
            while (root(start) != root(0)) {
                std::pair<float, PatchPair> best(std::numeric_limits<float>::infinity(), {});
                for (std::uint32_t one = 0; one < patches.size(); ++one) {
                    if (root(one) != root(start)) {
                        continue;
                    }
                    fuel_->for_each_near(patches[one].point, best.first, [&](std::uint32_t other) {
                        const float gap = length(patches[other].point - patches[one].point);
                        if (root(other) != root(start) && gap < best.first) {
                            best = {gap, {one, other, false}};
                        }
                    });
                }
                pairs_.push_back(best.second);
                parts[root(best.second.one)] = root(best.second.other);
            }
        }
    }

    // How the lattice happens to cut a wall, or to share out a core, must not show as it burns.
    void even_out() {
        for (int round = 0; round < 3; ++round) {
            for (const PatchPair& pair : pairs_) {
                Patch& one = fuel_->patches[pair.one];
                Patch& other = fuel_->patches[pair.other];
                if (!pair.is_buried && length(one.point - other.point) < 2 * fuel_->size) {
                    const Mass both = one.whole + other.whole;
                    const double even =
                        static_cast<double>(both) * one.area / (one.area + other.area);
                    one.whole = std::min(
                        static_cast<Mass>(0.8 * static_cast<double>(one.whole) + 0.2 * even), both);
                    other.whole = both - one.whole;
                }
            }
        }
    }

    void measure_depth(Patch& patch) const {
        const double depth = shape_.solidity().volume * static_cast<double>(patch.whole) /
                             (static_cast<double>(nominal_mass) * patch.area);
        const auto holds = [&](double below) {
            return shape_.contains(
                (patch.point - patch.normal * static_cast<float>(below)).as<double>());
        };
        patch.sides = depth < 0.3 * fuel_->size && !holds(0.7 * fuel_->size) ? 2 : 1;
        double reach = depth;
        while (patch.sides == 1 && reach < 2.4 * depth && holds(2.3 * reach)) {
            reach *= 1.15;
        }
        patch.reach = static_cast<float>(reach);
    }

    const Shape& shape_;
    CellsRef cells_;
    FuelRef fuel_;
    Vector<std::uint32_t> owners_; // By cell, as is the next.
    Vector<std::uint8_t> is_bare_;
    Vector<PatchPair> pairs_;
};

} // namespace

double usual_patch_size(const Shape& shape) {
    constexpr double usual_count = 450, count_of_the_large = 3000, large_size = 0.12;
    const Vec3 extent = shape.bounds().size();
    const double area = 2 * dot(extent, {extent.y, extent.z, extent.x});
    // A sheet has one patch for both of its sides.
    const bool is_sheet = 30 * std::min({extent.x, extent.y, extent.z}) < largest(extent);
    const double usual = std::sqrt(area / (is_sheet ? 3 * usual_count : usual_count));
    return std::max(
        {std::min(usual, large_size), std::sqrt(area / count_of_the_large), largest(extent) / 200});
}

FuelRef lay_out_fuel(const Shape& shape, double size, Memory& memory) {
    size = std::max(size, largest(shape.bounds().size()) / 400);
    for (;; size *= 1.5) {
        CellsRef cells = make_cells(shape, size, {nominal_mass, 0}, 0, memory);
        std::size_t count = 0;
        for (const Brick& brick : cells->bricks()) {
            count += brick.patch_count;
        }
        if (count <= Fuel::most_patches) {
            return Layout(shape, std::move(cells), memory).run();
        }
    }
}

} // namespace scoria
