#pragma once

#include "gpu/batch.h"
#include "particles/obstacles.h"

#include <unordered_map>

namespace scoria::gpu {

/// Throws Fault::unsupported, with the reason, unless the GPU can have this shape.
void admit_shape(const Shape& shape);

/// Shapes as the GPU sees them: primitives as they are, and all else as trees of triangles. A list
/// has the bodies first, then the drains and then the forces.
class Pieces {
public:
    Pieces(Batch& batch, const Scale& scale, Memory& memory);

    /// Forgets the shapes that the step before did not use.
    void start_step();

    /// The params' origin must stay as it is until upload().
    void clear();
    bool empty() const { return pieces_.empty(); }

    /// @param pivot  Its centre of mass at the end, if it is a party.
    void add_body(const Obstacle& obstacle, uint party = no_party, Vec3 pivot = {},
                  Warmth warmth = Warmth::inert);
    void add_drain(const Region& region);
    void add_force(const RegionForce& force);
    void add_drains_and_forces(const Surroundings& surroundings);

    /// @return The bits of the variant that shaders need for them.
    uint upload();

private:
    /// In its shape's frame, and in metres. A mesh's addresses count from the start of the heap.
    struct Part {
        Piece piece;
        Pose pose;
        Bounds bounds;
    };
    struct Known {
        Vector<Part> parts;
        std::size_t bytes = 0;
        int idle_steps = 0;
    };

    const Known& know(const Shape& shape);
    void collect(const Shape& shape, const Pose& pose, double scale, Known& known);
    void add_mesh(const Shape& shape, Piece& piece, Known& known);
    std::span<Piece> add(const Obstacle& obstacle, Vec3 pivot);

    Batch& batch_;
    const Scale& scale_;
    Memory& memory_;
    std::pmr::unordered_map<std::uint64_t, Known> known_; // By stamp.
    Buffer heap_, list_;
    std::size_t heap_used_ = 0;
    Vector<Piece> pieces_;
    uint body_end_ = 0, drain_end_ = 0, wholes_ = 0;
};

} // namespace scoria::gpu
