#include "geometry/fixtures.h"

namespace scoria::test {
namespace {

ShapeSource field(std::span<const float> heights, std::uint32_t columns, Vec3 size) {
    ShapeSource source;
    source.kind = ShapeKind::heights;
    source.heights = heights;
    source.columns = columns;
    source.rows = static_cast<std::uint32_t>(heights.size()) / columns;
    source.size = size;
    return source;
}

std::vector<float> rough_ground(std::size_t samples) {
    Random random;
    std::vector<float> heights(samples);
    std::ranges::generate(heights, [&] { return static_cast<float>(random.between(-0.3, 1)); });
    return heights;
}

TEST(HeightField, ARampRisesAlongItsColumns) {
    const std::array heights{0.0F, 0.5F, 1.0F, 0.0F, 0.5F, 1.0F};
    const ShapeRef ramp = make(field(heights, 3, {4, 3, 10}));
    EXPECT_NEAR(ramp->nearest({0, 2, 1}, 1).distance, 0.4, 1e-12);
    EXPECT_NEAR(ramp->nearest({0, 1, 1}, 0).distance, -0.4, 1e-12);
    for (const double y : {1.0, 1.5, 2.0}) {
        EXPECT_TRUE(near(ramp->nearest({0, y, 1}, 1).normal, {-0.6, 0.8, 0}, 1e-12));
    }
    EXPECT_NEAR(ramp->sweep({0, 3, 0}, {0, -3, 0}).value_or(Hit{}).share, 0.25, 1e-12);
    EXPECT_NEAR(ramp->sweep({3, 1, 0}, {1, 1, 0}).value_or(Hit{}).share, 0.5, 1e-12);
    EXPECT_FALSE(ramp->sweep({-1, 0.7501, 0}, {1, 2.2501, 2}));
    EXPECT_LT(ramp->bounds().min.y, 0);
    EXPECT_NEAR(ramp->solidity().volume, 40 * (1.5 - ramp->bounds().min.y), 1e-9);
}

TEST(HeightField, MatchesBruteForceOverItsClosedSurface) {
    const std::vector<float> heights = rough_ground(std::size_t{14} * 6);
    const ShapeRef shape = make(field(heights, 14, {3, 1, 2}));
    const Soup soup = soup_of(*shape);
    EXPECT_NEAR(soup.signed_volume(), shape->solidity().volume, 1e-5);
    Random random;
    for (int i = 0; i < 1000; ++i) {
        const Vec3 point = random.in(shape->bounds().grown(0.5));
        ASSERT_NEAR(std::abs(shape->nearest(point, infinity).distance), soup.distance(point), 1e-6);
    }
    expect_consistent_solid(*shape, 1e-9);
}

TEST(HeightField, NothingFallsThroughASample) {
    const std::vector<float> heights = rough_ground(std::size_t{31} * 31);
    const ShapeRef shape = make(field(heights, 31, {3, 1, 3}));
    for (std::size_t row = 1; row < 30; ++row) {
        for (std::size_t column = 1; column < 30; ++column) {
            const Vec3 above{0.1 * static_cast<double>(column) - 1.5, 2,
                             0.1 * static_cast<double>(row) - 1.5};
            ASSERT_NEAR(shape->sweep(above, above - Vec3{0, 4, 0}).value_or(Hit{}).share,
                        (2.0 - heights[row * 31 + column]) / 4, 1e-9);
        }
    }
}

} // namespace
} // namespace scoria::test
