#pragma once

// Moves a liquid's awake bricks on: a staggered grid, projected on its head, with mass that moves
// in whole units. Nothing in it is state.

#include "water/poisson.h"
#include "water/water.h"

namespace scoria::water {

struct FlowRequest {
    double seconds = 0;
    double viscosity = 0, tension = 0; // Both over the density.
    std::uint64_t turn = 0;            // One more in each step.
};

struct FlowOutcome {
    std::uint32_t substeps = 0, iterations = 0;
};

/// What a brick needs while it moves.
struct Work {
    Brick* brick;
    Few<Work*, face_count> near;
    Field fill;
    Fields open;  // Its apertures, but shut toward bricks that take no part.
    Fields next;  // Velocities, and later the mass that crosses faces.
    Fields spare; // Velocities at centres.
    Fields lean;  // Which way fill rises.
    Fields gain;  // What a face's velocity gains for a step in the solution.
    Field drag;
    Field stands;    // 1 on liquid or on something solid.
    Field air, skin; // Pressure over density: of trapped air, and from surface tension.
    Field slack;     // The least distance at which that air's surface is taken to be, in cells.
    Field warmth;
    Few<CellSet, face_count> brinks; // The rims of holes, for flow each way along each axis.
    CellSet rim;                     // Held at its sea's level.
    CellSet wet, unknown, gas, vented;
    Few<CellSet, 3> passages;       // Its open faces,
    Few<CellSet, 3> solved, moving; // those of liquid, and all that have a velocity.
    std::uint64_t live;             // The rows that are wet, or beside what is.
    FineNode node;
    bool has_brinks, is_queued;
    bool is_deep; // It has no air.
};

class Flow {
public:
    explicit Flow(Memory& memory);

    // ---- flow_strides.cpp
    FlowOutcome step(Water& water, const Land& land, const FlowRequest& request);

private:
    std::span<const bool> find_due(std::span<Brick* const> bricks, const FlowRequest& request,
                                   double cell);

    // ---- flow.cpp
    /// @param bricks  In order, and with all the awake ones that they touch.
    FlowOutcome advance(Water& water, std::span<Brick* const> bricks, const Land& land,
                        const FlowRequest& request);
    void cast(Water& water, std::span<Brick* const> bricks);
    void find_rims(Work& work, const Water& water) const;

    template <class Pass>
    void run(const Pass& pass) {
        jobs_->for_each_range(works_.size(), 2, [&](std::size_t first, std::size_t end) {
            for (Work& work : works_.subspan(first, end - first)) {
                pass(work);
            }
        });
    }

    // ---- flow_velocity.cpp
    std::uint32_t accelerate();
    void predict(Work& work) const;
    void thicken();
    void press(Work& work) const;
    void balance(Work& work) const;
    void correct(Work& work) const;

    // ---- flow_extension.cpp
    void extend_into_air();

    // ---- flow_mass.cpp
    void move_mass(bool backward);

    // ---- flow_air.cpp
    void trap_air(Water& water, const Land& land);
    void vent(const Water& water, const Land& land);
    double flood_pocket(Work& start, int cell);
    struct Found {
        std::size_t first, end; // Of its spots.
        double volume;
    };
    void share_air(Water& water, std::span<const Found> found);

    // ---- flow_tension.cpp
    void find_curvature(Work& work) const;

    struct Spot {
        Work* work;
        int cell;
    };

    Arena arena_, patch_arena_;
    Poisson poisson_;
    Vector<Spot> spots_;
    Vector<Found> found_;
    Vector<Work*> queue_;
    Vector<Pocket> pockets_;

    // Of one step.
    const Land* land_ = nullptr;
    Jobs* jobs_ = nullptr;
    FlowRequest request_;
    std::span<Work> works_;
    Work* nothing_ = nullptr;
    Brick no_brick_{};
    float cell_ = 1, seconds_ = 0; // Of a substep.
    bool has_air_ = false, has_tension_ = false, is_mixed_ = false;
};

/// A field of a work's brick, and of its neighbours'.
template <class AnyField>
Around<AnyField> around(const Work& work, AnyField Brick::* field) {
    return around(work, [=](const Work& own) -> const AnyField& { return own.brick->*field; });
}

inline Around<Field> around(const Work& work, Field Work::* field) {
    return around(work, [=](const Work& own) -> const Field& { return own.*field; });
}

inline Around<Field> around(const Work& work, Fields Work::* fields, int axis) {
    return around(work, [=](const Work& own) -> const Field& { return (own.*fields)[axis]; });
}

inline Few<Around<Field>, 3> around(const Work& work, Fields Work::* fields) {
    return {{around(work, fields, 0), around(work, fields, 1), around(work, fields, 2)}};
}

inline Around<Field> velocity_around(const Work& work, int axis) {
    return around(work, [=](const Work& own) -> const Field& { return own.brick->velocity[axis]; });
}

inline Lanes fill_of(const Brick& brick, int row) {
    return to_floats(brick.mass.row(row)) / (greater(brick.room.row(row), all(0.01F)) * full);
}

} // namespace scoria::water
