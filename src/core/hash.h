#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace scoria {

/// A fast 64-bit hash that catches accidents, not forgeries. How the bytes are split between calls
/// makes no difference. Saves hold it as their checksum, so it must never change.
class Hash {
public:
    void add(const void* data, std::size_t size);
    std::uint64_t value() const;

private:
    static constexpr std::size_t lane_count = 4;
    static constexpr std::size_t block_size = lane_count * sizeof(std::uint64_t);
    using Lanes = std::array<std::uint64_t, lane_count>;

    static void absorb(Lanes& lanes, const std::byte* blocks, std::size_t count);

    Lanes lanes_{1, 2, 3, 4};
    std::array<std::byte, block_size> pending_{};
    std::uint64_t size_ = 0;
};

} // namespace scoria
