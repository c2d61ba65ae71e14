#include "geometry/spread.h"

#include "geometry/built_shape.h"
#include "geometry/sampled_volume.h"

namespace scoria {
namespace {

constexpr Faceting for_weighing{.segments = 128};
constexpr std::size_t most_facets = 4'000'000;

/// Along the primitive's own axes; nothing for any other shape.
std::optional<Vec3> primitive_squares(const ShapeSource& source) {
    if (source.thickness > 0) {
        return std::nullopt;
    }
    const double radial = source.radius * source.radius;
    switch (source.kind) {
    case ShapeKind::box:
        return times(source.size, source.size) / 12.0;
    case ShapeKind::sphere:
        return Vec3{radial, radial, radial} / 5.0;
    case ShapeKind::cylinder:
        return Vec3{radial / 4, source.height * source.height / 12, radial / 4};
    default:
        return std::nullopt;
    }
}

// Sums over the tetrahedra that the triangles make with the centre (Tonon 2004, "Explicit exact
// formulas for the 3-D tetrahedron inertia tensor"). If they do not add up to the volume, then some
// of it is enclosed twice, or not at all.
std::optional<Spread> enclosed_spread(const Form& form, const Solidity& solidity, Memory& memory) {
    if (form.facet_cost(for_weighing) > most_facets) {
        return std::nullopt;
    }
    Facets facets(memory);
    form.facet(for_weighing, facets);
    Spread sum;
    double volume = 0;
    for (std::size_t index = 0; index < facets.solid.triangles.size(); ++index) {
        const Triangle face = facets.solid.triangle(index);
        const double piece = face.volume_from(solidity.center);
        volume += piece;
        for (const Vec3 corner : {face.a, face.b, face.c}) {
            sum.add(corner - solidity.center, piece / 20);
        }
        sum.add((face.center() - solidity.center) * 3.0, piece / 20);
    }
    const bool adds_up = std::abs(volume - solidity.volume) < 0.01 * solidity.volume;
    return adds_up && facets.sheets.triangles.empty() ? std::optional(sum * (1 / volume))
                                                      : std::nullopt;
}

} // namespace

Spread measure_spread(const Shape& shape, Memory& memory) {
    const ShapeSource& source = shape.source();
    if (source.kind == ShapeKind::fragment) {
        if (!(shape.solidity().volume > 0)) {
            return {};
        }
        const Mat3 spread = sums_of(blocks_of(shape)).covariance();
        return {{spread.x.x, spread.y.y, spread.z.z}, {spread.y.z, spread.z.x, spread.x.y}};
    }
    if (const std::optional<Vec3> squares = primitive_squares(source)) {
        Spread spread;
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 along;
            along[axis] = source.scale[axis];
            spread.add(normalized(source.pose.rotation).rotate(along), (*squares)[axis]);
        }
        return spread;
    }
    const std::optional<Spread> exact = enclosed_spread(form_of(shape), shape.solidity(), memory);
    return exact ? *exact : sample_spread(form_of(shape), memory);
}

} // namespace scoria
