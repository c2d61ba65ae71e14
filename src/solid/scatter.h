#pragma once

#include "solid/judge.h"

namespace scoria {

/// A piece that is about to go its own way. Vectors are in world axes.
struct Shard {
    double mass = 0;
    Vec3 center; // From that of the whole.
    Quat rotation;
    Principal principal;
    Twist twist;
};

/// Throws shards apart from `hit`, keeping their momentum, so that they have no more energy of
/// motion about their common centre than `most`, of which `scatter` is new.
/// @param normal  The side that was struck.
void scatter(std::span<Shard> shards, Vec3 hit, Vec3 normal, double scatter, double most,
             std::uint64_t seed);

} // namespace scoria
