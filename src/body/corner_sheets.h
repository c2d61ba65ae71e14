#pragma once

// Eight cells meet at a corner of the lattice: cell k lies at the corner less one, plus bit a of k
// along axis a. The faces between those with matter and those without form up to four sheets, each
// of which gets a vertex (Nielson 2004, "Dual marching cubes").

#include "body/cell_grid.h"

namespace scoria {

struct CornerSheet {
    Vec3f normal;           // The mean of its faces'.
    Vec3f shift;            // To the mean of the corners that it joins.
    std::uint8_t cells = 0; // Those that are joined to its faces within the eight.
};

struct CornerSheets {
    std::array<CornerSheet, 4> sheets;
    std::array<std::array<std::uint8_t, 3>, 8> of_face{}; // By the cell with matter, and axis.
    std::uint8_t count = 0;
    /// The side, if any, along whose edge one sheet touches itself.
    std::int8_t pinch = -1;
};

/// Cells that share only an edge are apart. If that pinches the sheets at both ends of the edge,
/// it would have four faces, so both ends must ask for `bridged` instead (Wenger 2013,
/// "Isosurfaces", 3.3.5).
const CornerSheets& corner_sheets(unsigned cells, bool bridged = false);

/// Which cells have matter about each corner of a brick.
class CornerCells {
public:
    CornerCells(const CellGrid& grid, std::uint32_t brick);

    unsigned at(CellPlace corner) const {
        const std::size_t row = row_index(corner.y, corner.z);
        const unsigned bits =
            rows_[row] | rows_[row + 1] << 8U | rows_[row + 6] << 16U | rows_[row + 7] << 24U;
        const unsigned pairs = bits >> corner.x & 0x03030303U;
        return (pairs | pairs >> 6U | pairs >> 12U | pairs >> 18U) & 0xFFU;
    }

    /// The corners of the brick's own matter that also touch a cell without any.
    const CornerSet& on_surface() const { return on_surface_; }

    template <class Visit>
    void for_each_on_surface(const Visit& visit) const {
        for (int z = 0; z < 5; ++z) {
            for_each_bit(on_surface_[static_cast<std::size_t>(z)], [&](std::uint32_t bit) {
                visit(CellPlace{static_cast<int>(bit % 5), static_cast<int>(bit / 5), z});
            });
        }
    }

private:
    static std::size_t row_index(int y, int z) {
        return static_cast<std::size_t>(y) + 6 * static_cast<std::size_t>(z);
    }

    std::array<unsigned, 36> rows_; // Along x, and from one cell before the brick on every axis.
    CornerSet on_surface_{};
};

} // namespace scoria
