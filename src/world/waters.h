#pragma once

#include "water/flow.h"
#include "world/world.h"

namespace scoria {

/// The stage of a step in which grid water moves, and all else that the world does with it. It
/// holds no state.
class Waters {
public:
    explicit Waters(World& world);

    // ---- waters.cpp
    void step(double rate);
    void set_laws(const WaterLaws& laws, std::span<const Vec3> viewers);
    void fill(const LiquidKind& kind, Vec3 velocity, const water::Site& site,
              std::span<const water::Site> dry);

    /// A body's shape is about to change in a box, and has changed.
    void before_edit(const Bounds& box);
    void after_edit(Handle handle, const Bounds& box);
    void stir(const Bounds& box);

    /// Call it when the state has been replaced.
    void reconsider() { ++revision_; }

    /// Valid until the world next changes.
    const water::Land& land();

    // ---- water_fixtures.cpp
    void remove(const Region& region, Cause cause);
    void blow_on(const Blast& blast);

    /// The kilograms of cells in a region, and a heater's gift to each of those.
    double weigh(const Region& region);
    void supply(const Region& region, double joules_per_kilogram);

    // ---- water_floats.cpp
    struct Berth {
        const Body* body;
        const water::Hull* hull;
        std::span<Bilge> bilges;
        Bounds bounds;
    };
    std::span<const Berth> berths();

    /// The room of a floating hull that a point is in, or null.
    Bilge* bilge_at(Vec3 point);
    water::Exemption hulls();

    // ---- water_queries.cpp
    struct Found {
        water::Dip dip;
        const water::Water* liquid = nullptr;
    };
    Found dip(Vec3 point);
    WetLine trace(Vec3 from, Vec3 to);
    water::Sums measure(std::size_t liquid, const Region& region,
                        water::Care care = water::Care::all);
    std::uint32_t awake_cells();
    std::uint64_t revision() const { return revision_; }

private:
    // ---- waters.cpp
    water::Water& liquid_for(MaterialIndex row, Vec3 near, float enthalpy);
    void follow_land();
    void follow_blockers();
    bool blocks(const Body& body, bool did);
    bool is_watched(const Bounds& bounds) const;
    void move(water::Water& liquid, double seconds);

    // ---- water_fixtures.cpp
    void emit(double rate);
    void pump(Pipe& pipe, double seconds);
    void push(const RegionForce& force, double seconds);
    void drain(water::Water& liquid, const Region& region, Cause cause, bool spares_sleepers);
    void keep_in_bounds(water::Water& liquid);
    void deliver(std::size_t liquid, const water::Parcel& parcel, Vec3 point, Vec3 velocity,
                 double radius);

    // ---- water_floats.cpp
    const water::Hull& hull_of(const Body& body);
    bool has_rooms(const Body& body);
    std::span<Bilge> bilges_of(Handle handle);
    std::span<Bilge> fit_out(Handle handle, const water::Hull& hull, std::size_t liquid);
    void empty_wrecks();
    void float_bodies(double seconds, bool adopts);
    void float_body(Handle handle, double seconds);
    void lean_on(Handle handle);
    void rest_or_wake(Handle handle, const Wash& before, bool is_steady, double seconds);
    void displace(std::size_t liquid, Vec3 point, double volume);
    void catch_falls(const Berth& berth);
    bool fill_rooms(std::size_t liquid, const Region& region, float enthalpy);

    // ---- water_queries.cpp. These need land() and berths() to have been called.
    Found dip_here(Vec3 point);
    bool is_wet_near(const Bounds& bounds) const;

    // ---- water_particles.cpp
    void meet_particles(double seconds);
    void splash(water::Water& liquid);

    // ---- water_heat.cpp
    void trade_heat(double seconds);
    void heat_body(Handle handle, double seconds);
    void quench(Handle handle, double seconds);
    void chill(water::Water& hot, water::Water& cold, double seconds);
    void even_out(water::Water& liquid, water::Brick& brick, double seconds);
    /// Liquid takes heat from something at that temperature, and boils against it if that is hot.
    void warm(water::Water& liquid, Vec3 point, double joules, double celsius);
    void boil(water::Water& liquid, const water::Parcel& parcel, Vec3 point);

    struct KnownHull {
        std::uint64_t form;
        std::shared_ptr<water::Hull> hull;
        std::uint64_t used;
    };
    struct Displaced {
        std::size_t liquid;
        Vec3 point;
        double volume;
    };
    struct Loan {
        std::size_t liquid;
        water::Brick* brick;
        water::Field cells;
    };

    World& world_;
    State& state_;
    WaterState& waters_;
    water::Flow flow_;
    water::Land land_;
    Vector<water::Potential::Point> points_;
    Vector<Region> obstacles_;
    Vector<KnownHull> hulls_; // In order of form.
    std::uint64_t revision_ = 0;

    // Of one step, or less.
    Vector<Blocker> blockers_;
    Vector<Bounds> changed_, vacated_;
    Vector<Berth> berths_;
    Vector<Loan> loans_;
    Vector<Displaced> displaced_;
    Vector<water::Turn> turns_;
    Vector<Birth> births_;
    Vector<Kick> kicks_;
    Vector<std::uint32_t> removals_;
    Arena arena_;
};

} // namespace scoria
