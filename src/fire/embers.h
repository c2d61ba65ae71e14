#pragma once

#include "core/archive.h"
#include "core/handle.h"
#include "core/math.h"

#include <span>

namespace scoria {

/// A glowing flake. Its mass has left the ledger with the smoke.
struct Ember {
    Vec3 position;
    Handle source; // The origin of the body that it came from.
    Vec3f velocity;
    float rise = 0; // m/s, of the plume that lifts it.
    float age = 0, lifetime = 0;
    std::uint32_t seed = 0;
    std::uint32_t may_light = 0;
};
static_assert(sizeof(Ember) == 64);

class Embers {
public:
    static constexpr std::size_t budget = 512;

    explicit Embers(Memory& memory) : embers_(&memory) {}

    std::span<Ember> all() { return embers_; }
    std::span<const Ember> all() const { return embers_; }

    /// Ever fewer are let in as the budget fills.
    void release(const Ember& ember);

    /// Those whose age has been set to their lifetime go too.
    void step(Vec3 up, Vec3 wind, const Bounds& tank, double seconds, std::uint64_t seed);
    void clear() { embers_.clear(); }
    void visit(Archive& archive);

private:
    Vector<Ember> embers_;
};

} // namespace scoria
