#include "body/cell_parts.h"

namespace scoria {

void PartFinder::claim(CellGrid& grid, std::uint32_t brick, std::uint64_t seeds) {
    BrickDetail& detail = grid.details[brick];
    const std::uint64_t open = detail.occupied & ~detail.seen;
    std::uint64_t cells = seeds & open;
    for (std::uint64_t before = 0; cells != open && std::exchange(before, cells) != cells;) {
        for (unsigned side = 0; side < side_count; ++side) {
            cells |= step_cells(cells, side).within & open;
        }
    }
    if (cells != 0) {
        detail.seen |= cells;
        shares_.push_back({brick, cells});
    }
}

void PartFinder::find(CellGrid& grid) {
    shares_.clear();

    ends_.clear();
    for (std::uint32_t brick = 0; brick < grid.brick_count(); ++brick) {
        const BrickDetail& detail = grid.details[brick];
        while (const std::uint64_t open = detail.occupied & ~detail.seen) {
            std::size_t next = shares_.size();
            claim(grid, brick, open & (~open + 1));
            for (; next < shares_.size(); ++next) {
                const Share share = shares_[next];
                for (unsigned side = 0; side < side_count; ++side) {
                    if (const auto other = grid.bricks[share.brick].beside[side];
                        other != no_brick) {
                        claim(grid, other, step_cells(share.cells, side).beyond);
                    }
                }
            }
            ends_.push_back(shares_.size());
        }
    }
    for (BrickDetail& detail : grid.details) {
        detail.seen = 0;
    }
}

} // namespace scoria
