#pragma once

#include "geometry/triangle_tree.h"

namespace scoria {

/// The generalised winding number of a tree's triangles (Jacobson, Kavan and Sorkine-Hornung 2013):
/// one inside a closed surface that faces outward, zero outside, and in between near holes.
class Winding {
public:
    /// @param crack  If above zero, the surface is closed but for cracks no wider than this.
    explicit Winding(const TriangleTree& tree, double crack = 0);

    /// Whether every edge is run along as often one way as the other.
    bool closed() const { return rim_.empty(); }

    double at(Vec3 point) const;
    bool contains(Vec3 point) const {
        return tree_.bounds().contains(point) && std::abs(at(point)) > 0.5;
    }

private:
    /// How the children of a node look from afar, about the tree's centre.
    struct Dipoles {
        std::array<PerChild<float>, 3> center{}, area{};
        std::array<PerChild<float>, 6> spread{}; // xx, yy, zz, xy, yz, zx
        PerChild<float> squared_range{};         // Nearer than this, a child must be opened.
    };
    class SolidAngle;

    void find_rim();
    void set_dipole(Dipoles& dipoles, std::size_t child, TriangleRange range) const;
    std::optional<int> count_crossings(Vec3 point) const;
    void gather(std::uint32_t node, Vec3 point, SolidAngle& angle) const;

    const TriangleTree& tree_;
    double crack_;
    Vector<std::array<Vec3, 2>>
        rim_; // The open edges, or enough of them to show that there are too many.
    Vector<Dipoles> dipoles_;
};

} // namespace scoria
