#include "core/hash.h"

#include "core/random.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace scoria {

// Independent lanes of multiply, rotate, multiply keep the multiplier busy, as in Collet's xxHash.
// Each round is one-to-one in the word, so a change to a single word always changes its lane.
void Hash::absorb(Lanes& lanes, const std::byte* blocks, std::size_t count) {
    Lanes held = lanes;
    for (std::size_t block = 0; block < count; ++block) {
        for (std::uint64_t& lane : held) {
            std::uint64_t word = 0;
            std::memcpy(&word, blocks, sizeof word);
            blocks += sizeof word;
            lane = std::rotl(lane + word * 0x9E3779B97F4A7C15U, 29) * 0xBF58476D1CE4E5B9U;
        }
    }
    lanes = held;
}

void Hash::add(const void* data, std::size_t size) {
    const auto* next = static_cast<const std::byte*>(data);
    while (size > 0) {
        const std::size_t filled = size_ % block_size;
        std::size_t taken = size - size % block_size;
        if (filled == 0 && taken > 0) {
            absorb(lanes_, next, taken / block_size);
        } else {
            taken = std::min(size, block_size - filled);
            std::memcpy(pending_.data() + filled, next, taken);
            absorb(lanes_, pending_.data(), (filled + taken) / block_size);
        }
        next += taken;
        size -= taken;
        size_ += taken;
    }
}

std::uint64_t Hash::value() const {
    std::array<std::byte, block_size> last{};
    std::memcpy(last.data(), pending_.data(), size_ % block_size);
    Lanes lanes = lanes_;
    absorb(lanes, last.data(), 1);
    std::uint64_t result = size_;
    for (const std::uint64_t lane : lanes) {
        result = mix_bits(result) + lane;
    }
    return mix_bits(result);
}

} // namespace scoria
