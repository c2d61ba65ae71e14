#pragma once

#include "world/world.h"

namespace scoria {

/// A world's state in memory. It shares the world's shapes, and shares with other snapshots the
/// parts that are at rest: sleeping particles and water, and cold cells and patches.
class Snapshot {
public:
    using Parts = Vector<std::shared_ptr<const Vector<std::byte>>>;

    explicit Snapshot(Memory& memory)
        : bytes_(&memory), parts_(&memory), next_parts_(&memory), shapes_(&memory) {}

    /// If it throws, the snapshot still holds what it held.
    void take(World& world);
    void restore(World& world);

private:
    Vector<std::byte> bytes_;  // It never shrinks, so only its start may be in use.
    Parts parts_, next_parts_; // One for each imprint; null where the part is among the bytes.
    Vector<SharedShape> shapes_;
};

} // namespace scoria
