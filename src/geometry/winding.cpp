#include "geometry/winding.h"

#include "core/trigonometry.h"
#include "geometry/edges.h"

namespace scoria {
namespace {

// A patch counts as far from this many of its radii.
constexpr double far_radii = 2;

// With more open edges than this, summing over them is slower than summing over the tree.
constexpr std::size_t longest_rim = 200;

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
        turn(x, dot(a, cross(b, c)));
    }

    /// A triangle whose third corner is infinitely far along -x.
    void add_strip(Vec3 a, Vec3 b) {
        turn((length(a) - a.x) * (length(b) - b.x) + a.y * b.y + a.z * b.z, -cross(a, b).x);
    }

    double share_of_sphere() const {
        return turns_ + arctangent(y_, x_) / (2 * pi) + far_ / (4 * pi);
    }

private:
    void turn(double x, double y) {
        const double new_x = x_ * x - y_ * y;
        const double new_y = x_ * y + y_ * x;
        const double size = std::abs(new_x) + std::abs(new_y);
        if (size == 0) {
            return; // The point is on an edge, where the angle means nothing.
        }
        // Two turns the same way that end up on the other side have passed half a circle.
        const int was_below = y_ < 0 ? 1 : 0;
        const int turns_down = y < 0 ? 1 : 0;
        const int is_below = new_y < 0 ? 1 : 0;
        turns_ += (is_below - was_below) * (1 - (was_below ^ turns_down));
        x_ = new_x;
        y_ = new_y;
        if (size < 1e-100 || size > 1e100) {
            x_ /= size;
            y_ /= size;
        }
    }

    double far_ = 0;
    double x_ = 1, y_ = 0;
    int turns_ = 0;
};

Winding::Winding(const TriangleTree& tree, double crack)
    : tree_(tree), crack_(crack), rim_(&tree.surface().memory()),
      dipoles_(tree.nodes().size(), &tree.surface().memory()) {
    if (crack == 0) {
        find_rim();
    }
    for (std::size_t i = 0; i < dipoles_.size(); ++i) {
        for (std::size_t child = 0; child < tree.nodes()[i].children; ++child) {
            set_dipole(dipoles_[i], child, tree.nodes()[i].triangles[child]);
        }
    }
}

void Winding::find_rim() {
    const Surface& surface = tree_.surface();
    for_each_edge(surface, [&](std::size_t low, std::span<const EdgeUse> uses) {
        const std::ptrdiff_t surplus =
            2 * std::ranges::count_if(uses, &EdgeUse::upward) - std::ssize(uses);
        const Vec3 start = surface.vertices[surplus > 0 ? low : uses[0].high];
        const Vec3 end = surface.vertices[surplus > 0 ? uses[0].high : low];
        for (std::ptrdiff_t i = 0; i < std::abs(surplus) && rim_.size() <= longest_rim; ++i) {
            rim_.push_back({start, end});
        }
    });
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

// A closed surface's winding number is the count of a ray's crossings, out less in. An open one is
// closed by drawing its rim out to infinity behind the ray, and those strips are then taken off.
double Winding::at(Vec3 point) const {
    const std::optional<int> crossings =
        rim_.size() <= longest_rim ? count_crossings(point) : std::nullopt;
    SolidAngle angle;
    if (!crossings) {
        gather(0, point, angle);
        return angle.share_of_sphere();
    }
    for (const auto& [start, end] : rim_) {
        angle.add_strip(start - point, end - point);
    }
    return rim_.empty() ? *crossings : *crossings + angle.share_of_sphere();
}

/// Along +x. A ray that touches an edge, or may be passing through a crack, gives no answer.
std::optional<int> Winding::count_crossings(Vec3 point) const {
    int crossings = 0;
    bool touched = false;
    tree_.search(
        Bounds{point, {infinity, point.y, point.z}}.grown(crack_), [&](std::uint32_t index) {
            const Triangle triangle = tree_.surface().triangle(index);
            const Vec3 a = triangle.a - point;
            const Vec3 b = triangle.b - point;
            const Vec3 c = triangle.c - point;
            const Vec3 weights{cross(b, c).x, cross(c, a).x, cross(a, b).x};
            const auto width = [](Vec3 edge) { return std::abs(edge.y) + std::abs(edge.z); };
            const double doubt = crack_ * (width(b - a) + width(c - a));
            const double most = largest(weights);
            const double least = -largest(-weights);
            if (least < -doubt && most > doubt) {
                return;
            }
            const int facing = most > 0 ? 1 : -1;
            touched = touched || (least <= doubt && most >= -doubt);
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
