#pragma once

#include <cstddef>

namespace scoria::sandbox {

/// The next of `count` indices, round and round; or the one before, if `direction` is negative.
constexpr std::size_t cycled(std::size_t index, int direction, std::size_t count) {
    return (index + (direction < 0 ? count - 1 : 1)) % count;
}

} // namespace scoria::sandbox
