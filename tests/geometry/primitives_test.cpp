#include "core/trigonometry.h"
#include "geometry/fixtures.h"

namespace scoria::test {
namespace {

ShapeSource stretched_and_turned(ShapeSource source) {
    source.scale = {2, 0.5, 1.25};
    source.pose = {{3, -2, 1}, rotation_from_vector({0.3, 0.7, -0.4})};
    return source;
}

TEST(Box, DistanceIsToTheFaceEdgeOrCorner) {
    const ShapeRef shape = make(box({2, 4, 6}));
    EXPECT_EQ(shape->nearest({1.5, 0, 0}, 1).distance, 0.5);
    EXPECT_EQ(shape->nearest({4, -6, 0}, 9).distance, 5);
    EXPECT_TRUE(near(shape->nearest({4, -6, 0}, 9).normal, {0.6, -0.8, 0}, 1e-15));
    EXPECT_EQ(shape->nearest({2, 4, 5}, 9).distance, 3);
    EXPECT_EQ(shape->nearest({0, 0, -2.75}, 0).distance, -0.25);
    EXPECT_TRUE(near(shape->nearest({0, 0, -2.75}, 0).normal, {0, 0, -1}, 0));
}

TEST(Box, StopsAFastPathHoweverThinButNotOneThatSlides) {
    const ShapeRef shape = make(box({1, 1e-6, 1}));
    EXPECT_NEAR(shape->sweep({0, 100, 0}, {0, -300, 0}).value_or(Hit{}).share, 0.25, 1e-8);
    EXPECT_FALSE(shape->sweep({-2, 1e-6, 0}, {2, 1e-6, 0}));
    EXPECT_FALSE(shape->sweep({0, 0.5e-6, 0}, {0, 1, 0}));
    EXPECT_TRUE(shape->sweep({0, 0.5e-6, 0}, {0, -1, 0}));
}

TEST(Cylinder, DistanceIsToTheSideCapOrRim) {
    const ShapeRef shape = make(cylinder(1, 4));
    EXPECT_DOUBLE_EQ(shape->nearest({3, 1, 4}, 9).distance, 4);
    EXPECT_DOUBLE_EQ(shape->nearest({0.2, -3, 0}, 9).distance, 1);
    EXPECT_DOUBLE_EQ(shape->nearest({4, 6, 0}, 9).distance, 5);
    EXPECT_DOUBLE_EQ(shape->nearest({0, 0, 0}, 9).distance, -1);
    EXPECT_EQ(shape->nearest({0, 0, 0}, 9).normal.y, 0);
}

TEST(Ellipsoid, DistanceIsRightOnItsAxesWhereTheEquationIsSingular) {
    ShapeSource source = sphere(1);
    source.scale = {2, 1, 3};
    const ShapeRef shape = make(source);
    EXPECT_NEAR(shape->nearest({0, 0, 0}, 9).distance, -1, 1e-9);
    EXPECT_NEAR(shape->nearest({0, 0, 5}, 9).distance, 2, 1e-9);
    // From (x, 0) inside an ellipse, the distance is b sqrt(1 - x^2 / (a^2 - b^2)).
    EXPECT_NEAR(shape->nearest({1, 0, 0}, 9).distance, -std::sqrt(2.0 / 3), 1e-9);
}

TEST(Primitives, QueriesAgreeWhenStretchedAndTurned) {
    for (const ShapeSource& source : {box({1, 2, 3}), sphere(1), cylinder(0.5, 3)}) {
        expect_consistent_solid(*make(source), 1e-9);
        expect_consistent_solid(*make(stretched_and_turned(source)), 1e-9);
    }
}

TEST(Primitives, VolumeIsExactAndTheDrawnSurfaceEnclosesIt) {
    const std::array sources{box({1, 2, 3}), sphere(1), cylinder(0.5, 3)};
    const std::array volumes{6.0, 4 * pi / 3, 0.75 * pi};
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const ShapeRef shape = make(stretched_and_turned(sources[i]));
        EXPECT_NEAR(shape->solidity().volume, 1.25 * volumes[i], 1e-12);
        EXPECT_TRUE(near(shape->solidity().center, {3, -2, 1}, 1e-12));
        EXPECT_NEAR(soup_of(*shape).signed_volume(), 1.25 * volumes[i], 0.01 * volumes[i]);
    }
    EXPECT_EQ(soup_of(sources[0]).size(), 12U);
}

TEST(Primitives, BoundsStayTightWhenTurned) {
    ShapeSource source = sphere(2, {1, 0, 0});
    source.pose.rotation = rotation_from_vector({0.5, 0.5, 0.5});
    EXPECT_TRUE(near(make(source)->bounds().min, {-1, -2, -2}, 1e-12));
    EXPECT_TRUE(near(make(source)->bounds().max, {3, 2, 2}, 1e-12));
}

} // namespace
} // namespace scoria::test
