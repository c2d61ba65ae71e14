#include "core/trigonometry.h"

#include <gtest/gtest.h>

namespace scoria {
namespace {

constexpr double few_roundings = 1e-15;

TEST(Trigonometry, SineAndCosineMatchTheCLibrary) {
    for (const double stride : {1e-3, 0.1, 97.3}) {
        for (int i = -5000; i <= 5000; ++i) {
            const double angle = i * stride;
            ASSERT_NEAR(sine(angle), std::sin(angle), few_roundings) << angle;
            ASSERT_NEAR(cosine(angle), std::cos(angle), few_roundings) << angle;
        }
    }
}

TEST(Trigonometry, ArctangentMatchesTheCLibraryInEveryQuadrant) {
    for (int y = -40; y <= 40; ++y) {
        for (int x = -40; x <= 40; ++x) {
            ASSERT_NEAR(arctangent(y * 0.3, x * 0.7), std::atan2(y * 0.3, x * 0.7), few_roundings);
        }
    }
}

TEST(Trigonometry, InterpolationTakesTheShorterTurn) {
    const Pose three_quarters{{2, 0, 0}, rotation_from_vector({0, 1.5 * pi, 0})};
    const Pose half_way = interpolate({}, three_quarters, 0.5);
    EXPECT_EQ(half_way.position, (Vec3{1, 0, 0}));
    EXPECT_NEAR(rotation_to_vector(half_way.rotation).y, -pi / 4, 1e-14);
}

} // namespace
} // namespace scoria
