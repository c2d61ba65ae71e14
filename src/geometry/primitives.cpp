#include "geometry/primitives.h"

#include "core/trigonometry.h"

namespace scoria {
namespace {

// The closest point is a root of one equation (Eberly, "Distance from a point to an ellipse, an
// ellipsoid, or a hyperellipsoid"). In the form that Moré and Sorensen (1983) give such equations
// it is nearly linear, and Newton's method climbs to the root without overshooting.
Nearest nearest_on_ellipsoid(Vec3 half, Vec3 point) {
    const double least = -largest(-half);
    const Vec3 excess = times(half, half) - Vec3{1, 1, 1} * (least * least);
    // On a plane of symmetry the equation loses the pole that its root leans on.
    const Vec3 folded = max(absolute(point), half * 1e-13);
    const Vec3 weights = times(half, folded);
    double root = largest(weights - excess);
    for (int iteration = 0; iteration < 100; ++iteration) {
        const Vec3 divisors = excess + Vec3{root, root, root};
        const Vec3 on_sphere = over(weights, divisors);
        const double squared = dot(on_sphere, on_sphere);
        const double miss = std::sqrt(squared) - 1;
        if (!(miss > 1e-14)) {
            break;
        }
        root += miss * squared / dot(on_sphere, over(on_sphere, divisors));
    }
    const Vec3 gradient = over(folded, excess + Vec3{root, root, root});
    return {(root - least * least) * length(gradient), times(normalized(gradient), signs(point))};
}

Nearest nearest_on_sphere(double radius, Vec3 point, Vec3 normal_at_center) {
    const double from_center = length(point);
    return {from_center - radius, from_center > 0 ? point / from_center : normal_at_center};
}

Vec3 level(Vec3 point) {
    return {point.x, 0, point.z};
}

Passage passage_through_ellipsoid(Vec3 half, Vec3 from, Vec3 path) {
    const Vec3 start = over(from, half);
    const Vec3 stride = over(path, half);
    const double speed_squared = dot(stride, stride);
    const double middle = speed_squared > 0 ? -dot(start, stride) / speed_squared : 0;
    const Vec3 closest = start + stride * middle;
    const double depth = 1 - dot(closest, closest);
    if (depth <= 0) {
        return {infinity, -infinity, {}};
    }
    if (speed_squared == 0) {
        return {};
    }
    const double half_chord = std::sqrt(depth / speed_squared);
    return {middle - half_chord, middle + half_chord,
            normalized(over(closest - stride * half_chord, half))};
}

/// The point of an ellipsoid that lies farthest along a direction.
Vec3 ellipsoid_support(Vec3 half, Vec3 direction) {
    return times(half, normalized(times(half, direction), {}));
}

struct Box {
    static constexpr double share_of_bounds = 1;
    static constexpr int curved_directions = 0;

    static Nearest nearest(Vec3 half, Vec3 point) {
        const Vec3 beyond = absolute(point) - half;
        const Vec3 outside = max(beyond, Vec3{});
        const double distance = length(outside);
        if (distance > 0) {
            return {distance, times(outside / distance, signs(point))};
        }
        const int axis = largest_axis(beyond);
        Nearest result{beyond[axis], {}};
        result.normal[axis] = signs(point)[axis];
        return result;
    }
    static bool contains(Vec3 half, Vec3 point) { return largest(absolute(point) - half) <= 0; }
    static Passage passage(Vec3 half, Vec3 from, Vec3 path) {
        return passage_through({-half, half}, from, path);
    }
    static Vec3 support(Vec3 half, Vec3 /*around*/, Vec3 /*direction*/, Vec3 octant) {
        return times(half, octant);
    }
};

struct Ellipsoid {
    static constexpr double share_of_bounds = pi / 6;
    static constexpr int curved_directions = 2;

    static Nearest nearest(Vec3 half, Vec3 point) {
        return half.x == half.y && half.x == half.z ? nearest_on_sphere(half.x, point, {0, 1, 0})
                                                    : nearest_on_ellipsoid(half, point);
    }
    static bool contains(Vec3 half, Vec3 point) {
        const Vec3 on_sphere = over(point, half);
        return dot(on_sphere, on_sphere) <= 1;
    }
    static Passage passage(Vec3 half, Vec3 from, Vec3 path) {
        return passage_through_ellipsoid(half, from, path);
    }
    static Vec3 support(Vec3 half, Vec3 /*around*/, Vec3 direction, Vec3 /*octant*/) {
        return ellipsoid_support(half, direction);
    }
};

struct Cylinder {
    static constexpr double share_of_bounds = pi / 4;
    static constexpr int curved_directions = 1;

    static Nearest nearest(Vec3 half, Vec3 point) {
        // An ellipsoid that is longest along y has its equator nearest to points in that plane.
        const Vec3 tall{half.x, 2 * std::max(half.x, half.z), half.z};
        Nearest side = half.x == half.z ? nearest_on_sphere(half.x, level(point), {1, 0, 0})
                                        : nearest_on_ellipsoid(tall, level(point));
        side.normal.y = 0;
        const Nearest cap{std::abs(point.y) - half.y, {0, signs(point).y, 0}};
        if (side.distance > 0 && cap.distance > 0) {
            const Vec3 from_rim = side.normal * side.distance + cap.normal * cap.distance;
            return {length(from_rim), normalized(from_rim)};
        }
        return side.distance > cap.distance ? side : cap;
    }
    static bool contains(Vec3 half, Vec3 point) {
        return std::abs(point.y) <= half.y && Ellipsoid::contains(half, level(point));
    }
    static Passage passage(Vec3 half, Vec3 from, Vec3 path) {
        Passage inside = passage_through_ellipsoid(half, level(from), level(path));
        inside.clip(1, -half.y, half.y, from, path);
        return inside;
    }
    static Vec3 support(Vec3 half, Vec3 around, Vec3 /*direction*/, Vec3 octant) {
        return ellipsoid_support(half, around) + Vec3{0, half.y * octant.y, 0};
    }
};

/// The sine of a share of a right angle, exact at both ends so that seams weld.
double quarter_sine(std::uint32_t step, std::uint32_t steps) {
    if (step == 0 || step == steps) {
        return step == 0 ? 0 : 1;
    }
    return sine(pi / 2 * step / steps);
}

// Walks over the sphere of normals, octant by octant, and puts a vertex where the shape has each
// normal. Flat faces appear as the gaps between octants, and `rounding` rounds every edge.
template <class Kind>
Surface facet_convex(Vec3 half, double rounding, int segments, Memory& memory) {
    const auto quarter = static_cast<std::uint32_t>(segments / 4);
    const std::uint32_t on_edges = rounding > 0 ? std::max(quarter / 4, 2U) : 1;
    const std::uint32_t across = Kind::curved_directions >= 1 ? quarter : on_edges;
    const std::uint32_t down = Kind::curved_directions >= 2 ? quarter : on_edges;
    const std::uint32_t columns = 4 * (across + 1);
    const std::uint32_t rings = 2 * (down + 1);

    Surface surface(memory);
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        const std::uint32_t from_pole = std::min(ring, rings - 1 - ring);
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t quadrant = column / (across + 1);
            const std::uint32_t step = column % (across + 1);
            const std::uint32_t from_x = quadrant % 2 == 0 ? step : across - step;
            const Vec3 octant{quadrant % 3 == 0 ? 1.0 : -1.0, ring <= down ? 1.0 : -1.0,
                              quadrant < 2 ? 1.0 : -1.0};
            const Vec3 around = times(
                octant, {quarter_sine(across - from_x, across), 0, quarter_sine(from_x, across)});
            const Vec3 normal = around * quarter_sine(from_pole, down) +
                                Vec3{0, octant.y * quarter_sine(down - from_pole, down), 0};
            surface.vertices.push_back(Kind::support(half, around, normal, octant) +
                                       normal * rounding);
        }
    }
    const std::uint32_t last_ring = (rings - 1) * columns;
    for (std::uint32_t column = 0; column < columns; ++column) {
        const std::uint32_t next = (column + 1) % columns;
        for (std::uint32_t row = 0; row < last_ring; row += columns) {
            surface.add_quad(row + column, row + next, row + columns + next,
                             row + columns + column);
        }
        surface.triangles.push_back({0, next, column});
        surface.triangles.push_back({last_ring, last_ring + column, last_ring + next});
    }
    surface.weld();
    return surface;
}

template <class Kind>
class Primitive final : public Form {
public:
    explicit Primitive(Vec3 half) : half_(half) {}

    double extent(Vec3 direction) const override {
        return dot(direction, Kind::support(half_, level(direction), direction, signs(direction)));
    }

    void nearest(std::span<const Vec3> points, double /*reach*/,
                 std::span<Nearest> results) const override {
        for (std::size_t i = 0; i < points.size(); ++i) {
            results[i] = Kind::nearest(half_, points[i]);
        }
    }

    bool contains(Vec3 point) const override { return Kind::contains(half_, point); }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        const Passage passage = Kind::passage(half_, from, to - from);
        // A start on the surface is not inside, wherever rounding has put it.
        if (!passage.touched() || passage.enter < -1e-9 || passage.leave <= 0) {
            return std::nullopt;
        }
        return Hit{std::max(passage.enter, 0.0), passage.normal};
    }

    void facet(Faceting faceting, Facets& facets) const override {
        facets.solid.add(facet_convex<Kind>(half_, 0, faceting.segments, facets.solid.memory()));
    }

    std::optional<Solidity> exact_solidity() const override {
        return Solidity{8 * half_.x * half_.y * half_.z * Kind::share_of_bounds, {}};
    }

    bool facets_its_shell() const override { return true; }

    void facet_shell(double thickness, Faceting faceting, Surface& shell) const override {
        shell.add(facet_convex<Kind>(half_, thickness / 2, faceting.segments, shell.memory()));
        const Vec3 hollow = half_ - Vec3{thickness, thickness, thickness} / 2.0;
        if (largest(-hollow) < 0) {
            Surface inner = facet_convex<Kind>(hollow, 0, faceting.segments, shell.memory());
            for (Corners& corners : inner.triangles) {
                std::swap(corners[1], corners[2]);
            }
            shell.add(inner);
        }
    }

    std::size_t facet_cost(Faceting faceting) const override {
        const auto segments = static_cast<std::size_t>(faceting.segments);
        return std::array<std::size_t, 3>{12, 4 * segments,
                                          segments * segments}[Kind::curved_directions];
    }

private:
    Vec3 half_;
};

} // namespace

FormRef make_box(Vec3 half, Memory& memory) {
    return make_in<Primitive<Box>>(memory, half);
}

FormRef make_ellipsoid(Vec3 half, Memory& memory) {
    return make_in<Primitive<Ellipsoid>>(memory, half);
}

FormRef make_cylinder(Vec3 half, Memory& memory) {
    return make_in<Primitive<Cylinder>>(memory, half);
}

} // namespace scoria
