#pragma once

// Solids that bend and break are made of convex blocks that do not overlap.

#include "core/matrix.h"
#include "geometry/shape.h"

namespace scoria {

/// What lies beyond a face. Numbers from `first_spare_side` on are for whoever is cutting.
inline constexpr std::uint32_t skin_side = 0, seam_side = 1, crack_side = 2, first_spare_side = 3;

/// The points whose `height` is not above zero.
struct HalfSpace {
    Vec3 normal;
    double offset = 0;

    static HalfSpace through(Vec3 point, Vec3 normal) { return {normal, dot(point, normal)}; }
    double height(Vec3 point) const { return dot(normal, point) - offset; }
    HalfSpace operator-() const { return {-normal, -offset}; }
};

/// Sums over a volume: of 1, of the offset from a point, and of that offset times itself.
struct VolumeSums {
    double volume = 0;
    Vec3 first;
    Mat3 second;

    Vec3 mean() const { return first / volume; }
    Mat3 covariance() const { return second * (1 / volume) - Mat3::outer(mean(), mean()); }
};

struct Block {
    struct Face : HalfSpace {
        std::uint32_t first = 0, count = 0; // Of its corners, which run anticlockwise.
        std::uint32_t side = skin_side;
    };

    explicit Block(Memory& memory) : faces(&memory), corners(&memory) {}
    Block(const Block& other, Memory& memory) : Block(memory) { *this = other; }
    static Block box(const Bounds& bounds, Memory& memory);

    Memory& memory() const { return *faces.get_allocator().resource(); }
    bool empty() const { return faces.empty(); }
    std::span<const Vec3> polygon(const Face& face) const {
        return std::span(corners).subspan(face.first, face.count);
    }
    Bounds bounds() const;

    /// Keeps what lies in the half-space, which may be nothing. `spare` is working memory.
    void clip(const HalfSpace& kept, std::uint32_t side, Block& spare);
    void move(const Pose& pose);
    void add_to(VolumeSums& sums, Vec3 about) const;

    /// Exact outside. Inside, it is the depth below the faces that are not seams, if it has any.
    Nearest nearest(Vec3 point, double reach) const;
    bool contains(Vec3 point, double slack = 0) const;
    /// It may be wrong about two that all but meet edge to edge.
    bool touches(const Block& other, double slack) const;

    Vector<Face> faces;
    Vector<Vec3> corners;
};

using Blocks = Vector<Block>;

/// About the origin of their frame.
VolumeSums sums_of(std::span<const Block> blocks);

} // namespace scoria
