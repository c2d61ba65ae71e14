#include "core/hash.h"
#include "core/random.h"

#include <gtest/gtest.h>

#include <set>
#include <vector>

namespace scoria {
namespace {

std::uint64_t hash_in_pieces(const std::vector<std::uint8_t>& bytes, std::size_t piece) {
    Hash hash;
    for (std::size_t start = 0; start < bytes.size(); start += piece) {
        hash.add(bytes.data() + start, std::min(piece, bytes.size() - start));
    }
    return hash.value();
}

TEST(Hash, DoesNotDependOnHowTheBytesAreSplit) {
    std::vector<std::uint8_t> bytes(1001);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<std::uint8_t>(random_bits(1, i));
    }
    for (std::size_t piece = 1; piece < 100; ++piece) {
        EXPECT_EQ(hash_in_pieces(bytes, piece), hash_in_pieces(bytes, bytes.size())) << piece;
    }
}

TEST(Hash, TellsApartEveryLengthAndEveryPairOfFlippedBits) {
    std::set<std::uint64_t> seen;
    for (std::size_t size = 0; size < 100; ++size) {
        ASSERT_TRUE(seen.insert(hash_in_pieces(std::vector<std::uint8_t>(size), 64)).second);
    }
    constexpr std::size_t bits = 8 * std::size_t{72};
    for (std::size_t first = 0; first < bits; ++first) {
        for (std::size_t second = first; second < bits; ++second) {
            std::vector<std::uint8_t> bytes(bits / 8);
            for (const std::size_t bit : {first, second}) {
                bytes[bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8));
            }
            ASSERT_TRUE(seen.insert(hash_in_pieces(bytes, 64)).second) << first << " " << second;
        }
    }
}

TEST(Random, SharesAreEvenAndDifferBySeed) {
    constexpr int draws = 10'000;
    std::array<int, 10> tenths{};
    for (std::uint64_t id = 0; id < draws; ++id) {
        ++tenths.at(static_cast<std::size_t>(10 * random_share(1, id)));
        ASSERT_NE(random_bits(1, id), random_bits(2, id));
    }
    for (const int count : tenths) {
        EXPECT_NEAR(count, 1000, 120); // Four standard deviations.
    }
}

} // namespace
} // namespace scoria
