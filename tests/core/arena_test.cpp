#include "core/arena.h"

#include <gtest/gtest.h>

namespace scoria {
namespace {

TEST(Arena, KeepsWhatItGaveWhileItGrows) {
    Arena arena(*std::pmr::new_delete_resource());
    const std::span<int> first = arena.take<int>(1000, 7);
    const std::span<int> second = arena.take<int>(100000, 9);
    EXPECT_EQ(std::ranges::count(first, 7), 1000);
    EXPECT_EQ(std::ranges::count(second, 9), 100000);
}

TEST(Arena, FitsTheSameWorkIntoOneBlockAfterAReset) {
    Arena arena(*std::pmr::new_delete_resource());
    for (int round = 0; round < 2; ++round) {
        arena.reset();
        const std::span<int> first = arena.take<int>(32000);
        const std::span<int> second = arena.take<int>(32000);
        if (round == 1) {
            EXPECT_EQ(second.data(), first.data() + first.size());
        }
    }
}

} // namespace
} // namespace scoria
