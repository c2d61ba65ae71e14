#include "geometry/fixtures.h"
#include "geometry/fragment.h"

namespace scoria::test {
namespace {

TEST(Fragment, OfTwoSlantedBlocksIsSweptAsItsDistanceSays) {
    const ShapeRef whole = make(box({1, 0.6, 0.4}));
    Block spare(heap());
    Blocks blocks(&heap());
    for (const double side : {-1, 1}) {
        Block& block = blocks.emplace_back(Block::box(whole->bounds(), heap()));
        block.clip({normalized(Vec3{side, 0.3, 0.1}), -0.2}, crack_side, spare);
    }
    const ShapeRef piece = make_fragment(whole, blocks, heap(), find_simd_target(""));
    expect_consistent_solid(*piece, 1e-5);
    EXPECT_FALSE(piece->sweep({0, -1, 0}, {0, -0.25, 0.01}));
    EXPECT_NEAR(piece->sweep({0.4, -1, 0}, {0.4, 0, 0}).value().share, 0.7, 1e-5);
}

} // namespace
} // namespace scoria::test
