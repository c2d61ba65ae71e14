#include "geometry/fixtures.h"

#include <fstream>
#include <sstream>

namespace scoria::test {
namespace {

ShapeSource source_of(ShapeKind kind, Vec3 position) {
    ShapeSource source;
    source.kind = kind;
    source.pose.position = position;
    return source;
}

double distance_to_segment(Vec3 a, Vec3 b, Vec3 point) {
    if (dot(point - a, b - a) <= 0 || dot(point - b, a - b) <= 0) {
        return std::min(length(point - a), length(point - b));
    }
    return length(cross(point - a, b - a)) / length(b - a);
}

double distance_to_triangle(const Triangle& t, Vec3 point) {
    const Vec3 u = t.b - t.a;
    const Vec3 v = t.c - t.a;
    const Vec3 w = point - t.a;
    const double determinant = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
    const double s = (dot(w, u) * dot(v, v) - dot(w, v) * dot(u, v)) / determinant;
    const double r = (dot(w, v) * dot(u, u) - dot(w, u) * dot(u, v)) / determinant;
    return std::min({s >= 0 && r >= 0 && s + r <= 1 ? length(w - u * s - v * r) : infinity,
                     distance_to_segment(t.a, t.b, point), distance_to_segment(t.b, t.c, point),
                     distance_to_segment(t.c, t.a, point)});
}

void expect_sweep_agrees(const Shape& shape, Vec3 from, Vec3 to, double tolerance) {
    const std::optional<Hit> hit = shape.sweep(from, to);
    const double clear = hit ? hit->share : 1;
    for (int step = 0; step <= 8; ++step) {
        ASSERT_GT(shape.nearest(from + (to - from) * (clear * step / 8), 0).distance, -tolerance);
    }
    if (hit) {
        ASSERT_NEAR(shape.nearest(from + (to - from) * clear, infinity).distance, 0, tolerance);
        ASSERT_LE(dot(hit->normal, to - from), 0);
    }
}

} // namespace

ShapeRef make(const ShapeSource& source) {
    return make_shape(source, heap(), find_simd_target(""));
}

ShapeSource box(Vec3 size, Vec3 position) {
    ShapeSource source = source_of(ShapeKind::box, position);
    source.size = size;
    return source;
}

ShapeSource sphere(double radius, Vec3 position) {
    ShapeSource source = source_of(ShapeKind::sphere, position);
    source.radius = radius;
    return source;
}

ShapeSource cylinder(double radius, double height, Vec3 position) {
    ShapeSource source = source_of(ShapeKind::cylinder, position);
    source.radius = radius;
    source.height = height;
    return source;
}

ShapeRef combine(const std::vector<ShapeSource>& matter, const std::vector<ShapeSource>& cuts) {
    std::vector<ShapePart> parts;
    for (const auto* sources : {&matter, &cuts}) {
        for (const ShapeSource& part : *sources) {
            parts.push_back({make(part), sources == &cuts});
        }
    }
    ShapeSource source = source_of(ShapeKind::parts, {});
    source.parts = parts;
    return make(source);
}

ShapeSource Soup::source() const {
    ShapeSource mesh = source_of(ShapeKind::mesh, {});
    mesh.vertices = vertices;
    mesh.indices = indices;
    return mesh;
}

Triangle Soup::triangle(std::size_t index) const {
    const auto corner = [&](std::size_t i) {
        const std::size_t first = std::size_t{3} * indices[3 * index + i];
        return Vec3{vertices[first], vertices[first + 1], vertices[first + 2]};
    };
    return {corner(0), corner(1), corner(2)};
}

double Soup::signed_volume() const {
    double volume = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        volume += triangle(i).volume_from({0.3, 0.2, 0.1});
    }
    return volume;
}

void Soup::add(const Triangle& triangle) {
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
        const Vec3f rounded = corner.as<float>();
        indices.push_back(static_cast<std::uint32_t>(vertices.size() / 3));
        vertices.insert(vertices.end(), {rounded.x, rounded.y, rounded.z});
    }
}

void Soup::add(const Soup& other) {
    for (std::size_t i = 0; i < other.size(); ++i) {
        add(other.triangle(i));
    }
}

void Soup::flip(std::size_t triangle) {
    std::swap(indices[3 * triangle], indices[3 * triangle + 1]);
}

Soup Soup::flipped() const {
    Soup copy = *this;
    for (std::size_t i = 0; i < size(); ++i) {
        copy.flip(i);
    }
    return copy;
}

double Soup::distance(Vec3 point) const {
    double least = infinity;
    for (std::size_t i = 0; i < size(); ++i) {
        least = std::min(least, distance_to_triangle(triangle(i), point));
    }
    return least;
}

Soup soup_of(const Shape& shape) {
    TriangleMesh mesh(heap());
    shape.tessellate(mesh);
    return {{mesh.vertices.begin(), mesh.vertices.end()},
            {mesh.indices.begin(), mesh.indices.end()}};
}

Soup soup_of(const ShapeSource& source) {
    return soup_of(*make(source));
}

Soup real_model(const std::string& name) {
    Soup soup;
    std::ifstream file(SCORIA_SOURCE_DIR "/../shared/meshes/" + name);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string word;
        words >> word;
        if (word == "v") {
            Vec3f vertex;
            words >> vertex.x >> vertex.y >> vertex.z;
            soup.vertices.insert(soup.vertices.end(), {vertex.x, vertex.y, vertex.z});
        } else if (word == "f") {
            std::vector<std::uint32_t> face;
            while (words >> word) {
                face.push_back(static_cast<std::uint32_t>(std::stoul(word) - 1));
            }
            for (std::size_t i = 2; i < face.size(); ++i) {
                soup.indices.insert(soup.indices.end(), {face[0], face[i - 1], face[i]});
            }
        }
    }
    return soup;
}

testing::AssertionResult near(Vec3 found, Vec3 expected, double tolerance) {
    if (length(found - expected) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "found " << found.x << ", " << found.y << ", " << found.z << "; expected "
           << expected.x << ", " << expected.y << ", " << expected.z;
}

void expect_consistent_solid(const Shape& shape, double tolerance, int points) {
    Random random;
    const Bounds space = shape.bounds().grown(0.1 * length(shape.bounds().size()));
    for (int i = 0; i < points && !testing::Test::HasFailure(); ++i) {
        const Vec3 point = random.in(space);
        SCOPED_TRACE(testing::Message() << point.x << ", " << point.y << ", " << point.z);
        const Nearest found = shape.nearest(point, infinity);
        ASSERT_NEAR(length(found.normal), 1, 1e-9);
        if (std::abs(found.distance) > tolerance) {
            ASSERT_EQ(shape.contains(point), found.distance < 0);
            const double radius = std::abs(found.distance) - tolerance;
            ASSERT_EQ(shape.contains(point + random.direction() * radius), found.distance < 0);
        }
        const Vec3 foot = point - found.normal * found.distance;
        ASSERT_NEAR(shape.nearest(foot, infinity).distance, 0, tolerance);
        if (found.distance < -tolerance) {
            ASSERT_NEAR(shape.nearest(point, 0).distance, found.distance, tolerance);
            ASSERT_FALSE(shape.sweep(point, random.in(space)));
        } else if (found.distance > tolerance) {
            expect_sweep_agrees(shape, point, random.in(space), tolerance);
        }
    }
}

} // namespace scoria::test
