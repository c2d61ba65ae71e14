#include "geometry/mesh.h"

#include "core/error.h"
#include "core/random.h"
#include "geometry/mesh_repair.h"
#include "geometry/nearest_search.h"
#include "geometry/path.h"
#include "geometry/triangle_distance.h"
#include "geometry/winding.h"

namespace scoria {
namespace {

/// What sheets and polyhedra have in common.
class TriangleForm : public Form {
public:
    TriangleForm(Surface&& surface, double crack, SimdTarget simd)
        : tree_(std::move(surface)), search_(tree_, simd), winding_(tree_, crack),
          rounding_(tree_.rounding()) {}

    double extent(Vec3 direction) const final {
        double farthest = -infinity;
        for (const Vec3 vertex : surface().vertices) {
            farthest = std::max(farthest, dot(vertex, direction));
        }
        return farthest;
    }
    bool contains(Vec3 point) const final { return winding_.contains(point); }

protected:
    struct Crossing {
        std::optional<Hit> hit;
        bool from_behind = false;
    };

    const Surface& surface() const { return tree_.surface(); }
    const Winding& winding() const { return winding_; }
    double rounding() const { return rounding_; }

    /// Sets each result to `measure_one(triangle, point)`, if a triangle is within reach.
    template <class Measure>
    void measure_nearest(std::span<const Vec3> points, double reach, std::span<Nearest> results,
                         const Measure& measure_one) const {
        std::fill_n(results.begin(), points.size(), Nearest{});
        search_.find(points, reach, [&](std::size_t i, std::uint32_t triangle) {
            results[i] = measure_one(surface().triangle(triangle), points[i]);
        });
    }

    /// Allows for the search having picked a triangle that only seemed the nearest.
    Nearest measure(const Triangle& triangle, Vec3 point) const {
        Nearest result = nearest_on(triangle, point);
        result.distance = std::max(result.distance * (1 - 1e-6) - rounding_, 0.0);
        return result;
    }

    Crossing first_crossing(const Path& path) const {
        Crossing first;
        tree_.search(
            path.bounds(), [&](const Bounds& box) { return path.may_reach(box, first.hit); },
            [&](std::uint32_t index) {
                const Triangle triangle = surface().triangle(index);
                const std::optional<Hit> hit = path.hit(triangle);
                if (hit && (!first.hit || hit->share < first.hit->share)) {
                    first = {hit, dot(hit->normal, triangle.span()) < 0};
                }
            });
        return first;
    }

private:
    TriangleTree tree_;
    NearestSearch search_;
    Winding winding_;
    double rounding_;
};

class Sheets final : public TriangleForm {
public:
    Sheets(Surface&& surface, double slack, SimdTarget simd)
        : TriangleForm(std::move(surface), 0, simd), slack_(slack) {}

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        measure_nearest(points, reach, results, [this](const Triangle& triangle, Vec3 point) {
            return measure(triangle, point);
        });
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        return first_crossing(Path(from, to, slack_)).hit;
    }

    void facet(Faceting faceting, Facets& facets) const override {
        if (faceting.with_meshes) {
            (winding().closed() ? facets.solid : facets.sheets).add(surface());
        }
    }

    std::optional<Solidity> exact_solidity() const override {
        return winding().closed() && !overlaps_itself() ? std::optional(surface().enclosed())
                                                        : std::nullopt;
    }

    std::size_t facet_cost(Faceting faceting) const override {
        return faceting.with_meshes ? surface().triangles.size() : 0;
    }

private:
    /// Looks for matter in front of triangles, or none behind them, at probes spread by area.
    bool overlaps_itself() const {
        constexpr double probes = 4096;
        double area = 0;
        for (std::size_t i = 0; i < surface().triangles.size(); ++i) {
            area += surface().triangle(i).area();
        }
        double due = 0;
        std::uint64_t done = 0;
        for (std::size_t i = 0; i < surface().triangles.size(); ++i) {
            const Triangle triangle = surface().triangle(i);
            const Vec3 step = triangle.normal() * (rounding() / 100);
            due += triangle.area() / area * probes;
            for (; done < static_cast<std::uint64_t>(due); ++done) {
                double u = random_share(0, 2 * done);
                double v = random_share(0, 2 * done + 1);
                if (u + v > 1) {
                    u = 1 - u;
                    v = 1 - v;
                }
                const Vec3 probe = triangle.a * (1 - u - v) + triangle.b * u + triangle.c * v;
                if (std::abs(winding().at(probe + step) + winding().at(probe - step) - 1) > 0.5) {
                    return true;
                }
            }
        }
        return false;
    }

    double slack_;
};

class Polyhedron final : public TriangleForm {
public:
    Polyhedron(Surface&& surface, double slack, SimdTarget simd)
        : TriangleForm(std::move(surface), slack, simd), slack_(slack) {}

    /// Unlike other solids it does not answer beyond `reach` inside, where that is slow to tell.
    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        measure_nearest(points, reach, results, [this](const Triangle& triangle, Vec3 point) {
            return measure_signed(triangle, point);
        });
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        const Crossing first = first_crossing(Path(from, to, slack_));
        return first.from_behind && contains(from) ? std::nullopt : first.hit;
    }

    void facet(Faceting /*faceting*/, Facets& facets) const override {
        facets.solid.add(surface());
    }

    std::optional<Solidity> exact_solidity() const override { return surface().enclosed(); }

    std::size_t facet_cost(Faceting /*faceting*/) const override {
        return surface().triangles.size();
    }

private:
    Nearest measure_signed(const Triangle& triangle, Vec3 point) const {
        const Nearest result = measure(triangle, point);
        // Straight over a face, the face tells the side. Off an edge it takes the winding number.
        const double facing = dot(result.normal, triangle.normal());
        const bool inside = std::abs(facing) > 0.9999 ? facing < 0 : contains(point);
        return inside ? Nearest{-result.distance, -result.normal} : result;
    }

    double slack_;
};

} // namespace

FormRef make_mesh(const ShapeSource& source, const Workshop& workshop) {
    Surface surface(workshop.memory);
    surface.vertices.reserve(source.vertices.size() / 3);
    for (std::size_t i = 0; i < source.vertices.size(); i += 3) {
        const Vec3 vertex{source.vertices[i], source.vertices[i + 1], source.vertices[i + 2]};
        surface.vertices.push_back(times(vertex, source.scale));
    }
    surface.triangles.reserve(source.indices.size() / 3);
    for (std::size_t i = 0; i < source.indices.size(); i += 3) {
        surface.triangles.push_back(
            {source.indices[i], source.indices[i + 1], source.indices[i + 2]});
    }
    surface.weld();
    if (surface.triangles.empty()) {
        throw Error(Fault::bad_argument,
                    "vertices and indices give " + std::to_string(source.indices.size() / 3) +
                        " triangles, all without area; a mesh needs at least one that has some");
    }
    repair(surface);

    return make_in<Sheets>(workshop.memory, std::move(surface), 0.0, workshop.simd);
}

FormRef make_sheets(Surface&& surface, double slack, const Workshop& workshop) {
    return make_in<Sheets>(workshop.memory, std::move(surface), slack, workshop.simd);
}

FormRef make_polyhedron(Surface&& surface, double slack, const Workshop& workshop) {
    return make_in<Polyhedron>(workshop.memory, std::move(surface), slack, workshop.simd);
}

} // namespace scoria
