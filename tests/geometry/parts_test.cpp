#include "core/trigonometry.h"
#include "geometry/fixtures.h"

namespace scoria::test {
namespace {

constexpr double flush = 1e-5;

/// A cube of 0.2 with walls and floor of 0.01. The cut ends exactly at the top.
ShapeRef cup() {
    return combine({box({0.2, 0.2, 0.2})}, {box({0.18, 0.19, 0.18}, {0, 0.005, 0})});
}

TEST(Parts, AFlushCutLeavesNoLid) {
    const ShapeRef shape = cup();
    for (const double y : {0.099, 0.1, 0.101}) {
        EXPECT_NEAR(shape->nearest({0.01, y, 0}, 1).distance, 0.08, 1e-4);
        EXPECT_EQ(shape->nearest({0.01, y, 0}, 0.05).distance, infinity);
        EXPECT_FALSE(shape->contains({0.01, y, 0}));
    }
    const Hit floor = shape->sweep({0, 0.91, 0}, {0, -1.09, 0}).value_or(Hit{});
    EXPECT_NEAR(floor.share, 0.5, 1e-9);
    EXPECT_TRUE(near(floor.normal, {0, 1, 0}, 1e-12));
    EXPECT_NEAR(shape->solidity().volume, 0.008 - 0.18 * 0.19 * 0.18, 1e-12);
    expect_consistent_solid(*shape, flush);
}

TEST(Parts, AFlushCutStaysOpenWhenTurnedOrTypedAsFloats) {
    const Quat turn = rotation_from_vector({0.4, -0.2, 0.9});
    ShapeSource outer = cylinder(0.1, 0.2F);
    ShapeSource inner = cylinder(0.09, 0.19F, turn.rotate({0, 0.005F, 0}));
    outer.pose.rotation = inner.pose.rotation = turn;
    const ShapeRef shape = combine({outer}, {inner});
    EXPECT_NEAR(shape->nearest(turn.rotate({0, 0.1, 0}), 1).distance, 0.09, 1e-4);
    EXPECT_NEAR(shape->solidity().volume / (pi * (0.002 - 0.0081 * 0.19)), 1, 1e-3);
    expect_consistent_solid(*shape, flush);
}

TEST(Parts, APlanetKeepsItsTrueSurfaceAroundAMine) {
    constexpr double radius = 60000;
    const Vec3 up = normalized(Vec3{0.31, 1, 0.17});
    const Vec3 mouth = up * radius;
    const Vec3 aside = normalized(cross(up, {1, 0, 0}));
    const ShapeRef shape = combine({sphere(radius)}, {sphere(2, mouth), sphere(2, mouth - up * 3)});
    EXPECT_NEAR(shape->nearest(mouth + aside * 10 + up, 5).distance, 1, 1e-2);
    EXPECT_NEAR(shape->nearest(mouth + up * 0.1, 5).distance, 2, 1e-2);
    EXPECT_NEAR(shape->nearest(mouth - up * 6, 5).distance, -1, 1e-2);
    EXPECT_NEAR(shape->sweep(mouth + up * 5, mouth - up * 15).value_or(Hit{}).share, 0.5, 1e-3);
    Random random;
    const Bounds around = Bounds{mouth, mouth}.grown(6);
    for (int trial = 0; trial < 2000; ++trial) {
        const Vec3 from = random.in(around);
        const Vec3 to = random.in(around);
        const double distance = shape->nearest(from, 20).distance;
        ASSERT_TRUE(std::abs(distance) < 1e-2 || (distance < 0) == shape->contains(from));
        if (distance > 1e-2) {
            const std::optional<Hit> hit = shape->sweep(from, to);
            ASSERT_TRUE(hit || !shape->contains(to));
            ASSERT_GE(hit.value_or(Hit{1e9, {}}).share * length(to - from), distance - 1e-2);
        }
    }
}

TEST(Parts, CutsThatAbutOrOverlapMakeOneSpace) {
    for (const double channel_length : {0.2, 0.5}) {
        const ShapeRef tanks =
            combine({box({1.2, 0.6, 0.6})},
                    {box({0.4, 0.5, 0.4}, {-0.3, 0.05, 0}), box({0.4, 0.5, 0.4}, {0.3, 0.05, 0}),
                     box({channel_length, 0.1, 0.1}, {0, -0.15, 0})});
        EXPECT_FALSE(tanks->sweep({-0.4, -0.19, 0}, {0.4, -0.19, 0}));
        EXPECT_NEAR(tanks->nearest({0.1, -0.15, 0}, 1).distance, 0.05, flush);
        EXPECT_NEAR(tanks->solidity().volume, 0.432 - 0.16 - 0.002, 1e-9);
        expect_consistent_solid(*tanks, flush);
    }
}

TEST(Parts, AbuttingBoardsHaveNoSeamInside) {
    const ShapeRef wall =
        combine({box({0.3, 0.2, 1}, {-0.05, 0, 0}), box({0.6, 0.2, 1}, {0.4, 0, 0})});
    for (const double x : {0.0999, 0.1, 0.1001}) {
        EXPECT_NEAR(wall->nearest({x, 0.05, 0}, 0).distance, -0.05, flush);
        EXPECT_TRUE(near(wall->nearest({x, 0.05, 0}, 0).normal, {0, 1, 0}, 1e-9));
        EXPECT_TRUE(wall->contains({x, 0.05, 0}));
    }
    EXPECT_FALSE(wall->sweep({-0.1, 0.1001, 0}, {0.5, 0.1001, 0}));
    EXPECT_NEAR(wall->solidity().volume, 0.18, 1e-9);
}

TEST(Parts, APaddleWheelIsOneSolid) {
    std::vector<ShapeSource> blades(3, box({2, 0.2, 1}));
    blades[1].pose.rotation = rotation_from_vector({0, 0, pi / 3});
    blades[2].pose.rotation = rotation_from_vector({0, 0, -pi / 3});
    const ShapeRef wheel = combine(blades);
    EXPECT_NEAR(wheel->nearest({0, 0, 0}, 0).distance, -0.2, flush);
    expect_consistent_solid(*wheel, flush);
}

TEST(Parts, BoxesOnAGridLeaveExactlyTheCellsThatTheyShould) {
    Random random;
    const auto whole = [&](double low, double high) {
        return std::floor(random.between(low, high));
    };
    for (int trial = 0; trial < 30; ++trial) {
        std::array<std::vector<ShapeSource>, 2> lists{
            {{box({0.1, 0.1, 0.1}, {-0.05, 0.05, 0.05})}, {}}};
        for (std::size_t i = 0; i < 7; ++i) {
            const Vec3 low{whole(0, 3), whole(0, 3), whole(0, 3)};
            const Vec3 size{whole(1, 4), whole(1, 4), whole(1, 4)};
            lists[i % 2].push_back(box(size * 0.1, (low + size / 2.0) * 0.1));
        }
        const ShapeRef shape = combine(lists[0], lists[1]);
        const ShapeRef matter = combine(lists[0]);
        const ShapeRef cuts = combine(lists[1]);
        int cells = 1;
        for (int cell = 0; cell < 125; ++cell) {
            const Vector3<int> index{cell % 5, cell / 5 % 5, cell / 25};
            const Vec3 center = index.as<double>() * 0.1 + Vec3{0.05, 0.05, 0.05};
            const bool expected = matter->contains(center) && !cuts->contains(center);
            ASSERT_EQ(shape->contains(center), expected);
            cells += expected ? 1 : 0;
        }
        ASSERT_NEAR(shape->solidity().volume, 0.001 * cells, 1e-9);
        expect_consistent_solid(*shape, flush, 50);
    }
}

TEST(Parts, BoxesAtAnyAngleLeaveWhatTheirOwnInsidesSay) {
    Random random;
    for (int trial = 0; trial < 30; ++trial) {
        std::array<std::vector<ShapeSource>, 2> lists;
        for (std::size_t i = 0; i < 7; ++i) {
            ShapeSource part =
                box(random.in({{0.01, 0.5, 1}, {1, 1, 2}}), random.direction() * 0.3);
            // Every other trial has faces that are all but parallel.
            part.pose.rotation =
                rotation_from_vector(random.direction() * (trial % 2 == 0 ? 2 : 1e-4));
            lists[i % 2].push_back(part);
        }
        const ShapeRef shape = combine(lists[0], lists[1]);
        const ShapeRef matter = combine(lists[0]);
        const ShapeRef cuts = combine(lists[1]);
        for (int i = 0; i < 200; ++i) {
            const Vec3 point = random.in(matter->bounds());
            ASSERT_EQ(shape->contains(point), matter->contains(point) && !cuts->contains(point));
        }
        expect_consistent_solid(*shape, flush, 200);
    }
}

TEST(Parts, HundredsAnswerAsEachDoesAlone) {
    Random random;
    const Bounds room{{-1, -1, -1}, {1, 1, 1}};
    std::vector<ShapeSource> sources;
    std::vector<ShapeRef> parts;
    double volume = 0;
    while (parts.size() < 200) {
        sources.push_back(sphere(random.between(0.02, 0.15), random.in(room)));
        parts.push_back(make(sources.back()));
        volume += parts.back()->solidity().volume;
    }
    const ShapeRef shape = combine(sources);
    for (int trial = 0; trial < 2000; ++trial) {
        const Vec3 from = random.in(room.grown(0.3)), to = random.in(room);
        double distance = infinity, share = infinity;
        for (const ShapeRef& part : parts) {
            distance = std::min(distance, part->nearest(from, infinity).distance);
            const std::optional<Hit> hit = part->sweep(from, to);
            share = hit ? std::min(share, hit->share) : share;
        }
        ASSERT_EQ(shape->contains(from), distance < 0);
        if (distance > flush) {
            ASSERT_EQ(shape->nearest(from, infinity).distance, distance);
            ASSERT_EQ(shape->nearest(from, 0.1).distance, distance <= 0.1 ? distance : infinity);
            const std::optional<Hit> hit = shape->sweep(from, to);
            ASSERT_EQ(hit ? hit->share : infinity, share);
        }
    }
    EXPECT_LT(shape->solidity().volume, 0.98 * volume); // Their overlaps count once.
}

TEST(Parts, ASphereLessASphereFollowsBoth) {
    const ShapeRef shape = combine({sphere(1)}, {sphere(1, {1, 0, 0})});
    EXPECT_NEAR(shape->nearest({0.1, 0, 0}, 1).distance, 0.1, 1e-3);
    EXPECT_NEAR(shape->nearest({1, 0, 0}, 2).distance, 1, 1e-3);
    // The lens that is taken out has a volume of 5 pi / 12.
    EXPECT_NEAR(shape->solidity().volume, 11 * pi / 12, 0.005);
    expect_consistent_solid(*shape, 1e-3);
}

TEST(Parts, NothingGetsOutOfAThinCarvedWall) {
    const ShapeRef shape = combine({cylinder(1, 1), box({1.5, 1.5, 1.5})},
                                   {cylinder(0.999, 0.998), box({1.498, 1.498, 1.498})});
    const Soup soup = soup_of(*shape);
    for (std::size_t i = 0; i < soup.size(); ++i) {
        const Triangle triangle = soup.triangle(i);
        ASSERT_TRUE(shape->sweep({}, triangle.a * 2.0));
        ASSERT_TRUE(shape->sweep(triangle.a + triangle.b, {}));
    }
}

TEST(Parts, MeshesCutAndAreCut) {
    const Soup cube = soup_of(box({1, 1, 1}));
    const ShapeRef drilled = combine({cube.source()}, {box({0.5, 1, 0.5})});
    EXPECT_NEAR(drilled->solidity().volume, 0.75, 1e-9);
    EXPECT_FALSE(drilled->sweep({0, 1, 0}, {0, -1, 0}));
    EXPECT_NEAR(combine({box({2, 1, 2})}, {cube.flipped().source()})->solidity().volume, 3, 1e-9);
}

TEST(Parts, AnOpenMeshStaysASheet) {
    Soup sheet;
    sheet.add({{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}});
    const ShapeSource block = box({1, 1, 1}, {2, 0, 0});
    const ShapeRef holed = combine({sheet.source(), block}, {sphere(0.5)});
    EXPECT_FALSE(holed->sweep({0, 1, 0}, {0, -1, 0}));
    for (const ShapeRef& shape : {holed, combine({sheet.source(), block})}) {
        EXPECT_NEAR(shape->nearest({-2, -0.1, 0}, 1).distance, 0.1, 1e-4);
        EXPECT_TRUE(shape->sweep({-2, -1, 0}, {-2, 1, 0}));
        EXPECT_NEAR(shape->nearest({2, 0.1, 0}, 1).distance, -0.4, 1e-4);
    }
}

TEST(Parts, NestAndTakeAnyScale) {
    const std::array parts{ShapePart{make(box({0.4, 0.2, 0.4}))}, ShapePart{cup(), true}};
    ShapeSource source;
    source.kind = ShapeKind::parts;
    source.parts = parts;
    source.scale = {1, 2, 3};
    const ShapeRef mould = make(source);
    EXPECT_NEAR(mould->solidity().volume, 6 * (0.032 - cup()->solidity().volume), 1e-9);
    expect_consistent_solid(*mould, flush);

    const std::array pair{ShapePart{make(sphere(1))}, ShapePart{make(sphere(1, {1, 0, 0}))}};
    source.parts = pair;
    source.scale = {2, 2, 2};
    EXPECT_NEAR(make(source)->nearest({5, 0, 0}, 1.5).distance, 1, 1e-12);
    EXPECT_NEAR(make(source)->solidity().volume / (8 * 27 * pi / 12), 1, 0.01);
}

} // namespace
} // namespace scoria::test
