#pragma once

#include "material/table.h"
#include "particles/backend.h"
#include "world/laws.h"
#include "world/stream.h"

namespace scoria {

/// What new liquid is made of.
struct LiquidKind {
    MaterialIndex material = MaterialTable::water;
    double temperature = usual_temperature;
    std::uint32_t layer = 0;

    Substance substance(const MaterialTable& materials, const Laws& laws) const;
    void check(const MaterialTable& materials) const;
};

/// As in scoria_emitter_def.
struct EmitterSettings {
    LiquidKind liquid;
    Vec3 position, velocity;
    double flow = 0.001, radius = 0;
    double start = 0, stop = infinity;
    Handle on;
    bool on_grid = false;

    /// @param down  Which way liquid wells out if it has no velocity, in the emitter's frame.
    Nozzle nozzle(const Laws& laws, Vec3 down) const;
    void check(const MaterialTable& materials, const Laws& laws) const;
};

struct Emitter {
    explicit Emitter(Memory& memory) : stream(memory) {}

    EmitterSettings settings;
    double carry = 0.5; // The part of a particle that is owed; from one half, counts are rounded.
    Stream stream;

    void check(const MaterialTable& materials, const Laws& laws) const;
    void visit(Archive& archive);
};

} // namespace scoria
