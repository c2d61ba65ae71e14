#include "geometry/shape.h"

#include "core/check.h"
#include "geometry/blocking.h"
#include "geometry/built_shape.h"
#include "geometry/callback.h"
#include "geometry/fragment.h"
#include "geometry/height_field.h"
#include "geometry/mesh.h"
#include "geometry/parts.h"
#include "geometry/placement.h"
#include "geometry/primitives.h"
#include "geometry/sampled_volume.h"
#include "geometry/shell.h"
#include "geometry/validation.h"

#include <atomic>
#include <mutex>

namespace scoria {
namespace {

constexpr Faceting for_drawing{.segments = 64};

FormRef build_form(const ShapeSource& source, const Workshop& workshop);

/// Owns a copy of the source, and the form that was built from it.
class BuiltShape final : public Shape {
public:
    BuiltShape(const ShapeSource& source, const Workshop& workshop)
        : memory_(workshop.memory), source_(source), vertices_(&memory_), indices_(&memory_),
          heights_(&memory_), parts_(&memory_) {
        const bool is_fragment = source.kind == ShapeKind::fragment;
        adopt(source_.vertices, vertices_, is_fragment ? source.kind : ShapeKind::mesh);
        adopt(source_.indices, indices_, is_fragment ? source.kind : ShapeKind::mesh);
        adopt(source_.heights, heights_, ShapeKind::heights);
        adopt(source_.parts, parts_, is_fragment ? source.kind : ShapeKind::parts);
        if (is_fragment) {
            blocks_ = unpack_blocks(source_, memory_);
            form_ = make_fragment_form(*parts_[0].shape, *blocks_, memory_);
        } else {
            form_ = build_form(source_, workshop);
        }
        bounds_ = form_->bounds();
        // Its size and its scale have each been checked, but not their product.
        if (!bounds_.empty()) {
            check_range("the shape's reach from its origin",
                        largest(max(-bounds_.min, bounds_.max)), 0, 1e13, "m");
        }
    }

    const FormRef& form() const { return form_; }
    const ShapeSource& source() const override { return source_; }
    Bounds bounds() const override { return bounds_; }
    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        form_->nearest(points, reach, results);
    }
    bool contains(Vec3 point) const override { return form_->contains(point); }
    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override { return form_->sweep(from, to); }

    Solidity solidity() const override {
        const std::scoped_lock lock(solidity_mutex_);
        if (!solidity_) {
            const std::optional<Solidity> exact = form_->exact_solidity();
            solidity_ = exact ? *exact : sample_solidity(*form_, memory_);
        }
        return *solidity_;
    }

    Spread spread() const {
        const std::scoped_lock lock(spread_mutex_);
        if (!spread_) {
            spread_ = measure_spread(*this, memory_);
        }
        return *spread_;
    }

    const Vector<Vector<Vec3>>& hulls() const {
        const std::scoped_lock lock(hulls_mutex_);
        if (!hulls_) {
            hulls_ = convex_pieces(*this, memory_);
        }
        return *hulls_;
    }

    const Blocks& blocks() const {
        const std::scoped_lock lock(blocks_mutex_);
        if (!blocks_) {
            blocks_ = make_blocks(*this, memory_);
        }
        return *blocks_;
    }

    void tessellate(TriangleMesh& mesh) const override {
        Facets facets(memory_);
        form_->facet(for_drawing, facets);
        facets.solid.add(facets.sheets);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size() / 3);
        for (const Vec3 vertex : facets.solid.vertices) {
            const Vec3f rounded = vertex.as<float>();
            mesh.vertices.insert(mesh.vertices.end(), {rounded.x, rounded.y, rounded.z});
        }
        for (const Corners& corners : facets.solid.triangles) {
            mesh.indices.insert(mesh.indices.end(),
                                {first + corners[0], first + corners[1], first + corners[2]});
        }
    }

private:
    /// Points `items` at a copy of them, or at nothing if they are not for this kind of shape.
    template <class Item>
    void adopt(std::span<const Item>& items, Vector<Item>& copy, ShapeKind kind) {
        if (source_.kind == kind) {
            copy.assign(items.begin(), items.end());
        }
        items = copy;
    }

    Memory& memory_;
    ShapeSource source_;
    Vector<float> vertices_;
    Vector<std::uint32_t> indices_;
    Vector<float> heights_;
    Vector<ShapePart> parts_;
    FormRef form_;
    Bounds bounds_;
    mutable std::mutex solidity_mutex_, spread_mutex_, hulls_mutex_, blocks_mutex_;
    mutable std::optional<Solidity> solidity_;
    mutable std::optional<Spread> spread_;
    mutable std::optional<Vector<Vector<Vec3>>> hulls_;
    mutable std::optional<Blocks> blocks_;
};

FormRef build_parts(const ShapeSource& source, const Workshop& workshop) {
    Vector<FormRef> matter(&workshop.memory);
    Vector<FormRef> cuts(&workshop.memory);
    for (const ShapePart& part : source.parts) {
        (part.cut ? cuts : matter).push_back(dynamic_cast<const BuiltShape&>(*part.shape).form());
    }
    return make_parts(matter, cuts, source.scale, workshop);
}

/// The source's kind at its scale.
FormRef build_kind(const ShapeSource& source, const Workshop& workshop) {
    Memory& memory = workshop.memory;
    const Vec3 scale = source.scale;
    switch (source.kind) {
    case ShapeKind::box:
        return make_box(times(source.size, scale) / 2.0, memory);
    case ShapeKind::sphere:
        return make_ellipsoid(scale * source.radius, memory);
    case ShapeKind::cylinder:
        return make_cylinder(times({source.radius, source.height / 2, source.radius}, scale),
                             memory);
    case ShapeKind::mesh:
        return make_mesh(source, workshop);
    case ShapeKind::heights:
        return make_height_field(source, memory);
    case ShapeKind::callback:
        return place(make_callback(source.callback, memory), scale.x, {}, memory);
    case ShapeKind::parts:
    case ShapeKind::fragment:
        break;
    }
    return build_parts(source, workshop);
}

FormRef build_form(const ShapeSource& source, const Workshop& workshop) {
    FormRef form = build_kind(source, workshop);
    if (source.thickness > 0) {
        form = make_shell(form, source.thickness, workshop.memory);
    }
    const Pose pose{source.pose.position, normalized(source.pose.rotation)};
    return place(std::move(form), 1, pose, workshop.memory);
}

} // namespace

std::uint64_t Shape::next_stamp() {
    static std::atomic<std::uint64_t> stamps = 0;
    return ++stamps;
}

ShapeRef make_shape(const ShapeSource& source, Memory& memory, SimdTarget simd) {
    validate(source);
    return make_in<BuiltShape>(memory, source, Workshop{memory, simd});
}

bool is_built(const Shape& shape) {
    return dynamic_cast<const BuiltShape*>(&shape) != nullptr;
}

const Form& form_of(const Shape& shape) {
    return *dynamic_cast<const BuiltShape&>(shape).form();
}

Spread spread_of(const Shape& shape) {
    return dynamic_cast<const BuiltShape&>(shape).spread();
}

const Vector<Vector<Vec3>>& hulls_of(const Shape& shape) {
    return dynamic_cast<const BuiltShape&>(shape).hulls();
}

const Blocks& blocks_of(const Shape& shape) {
    return dynamic_cast<const BuiltShape&>(shape).blocks();
}

} // namespace scoria
