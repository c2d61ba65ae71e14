#pragma once

#include "rigid/islands.h"
#include "world/state.h"

namespace scoria {

/// The state, laid out as the solvers want to see it. It is a pure function of the state, kept from
/// step to step so that what stands still costs nothing.
class Setting {
public:
    explicit Setting(Memory& memory);

    // One of these must follow each change of the state but advance_bodies(). None throws.
    void invalidate() { valid_ = false; }
    /// That body has come, gone or changed.
    void update(const State& state, Handle body);
    /// Only its velocity or its rest has. This one may be called from for_each_near().
    void update_motion(const State& state, Handle body);
    /// A drain or a force has.
    void update_regions(const State& state);

    /// Its proxies carry the motion of the coming step.
    const Surroundings& surroundings(const State& state);

    /// Calls `visit(slot)` for each body whose bounds overlap `region`, in no fixed order.
    template <class Visit>
    void for_each_near(const State& state, const Bounds& region, const Visit& visit) {
        if (valid_) {
            tree_.search(region, visit);
            return;
        }
        state.bodies.for_each([&](Handle handle, const Body& body) {
            if (body.region().bounds().overlaps(region)) {
                visit(handle.index());
            }
        });
    }

    // These need surroundings() to have been called since the latest change.
    const Proxy& proxy(Handle body) const { return proxies_[proxy_of_slot_[body.index()]]; }
    Handle handle_of(std::uint32_t proxy) const { return handles_[proxy]; }

    /// The bodies that are awake or may yet be driven, in order of slot.
    std::span<const Handle> restless() const { return restless_; }
    bool has_dynamic_bodies() const { return dynamic_count_ > 0; }
    Playground playground(State& state, std::span<const Shove> shoves, Deputy& deputy,
                          double duration);

    /// Has the proxies end this many seconds early, until advance_bodies() or invalidate().
    void shorten_step(const State& state, double early);

    /// Moves the driven bodies to the ends of their proxies, once the state's clock has ticked, and
    /// catches up with the dynamic ones that have `moved`.
    /// @return Whether any matter moved.
    bool advance_bodies(State& state, std::span<const Handle> moved);

private:
    void rebuild(const State& state);
    void describe(const State& state, Handle handle);
    void describe_dynamic(const State& state, Handle handle);
    void insert(Handle handle);
    void remove(Handle handle);
    void list_regions(const State& state);
    void place_regions(const State& state);

    bool valid_ = false;
    Surroundings surroundings_;
    Vector<Proxy> proxies_; // In order of slot, as are the next two.
    Vector<Handle> handles_;
    Vector<Vec3> torques_;
    Vector<std::uint32_t> proxy_of_slot_;
    BoundsTree tree_;
    Vector<Handle> restless_;
    std::uint32_t dynamic_count_ = 0;
    Vector<PointGravity> gravities_;
    Vector<RegionForce> forces_;
    Vector<std::pair<RegionForce, Bounds>> former_forces_, present_forces_;
    Vector<Region> drains_;
    Vector<Rheology> rheology_;
};

} // namespace scoria
