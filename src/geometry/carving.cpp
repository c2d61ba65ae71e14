// Every triangle is split wherever another meets it, and a piece is kept if there is matter just
// behind it and none just in front (after Zhou, Grinspun, Zorin and Jacobson 2016, "Mesh
// arrangements for solid geometry", with a tolerance in place of their exact arithmetic). Asking
// both sides is what opens a cut that is flush with a face, and removes the seams between parts.

#include "geometry/carving.h"

#include "core/random.h"
#include "geometry/polygon.h"
#include "geometry/winding.h"

namespace scoria {
namespace {

/// A triangle that faces the way that it would in the result.
struct Face {
    Face(const Triangle& triangle, bool flip, std::uint64_t number)
        : corners{triangle.a, flip ? triangle.c : triangle.b, flip ? triangle.b : triangle.c},
          plane{triangle.a, flip ? -triangle.normal() : triangle.normal()}, area(triangle.area()),
          id(number) {}

    /// Square to the face, and facing away from it.
    Plane edge(std::size_t i) const {
        return {corners[i], normalized(cross(corners[(i + 1) % 3] - corners[i], plane.normal))};
    }

    /// Of flush faces, only the first is kept where they overlap. Large ones split least so.
    bool precedes(const Face& other) const {
        return area != other.area ? area > other.area : id < other.id;
    }

    std::array<Vec3, 3> corners;
    Plane plane;
    double area;
    std::uint64_t id;
    bool covers = false; // It is flush with the face being split, and precedes it.
};

/// The matter or the cuts. It may be empty.
class Operand {
public:
    Operand(Surface&& surface, bool is_cut) : is_cut_(is_cut) {
        surface.weld();
        if (!surface.triangles.empty()) {

            winding_.emplace(tree_.emplace(std::move(surface)));
        }
    }
    Operand(const Operand&) = delete;
    Operand& operator=(const Operand&) = delete;
    ~Operand() = default;

    bool contains(Vec3 point) const { return winding_ && winding_->contains(point); }

    /// Visits the faces that may be in `region` and touch `plane`. All touch one without a normal.
    template <class Visit>
    void for_faces(const Bounds& region, const Plane& plane, double tolerance,
                   const Visit& visit) const {
        if (!tree_) {
            return;
        }
        const auto touches_plane = [&](const Bounds& box) {
            return std::abs(plane.height(box.center())) <=
                   dot(box.size(), absolute(plane.normal)) / 2 + tolerance;
        };
        const Surface& surface = tree_->surface();
        tree_->search(region, touches_plane, [&](std::uint32_t index) {
            if (surface.triangle(index).bounds().overlaps(region)) {
                visit(Face(surface.triangle(index), is_cut_, 2U * index + (is_cut_ ? 1U : 0U)));
            }
        });
    }

private:
    bool is_cut_;
    std::optional<TriangleTree> tree_;
    std::optional<Winding> winding_;
};

class Carver {
public:
    Carver(Surface&& solid, Surface&& cuts, double tolerance, Memory& memory)
        : solid_(std::move(solid), false), cuts_(std::move(cuts), true), tolerance_(tolerance),
          others_(&memory), pending_(&memory) {}

    void carve_solid(const Bounds& bounds, Surface& result) {
        const auto is_matter = [this](Vec3 point) {
            return solid_.contains(point) && !cuts_.contains(point);
        };
        for (const Operand* operand : {&solid_, &cuts_}) {
            operand->for_faces(bounds.grown(tolerance_), {}, 0, [&](const Face& face) {
                const Vec3 step = face.plane.normal * tolerance_;
                gather(face, solid_, true);
                gather(face, cuts_, true);
                keep_pieces(face, result,
                            [&](Vec3 at) { return is_matter(at - step) && !is_matter(at + step); });
            });
        }
    }

    void carve_sheets(const Surface& sheets, Surface& result) {
        for (std::size_t i = 0; i < sheets.triangles.size(); ++i) {
            const Face face(sheets.triangle(i), false, ~std::uint64_t{0});
            gather(face, cuts_, false);
            keep_pieces(face, result, [&](Vec3 at) {
                return !cuts_.contains(at - face.plane.normal * tolerance_);
            });
        }
    }

private:
    /// A convex part of a face, and the faces that may yet split it.
    struct Piece {
        Vector<Vec3> corners;
        Vector<const Face*> others;
    };

    bool lies_beside(const Face& face, std::span<const Vec3> corners) const {
        return std::ranges::any_of(std::array<std::size_t, 3>{0, 1, 2}, [&](std::size_t i) {
            return Heights(face.edge(i), corners).low >= -tolerance_;
        });
    }

    void gather(const Face& face, const Operand& operand, bool with_covers) {
        const Bounds region = Triangle{face.corners[0], face.corners[1], face.corners[2]}.bounds();
        operand.for_faces(region.grown(tolerance_), face.plane, tolerance_, [&](Face other) {
            const Heights own(other.plane, face.corners);
            const Heights theirs(face.plane, other.corners);
            other.covers = with_covers && dot(face.plane.normal, other.plane.normal) > 0.999 &&
                           (own.vanish(tolerance_) || theirs.vanish(tolerance_)) &&
                           other.precedes(face) && !lies_beside(face, other.corners);
            if (other.covers || (own.straddle(tolerance_) && theirs.low <= tolerance_ &&
                                 theirs.high >= -tolerance_)) {
                others_.push_back(other);
            }
        });
    }

    /// Whether the face itself, not just its plane, runs through a polygon.
    bool runs_through(const Face& face, std::span<const Vec3> corners) const {
        if (!Heights(face.plane, corners).straddle(tolerance_)) {
            return false;
        }
        std::optional<Vec3> start;
        Vec3 end;
        clip_polygon(corners, face.plane, [&](Vec3 point, bool on_plane) {
            if (on_plane) {
                start = start.value_or(point);
                end = point;
            }
        });
        const Vec3 from = start.value_or(end);
        Passage chord{0, 1, {}};
        for (std::size_t i = 0; i < 3; ++i) {
            const Plane edge = face.edge(i);
            chord.clip(0, -infinity, tolerance_, {edge.height(from), 0, 0},
                       {dot(end - from, edge.normal), 0, 0});
        }
        return (chord.leave - chord.enter) * length(end - from) > 3 * tolerance_;
    }

    void split(const Piece& piece, const Plane& plane) {
        for (const Plane& side : {plane, Plane{plane.point, -plane.normal}}) {
            Piece half{Vector<Vec3>(pending_.get_allocator()),
                       Vector<const Face*>(pending_.get_allocator())};
            clip_polygon(piece.corners, side,
                         [&](Vec3 point, bool /*on_plane*/) { half.corners.push_back(point); });
            for (const Face* other : piece.others) {
                if (Heights(side, other->corners).high > 0) {
                    half.others.push_back(other);
                }
            }
            pending_.push_back(std::move(half));
        }
    }

    /// @return False if the piece was split, or is covered by another face.
    bool stays_whole(Piece& piece) {
        for (; !piece.others.empty(); piece.others.pop_back()) {
            const Face& other = *piece.others.back();
            if (other.covers && !lies_beside(other, piece.corners)) {
                for (std::size_t i = 0; i < 3; ++i) {
                    if (Heights(other.edge(i), piece.corners).straddle(tolerance_)) {
                        split(piece, other.edge(i));
                        break;
                    }
                }
                return false;
            }
            if (!other.covers && runs_through(other, piece.corners)) {
                piece.others.pop_back();
                split(piece, other.plane);
                return false;
            }
        }
        return true;
    }

    template <class Keep>
    void keep_pieces(const Face& face, Surface& result, const Keep& keep) {
        // In a random order the splits halve the work, as in a binary space partition.
        std::ranges::sort(others_, {}, [](const Face& other) { return random_bits(0, other.id); });
        Piece whole{
            Vector<Vec3>(face.corners.begin(), face.corners.end(), pending_.get_allocator()),
            Vector<const Face*>(pending_.get_allocator())};
        for (const Face& other : others_) {
            whole.others.push_back(&other);
        }
        pending_.push_back(std::move(whole));
        while (!pending_.empty()) {
            Piece piece = std::move(pending_.back());
            pending_.pop_back();
            if (stays_whole(piece) && keep(center_of(piece.corners))) {
                result.add_polygon(piece.corners);
            }
        }
        others_.clear();
    }

    static Vec3 center_of(std::span<const Vec3> corners) {
        Vec3 moment;
        double area = 0;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            const Triangle fan{corners[0], corners[i - 1], corners[i]};
            moment += fan.center() * fan.area();
            area += fan.area();
        }
        return area > 0 ? moment / area : corners[0];
    }

    Operand solid_, cuts_;
    double tolerance_;
    Vector<Face> others_;
    Vector<Piece> pending_;
};

/// A triangle that is all but a line has a normal that is all but noise.
void tidy(Surface& surface, double tolerance) {
    std::erase_if(surface.triangles, [&](const Corners& corners) {
        const Triangle triangle{surface.vertices[corners[0]], surface.vertices[corners[1]],
                                surface.vertices[corners[2]]};
        return triangle.area() < 1e-3 * tolerance * (largest(triangle.bounds().size()) + tolerance);
    });
    surface.weld();
}

} // namespace

Facets carve(Facets&& matter, Surface&& cuts, double tolerance) {
    Memory& memory = cuts.memory();
    const Bounds bounds = matter.solid.bounds();
    Facets result(memory);
    Carver carver(std::move(matter.solid), std::move(cuts), tolerance, memory);
    carver.carve_solid(bounds, result.solid);
    carver.carve_sheets(matter.sheets, result.sheets);
    tidy(result.solid, tolerance);
    tidy(result.sheets, tolerance);
    return result;
}

} // namespace scoria
