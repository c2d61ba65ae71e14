#pragma once

#include "coupling/water_bodies.h"

namespace scoria {

/// As in scoria_water_def.
struct WaterLaws {
    double cell = 0.25;
    std::uint32_t budget = 1'000'000;

    void check() const;
    friend bool operator==(const WaterLaws&, const WaterLaws&) = default;
};

/// As in scoria_pipe_def.
struct Pipe {
    Vec3 from, to;
    double area = 0.01, flow = 0;
    bool is_pump = false;
    Handle on;
    double passed = 0; // m³/s, in the latest step.

    void check() const;
    void visit(Archive& archive) { archive.values(from, to, area, flow, is_pump, on, passed); }
};

/// A body that water flows around, as it was when the cells near it were last surveyed.
struct Blocker {
    Handle body;
    std::uint64_t form = 0;
    Pose pose;
    Bounds bounds;
};

/// All that a world holds of grid water, but for its pipes.
struct WaterState {
    static constexpr std::size_t most_viewers = 64;

    explicit WaterState(Memory& memory)
        : viewers(&memory), liquids(&memory), blockers(&memory), bilges(&memory) {}

    bool is_unused() const { return laws == WaterLaws{} && viewers.empty() && liquids.empty(); }
    void clear();
    Amount amount() const;
    Amount amount(std::size_t liquid) const;
    void visit(Archive& archive, ShapeLinks& shapes, std::size_t material_count);

    WaterLaws laws;
    Vector<Vec3> viewers;
    Vector<water::Water> liquids; // One for each material.
    Vector<Blocker> blockers;     // In order of slot.
    Vector<Bilge> bilges;         // In order of their bodies' ids, and then of their rooms.
    std::uint64_t land_key = 0;   // Of the gravity and the tank that the bricks were made for.
    Bounds tank;
    std::uint32_t substeps = 0, iterations = 0; // In the latest step.
};

} // namespace scoria
