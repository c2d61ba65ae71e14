#pragma once

#include "coupling/heat_flow.h"
#include "heat/melt.h"
#include "world/world.h"

namespace scoria {

/// The stages of a step that move heat and then change the form of matter. It holds no state.
class Forms {
public:
    explicit Forms(World& world);

    // ---- forms.cpp
    /// @param births  What emitters released in this step.
    void step(std::span<const Birth> births, double rate);

    /// Call it when matter or its laws have changed other than by a step.
    void reconsider() { calm_ = false; }

    // ---- hardening.cpp
    /// Readies what has melted or grown for a blow of this energy, if that could mark it.
    void brace(Handle handle, double joules);

    void brace_for_blows(double rate);

private:
    void make_pass(const HeatRequest& request, double rate);
    /// Frozen drops that touch each other.
    struct Floe {
        std::span<const DropIndex> drops;
        std::span<const Wetting* const> touches; // With bodies that they could join.
        bool whole = false;                      // No liquid of its material touches it.
    };

    // ---- forms.cpp
    HeatRequest request_for(double rate);
    void change_forms(const HeatRequest& request, double seconds);
    void boil(std::uint64_t seed);
    void hand_back(bool with_enthalpies);
    Mass particle_mass(MaterialIndex row) const;
    bool may_add_casting(std::uint32_t spare);
    void gather_obstacles(const Bounds& near, Handle except, Handle also_except = {});

    /// Where solid may go in that body's frame, among the obstacles that were gathered last.
    FreeSpace free_space(const Body& body);
    void raise(EventType type, Handle body, Handle other = {}, std::uint64_t count = 0);

    // ---- freezing.cpp
    void freeze();
    void set(const Floe& floe);
    Handle choose_host(const Floe& floe, Vec3 velocity) const;
    Handle cast(const Floe& floe, Vec3 velocity);
    void deposit(const Floe& floe, Body& body);
    void weld(Handle host, Handle other);

    // ---- hardening.cpp

    // ---- melting.cpp
    void reshape(Handle handle, double seconds, std::uint64_t seed);
    void drain(Handle handle, double seconds);
    void sag(Handle handle, double seconds);
    void catch_up(Handle handle);
    void part(Handle handle);
    bool is_held(const Cells& cells, const Pose& pose) const;
    void release_melt(Handle handle, std::uint64_t seed);
    void dissolve(Handle handle, std::uint64_t seed);
    void find_room(Handle except, std::uint8_t layer);
    Birth birth_from(const Body& body, Vec3 position, Mass mass) const;
    std::uint32_t particle_room() const;

    World& world_;
    State& state_;
    HeatFlow flow_;
    bool calm_ = false; // If it is true, HeatFlow::is_calm() would be.

    // Of one pass.
    std::optional<std::uint32_t> castings_;
    Vector<HeatSource> sources_;
    Vector<Handle> changing_;
    Vector<DropIndex> boiled_;
    Vector<std::uint32_t> removals_;
    Vector<Kick> kicks_;
    Vector<Birth> births_;
    Vector<Thaw> thaws_;
    Vector<Region> obstacles_;
    Vector<CellsRef> pieces_;
    Vector<Vec3> sites_;
    Vector<Proxy> others_;
    Vector<std::pair<std::uint32_t, double>> threats_; // A body's slot, and joules.
    Pose free_frame_;
    Bounds free_tank_;
    Vector<Bounds> reaches_; // Of the obstacles, in the world.
};

} // namespace scoria
