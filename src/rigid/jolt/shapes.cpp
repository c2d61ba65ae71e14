#include "rigid/jolt/shapes.h"

#include "core/error.h"
#include "geometry/built_shape.h"
#include "geometry/convex_pieces.h"
#include "geometry/polygon.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace scoria {
namespace {

constexpr double least_half_size = 1e-4; // m; below this, Jolt's own tolerances take over.

// Shallow contact between rounded shapes is much quicker to find.
float rounding_for(double half_thickness) {
    return to_jolt(std::min(0.002, 0.1 * half_thickness));
}

JoltShape make_box(Vec3 half) {
    half = max(half, {least_half_size, least_half_size, least_half_size});
    return new JPH::BoxShape(to_jolt(half), rounding_for(-largest(-half)));
}

JoltShape try_hull(const JPH::Array<JPH::Vec3>& points, double tolerance) {
    JPH::ConvexHullShapeSettings settings(points, 0.001F);
    settings.mMaxErrorConvexRadius = to_jolt(std::min(tolerance, 0.0005));
    settings.mHullTolerance = to_jolt(tolerance);
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    return result.IsValid() && result.Get()->GetInnerRadius() > least_half_size / 4
               ? JoltShape(result.Get())
               : nullptr;
}

JoltShape checked(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) {
        throw Error(Fault::over_budget, "a body's shape is too large for dynamic bodies to meet: " +
                                            std::string(result.GetError()));
    }
    return JoltShape(result.Get());
}

bool is_even(Vec3 scale) {
    return scale.x == scale.y && scale.x == scale.z;
}

/// Null if Jolt has nothing of the kind.
JoltShape make_primitive(const ShapeSource& source, double factor) {
    const Vec3 scale = source.scale * factor;
    if (source.thickness > 0) {
        return nullptr;
    }
    if (source.kind == ShapeKind::box) {
        return make_box(times(source.size, scale) / 2.0);
    }
    const double radius = std::max(source.radius * scale.x, least_half_size);
    if (source.kind == ShapeKind::sphere && is_even(scale)) {
        return new JPH::SphereShape(to_jolt(radius));
    }
    if (source.kind == ShapeKind::cylinder && scale.x == scale.z) {
        const double half = std::max(source.height * scale.y / 2, least_half_size);
        return new JPH::CylinderShape(to_jolt(half), to_jolt(radius),
                                      rounding_for(std::min(half, radius)));
    }
    return nullptr;
}

/// Where a part lies in the whole.
struct Placing {
    Pose pose;
    double scale = 1;

    Vec3 operator()(Vec3 point) const { return pose.to_world(point * scale); }
};

bool is_plain_union(const ShapeSource& source) {
    return source.kind == ShapeKind::parts && source.thickness == 0 && is_even(source.scale) &&
           std::ranges::none_of(source.parts, &ShapePart::cut);
}

// Cracks are drawn in a little, or else pieces would start out wedged between each other.
Collider make_block_hull(const Block& whole) {
    constexpr double most_play = 0.0005; // m
    Block block(whole, whole.memory());
    Block spare(whole.memory());
    for (const Block::Face& face : whole.faces) {
        if (face.side == crack_side) {
            const double depth =
                -Heights({face.normal * face.offset, face.normal}, whole.corners).low;
            block.clip({face.normal, face.offset - std::min(most_play, depth / 20)}, crack_side,
                       spare);
        }
    }
    Vector<Vec3>& points = (block.empty() ? block = whole : block).corners;
    std::ranges::sort(points, {}, [](Vec3 at) { return std::tuple(at.x, at.y, at.z); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return make_hull(points, 0.0002);
}

void collect(const Shape& shape, const Placing& placing, bool dynamic, Vector<Collider>& parts) {
    Memory& memory = *parts.get_allocator().resource();
    const ShapeSource& source = shape.source();
    const Pose pose{placing(source.pose.position),
                    normalized(placing.pose.rotation * source.pose.rotation)};
    if (const JoltShape primitive = make_primitive(source, placing.scale)) {
        parts.push_back({primitive, pose});
    } else if (is_plain_union(source)) {
        for (const ShapePart& part : source.parts) {
            collect(*part.shape, {pose, placing.scale * source.scale.x}, dynamic, parts);
        }
    } else if (source.kind == ShapeKind::fragment) {
        for (const Block& block : blocks_of(shape)) {
            parts.push_back(make_block_hull(block));
        }
    } else if (dynamic) {
        for (const Vector<Vec3>& hull : hulls_of(shape)) {
            Vector<Vec3> points(hull.size(), &memory);
            std::ranges::transform(hull, points.begin(), placing);
            parts.push_back(make_hull(points, convex_tolerance(shape) * placing.scale / 4));
        }
    } else {
        Facets facets(memory);
        form_of(shape).facet({}, facets);
        facets.move_vertices(placing);
        parts.push_back(make_triangles(facets));
    }
}

} // namespace

Collider make_hull(std::span<const Vec3> points, double tolerance) {
    if (points.empty()) {
        return {};
    }
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds.include(point);
    }
    const Pose pose{bounds.center(), {}};
    JPH::Array<JPH::Vec3> near;
    near.reserve(points.size());
    for (const Vec3 point : points) {
        near.push_back(to_jolt(point - pose.position));
    }
    if (const JoltShape hull = try_hull(near, tolerance)) {
        return {hull, pose};
    }
    const double swell = std::max(tolerance, 2 * least_half_size);
    JPH::Array<JPH::Vec3> swollen;
    for (const JPH::Vec3 point : near) {
        for (const Vec3 way : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
            swollen.push_back(point + to_jolt(way * swell));
        }
    }
    const JoltShape hull = try_hull(swollen, swell / 2);
    return {hull != nullptr ? hull : make_box(bounds.size() / 2.0), pose};
}

Collider make_triangles(const Facets& facets) {
    Bounds bounds = facets.solid.bounds();
    bounds.include(facets.sheets.bounds());
    JPH::MeshShapeSettings settings;
    // Jolt's triangles have one side. The back of a sheet has vertices of its own, or else every
    // edge would look like a ridge.
    const auto add = [&](const Surface& surface, bool reversed) {
        const auto first = static_cast<std::uint32_t>(settings.mTriangleVertices.size());
        for (const Vec3 vertex : surface.vertices) {
            const Vec3f near = (vertex - bounds.center()).as<float>();
            settings.mTriangleVertices.emplace_back(near.x, near.y, near.z);
        }
        for (const Corners& corners : surface.triangles) {
            settings.mIndexedTriangles.emplace_back(first + corners[0],
                                                    first + corners[reversed ? 2 : 1],
                                                    first + corners[reversed ? 1 : 2], 0U);
        }
    };
    add(facets.solid, false);
    add(facets.sheets, false);
    add(facets.sheets, true);
    settings.Sanitize();
    if (settings.mIndexedTriangles.empty()) {
        return {};
    }
    return {checked(settings), {bounds.center(), {}}};
}

Collider make_compound(std::span<const Collider> parts) {
    JPH::StaticCompoundShapeSettings settings;
    settings.mSubShapes.reserve(parts.size());
    Collider first;
    for (const Collider& part : parts) {
        if (part.shape == nullptr) {
            continue;
        }
        if (first.shape == nullptr) {
            first = part;
        }
        settings.AddShape(to_jolt(part.pose.position - first.pose.position),
                          to_jolt(part.pose.rotation), part.shape);
    }
    return settings.mSubShapes.size() < 2 ? first
                                          : Collider{checked(settings), {first.pose.position, {}}};
}

Collider make_collider(const Shape& shape, bool dynamic, Memory& memory) {
    Vector<Collider> parts(&memory);
    collect(shape, {}, dynamic, parts);
    return make_compound(parts);
}

} // namespace scoria
