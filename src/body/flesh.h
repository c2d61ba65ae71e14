#pragma once

#include "body/warp.h"
#include "geometry/block.h"

namespace scoria {

inline constexpr std::size_t element_points = 8, element_twists = 10;

/// What denting has done to one element for good.
struct Scar {
    /// By point: the strains xx, yy, zz, yz, zx and xy, and how far it has flowed in all.
    std::array<std::array<double, element_points>, 7> strain{};
    std::array<Vec3, element_twists> twists{}; // The forms that its points cannot see.
};

/// A length of substep near this one. They are halves of one another, since each needs its own
/// matrices.
double substep_near(double seconds);

/// How a body is bent and dented, and how that is changing. All of it is state.
struct Flesh {
    struct Gauges {
        double strain_energy = 0, stress = 0, plastic_strain = 0;
        Vec3 drift;                // Of the centre of mass, in the body's frame.
        double stride = 0;         // s²: how much stiffness the latest substep counted as inertia.
        double tautness = 0;       // The tension, over the modulus, that its stiffness allows for.
        double pace = 0;           // The longest substep that its turning allows; 0 for any.
        double haste = 0;          // Seconds for which it still needs short substeps,
        double haste_step = 0;     // of this length.
        double idle = 0;           // Seconds since anything gave it cause to bend.
        double speed = 0;          // The highest on its surface, against its frame.
        double overload = 0;       // Its highest stress over its strength, in the latest substep.
        double shift_of_cells = 0; // Its longest shift when its cells were made.

        /// Asks for substeps no longer than about `step`, for so many seconds.
        void hasten(double step, double seconds);
    };

    explicit Flesh(Memory& memory)
        : warp(memory), speeds(&memory), scars(&memory), basis(&memory) {}

    /// Starts at rest.
    void lay_over(const Lattice& lattice);
    /// Stops flexing, as part of a body whose centre has moved by `drift`.
    void keep_form(Vec3 drift);
    /// Loading, it checks what it reads.
    void visit(Archive& archive);
    void check() const;

    Warp warp;
    Vector<Vec3> speeds; // By node.
    Vector<Scar> scars;  // By element; empty until it is first dented.
    Vector<Vec3> basis;  // The shifts at which its stiffness is taken; empty for none.
    Gauges gauges;
    bool flexing = false; // If not, it keeps its form, and moves as a rigid body.
};

/// A shape as some flesh has bent it.
class BentShape final : public Shape {
public:
    explicit BentShape(Memory& memory) : flesh(memory) {}

    /// Call it whenever the flesh has changed.
    void refresh(const ShapeRef& rest, std::uint64_t digest);
    std::uint64_t key() const { return key_; }
    /// Whether it is bent enough for contact to show it.
    bool differs() const;
    /// Sets of points whose convex hulls together cover it.
    Vector<Vector<Vec3>> hulls() const;

    using Shape::nearest;
    const ShapeSource& source() const override { return source_; }
    Bounds bounds() const override { return bounds_; }
    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override;
    bool contains(Vec3 point) const override;
    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override;
    Solidity solidity() const override;
    void tessellate(TriangleMesh& mesh) const override;

    Flesh flesh;

private:
    ShapeRef rest_;
    ShapeSource source_;
    Bounds bounds_;
    std::uint64_t key_ = 0;
};

class Scraps;

/// Cuts scraps finely enough for their corners to show a warp's curves.
void slice_for(const Lattice& lattice, Scraps& scraps);

} // namespace scoria
