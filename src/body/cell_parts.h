#pragma once

#include "body/cell_grid.h"

namespace scoria {

/// Sorts a grid's matter into the parts whose cells are joined by faces, a brick at a time.
class PartFinder {
public:
    struct Share {
        std::uint32_t brick;
        std::uint64_t cells;
    };

    explicit PartFinder(Memory& memory) : shares_(&memory), ends_(&memory) {}

    void reserve(std::size_t bricks) {
        shares_.reserve(2 * bricks);
        ends_.reserve(bricks / 4);
    }
    void find(CellGrid& grid);
    std::size_t count() const { return ends_.size(); }

    /// A brick may come more than once.
    std::span<const Share> part(std::size_t index) const {
        const std::size_t first = index == 0 ? 0 : ends_[index - 1];
        return std::span(shares_).subspan(first, ends_[index] - first);
    }

private:
    void claim(CellGrid& grid, std::uint32_t brick, std::uint64_t seeds);

    Vector<Share> shares_;
    Vector<std::size_t> ends_;
};

} // namespace scoria
