#pragma once

#include "body/proxy.h"
#include "geometry/bounds_tree.h"

namespace scoria {

/// A body during one substep.
struct Obstacle {
    const Shape* shape = nullptr;
    Pose from, to;
    Bounds swept;
    double travel = 0; // No point of it moves further.
    std::uint32_t mask = 0;
    bool dynamic = false;
};

Obstacle make_obstacle(const Proxy& body, const Pose& from, const Pose& to);

/// `body` from one share of the step to another.
Obstacle make_obstacle(const Proxy& body, double from, double to);

/// Whether the obstacle's surface or inside may come within `bounds` at its first pose or later.
bool may_touch(const Obstacle& obstacle, const Bounds& bounds);

/// The point of a shape that lies furthest along `direction`, which is of unit length.
Vec3 extreme_point(const Shape& shape, const Pose& pose, Vec3 direction);

/// An obstacle for each body, in a tree, so that those which lie far off cost nothing.
class Obstacles {
public:
    explicit Obstacles(Memory& memory) : all_(&memory), found_(&memory), tree_(memory) {}

    /// Has each body stand at its pose.
    void start_step(std::span<const Proxy> bodies, std::uint32_t workers);

    std::span<const Obstacle> all() const { return all_; }
    const Obstacle& operator[](std::uint32_t index) const { return all_[index]; }

    void set(std::uint32_t index, const Obstacle& obstacle);

    /// Must come between a change and searches from several threads.
    void prepare() {
        tree_.search({}, [](std::uint32_t) {});
    }

    /// The indices of those whose sweeps overlap `bounds`, in order. They are the worker's to
    /// change until it next asks.
    std::span<std::uint32_t> near(const Bounds& bounds, std::uint32_t worker);

private:
    Vector<Obstacle> all_;
    Vector<std::uint32_t> found_; // Room for all, for each worker.
    BoundsTree tree_;
};

} // namespace scoria
