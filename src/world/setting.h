#pragma once

#include "world/state.h"

namespace scoria {

/// The state, laid out as the liquid's back end wants to see it. It is a pure function of the
/// state, kept from step to step so that what stands still costs nothing.
class Setting {
public:
    explicit Setting(Memory& memory);

    /// Call it whenever the state changes other than by advance_bodies().
    void invalidate() { valid_ = false; }

    /// Its proxies carry the motion of the coming step.
    const Surroundings& surroundings(const State& state);

    // These need surroundings() to have been called since the latest change.
    const Proxy& proxy(Handle body) const { return proxies_[proxy_of_slot_[body.index()]]; }

    /// Has the proxies end this many seconds early, until advance_bodies() or invalidate().
    void shorten_step(const State& state, double early);

    /// Moves the bodies to the ends of their proxies, once the state's clock has ticked.
    /// @return Whether any matter moved.
    bool advance_bodies(State& state);

private:
    void rebuild(const State& state);
    void place_regions(const State& state);

    bool valid_ = false;
    Surroundings surroundings_;
    Vector<Proxy> proxies_;
    Vector<std::uint32_t> proxy_of_slot_;
    Vector<Handle> restless_; // The bodies that may yet move.
    Vector<PointGravity> gravities_;
    Vector<RegionForce> forces_;
    Vector<Region> drains_;
    Vector<Rheology> rheology_;
};

} // namespace scoria
