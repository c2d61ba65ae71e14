#include "geometry/fixtures.h"

namespace scoria::test {
namespace {

ShapeSource hollowed(ShapeSource source, double thickness) {
    source.thickness = thickness;
    return source;
}

TEST(Shell, IsCentredOnTheSurface) {
    const ShapeRef shape = make(hollowed(sphere(1), 0.02));
    EXPECT_NEAR(shape->nearest({0.9, 0, 0}, 0.1).distance, 0.09, 1e-12);
    EXPECT_TRUE(near(shape->nearest({0.9, 0, 0}, 0.1).normal, {-1, 0, 0}, 1e-12));
    EXPECT_NEAR(shape->nearest({1, 0, 0}, 0).distance, -0.01, 1e-12);
    EXPECT_NEAR(shape->bounds().max.x, 1.01, 1e-12);
    EXPECT_NEAR(shape->solidity().volume / (4 * pi * 0.02), 1, 0.02);
    EXPECT_NEAR(soup_of(*shape).signed_volume() / (4 * pi * 0.02), 1, 0.02);
    expect_consistent_solid(*shape, 1e-5);
}

TEST(Shell, StopsAFastPathButNotOneThatSlides) {
    const ShapeRef shape = make(hollowed(box({1, 1, 1}), 1e-4));
    EXPECT_NEAR(shape->sweep({}, {0, -100, 0}).value_or(Hit{}).share, 0.0049995, 1e-7);
    EXPECT_FALSE(shape->sweep({-0.4, -0.498, 0}, {0.4, -0.498, 0}));
}

TEST(Shell, MakesASheetASolidThatIsDrawnWithoutHoles) {
    Soup sheet;
    sheet.add({{0, 0, 0}, {0, 0.6, 0.8}, {1, 0, 0}});
    const ShapeRef shape = make(hollowed(sheet.source(), 0.004));
    expect_consistent_solid(*shape, 1e-5);
    EXPECT_NEAR(shape->solidity().volume / 0.002, 1, 0.03);
    // The wall is less than half as thick as the cells that it is drawn with.
    EXPECT_NEAR(soup_of(*shape).signed_volume() / 0.002, 1, 0.05);
}

TEST(Shell, WithItsLidCutOffIsATub) {
    const ShapeRef tub = combine({hollowed(box({1, 1, 1}), 0.002)}, {box({2, 1, 2}, {0, 0.9, 0})});
    EXPECT_NEAR(tub->sweep({0, 1.501, 0}, {0, -2.499, 0}).value_or(Hit{}).share, 0.5, 1e-9);
    EXPECT_NEAR(tub->solidity().volume / (4.6 * 0.002), 1, 0.01);
}

} // namespace
} // namespace scoria::test
