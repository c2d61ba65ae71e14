#pragma once

#include "rigid/jolt/shapes.h"
#include "rigid/solver.h"

#include <map>

namespace scoria {

/// Keeps what bodies collide as. It is only a cache: what it gives never depends on what it held.
class Colliders {
public:
    explicit Colliders(Memory& memory) : memory_(memory), sources_(&memory), reshaped_(&memory) {}

    /// All of a body, or for a vast one the parts that the dynamic `actors` may reach.
    Collider of(const Actor& actor, std::span<const Actor> actors);

    void prepare(const ShapeRef& shape) { whole(shape, true); }
    void forget(Handle body) { reshaped_.erase(body.index()); }

    static bool is_vast(const Actor& actor);

private:
    using TileKey = std::array<std::int64_t, 4>; // How often its cells are doubled, and its place.

    struct Source {
        explicit Source(Memory& memory) : tiles(&memory) {}

        std::weak_ptr<const Shape> shape;
        std::optional<Collider> whole;
        std::pmr::map<TileKey, Collider> tiles;
    };
    struct KeyedHull {
        std::uint64_t key = 0;
        Collider hull;
    };
    struct Reshaped {
        explicit Reshaped(Memory& memory) : hulls(&memory) {}

        std::uint64_t form_key = 0;
        Collider whole;
        Vector<KeyedHull> hulls; // In order of key.
    };

    Source& entry_for(const ShapeRef& shape, bool dynamic);
    const Collider& whole(const ShapeRef& shape, bool dynamic);
    void want_tiles(const Bounds& region, double finest);
    Collider of_reshaped(const Actor& actor);
    Collider of_bent(const Actor& actor);
    Collider of_vast(const Actor& actor, std::span<const Actor> actors);

    Memory& memory_;
    std::pmr::map<std::pair<const Shape*, bool>, Source> sources_;
    std::size_t sweep_at_ = 0; // How many of them there may be before the dead are cleared out.
    std::pmr::map<std::uint32_t, Reshaped> reshaped_; // By slot.
    Vector<KeyedHull> hulls_{&memory_};
    Vector<Collider> parts_{&memory_};
    Vector<TileKey> wanted_{&memory_};
    Vector<Vec3> points_{&memory_};
};

} // namespace scoria
