#pragma once

// Hashes and saves. Like snapshots, they are uses of the one visit through a world's state.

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

void save(World& world, SaveSink sink);

/// Makes `world` from a save. Throws Fault::bad_save, with the cause, if anything in it is unsound.
void load(std::optional<World>& world, std::span<const std::byte> bytes, HostMemory& memory,
          const Platform& platform, CallbackFinder callbacks);

} // namespace scoria
