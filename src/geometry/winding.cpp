#include "geometry/winding.h"

#include "core/trigonometry.h"

namespace scoria {
namespace {

// A patch counts as far from this many of its radii.
constexpr double far_radii = 2;

} // namespace

/// A sum of solid angles. Half of a triangle's is the argument of a complex number (Van Oosterom
/// and Strackee 1983), so multiplying those and counting the turns needs only one arctangent.
class Winding::SolidAngle {
public:
    void add(double steradians) { far_ += steradians; }

    void add(const Triangle& triangle, Vec3 point) {
        const Vec3 a = triangle.a - point;
        const Vec3 b = triangle.b - point;
        const Vec3 c = triangle.c - point;
        const double to_a = length(a);
        const double to_b = length(b);
        const double to_c = length(c);
        const double x =
            to_a * to_b * to_c + dot(a, b) * to_c + dot(b, c) * to_a + dot(c, a) * to_b;
        const double y = dot(a, cross(b, c));
        const double size = std::abs(x) + std::abs(y);
        if (size > 0) {
            turn(x / size, y / size);
        }
    }

    double share_of_sphere() const {
        return turns_ + arctangent(y_, x_) / (2 * pi) + far_ / (4 * pi);
    }

private:
    void turn(double x, double y) {
        const double new_x = x_ * x - y_ * y;
        const double new_y = x_ * y + y_ * x;
        const bool was_below = y_ < 0;
        if (was_below == (y < 0) && was_below != (new_y < 0)) {
            turns_ += was_below ? -1 : 1;
        }
        const double growth = std::abs(new_x) + std::abs(new_y) < 1e-20 ? 1e20 : 1;
        x_ = new_x * growth;
        y_ = new_y * growth;
    }

    double far_ = 0;
    double x_ = 1, y_ = 0;
    int turns_ = 0;
};

Winding::Winding(const TriangleTree& tree, bool closed)
    : tree_(tree), closed_(closed), dipoles_(tree.nodes().size(), &tree.surface().memory()) {
    for (std::size_t i = 0; i < dipoles_.size(); ++i) {
        for (std::size_t child = 0; child < tree.nodes()[i].children; ++child) {
            set_dipole(dipoles_[i], child, tree.nodes()[i].triangles[child]);
        }
    }
}

// The first two terms of Barill et al. 2018, "Fast winding numbers for soups and clouds".
void Winding::set_dipole(Dipoles& dipoles, std::size_t child, TriangleRange range) const {
    const Surface& surface = tree_.surface();
    Bounds box;
    for (std::uint32_t k = range.begin; k < range.end; ++k) {
        box.include(surface.triangle(k).bounds());
    }
    const Vec3 center = box.center();
    Vec3 area;
    Vec3 straight;
    Vec3 mixed;
    double squared_radius = 0;
    for (std::uint32_t k = range.begin; k < range.end; ++k) {
        const Triangle triangle = surface.triangle(k);
        const Vec3 own = triangle.span() * 0.5;
        const Vec3 arm = (triangle.a + triangle.b + triangle.c) * (1.0 / 3) - center;
        area += own;
        straight += times(arm, own);
        mixed += times(arm, {own.y, own.z, own.x}) + times(own, {arm.y, arm.z, arm.x});
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            squared_radius = std::max(squared_radius, dot(corner - center, corner - center));
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        const auto row = static_cast<std::size_t>(axis);
        dipoles.center[row][child] = static_cast<float>((center - tree_.center())[axis]);
        dipoles.area[row][child] = static_cast<float>(area[axis]);
        dipoles.spread[row][child] = static_cast<float>(straight[axis]);
        dipoles.spread[row + 3][child] = static_cast<float>(mixed[axis]);
    }
    const double range_of_detail = far_radii * std::sqrt(squared_radius) + 10 * tree_.rounding();
    dipoles.squared_range[child] = static_cast<float>(range_of_detail * range_of_detail);
}

double Winding::at(Vec3 point) const {
    if (const std::optional<int> crossings = closed_ ? count_crossings(point) : std::nullopt) {
        return *crossings;
    }
    SolidAngle angle;
    gather(0, point, angle);
    return angle.share_of_sphere();
}

// A closed surface's winding number is the count of a ray's crossings, out less in. A ray that
// touches an edge gives no answer.
std::optional<int> Winding::count_crossings(Vec3 point) const {
    int crossings = 0;
    bool touched = false;
    tree_.search({point, {infinity, point.y, point.z}}, [&](std::uint32_t index) {
        const Triangle triangle = tree_.surface().triangle(index);
        const Vec3 a = triangle.a - point;
        const Vec3 b = triangle.b - point;
        const Vec3 c = triangle.c - point;
        const Vec3 weights{cross(b, c).x, cross(c, a).x, cross(a, b).x};
        const double most = largest(weights);
        const double least = -largest(-weights);
        if (least < 0 && most > 0) {
            return;
        }
        const int facing = most > 0 ? 1 : -1;
        touched = touched || least == 0 || most == 0;
        crossings += dot(weights, {a.x, b.x, c.x}) * facing > 0 ? facing : 0;
    });
    return touched ? std::nullopt : std::optional(crossings);
}

void Winding::gather(std::uint32_t node, Vec3 point, SolidAngle& angle) const {
    const Dipoles& dipoles = dipoles_[node];
    const Vec3f local = (point - tree_.center()).as<float>();
    PerChild<float> squared;
    PerChild<float> from_afar;
    for (std::size_t i = 0; i < tree_width; ++i) {
        const Vec3f way =
            Vec3f{dipoles.center[0][i], dipoles.center[1][i], dipoles.center[2][i]} - local;
        squared[i] = dot(way, way);
        const float inverse = 1 / std::sqrt(squared[i] + 1e-30F);
        const Vec3f u = way * inverse;
        const Vec3f straight{dipoles.spread[0][i], dipoles.spread[1][i], dipoles.spread[2][i]};
        const Vec3f mixed{dipoles.spread[3][i], dipoles.spread[4][i], dipoles.spread[5][i]};
        const float first = dot(u, {dipoles.area[0][i], dipoles.area[1][i], dipoles.area[2][i]});
        const float second = straight.x + straight.y + straight.z -
                             3 * (dot(straight, {u.x * u.x, u.y * u.y, u.z * u.z}) +
                                  dot(mixed, {u.x * u.y, u.y * u.z, u.z * u.x}));
        from_afar[i] = (first + second * inverse) * inverse * inverse;
    }
    const TreeNode& links = tree_.nodes()[node];
    for (std::size_t i = 0; i < links.children; ++i) {
        if (squared[i] > dipoles.squared_range[i]) {
            angle.add(from_afar[i]);
        } else if (links.nodes[i] != 0) {
            gather(links.nodes[i], point, angle);
        } else {
            for (std::uint32_t k = links.triangles[i].begin; k < links.triangles[i].end; ++k) {
                angle.add(tree_.surface().triangle(k), point);
            }
        }
    }
}

} // namespace scoria
