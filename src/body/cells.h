#pragma once

// A body's matter on a sparse grid in its own frame, and the geometry that follows from it.

#include "body/inertia.h"
#include "core/archive.h"
#include "core/mass.h"
#include "geometry/shape.h"

#include <array>

namespace scoria {

using CellPlace = Vector3<std::int32_t>;

inline constexpr int brick_side = 4;
inline constexpr std::size_t brick_cells = 64; // x runs fastest, then y.
inline constexpr std::uint32_t no_brick = ~0U;

/// A brick's index times brick_cells, plus the cell's place in it. Valid until the next refresh().
using CellIndex = std::uint32_t;
inline constexpr CellIndex no_cell = ~0U;

/// The part of a body's surface that belongs to one cell.
struct SurfacePatch {
    Vec3f point;    // On the surface, in the body's frame.
    Vec3f normal;   // Outward. On a wall thinner than a cell, that of either side.
    float area = 0; // m², of both sides of a thin wall. All patches add up to the true area.
    std::uint32_t cell = 0; // In its brick. That cell has mass.
};

struct Brick {
    // State. Heat may change enthalpy directly; mass changes only through Cells.
    CellPlace place; // In bricks.
    std::array<Mass, brick_cells> mass{};
    std::array<double, brick_cells> enthalpy{}; // J/kg; 0 where there is no mass.

    // These follow from the state, as of the latest refresh().
    std::array<std::uint32_t, 6> beside{}; // Low x, high x, low y, ...; or no_brick.
    std::array<float, brick_cells> kilograms{};
    /// By axis: the share of the face toward the next cell up that axis which heat can cross. It is
    /// 1 between whole cells, also along that axis into a cell that is draining, the wall's share
    /// of the face along a thin wall, and 0 if either cell has no mass.
    std::array<std::array<float, brick_cells>, 3> openings{};
    std::array<SurfacePatch, brick_cells> patch_room{};
    std::uint32_t patch_count = 0;

    /// At most one a cell, in the order of the cells.
    std::span<const SurfacePatch> patches() const { return {patch_room.data(), patch_count}; }
};

/// One convex part of a collider, in the body's frame.
struct CellHull {
    std::uint64_t key = 0; // Equal keys mean equal points.
    std::span<const Vec3f> points;
};

/// Tells where new solid may go, in the body's frame: not into the floor or another body.
struct FreeSpace {
    bool (*test)(const void* context, Vec3 point) = nullptr;
    const void* context = nullptr;

    bool operator()(Vec3 point) const { return test == nullptr || test(context, point); }
};

class Cells;
using CellsRef = std::shared_ptr<Cells>; // Never shared: it only knows how to free itself.

/// The commands change the state alone. Call refresh() after them, and before any other query than
/// bricks()' state and amount().
class Cells {
public:
    Cells() = default;
    Cells(const Cells&) = delete;
    Cells& operator=(const Cells&) = delete;
    virtual ~Cells() = default;

    /// The edge of a cell. Cell p spans from origin() + p * size() to one size() further.
    virtual double size() const = 0;
    virtual Vec3 origin() const = 0;
    virtual std::span<const Brick> bricks() const = 0;

    /// The same, for their enthalpies to be changed before the next snapshot.
    virtual std::span<Brick> bricks_to_heat() = 0;

    /// The brick at a place, counted in bricks, or no_brick.
    virtual std::uint32_t brick_at(CellPlace place) const = 0;

    /// Summed over the cells.
    virtual Amount amount() const = 0;
    virtual MassTotal mass() const = 0;

    // ---- Commands

    /// Takes mass out of a cell, and leaves its enthalpy a kilogram as it is.
    virtual void take(CellIndex cell, Mass mass) = 0;

    /// Adds solid about a point, where a frozen particle was. It is `is_free` that keeps it out of
    /// other things, unless there is no other way to keep the mass.
    virtual void deposit(Vec3 point, Mass mass, double enthalpy, FreeSpace is_free) = 0;

    /// Takes over all the matter of `other`, whose frame is `pose` in this one. Where the two
    /// overlap, what does not fit goes where it `is_free`.
    virtual void absorb(const Cells& other, const Pose& pose, FreeSpace is_free = {}) = 0;

    /// Lets soft cells sag along `down`, a unit vector, and spread into holes. A cell is as soft as
    /// its enthalpy is far from `soft_from` toward `soft_until`.
    /// @param distance  How far, in metres, wholly soft matter that nothing holds up may move.
    virtual void creep(Vec3 down, double soft_from, double soft_until, double distance,
                       FreeSpace is_free) = 0;

    struct Change {
        Bounds bounds; // In the body's frame: where the surface moved. Empty if it did not.
        bool lost_matter = false; // Somewhere it receded.
        bool may_have_parted = false;
    };

    /// Moves what is left in draining cells inward, so that the surface stays one cell thick, and
    /// brings all that follows from the state up to date. It costs next to nothing if no mass
    /// moved.
    virtual Change refresh() = 0;

    /// Moves each part that is not joined to the heaviest into cells of its own, on the same grid,
    /// and refreshes all. Parts that were apart in the source shape count as joined until one of
    /// them loses matter. A part lighter than `least` is taken out and added to `crumbs` instead.
    virtual void split(Mass least, Vector<CellsRef>& pieces, Amount& crumbs) = 0;

    // ---- Geometry

    /// Whether any mass has moved. Until then the source shape stands for the body, and the four
    /// queries below are not to be used.
    virtual bool reshaped() const = 0;
    virtual const Shape& shape() const = 0;

    /// Equal keys mean equal shapes and hulls.
    virtual std::uint64_t key() const = 0;
    virtual std::span<const CellHull> hulls() const = 0;
    virtual Inertia inertia() const = 0;

    /// Loading, it replaces all, checks what it reads, and refreshes.
    virtual void visit(Archive& archive) = 0;
};

/// The cell that suits a shape: about 20 across a cube, and no finer than liquid can show unless
/// its walls are thinner than that.
double usual_cell_size(const Shape& shape, double particle_spacing);

/// Spreads `mass` exactly over a shape's inside. `size` is raised if it would take more than about
/// two million cells.
CellsRef make_cells(const Shape& shape, double size, MassTotal mass, double enthalpy,
                    Memory& memory);

/// Cells with no matter yet, for a casting or to be loaded. They count as reshaped.
CellsRef make_empty_cells(double size, double density, Memory& memory);

} // namespace scoria
