#pragma once

// The dynamic bodies through one step, as the liquid moves them. None of it is state.

#include "particles/backend.h"
#include "particles/obstacles.h"
#include "particles/resistance.h"

namespace scoria {

/// Units are SI.
struct FreeBody {
    const Proxy* proxy = nullptr;
    Spread spread; // In world axes, as the step found it.
    Pose pose;     // At the start of the substep.
    Twist twist, support;
    Bounds leeway; // The tank keeps its centre within this.
    bool asleep = false;
    Shove shove;
    double known_volume = 0;

    // Found at most once a step, and only in calm liquid; see waterline.h.
    bool surveyed = false;
    std::optional<double> level;
    std::optional<Screw> to_balance;

    const Dynamics& dynamics() const { return proxy->dynamics; }
    Vec3 center() const { return pose.to_world(dynamics().center); }
    double volume() {
        return known_volume > 0 ? known_volume : known_volume = proxy->shape->solidity().volume;
    }
    Pose pose_after(double seconds) const;

    /// Whether a sleeper would stay where it is under this force and torque.
    bool withstands(const Screw& load) const;

    /// Wakes it in mid-step. What held it goes on doing so until the step is over.
    /// @param step  Its length in seconds.
    void wake(double step);
};

class FreeBodies {
public:
    explicit FreeBodies(Memory& memory) : bodies_(&memory), places_(&memory), shoves_(&memory) {}

    void start_step(const Surroundings& surroundings, double duration, double spacing);
    std::span<const Proxy> proxies() const { return surroundings_->bodies; }
    double step_duration() const { return duration_; }

    /// The dynamic body that has this proxy. It keeps its address through the step.
    FreeBody& operator[](std::uint32_t proxy);

    /// Takes in all that are awake. It must come before the first substep.
    void release();

    /// Moves those that are awake through a substep as if there were no liquid.
    void predict(double duration, Obstacles& obstacles);

    /// Ends the substep where the obstacles now end.
    void advance(const Obstacles& obstacles);

    /// Valid until the next step.
    std::span<const Shove> shoves();

private:
    Bounds leeway_of(const Proxy& proxy) const;

    const Surroundings* surroundings_ = nullptr;
    double duration_ = 0, spacing_ = 0;
    Vector<FreeBody> bodies_;      // Those that are awake, or that liquid has come near.
    Vector<std::uint32_t> places_; // In `bodies_`, by proxy.
    Vector<Shove> shoves_;
};

} // namespace scoria
