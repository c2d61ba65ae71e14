#pragma once

// The ways in which matter comes into cells, and moves between them.

#include "body/cell_grid.h"

namespace scoria {

/// Fills the pores among the cells that changed from the surface, and clears away their crumbs.
void settle(CellGrid& grid);

/// As Cells::creep. `seed` must differ from call to call.
void creep(CellGrid& grid, Vec3 down, double soft_from, double soft_until, double distance,
           FreeSpace is_free, std::uint64_t seed);

/// Finds the part of a cell that is free and can be reached from `from`, on the lattice, and makes
/// that its mould.
/// @return The cell, if it has room. Call `abandon` unless it is then given matter.
CellIndex open_cell(CellGrid& grid, CellPlace place, Vec3 from, FreeSpace is_free);
void abandon(CellGrid& grid, CellIndex cell);

/// Adds matter to cells.
class Caster {
public:
    explicit Caster(CellGrid& grid);

    void deposit(Vec3 point, Mass mass, double enthalpy, FreeSpace is_free);
    void absorb(const CellGrid& other, const Pose& pose, FreeSpace is_free);

private:
    struct Portion {
        CellPlace place;
        Vec3 center;
        Mass mass;
    };
    struct Spill {
        Vec3 center;
        Mass mass;
        double enthalpy;
    };
    struct Opening {
        CellIndex cell;
        double rank;
    };

    void divide(const Bounds& box, Mass mass);
    bool touches_matter(CellPlace place) const;
    std::optional<Vec3> gap_to_matter(const Bounds& box) const;
    Mass pour(CellIndex cell, const Portion& portion, double enthalpy);
    void overflow(Spill spill, FreeSpace is_free);
    void look_beside(CellIndex cell, Vec3 center, FreeSpace is_free);

    CellGrid& grid_;
    Vector<Portion> portions_;
    Vector<Spill> spills_;
    Vector<CellIndex> reached_, seen_;
    Vector<Opening> openings_;
};

} // namespace scoria
