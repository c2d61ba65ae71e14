#include "core/error.h"
#include "geometry/fixtures.h"

namespace scoria::test {
namespace {

void expect_refusal(const ShapeSource& source, const std::string& words) {
    try {
        make(source);
        ADD_FAILURE() << "accepted, but expected: " << words;
    } catch (const Error& error) {
        EXPECT_EQ(error.fault(), Fault::bad_argument);
        EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
    }
}

ShapeSource of_parts(std::span<const ShapePart> parts) {
    ShapeSource source;
    source.kind = ShapeKind::parts;
    source.parts = parts;
    return source;
}

TEST(MakeShape, NamesTheBadNumber) {
    expect_refusal(box({1, -0.5, 1}), "size.y is -0.5");
    expect_refusal(sphere(std::nan("")), "radius is NaN");
    expect_refusal(cylinder(1, 0), "height is 0");
    expect_refusal(sphere(1e30), "radius is 1e+30");
    expect_refusal(sphere(1, {0, 0, infinity}), "position.z is inf");
    ShapeSource source = sphere(1);
    source.thickness = -1;
    expect_refusal(source, "thickness is -1");
    source.pose.rotation.w = 0;
    expect_refusal(source, "rotation is 0");
    source.scale.x = 0;
    expect_refusal(source, "scale.x is 0");
}

TEST(MakeShape, RefusesUnsoundData) {
    expect_refusal(Soup{}.source(), "triangle_count is 0");
    Soup soup;
    soup.add({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}});
    expect_refusal(soup.source(), "without area");
    soup.indices[2] = 3;
    expect_refusal(soup.source(), "indices[2] is 3");
    soup.vertices[4] = std::nanf("");
    expect_refusal(soup.source(), "vertices[1].y is NaN");

    ShapeSource source = box({1, 1, 1});
    source.kind = ShapeKind::heights;
    expect_refusal(source, "at least 2 by 2");
    source.columns = source.rows = 3;
    expect_refusal(source, "it must hold 9");
    source.heights = soup.vertices;
    expect_refusal(source, "heights[4] is NaN");
    source.kind = ShapeKind::callback;
    expect_refusal(source, "distance is null");
}

TEST(MakeShape, RefusesPartsThatLeaveNothingOrNestWithoutEnd) {
    ShapeRef cube = make(box({1, 1, 1}));
    expect_refusal(of_parts({}), "parts is empty");
    expect_refusal(of_parts(std::array{ShapePart{}}), "parts[0].shape is null");
    expect_refusal(of_parts(std::array{ShapePart{cube, true}}), "all parts are cut");
    expect_refusal(of_parts(std::array{ShapePart{cube}, ShapePart{cube, true}}), "nothing is left");
    for (int depth = 0; depth < 16; ++depth) {
        cube = make(of_parts(std::array{ShapePart{cube}}));
    }
    expect_refusal(of_parts(std::array{ShapePart{cube}}), "nested 17 deep");
}

TEST(MakeShape, KeepsItsOwnCopyOfTheSource) {
    Soup soup = soup_of(box({1, 1, 1}));
    const Soup original = soup;
    const ShapeRef shape = make(soup.source());
    std::ranges::fill(soup.vertices, 0.0F);
    EXPECT_TRUE(std::ranges::equal(shape->source().vertices, original.vertices));
}

class CountingMemory final : public Memory {
public:
    std::size_t allocations = 0, held = 0;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        ++allocations;
        held += bytes;
        return heap().allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        held -= bytes;
        heap().deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }
};

TEST(MakeShape, UsesOnlyTheGivenMemoryAndNoneForQueries) {
    const Soup cube = soup_of(box({1, 1, 1}));
    CountingMemory memory;
    CountingMemory fallback;
    Memory* const previous = std::pmr::set_default_resource(&fallback);
    {
        const auto build = [&](const ShapeSource& source) {
            return make_shape(source, memory, find_simd_target(""));
        };
        const ShapeRef pair = build(of_parts(
            std::array{ShapePart{build(cube.source())}, ShapePart{build(box({2, 0.5, 0.5}))}}));
        const ShapeRef shape =
            build(of_parts(std::array{ShapePart{pair}, ShapePart{build(cylinder(0.2, 3)), true}}));
        const std::size_t after_building = memory.allocations;
        expect_consistent_solid(*shape, 1e-4, 100);
        EXPECT_EQ(memory.allocations, after_building);
        EXPECT_GT(memory.held, 0U);
    }
    std::pmr::set_default_resource(previous);
    EXPECT_EQ(memory.held, 0U);
    EXPECT_EQ(fallback.allocations, 0U);
}

} // namespace
} // namespace scoria::test
