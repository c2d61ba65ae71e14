#include "body/cell_flow.h"

#include "geometry/form.h"

namespace scoria {
namespace {

constexpr std::size_t longest_search = 4096; // Cells that add nothing.

CellPlace cell_holding(Vec3 point) {
    const auto whole = [](double value) {
        return static_cast<int>(
            std::floor(std::clamp<double>(value, 1 - farthest_cell, farthest_cell - 1)));
    };
    return {whole(point.x), whole(point.y), whole(point.z)};
}

Vec3 middle_of(CellPlace place) {
    return place.as<double>() + all_axes(0.5);
}

double volume_of(const Bounds& box) {
    return box.size().x * box.size().y * box.size().z;
}

/// Around a cell's matter, as well as is known before the next refresh.
Bounds matter_in(const CellGrid& grid, CellIndex cell) {
    const CellBox box = grid.shown(cell) > 0 ? grid.lump(cell) : grid.mould(cell).box();
    const Vec3 corner = grid.place_of(cell).as<double>();
    return {corner + box.low.as<double>(), corner + box.high.as<double>()};
}

} // namespace

Caster::Caster(CellGrid& grid)
    : grid_(grid), portions_(&grid.memory()), spills_(&grid.memory()), reached_(&grid.memory()),
      seen_(&grid.memory()), openings_(&grid.memory()) {}

/// Shares a mass out among the cells that a box overlaps.
void Caster::divide(const Bounds& box, Mass mass) {
    portions_.clear();
    const double per_volume = static_cast<double>(mass) / volume_of(box);
    const Bounds inner = box.grown(-std::min(1e-3, -largest(-box.size()) / 4));
    for_each_place(cell_holding(inner.min), cell_holding(inner.max), [&](CellPlace place) {
        const Bounds part = box.clipped({place.as<double>(), (place + all_axes(1)).as<double>()});
        const Mass share =
            part.empty() ? 0 : std::min(mass, static_cast<Mass>(volume_of(part) * per_volume));
        portions_.push_back({place, part.center(), share});
        mass -= share;
    });
    std::ranges::max_element(portions_, {}, &Portion::mass)->mass += mass;
    std::erase_if(portions_, [](const Portion& portion) { return portion.mass == 0; });
}

bool Caster::touches_matter(CellPlace place) const {
    bool touches = grid_.has_matter(grid_.cell_at(place));
    for (unsigned side = 0; side < side_count && !touches; ++side) {
        touches = grid_.has_matter(grid_.cell_at(place + toward(side)));
    }
    return touches;
}

/// The shortest way that brings a box to the matter, if that is within its own size or a cell.
std::optional<Vec3> Caster::gap_to_matter(const Bounds& box) const {
    const Bounds around = box.grown(std::max(box.size().x, 1.0));
    std::optional<Vec3> shortest;
    for_each_place(cell_holding(around.min), cell_holding(around.max), [&](CellPlace place) {
        if (const CellIndex cell = grid_.cell_at(place); grid_.has_matter(cell)) {
            const Bounds matter = matter_in(grid_, cell).grown(-0.05);
            const Vec3 way = max(matter.min - box.max, {}) + min(matter.max - box.min, {});
            shortest = !shortest || dot(way, way) < dot(*shortest, *shortest) ? way : *shortest;
        }
    });
    return shortest;
}

/// @return What does not fit.
Mass Caster::pour(CellIndex cell, const Portion& portion, double enthalpy) {
    const Mass mass = cell == no_cell ? 0 : std::min(portion.mass, grid_.room_left(cell));
    if (mass == 0) {
        if (cell != no_cell) {
            abandon(grid_, cell);
        }
        return portion.mass;
    }
    if (Mould mould = grid_.mould(cell); mould.cast != 0) {
        const Vec3f center = Mould::unpack(mould.center);
        const Vec3f added = (portion.center - portion.place.as<double>()).as<float>();
        const float share = static_cast<float>(mass) / static_cast<float>(mass + grid_.mass(cell));
        mould.center =
            min(max(Mould::pack(center + (added - center) * share), mould.low), mould.high);
        grid_.remould(cell, mould);
    }
    grid_.add(cell, mass, enthalpy);
    return portion.mass - mass;
}

void Caster::deposit(Vec3 point, Mass mass, double enthalpy, FreeSpace is_free) {
    if (mass == 0) {
        return;
    }
    Vec3 center = grid_.to_lattice(point);
    const double half = cube_root(static_cast<double>(mass) / grid_.whole) / 2;
    const auto cube = [&] { return Bounds{center, center}.grown(half); };
    const auto touching = [&] {
        divide(cube(), mass);
        return std::ranges::any_of(
            portions_, [&](const Portion& portion) { return touches_matter(portion.place); });
    };
    bool joined = touching();
    if (const std::optional<Vec3> gap = joined ? std::nullopt : gap_to_matter(cube())) {
        center += *gap;
        joined = touching();
    }
    grid_.may_have_parted = grid_.may_have_parted || (!joined && !grid_.bricks.empty());

    // It grows from the matter outward, so that all of it is joined.
    Mass left = 0;
    for (std::size_t before = 0; std::exchange(before, portions_.size()) != portions_.size();) {
        std::erase_if(portions_, [&](const Portion& portion) {
            if (joined && !touches_matter(portion.place)) {
                return false;
            }
            const Mass rest =
                pour(open_cell(grid_, portion.place, center, is_free), portion, enthalpy);
            joined = joined || rest < portion.mass;
            left += rest;
            return true;
        });
    }
    for (const Portion& portion : portions_) {
        left += portion.mass;
    }
    overflow({center, left, enthalpy}, is_free);
}

void Caster::absorb(const CellGrid& other, const Pose& pose, FreeSpace is_free) {
    spills_.clear();
    for (CellIndex cell = 0; cell < other.brick_count() * brick_cells; ++cell) {
        if (!other.has_matter(cell)) {
            continue;
        }
        const Bounds own = matter_in(other, cell);
        const Vec3 center = grid_.to_lattice(pose.to_world(other.to_body(own.center())));
        Vec3 squares; // An upright box that is spread as widely as the turned one.
        for (unsigned axis = 0; axis < 3; ++axis) {
            const Vec3 edge =
                pose.rotation.rotate(times(own.size(), octant(1U << axis).as<double>()));
            squares += times(edge, edge);
        }
        const Vec3 half = Vec3{std::sqrt(squares.x), std::sqrt(squares.y), std::sqrt(squares.z)} *
                          (other.size / grid_.size / 2);
        divide({center - half, center + half}, other.mass(cell));
        Mass left = 0;
        for (const Portion& portion : portions_) {
            const CellIndex known = grid_.cell_at(portion.place);
            const bool ready = grid_.has_matter(known) && grid_.mould(known).cast != 0;
            left += pour(ready ? known : open_cell(grid_, portion.place, center, {}), portion,
                         other.enthalpy(cell));
        }
        if (left > 0) {
            spills_.push_back({center, left, other.enthalpy(cell)});
        }
    }
    for (const Spill& spill : spills_) {
        overflow(spill, is_free);
    }
    grid_.may_have_parted = true;
}

/// Notes the cells beside one that the search has not seen: to go on from, and to fill.
void Caster::look_beside(CellIndex cell, Vec3 center, FreeSpace is_free) {
    const CellPlace place = grid_.place_of(cell);
    for (unsigned side = 0; side < side_count; ++side) {
        CellIndex other = grid_.beside(cell, side);
        const bool solid = grid_.has_matter(other);
        if (other != no_cell && (grid_.detail(other).seen & cell_bit(other)) != 0) {
            continue;
        }
        if (solid) {
            reached_.push_back(other);
        }
        if (solid ? grid_.fill(other) < 0.99 : !grid_.mould(cell).walled(side)) {
            const Vec3 from = place.as<double>() + grid_.mould(cell).box().center().as<double>();
            if (const CellIndex opened = open_cell(grid_, place + toward(side), from, is_free);
                opened != no_cell) {
                other = opened;
                // Cells that have been begun come first, then those in hollows, then the nearest.
                const double distance = length(middle_of(place + toward(side)) - center);
                openings_.push_back(
                    {other, (solid ? 0 : 100) + std::popcount(grid_.open_sides(other)) + distance});
            }
        }
        if (other != no_cell) {
            grid_.detail(other).seen |= cell_bit(other);
            seen_.push_back(other);
        }
    }
}

/// Passes matter through the solid to the closest cells that have room.
void Caster::overflow(Spill spill, FreeSpace is_free) {
    if (spill.mass == 0) {
        return;
    }
    CellIndex start = no_cell;
    const CellPlace home = cell_holding(spill.center);
    const int reach =
        1 + static_cast<int>(cube_root(static_cast<double>(spill.mass) / grid_.whole));
    for (int radius = 0; radius <= reach && start == no_cell; ++radius) {
        double nearest = infinity;
        for_each_place(home - all_axes(radius), home + all_axes(radius), [&](CellPlace place) {
            const double distance = length(middle_of(place) - spill.center);
            if (distance < nearest && grid_.has_matter(grid_.cell_at(place))) {
                nearest = distance;
                start = grid_.cell_at(place);
            }
        });
    }
    if (start == no_cell) { // Nothing was free, and the mass must be kept.
        grid_.may_have_parted = grid_.may_have_parted || !grid_.bricks.empty();
        start = grid_.make_cell(home);
        grid_.remould(start, Mould::for_casting());
    }
    const auto fill = [&](CellIndex cell) {
        const Mass mass = std::min(spill.mass, grid_.room_left(cell));
        grid_.add(cell, mass, spill.enthalpy);
        spill.mass -= mass;
        return mass > 0;
    };
    fill(start);
    reached_.assign(1, start);
    seen_.assign(1, start);
    grid_.detail(start).seen |= cell_bit(start);
    std::size_t limit = longest_search;
    for (std::size_t next = 0; spill.mass > 0 && next < std::min(reached_.size(), limit);) {
        openings_.clear();
        for (const std::size_t end = reached_.size(); next < end; ++next) {
            look_beside(reached_[next], spill.center, is_free);
        }
        std::ranges::sort(openings_, {}, [](const Opening& opening) {
            return std::pair(opening.rank, opening.cell);
        });
        for (const Opening& opening : openings_) {
            if (const bool fresh = !grid_.has_matter(opening.cell); fill(opening.cell) && fresh) {
                reached_.push_back(opening.cell);
                ++limit;
            }
            abandon(grid_, opening.cell);
        }
    }
    for (const CellIndex cell : seen_) {
        grid_.detail(cell).seen = 0;
    }
    grid_.add(start, spill.mass, spill.enthalpy);
}

} // namespace scoria
