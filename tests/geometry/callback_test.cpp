#include "geometry/fixtures.h"

#include <functional>

namespace scoria::test {
namespace {

using Field = std::function<double(Vec3)>;

ShapeSource asking(Field& field, const Bounds& bounds) {
    ShapeSource source;
    source.kind = ShapeKind::callback;
    source.callback.call = [](void (*)(), void* context, Vec3 point) {
        return (*static_cast<Field*>(context))(point);
    };
    source.callback.context = &field;
    source.callback.bounds = bounds;
    return source;
}

constexpr Bounds room{{-2, -2, -2}, {2, 2, 2}};

TEST(Callback, BehavesAsTheShapeThatItDescribes) {
    Field ball = [](Vec3 point) { return length(point) - 1; };
    ShapeSource source = asking(ball, room);
    source.scale = {2, 2, 2};
    source.pose.position = {10, 0, 0};
    const ShapeRef shape = make(source);
    EXPECT_NEAR(shape->nearest({11.8, 2.4, 0}, 2).distance, 1, 1e-12);
    EXPECT_TRUE(near(shape->nearest({11.8, 2.4, 0}, 2).normal, {0.6, 0.8, 0}, 1e-4));
    EXPECT_NEAR(shape->sweep({0, 0, 0}, {20, 0, 0}).value_or(Hit{}).share, 0.4, 1e-6);
    EXPECT_NEAR(shape->solidity().volume / (32 * pi / 3), 1, 0.01);
    EXPECT_NEAR(soup_of(*shape).signed_volume() / (32 * pi / 3), 1, 0.01);
}

TEST(Callback, EndsAtItsBoundsAndIsNotAskedBeyondThem) {
    Bounds asked;
    Field ground = [&](Vec3 point) {
        asked.include(point);
        return point.y;
    };
    const ShapeRef shape = make(asking(ground, room));
    EXPECT_EQ(shape->nearest({1.75, -1, 0}, 0).distance, -0.25);
    EXPECT_EQ(shape->nearest({3, -1, 0}, infinity).distance, 1);
    EXPECT_EQ(shape->nearest({3, 0.75, 0}, infinity).distance, 1.25);
    EXPECT_TRUE(near(shape->nearest({3, 0.75, 0}, infinity).normal, {0.8, 0.6, 0}, 1e-9));
    EXPECT_FALSE(shape->contains({3, -1, 0}));
    EXPECT_FALSE(shape->sweep({3, 9, 0}, {3, -9, 0}));
    EXPECT_FALSE(shape->sweep({-1, 0.005, 0}, {1, 0.005, 0}));
    EXPECT_EQ(asked.clipped(room.grown(0.001)), asked);

    // Sharp edges: rounding them by a cell would lose a part in a thousand.
    EXPECT_NEAR(soup_of(*shape).signed_volume(), 32, 0.005);
}

TEST(Callback, APathThatCannotBeProvedClearIsAHit) {
    Field ground = [](Vec3 point) { return point.y; };
    const ShapeRef shape = make(asking(ground, room));
    EXPECT_GT(shape->sweep({-1, 1e-5, 0}, {1, 1e-5, 0}).value_or(Hit{}).share, 0);
}

TEST(Callback, AnAnswerThatIsNotANumberIsEmptySpace) {
    Field broken = [](Vec3 point) { return point.x > 0 ? std::nan("") : point.y; };
    const ShapeRef shape = make(asking(broken, room));
    EXPECT_FALSE(shape->contains({1, -1, 0}));
    EXPECT_FALSE(shape->sweep({1, 3, 0}, {1, -3, 0}));
    EXPECT_NEAR(length(shape->nearest({0, 0.01, 0}, 1).normal), 1, 1e-12);
}

} // namespace
} // namespace scoria::test
