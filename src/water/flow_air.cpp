// Air that no path joins to the open is a pocket, and follows Boyle's law.

#include "water/flow.h"

namespace scoria::water {
namespace {

constexpr double smallest_pocket = 4; // Cells. A smaller one just closes.
constexpr std::uint16_t most_pockets = 4000;

// A pocket's surface is given enough inertia that it swings no faster than this in a step, and its
// pressure leads its volume by so many steps, which damps that.
constexpr double fastest_swing = 0.3, lead = 3;

/// Spreads the open air within a brick and from its neighbours. Returns whether it spread at all.
bool spread_vents(Work& work) {
    CellSet& vented = work.vented;
    const CellSet before = vented;
    CellSet last;
    do {
        last = vented;
        each_axis([&](int axis) {
            const Work& low = *work.near[2 * axis];
            const Work& high = *work.near[2 * axis + 1];
            const CellSet& open = work.passages[axis];
            vented |= from_below(axis, vented, low.vented) & open & work.gas;
            vented |= from_above(axis, vented & open, high.vented & high.passages[axis]) & work.gas;
        });
    } while (vented.items != last.items);
    return vented.items != before.items;
}

} // namespace

// The open air is wherever no brick is, and at the top of the tank.
void Flow::vent(const Water& water, const Land& land) {
    run([&](Work& work) {
        const Brick& brick = *work.brick;
        work.gas = work.vented = {};
        for (int row = 0; row < row_count; ++row) {
            work.gas.add_row(row, (work.fill.row(row) < 0.5F) & (brick.room.row(row) > 0));
        }
        for (int face = 0; face < face_count; ++face) {
            const Place place = brick.place + toward(face);
            if (work.near[face] == nothing_ && work.gas.near_face(face, 1).any() &&
                (water.find(place) == nullptr || !water.find(place)->is(Brick::awake)) &&
                land.tank.overlaps(water.bounds_of(place).grown(-0.01 * cell_))) {
                work.vented |= work.gas.near_face(face, 1);
            }
        }
        if (const double below = (land.tank.max.y - water.bounds_of(brick.place).min.y) / cell_;
            below < side + 0.5) {
            work.vented |= work.gas.near_face(
                3, std::clamp(side + 2 - static_cast<int>(std::max(below, 0.0)), 1, side - 1));
            work.vented |= below < 3 ? work.gas : CellSet{};
        }
        work.is_queued = true;
    });
    queue_.clear();
    for (Work& work : works_) {
        queue_.push_back(&work);
    }
    while (!queue_.empty()) {
        Work& work = *queue_.back();
        queue_.pop_back();
        work.is_queued = false;
        if (work.vented.items == work.gas.items || !spread_vents(work)) {
            continue;
        }
        for (Work* other : work.near) {
            if (other != nothing_ && !std::exchange(other->is_queued, true)) {
                queue_.push_back(other);
            }
        }
    }
}

// Lists its cells, and the liquid ones around them. Returns its volume in cells.
double Flow::flood_pocket(Work& start, int cell) {
    double volume = 0;
    std::size_t next = spots_.size();
    const auto add = [&](Work& work, int index) {
        work.vented.set(index, true);
        spots_.push_back({&work, index});
        volume += work.brick->room[index] * std::max(1 - work.fill[index], 0.0F);
    };
    for (add(start, cell); next < spots_.size(); ++next) {
        const auto [work, index] = spots_[next];
        for (int face = 0; face < face_count && work->gas.has(index); ++face) {
            const Place place = cell_in({}, index) + toward(face);
            Work& other = brick_of(place) == Place{} ? *work : *work->near[face];
            const int beyond = index_of(place);
            if ((face % 2 == 0 ? work->open[face / 2][index] : other.open[face / 2][beyond]) > 0 &&
                !other.vented.has(beyond)) {
                add(other, beyond);
            }
        }
    }
    return volume;
}

// Each pocket's air is shared among the new ones, by how many of its cells they have.
void Flow::share_air(Water& water, std::span<const Found> found) {
    const std::span<const Pocket> before = water.pockets();
    const std::span<double> counts = arena_.take<double>(before.size() + 1, 0);
    for (const Work& work : before.empty() ? works_.first(0) : works_) {
        work.gas.for_each([&](int cell) { ++counts[work.brick->pocket[cell]]; });
    }
    const double cube = double{cell_} * cell_ * cell_;
    pockets_.clear();
    for (const auto [first, end, volume] : found) {
        double air = 0, gauge = 0, fresh = 0, cells = 0;
        for (const auto [work, cell] : std::span(spots_).subspan(first, end - first)) {
            if (const std::uint16_t label = work->brick->pocket[cell]; work->gas.has(cell)) {
                air += label > 0 ? before[label - 1U].air / counts[label] : 0;
                gauge += label > 0 ? before[label - 1U].gauge : 0;
                fresh += label > 0 ? 0 : 1;
                ++cells;
            }
        }
        // A few cells that were no pocket's are only where one has swollen to.
        air += fresh > cells / 2 ? volume * cube * fresh / cells : 0;
        const double now =
            std::clamp(air_pressure * (air / (volume * cube) - 1), -air_pressure, 1e9);
        const double surface = static_cast<double>(end - first) - cells;
        const double stiffness =
            (air_pressure + now) / water.density() * surface / (volume * cell_ * cell_);
        const double earlier = fresh < cells ? gauge / (cells - fresh) : now;
        pockets_.push_back({air, now});
        for (const auto [work, cell] : std::span(spots_).subspan(first, end - first)) {
            work->air[cell] = static_cast<float>((now + lead * (now - earlier)) / water.density());
            work->slack[cell] = static_cast<float>(stiffness * request_.seconds * request_.seconds /
                                                   (fastest_swing * fastest_swing));
        }
    }
}

void Flow::trap_air(Water& water, const Land& land) {
    vent(water, land);
    spots_.clear();
    found_.clear();
    for (Work& work : works_) {
        CellSet shut{};
        for (int z = 0; z < side; ++z) {
            shut[z] = work.gas[z] & ~work.vented[z];
        }
        shut.for_each([&](int cell) {
            const std::size_t first = spots_.size();
            const double volume = work.vented.has(cell) ? 0 : flood_pocket(work, cell);
            if (volume >= smallest_pocket && found_.size() < most_pockets) {
                found_.push_back({first, spots_.size(), volume});
            }
        });
    }
    has_air_ = !found_.empty();
    if (!has_air_ && water.pockets().empty()) {
        return;
    }
    run([](Work& work) { work.air = work.slack = {}; });
    share_air(water, found_);

    // Those of sleeping bricks keep their numbers, and the new ones take the rest.
    Vector<Pocket>& pockets = water.pockets();
    for (const Work& work : works_) {
        for (std::uint16_t& label : work.brick->pocket) {
            if (label != 0) {
                pockets[std::exchange(label, 0) - 1U] = {};
            }
        }
    }
    std::size_t slot = 0;
    for (std::size_t index = 0; index < found_.size(); ++index, ++slot) {
        while (slot < pockets.size() && pockets[slot].air > 0) {
            ++slot;
        }
        pockets.resize(std::max(pockets.size(), slot + 1));
        pockets[slot] = pockets_[index];
        for (const auto [work, cell] : std::span(spots_).subspan(
                 found_[index].first, found_[index].end - found_[index].first)) {
            work->brick->pocket[cell] =
                static_cast<std::uint16_t>(std::min<std::size_t>(slot + 1, 65535));
        }
    }
    water.forget_spent_pockets();
}

} // namespace scoria::water
