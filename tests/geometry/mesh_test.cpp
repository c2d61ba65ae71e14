#include "geometry/fixtures.h"

namespace scoria::test {
namespace {

/// Triangles of all sizes that cross each other, with slivers, lines, points and repeats.
Soup tangle() {
    Random random;
    Soup soup;
    for (int i = 0; i < 150; ++i) {
        const Vec3 a = random.in({{-1, -1, -1}, {1, 1, 1}});
        const double size = random.between(0.03, 1);
        const Vec3 b = a + random.direction() * (size * size);
        const Vec3 c = a + random.direction() * (size * size);
        soup.add({a, b, c});
        soup.add({a, c, (a + c) / 2.0 + random.direction() * 1e-6});
        soup.add({a, b, a});
        soup.add({b, c, a});
    }
    return soup;
}

Soup square() {
    Soup soup;
    soup.add({{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}});
    soup.add({{-1, 0, -1}, {1, 0, 1}, {1, 0, -1}});
    return soup;
}

TEST(Mesh, DistanceMatchesBruteForceAndIsNeverTooLarge) {
    const Soup soup = tangle();
    const ShapeRef shape = make(soup.source());
    Random random;
    for (int i = 0; i < 1000; ++i) {
        const Vec3 point = random.in(shape->bounds().grown(0.5));
        const double expected = soup.distance(point);
        const Nearest found = shape->nearest(point, i % 2 == 0 ? infinity : expected);
        ASSERT_LE(found.distance, expected);
        ASSERT_NEAR(found.distance, expected, 1e-5);
        ASSERT_LT(soup.distance(point - found.normal * found.distance), 1e-5);
        ASSERT_EQ(shape->nearest(point, 0.9 * expected - 1e-5).distance, infinity);
    }
}

TEST(Mesh, ResultsDependOnNeitherBatchNorTarget) {
    const Soup soup = tangle();
    ShapeSource source = soup.source();
    source.pose.position = {0.1, 0.2, 0.3};
    const ShapeRef shape = make(source);
    Random random;
    std::vector<Vec3> points(1000);
    std::ranges::generate(points, [&] { return random.in(shape->bounds()); });
    for (const SimdTarget target : simd_targets()) {
        std::vector<Nearest> results(points.size());
        make_shape(source, heap(), target)->nearest(points, 0.2, results);
        for (std::size_t i = 0; i < points.size(); ++i) {
            ASSERT_EQ(results[i].distance, shape->nearest(points[i], 0.2).distance);
            ASSERT_EQ(results[i].normal, shape->nearest(points[i], 0.2).normal);
        }
    }
}

TEST(Mesh, KeepsItsPrecisionFarFromItsOrigin) {
    const ShapeRef shape = make(soup_of(box({1, 1, 1}, {50'000, 0, 0})).source());
    EXPECT_NEAR(shape->nearest({50'000.5012, 0.1, 0.2}, 0.01).distance, 0.0012, 1e-6);
}

TEST(Mesh, ASheetHasTwoSidesAndNoVolume) {
    const ShapeRef shape = make(square().source());
    for (const double side : {1.0, -1.0}) {
        EXPECT_TRUE(near(shape->nearest({0.3, side * 1e-9, 0.3}, 1).normal, {0, side, 0}, 1e-6));
        const Hit hit = shape->sweep({0, side, 0}, {0, -3 * side, 0}).value_or(Hit{});
        EXPECT_NEAR(hit.share, 0.25, 1e-12);
        EXPECT_TRUE(near(hit.normal, {0, side, 0}, 0));
        EXPECT_FALSE(shape->sweep({-2, side * 1e-6, 0}, {2, side * 1e-7, 0.5}));
    }
    EXPECT_EQ(shape->solidity().volume, 0);
}

TEST(Mesh, APointOnTheSurfaceCanLeaveOnlyAlongItsNormal) {
    const ShapeRef shape = make(square().source());
    const Vec3 point{0.25, 0, 0.25};
    const Nearest found = shape->nearest(point, 0);
    EXPECT_EQ(found.distance, 0);
    EXPECT_EQ(std::abs(found.normal.y), 1);
    EXPECT_FALSE(shape->sweep(point, point + found.normal));
    EXPECT_TRUE(shape->sweep(point, point - found.normal));
}

TEST(Mesh, NoPathSlipsThroughAnEdgeOrAVertex) {
    const Soup ball = soup_of(sphere(1, {0.1, 0.2, 0.3}));
    const ShapeRef shape = make(ball.source());
    Random random;
    for (std::size_t i = 0; i < ball.size(); ++i) {
        const Triangle triangle = ball.triangle(i);
        const Vec3 inside = random.in({{-0.3, -0.3, -0.3}, {0.5, 0.5, 0.5}});
        for (const Vec3 target : {triangle.a, (triangle.a + triangle.b) / 2.0}) {
            const Vec3 outside = inside + (target - inside) * 2.0;
            ASSERT_NEAR(shape->sweep(inside, outside).value_or(Hit{}).share, 0.5, 1e-9);
            ASSERT_NEAR(shape->sweep(outside, inside).value_or(Hit{}).share, 0.5, 1e-9);
        }
    }
}

void expect_hollow_cube(const Soup& soup) {
    const ShapeRef shape = make(soup.source());
    EXPECT_NEAR(shape->solidity().volume, 7, 1e-12);
    EXPECT_TRUE(shape->contains({0.75, 0, 0}));
    EXPECT_TRUE(shape->contains({-0.75, 0.1, 0.3}));
    EXPECT_FALSE(shape->contains({0, 0, 0}));
    EXPECT_FALSE(shape->contains({0.1, 0.2, 0.3}));
    EXPECT_NEAR(soup_of(*shape).signed_volume(), 7, 1e-12);
}

TEST(Mesh, ACavitySurvivesAnyRepairOfTheWinding) {
    Soup hollow;
    hollow.add(soup_of(box({2, 2, 2})));
    hollow.add(soup_of(box({1, 1, 1})).flipped());
    expect_hollow_cube(hollow);
    expect_hollow_cube(hollow.flipped());

    Soup repeated = hollow;
    repeated.add(hollow);
    expect_hollow_cube(repeated);

    for (const std::size_t triangle : {0U, 5U, 12U, 20U}) {
        hollow.flip(triangle);
    }
    expect_hollow_cube(hollow);
}

TEST(Mesh, OneThatIsDoubledForDrawingStillHasAnInside) {
    Soup soup = soup_of(box({1, 2, 3}));
    soup.add(soup.flipped());
    EXPECT_NEAR(make(soup.source())->solidity().volume, 6, 1e-12);
}

TEST(Mesh, OverlapsCountOnceEvenIfAPartIsInsideOut) {
    const Soup second = soup_of(box({1, 1, 1}, {0.5, 0.25, 0}));
    for (const Soup& added : {second, second.flipped()}) {
        Soup soup = soup_of(box({1, 1, 1}));
        soup.add(added);
        const Solidity solidity = make(soup.source())->solidity();
        EXPECT_NEAR(solidity.volume, 2 - 0.375, 0.016);
        EXPECT_TRUE(near(solidity.center, {0.25, 0.125, 0}, 0.01));
    }
}

TEST(Mesh, AnOpenBowlHoldsWhatIsBelowItsRim) {
    const Soup ball = soup_of(sphere(1));
    Soup bowl;
    for (std::size_t i = 0; i < ball.size(); ++i) {
        if (ball.triangle(i).center().y < 0) {
            bowl.add(ball.triangle(i));
        }
    }
    const ShapeRef shape = make(bowl.flipped().source());
    Random random;
    for (int i = 0; i < 3000; ++i) {
        const Vec3 point = random.in(shape->bounds().grown(0.1));
        if (std::abs(length(point) - 1) > 0.01 && std::abs(point.y) > 0.05) {
            ASSERT_EQ(shape->contains(point), length(point) < 1 && point.y < 0);
        }
    }
}

struct RealModel {
    const char* file;
    double volume, tolerance;
};

TEST(Mesh, RealModelsHaveTheirMeasuredVolumes) {
    for (const RealModel model : {RealModel{"spot_low_resolution.obj", 0.679729, 1e-5},
                                  RealModel{"evo_bowl_col.obj", 1.00845e-4, 1e-5},
                                  RealModel{"chair_A_wood.obj", 0.224, 0.02},
                                  RealModel{"building_home_A_red.obj", 0.200, 0.02}}) {
        const Soup soup = real_model(model.file);
        if (soup.size() == 0) {
            GTEST_SKIP() << model.file << " is not beside the repository";
        }
        EXPECT_NEAR(make(soup.source())->solidity().volume / model.volume, 1, model.tolerance)
            << model.file;
    }
}

TEST(Mesh, TheThinBowlWithAHoleInItIsSampledToItsVolume) {
    Soup soup = real_model("evo_bowl_col.obj");
    if (soup.size() == 0) {
        GTEST_SKIP() << "the bowl is not beside the repository";
    }
    soup.indices.resize(soup.indices.size() - 3);
    EXPECT_NEAR(make(soup.source())->solidity().volume / 1.00845e-4, 1, 0.02);
}

} // namespace
} // namespace scoria::test
