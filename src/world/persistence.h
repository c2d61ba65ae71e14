#pragma once

// Hashes, snapshots and saves: three uses of the one visit through a world's state.

#include "core/save_file.h"
#include "world/world.h"

namespace scoria {

std::uint64_t hash_of(World& world);

/// A world's state in memory. It shares the world's shapes.
class Snapshot {
public:
    explicit Snapshot(Memory& memory) : bytes_(&memory), shapes_(&memory) {}

    /// If it throws, the snapshot still holds what it held.
    void take(World& world);
    void restore(World& world);

private:
    Vector<std::byte> bytes_; // It never shrinks, so only the start of it may be in use.
    Vector<SharedShape> shapes_;
};

void save(World& world, SaveSink sink);

/// Makes `world` from a save. Throws Fault::bad_save, with the cause, if anything in it is unsound.
void load(std::optional<World>& world, std::span<const std::byte> bytes, HostMemory& memory,
          const Platform& platform, CallbackFinder callbacks);

} // namespace scoria
