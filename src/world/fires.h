#pragma once

#include "coupling/fire_heat.h"
#include "world/world.h"

namespace scoria {

/// The stage of a step in which things burn. It holds no state.
class Fires {
public:
    explicit Fires(World& world);

    // ---- fires.cpp
    void step(double rate);

    /// Call it when the state has been replaced.
    void reconsider() { is_listed_ = false; }

    /// That body has patches, which may have something to do.
    void enlist(Handle handle);
    Draught draught_at(Vec3 point) const;

    /// Sets each flux to the W/m² that flames give a surface at that point which faces them.
    void feel(std::span<const Vec3> points, Handle except, std::span<double> fluxes);

    // ---- kindling.cpp
    void ignite(const Region& region);

    // ---- fire_pass.cpp, for Forms.
    /// Adds to the request what a pass of heat must do for fire.
    void ask_of(HeatRequest& request);
    void trade_heat(HeatFlow& flow, const HeatRequest& request, double game_seconds);
    /// Returns the drops that have burnt away, which it has booked.
    std::span<const DropIndex> burn_liquid(HeatFlow& flow, const HeatRequest& request,
                                           double game_seconds);
    /// Gives patches to what the pass found hot enough. Their cells go, so this comes last.
    void end_pass();

private:
    // ---- fires.cpp
    void list_active();
    void list_blazes();
    bool is_due(Handle handle, const Body& body, double rate) const;
    void update(Handle handle);
    void look_around(Handle handle, const Body& body);
    void book(MaterialIndex row, const FireBooks& books);
    void tell(Handle handle);
    Burning burning_of(Body& body, FireBooks& books) const;
    std::span<const Handle> bodies_near(const Bounds& bounds);

    // ---- kindling.cpp
    Fuel& kindle(Handle handle);
    const Fuel& layout_for(const Body& body);
    void reach_out(const Blaze& blaze);
    void leap(Handle from, Handle to, double jump);
    void pilot(Handle handle, Vec3 local);
    void note_wetting(double rate);

    // ---- crumbling.cpp
    void crumble(Handle handle);

    // ---- fumes.cpp
    void give_off(const Blaze& blaze, MaterialIndex row, const FireDials& dials, double seconds,
                  std::uint64_t seed);
    void move_fumes(double rate);
    void land(Ember& ember, double seconds);

    struct Layout {
        std::uint64_t digest;
        double size;
        FuelRef fuel;
    };

    World& world_;
    State& state_;
    FireHeat heat_;
    bool is_listed_ = false;
    Vector<Handle> active_; // In order of slot. Some may have gone, or gone cold.
    Vector<Layout> layouts_;

    // Of one step, or less.
    Vector<Blaze> blazes_;
    Vector<const Blaze*> near_, far_;
    Vector<Handle> due_, found_, scorched_;
    Vector<Screen> screens_;
    Vector<Bounds> hot_spots_;
    Vector<std::uint32_t> numbers_;
    Arena arena_;
};

} // namespace scoria
