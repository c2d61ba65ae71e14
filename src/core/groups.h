#pragma once

#include "core/arena.h"

#include <cstdint>

namespace scoria {

/// Numbered things, joined into groups that each go by their lowest number.
class Groups {
public:
    Groups(Arena& arena, std::size_t count) : Groups(arena.take<std::uint32_t>(count)) {}
    /// @param room  One entry for each thing.
    explicit Groups(std::span<std::uint32_t> room) : roots_(room) {
        for (std::uint32_t item = 0; item < roots_.size(); ++item) {
            roots_[item] = item;
        }
    }

    std::uint32_t root(std::uint32_t item) const {
        while (roots_[item] != item) {
            item = roots_[item] = roots_[roots_[item]];
        }
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) const {
        const std::uint32_t first = root(a);
        const std::uint32_t second = root(b);
        roots_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::span<std::uint32_t> roots_;
};

} // namespace scoria
