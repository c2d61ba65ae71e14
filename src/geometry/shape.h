#pragma once

#include "core/math.h"
#include "core/memory.h"
#include "core/simd.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace scoria {

class Shape;
using ShapeRef = std::shared_ptr<const Shape>;

enum class ShapeKind : std::uint8_t {
    box,
    sphere,
    cylinder,
    mesh,
    heights,
    parts,
    callback,
    fragment
};

struct ShapePart {
    ShapeRef shape;
    bool cut = false;
};

/// The host's signed distance. `function` is opaque here: `call` knows its real type.
struct DistanceCallback {
    double (*call)(void (*function)(), void* context, Vec3 point) = nullptr;
    void (*function)() = nullptr;
    void* context = nullptr;
    std::uint64_t key = 0;
    Bounds bounds;

    double operator()(Vec3 point) const { return call(function, context, point); }
};

/// All that defines a shape, as in scoria_shape_def: its kind's fields, then scale, pose and shell.
struct ShapeSource {
    ShapeKind kind = ShapeKind::box;
    Vec3 size;
    double radius = 0, height = 0;
    std::span<const float> vertices;
    std::span<const std::uint32_t> indices;
    std::span<const float> heights;
    std::uint32_t columns = 0, rows = 0;
    std::span<const ShapePart> parts;
    DistanceCallback callback;
    Vec3 scale{1, 1, 1};
    Pose pose;
    double thickness = 0;
};

/// The surface near a point.
struct Nearest {
    /// Negative inside a solid. A mesh's triangles have two sides, so their distance never is.
    /// It may be too small, but never too large: a ball of this radius is clear of the surface.
    double distance = infinity;
    Vec3 normal; // Of unit length: the way in which the distance grows.
};

/// Where a path first meets the surface.
struct Hit {
    double share = 0; // Of the way from its start to its end. The path is clear up to here.
    Vec3 normal;      // Of unit length, on the side that the path came from.
};

struct Solidity {
    double volume = 0;
    Vec3 center; // Of the volume; of the bounds if there is none.
};

struct TriangleMesh {
    explicit TriangleMesh(Memory& memory) : vertices(&memory), indices(&memory) {}

    Vector<float> vertices;
    Vector<std::uint32_t> indices;
};

/// An immutable surface in a frame of its own. Queries are safe from many threads, allocate
/// nothing, and give the same bits on every target and however points are split into batches.
class Shape {
public:
    Shape() = default;
    Shape(const Shape&) = delete;
    Shape& operator=(const Shape&) = delete;
    virtual ~Shape() = default;

    /// What it was made from, pointing into the shape's own copies.
    virtual const ShapeSource& source() const = 0;
    virtual Bounds bounds() const = 0;

    /// For each point, the surface within `reach`; beyond it the distance may be left at infinity.
    /// Points that follow each other should lie close together: meshes search for several at once.
    virtual void nearest(std::span<const Vec3> points, double reach,
                         std::span<Nearest> results) const = 0;

    /// For a mesh: whether the generalised winding number exceeds one half, in either handedness.
    virtual bool contains(Vec3 point) const = 0;

    /// No path slips through, however thin the shape. One that starts inside a solid has no hit.
    virtual std::optional<Hit> sweep(Vec3 from, Vec3 to) const = 0;

    /// Worked out on first use, since it can take a while.
    virtual Solidity solidity() const = 0;

    /// Appends the surface, for drawing.
    virtual void tessellate(TriangleMesh& mesh) const = 0;

    Nearest nearest(Vec3 point, double reach) const {
        Nearest result;
        nearest({&point, 1}, reach, {&result, 1});
        return result;
    }

    /// No other shape of this process has had it, and one that does change takes a new one. It is
    /// for caches alone: it differs from run to run.
    std::uint64_t stamp() const { return stamp_; }

protected:
    void restamp() { stamp_ = next_stamp(); }

private:
    static std::uint64_t next_stamp();

    std::uint64_t stamp_ = next_stamp();
};

/// Copies the source and builds the shape. Throws an Error that names the field if it is unsound.
ShapeRef make_shape(const ShapeSource& source, Memory& memory, SimdTarget simd);

} // namespace scoria
