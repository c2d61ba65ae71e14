#pragma once

// Hashes, snapshots and saves: three uses of the one visit through a world's state.

#include "core/save_file.h"
#include "world/world.h"

namespace scoria {

std::uint64_t hash_of(World& world);

struct PartHash {
    const char* name = nullptr;
    std::uint64_t hash = 0;
};

inline constexpr std::size_t hashed_part_count = 14;
std::array<PartHash, hashed_part_count> part_hashes_of(World& world);

/// A world's state in memory. It shares the world's shapes.
class Snapshot {
public:
    explicit Snapshot(Memory& memory) : bytes_(&memory), aside_(&memory), shapes_(&memory) {}

    /// If it throws, the snapshot still holds what it held.
    void take(World& world);
    void restore(World& world);

private:
    Vector<std::byte> bytes_, aside_; // They never shrink, so only the starts may be in use.
    std::uint64_t edition_ = 0;       // Of what is aside.
    Vector<SharedShape> shapes_;
};

void save(World& world, SaveSink sink);

/// Makes `world` from a save. Throws Fault::bad_save, with the cause, if anything in it is unsound.
void load(std::optional<World>& world, std::span<const std::byte> bytes, HostMemory& memory,
          const Platform& platform, CallbackFinder callbacks);

} // namespace scoria
