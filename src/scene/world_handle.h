#pragma once

#include <scoria/scoria.h>

#include <utility>

namespace scoria::scene {

/// Owns a world, and passes for its handle.
class WorldHandle {
public:
    WorldHandle() = default;
    WorldHandle(WorldHandle&& other) noexcept : world_(std::exchange(other.world_, {})) {}
    WorldHandle& operator=(WorldHandle&& other) noexcept {
        std::swap(world_, other.world_);
        return *this;
    }
    ~WorldHandle() {
        if (world_.id != 0) {
            scoria_world_destroy(world_);
        }
    }

    operator scoria_world() const { return world_; }

    /// Where a call that makes a world puts it.
    scoria_world* out() { return &world_; }

private:
    scoria_world world_{};
};

} // namespace scoria::scene
