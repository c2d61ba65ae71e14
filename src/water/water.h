#pragma once

// One liquid on the grid: its bricks, its seas and its trapped air.

#include "core/mass.h"
#include "material/table.h"
#include "water/brick.h"
#include "water/sea.h"

#include <map>

namespace scoria::water {

inline constexpr double air_pressure = 101325; // Pa

/// Some liquid, on its way between the grid and something else.
struct Parcel {
    Mass mass = 0;
    double enthalpy = 0; // J/kg

    Amount amount() const { return {{mass, 0}, to_kilograms(mass) * enthalpy}; }
    Parcel& operator+=(const Parcel& other) {
        mass += other.mass;
        enthalpy += mass > 0 ? (other.enthalpy - enthalpy) * static_cast<double>(other.mass) /
                                   static_cast<double>(mass)
                             : 0;
        return *this;
    }
};

struct Pocket {
    double air = 0;   // m³ at the open air's pressure.
    double gauge = 0; // Pa over that.
};

/// The liquid at a point.
struct Dip {
    bool is_wet = false;
    double pressure = 0, enthalpy = 0;
    Vec3 velocity{};
};

/// What stands over a point.
struct Sounding {
    double level = 0; // The potential of its surface, from no datum.
    Vec3 velocity{};
};

struct Sums {
    double mass = 0, heat = 0, speed = 0; // kg, J and m/s
    Vec3 momentum{};
};

/// How much a measurement needs to find.
enum class Care : std::uint8_t { all, any_at_all };

/// A pool that fell asleep or woke.
struct Turn {
    bool asleep = false;
    std::uint32_t cells = 0;
    Vec3 center{};
};

/// Says whether a point lies in something else that the liquid is to pay no heed to.
struct Exemption {
    bool (*holds)(const void* context, Vec3 point) = nullptr;
    const void* context = nullptr;

    bool operator()(Vec3 point) const { return holds != nullptr && holds(context, point); }
};

class Water {
public:
    using Bricks = std::pmr::map<Place, Brick, PlaceOrder>;

    struct Cell {
        Brick* brick = nullptr; // Null if there is none.
        int index = 0;
    };

    explicit Water(Memory& memory);

    // ---- water.cpp
    void begin(MaterialIndex row, double density, double cell, Vec3 anchor, float enthalpy,
               const Land& land);
    MaterialIndex material() const { return material_; }
    double cell() const { return cell_; }
    Mass unit() const { return unit_; }
    double density() const { return to_kilograms(unit_) * full / (cell_ * cell_ * cell_); }
    double datum() const { return datum_; }
    bool is_mixed() const { return is_mixed_; }
    float usual_enthalpy() const { return usual_enthalpy_; }
    const Bricks& bricks() const { return bricks_; }
    Bricks& bricks() { return bricks_; }
    std::span<const Sea> seas() const { return seas_; }
    Vector<Pocket>& pockets() { return pockets_; }
    void forget_spent_pockets();
    Memory& memory() const { return *seas_.get_allocator().resource(); }

    Place place_of(Vec3 point) const;
    Vec3 center_of(Place cell) const { return (cell.as<double>() + Vec3{0.5, 0.5, 0.5}) * cell_; }
    Bounds bounds_of(Place brick) const {
        return {brick.as<double>() * (side * cell_),
                (brick + Place{1, 1, 1}).as<double>() * (side * cell_)};
    }
    Brick* find(Place brick) const;
    Cell cell_at(Place cell) const { return {find(brick_of(cell)), index_of(cell)}; }

    /// Calls `visit(brick)` for those that overlap a box, in order. It may make no more.
    template <class Visit>
    void for_each_in(const Bounds& box, const Visit& visit) const;

    /// Calls `visit(place)` for each brick's place in a box, unless there are more than `most`.
    template <class Visit>
    bool for_each_place(const Bounds& box, double most, const Visit& visit) const;

    /// Summed from cells and from the seas' balances, so it may be negative.
    Amount amount() const;
    /// From the datum.
    double level_of(const Sea& sea, const Potential& potential) const;

    void visit(Archive& archive, ShapeLinks& shapes, std::size_t material_count);

    // ---- making.cpp
    /// Finds a brick, or makes it asleep, with what a sea has there.
    Brick& brick_at(Place place, const Land& land);

    /// The obstacles in a box are no longer what they were.
    void resurvey(const Bounds& box, const Land& land);
    void regravitate(const Land& land);

    /// Gives cells for good to a sea's part of a box, since what is solid there is about to change.
    void keep(const Bounds& box, const Land& land);

    /// Wakes a sea where it ends in a box, since what held it back there may have gone.
    void unleash(const Bounds& box, const Land& land);

    // ---- filling.cpp
    /// @param hulls  Where `dry` does not count.
    /// @return What it added; nothing if that became a sea.
    Amount fill(const Site& site, std::span<const Site> dry, Vec3 velocity, float enthalpy,
                Exemption hulls, const Land& land);

    // ---- resting.cpp
    std::span<Brick* const> awake();
    std::uint32_t awake_cells();
    bool is_awake_in(const Bounds& box) const;

    /// Wakes what is in a box.
    /// @param rouses_sea  Whether a sea is to be given cells there.
    void stir(const Bounds& box, const Land& land, bool rouses_sea);
    void stir(Brick& brick);

    /// Before a step: gives all that is awake the neighbours that it needs.
    void spread(const Land& land, bool may_widen_seas);

    /// Call it when a brick's cells have changed.
    void summarise(Brick& brick, const Potential& potential) const;

    /// After a step: puts calm pools to sleep, and drops the bricks that are of no more use.
    void settle(const Potential& potential, double seconds, bool may_sleep, Vector<Turn>& turns);

    // ---- taps.cpp
    void give(const Parcel& parcel, Vec3 point, Vec3 velocity, const Land& land, double radius = 0);
    Parcel take(Mass wanted, Vec3 point, const Land& land);
    Parcel take_from(Cell cell, std::int32_t units);
    void take_exactly(Cell cell, Mass mass);

    /// The sea that rests at a point, which takes and gives there with no cells; or null.
    Sea* resting_sea_at(Vec3 point, const Potential& potential);
    void give_to(Sea& sea, const Parcel& parcel);

    /// Has a brick hold this many cells' worth for floating bodies.
    /// @param adopts  Whether a brick that has just been filled holds that already.
    void lend(Brick& brick, const Field& cells, bool adopts);

    /// Sets the cells at the rim of a sea's bricks back to rest.
    void restore(Brick& brick, const CellSet& rim, const Potential& potential);
    void add_heat(Vec3 point, double joules, const Potential& potential);
    /// Whether so much has found no room that no more can be counted.
    bool is_choked() const { return loose_ > std::int64_t{1} << 60; }
    /// For what rounding has kept out of its cells.
    void keep_heat(double joules) { loose_heat_ += joules; }
    void note_enthalpy(Brick& brick, double enthalpy);

    // ---- soundings.cpp
    Dip dip(Vec3 point, const Land& land) const;

    /// Nothing if the point is dry, or solid.
    /// @param height  How far up to look for a surface, before going by the pressure.
    std::optional<Sounding> sound(Vec3 point, double height, const Land& land) const;
    bool stands(Place cell, const Land& land) const;
    bool is_surface(Place cell, const Land& land) const;
    bool is_open(Place cell, int face) const;
    Vec3 velocity_in(Place cell) const;

    /// Whether any of it may be in a box.
    bool touches(const Bounds& box, const Potential& potential) const;

    /// @param region  With no shape, it is everywhere, and seas count by their balances.
    Sums measure(const Region& region, Exemption hulls, const Land& land, Care care) const;

    /// A cell, be it of a brick or of a resting sea.
    struct Glimpse {
        float room = 1, fill = 0, potential = 0, span = 1, head = 0, enthalpy = 0;
    };
    Glimpse glimpse(Place cell, const Land& land) const;
    const Sea* sea_at(Vec3 point, const Potential& potential) const;
    static Glimpse glimpse(const Brick& brick, int cell) {
        return {brick.room[cell], brick.fill(cell), brick.potential[cell],
                brick.span[cell], brick.head[cell], brick.enthalpy[cell]};
    }

private:
    void visit_bricks(Archive& archive);
    void survey(Brick& brick, const Land& land, const Bounds& changed);
    void find_potentials(Brick& brick, const Potential& potential) const;
    void find_sea(Brick& brick, const Land& land) const;
    Amount fill_brick(Brick& brick, const Region& region, std::span<const Site> dry, Vec3 velocity,
                      float enthalpy, Exemption hulls, const Land& land);
    void add_sea(const Site& site, std::span<const Site> dry, float enthalpy, Exemption hulls,
                 const Land& land);
    void wake(Brick& brick);
    void put_to_sleep(Brick& brick, const Potential& potential);
    void drop(Brick& brick);
    void gather_mist(Brick& brick);
    bool has_neighbour(Place cell) const;
    void settle_pools(const Potential& potential, double seconds, bool may_sleep,
                      Vector<Turn>& turns);
    void pour(Cell cell, std::int32_t units, double enthalpy);
    void use_loose();
    void lend(Cell cell, std::int32_t units, bool adopts);

    /// Lists in `reached_` the open cells that are nearest a point, by the way that liquid goes.
    void reach_from(Vec3 point, std::size_t count, bool wet_only, const Land& land);

    MaterialIndex material_ = 0;
    double cell_ = 1;
    Mass unit_ = 1; // Quanta.
    Vec3 anchor_;
    double datum_ = 0; // The potential at the anchor.
    float usual_enthalpy_ = 0;
    bool is_mixed_ = false; // Not all of it has that.
    Bricks bricks_;
    Vector<Sea> seas_;
    Vector<Pocket> pockets_;
    std::int64_t loose_ = 0; // Quanta that have found no cell yet, or that cells owe.
    double loose_heat_ = 0;  // J, less that of what is borrowed.
    Turn woken_{};           // Since the latest step.

    // Not state.
    bool is_listed_ = false;
    Vector<Brick*> awake_;
    Vector<Region> near_;
    Vector<Place> reached_;
    Vector<std::uint32_t> roots_;
};

template <class Visit>
bool Water::for_each_place(const Bounds& box, double most, const Visit& visit) const {
    if (box.empty()) {
        return true;
    }
    const Place low = brick_of(place_of(box.min));
    const Place high = brick_of(place_of(box.max));
    const Vec3 extent = (high - low).as<double>() + Vec3{1, 1, 1};
    if (extent.x * extent.y * extent.z > most) {
        return false;
    }
    for (std::int64_t z = low.z; z <= high.z; ++z) {
        for (std::int64_t y = low.y; y <= high.y; ++y) {
            for (std::int64_t x = low.x; x <= high.x; ++x) {
                visit(Place{x, y, z});
            }
        }
    }
    return true;
}

template <class Visit>
void Water::for_each_in(const Bounds& box, const Visit& visit) const {
    const auto look_up = [&](Place place) {
        if (Brick* brick = find(place)) {
            visit(*brick);
        }
    };
    if (for_each_place(box, static_cast<double>(bricks_.size()) / 4, look_up)) {
        return;
    }
    const Place low = brick_of(place_of(box.min));
    const Place high = brick_of(place_of(box.max));
    for (const auto& [place, brick] : bricks_) {
        if (min(max(place, low), high) == place) {
            visit(const_cast<Brick&>(brick));
        }
    }
}

} // namespace scoria::water
