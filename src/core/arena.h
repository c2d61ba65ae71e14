#pragma once

#include "core/memory.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>

namespace scoria {

/// Working memory that is handed out in order and taken back all at once. It keeps the most that
/// was ever needed, and some more, so that a steady step allocates nothing.
class Arena {
public:
    explicit Arena(Memory& memory) : memory_(memory), blocks_(&memory) {}
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() { release(); }

    /// Uninitialised, on a cache line of its own, and valid until the next reset.
    template <class T>
    std::span<T> take(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);
        return {static_cast<T*>(take_bytes(count * sizeof(T))), count};
    }

    template <class T>
    std::span<T> take(std::size_t count, const T& value) {
        const std::span<T> items = take<T>(count);
        std::fill(items.begin(), items.end(), value);
        return items;
    }

    /// Takes everything back, and makes sure of one block of at least `least_bytes`.
    void reset(std::size_t least_bytes = 0);

private:
    static constexpr std::size_t alignment = 64;

    void* take_bytes(std::size_t size);
    void add_block(std::size_t size);
    void release();

    Memory& memory_;
    Vector<std::span<std::byte>> blocks_;
    std::size_t used_ = 0;  // Of the last block.
    std::size_t taken_ = 0; // Of all blocks.
};

} // namespace scoria
