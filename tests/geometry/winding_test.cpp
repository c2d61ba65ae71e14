#include "geometry/fixtures.h"
#include "geometry/winding.h"

namespace scoria::test {
namespace {

double winding_by_brute_force(const Surface& surface, Vec3 point) {
    double angle = 0;
    for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
        const Triangle triangle = surface.triangle(i);
        const Vec3 a = normalized(triangle.a - point);
        const Vec3 b = normalized(triangle.b - point);
        const Vec3 c = normalized(triangle.c - point);
        angle += 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return angle / (4 * pi);
}

/// Checks a ball from which every `period`th triangle is missing.
void expect_winding_of_holed_ball(std::size_t period, double tolerance) {
    const Soup ball = soup_of(sphere(1));
    Surface surface(heap());
    for (std::size_t i = 1; i <= ball.size(); ++i) {
        const Triangle triangle = ball.triangle(i - 1);
        if (i % period != 0) {
            surface.add_polygon(std::array{triangle.a, triangle.b, triangle.c});
        }
    }
    surface.weld();
    const TriangleTree tree(std::move(surface));
    const Winding winding(tree);
    EXPECT_EQ(winding.closed(), period > ball.size());
    Random random;
    for (int i = 0; i < 200; ++i) {
        const Vec3 point = random.direction() * random.between(0.8, 1.1);
        ASSERT_NEAR(winding.at(point), winding_by_brute_force(tree.surface(), point), tolerance);
    }
}

TEST(Winding, IsExactWhenClosed) {
    expect_winding_of_holed_ball(1'000'000, 1e-9);
}

TEST(Winding, IsExactWithAFewHoles) {
    expect_winding_of_holed_ball(101, 1e-9);
}

TEST(Winding, IsCloseWithManyHoles) {
    expect_winding_of_holed_ball(3, 0.03);
}

} // namespace
} // namespace scoria::test
