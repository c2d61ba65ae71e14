// Space is cut by planes across the shape's own axes, the worst piece first, as in Mamou 2016,
// "Volumetric hierarchical approximate convex decomposition". Unlike there, the true triangles are
// cut and not voxels, so thin walls stay thin; and a piece is judged by how far chords between its
// points stray from the solid, which takes no hull.

#include "geometry/convex_pieces.h"

#include "core/random.h"
#include "geometry/built_shape.h"
#include "geometry/polygon.h"

#include <tuple>

namespace scoria {
namespace {

constexpr std::uint64_t random_chords = 160;

struct Cut {
    int axis = 0;
    double at = 0;
};

/// What there is of the solid in a box.
struct Piece {
    explicit Piece(Memory& memory) : triangles(&memory), points(&memory) {}

    Bounds box;
    Vector<Triangle> triangles;
    Vector<Vec3> points; // Their hull is the piece's.
    double error = 0;
    Cut cut; // The best way to lessen the error.
};

struct Chord {
    Vec3 from, to, probe;
    Nearest outside; // Of the probe; the distance is zero if that is near enough to the solid.
};

Vector<Vec3> extremes_of(const Vector<Vec3>& points, Vec3 size) {
    Vector<Vec3> extremes(points.get_allocator());
    const double least = 0.01 * largest(size);
    const Vec3 unit = max(size, {least, least, least});
    for (int code = 0; code < 27; ++code) {
        // The slant breaks ties along faces and edges in favour of corners.
        const Vec3 toward = Vector3<int>{code % 3, code / 3 % 3, code / 9}.as<double>();
        const Vec3 direction = over(toward - Vec3{0.99, 1.013, 0.983}, unit);
        const Vec3 farthest =
            *std::ranges::max_element(points, {}, [&](Vec3 at) { return dot(at, direction); });
        if (std::ranges::find(extremes, farthest) == extremes.end()) {
            extremes.push_back(farthest);
        }
    }
    return extremes;
}

class Splitter {
public:
    Splitter(const Shape& shape, Memory& memory)
        : shape_(shape), memory_(memory),
          frame_{shape.source().pose.position, normalized(shape.source().pose.rotation)},
          tolerance_(convex_tolerance(shape)), flush_(tolerance_ / 500), chords_(&memory) {}

    Vector<Vector<Vec3>> run() {
        Vector<Piece> pieces(&memory_);
        keep(whole(), pieces);
        while (!pieces.empty() && pieces.size() < most_convex_pieces) {
            const auto worst = std::ranges::max_element(pieces, {}, &Piece::error);
            if (worst->error == 0) {
                break;
            }
            const Piece parent = std::move(*worst);
            pieces.erase(worst);
            keep(side_of(parent, -1), pieces);
            keep(side_of(parent, 1), pieces);
        }
        Vector<Vector<Vec3>> hulls(&memory_);
        for (Piece& piece : pieces) {
            for (Vec3& point : piece.points) {
                point = frame_.to_world(point);
            }
            hulls.push_back(std::move(piece.points));
        }
        return hulls;
    }

private:
    Piece whole() const {
        Facets facets(memory_);
        form_of(shape_).facet({}, facets);
        facets.move_vertices([this](Vec3 vertex) { return frame_.to_local(vertex); });
        facets.solid.add(facets.sheets);
        Piece piece(memory_);
        piece.box = facets.solid.bounds().grown(tolerance_);
        for (std::size_t index = 0; index < facets.solid.triangles.size(); ++index) {
            piece.triangles.push_back(facets.solid.triangle(index));
        }
        return piece;
    }

    Piece side_of(const Piece& parent, double side) const {
        const auto [axis, at] = parent.cut;
        Plane plane;
        plane.point[axis] = at;
        plane.normal[axis] = side;
        Piece piece(memory_);
        piece.box = parent.box;
        (side > 0 ? piece.box.min : piece.box.max)[axis] = at;
        for (const Triangle& triangle : parent.triangles) {
            const std::array corners{triangle.a, triangle.b, triangle.c};
            const Heights heights(plane, corners);
            if (heights.vanish(flush_)) {
                // A face in the plane goes with the matter behind it.
                if (triangle.span()[axis] * side < 0) {
                    piece.triangles.push_back(triangle);
                }
            } else if (heights.high > flush_) {
                std::array<Vec3, 4> left;
                std::size_t count = 0;
                clip_polygon(corners, plane, [&](Vec3 point, bool) { left[count++] = point; });
                for (std::size_t last = 2; last < count; ++last) {
                    piece.triangles.push_back({left[0], left[last - 1], left[last]});
                }
            }
        }
        return piece;
    }

    void keep(Piece piece, Vector<Piece>& pieces) {
        Vector<Vec3>& points = piece.points;
        for (const Triangle& triangle : piece.triangles) {
            points.insert(points.end(), {triangle.a, triangle.b, triangle.c});
        }
        for (int corner = 0; corner < 8; ++corner) {
            if (shape_.contains(frame_.to_world(piece.box.grown(-2 * flush_).corner(corner)))) {
                points.push_back(piece.box.corner(corner));
            }
        }
        std::ranges::sort(points, {}, [](Vec3 at) { return std::tuple(at.x, at.y, at.z); });
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() >= 3) {
            judge(piece);
            pieces.push_back(std::move(piece));
        }
    }

    void judge(Piece& piece) {
        Bounds bounds;
        for (const Vec3 point : piece.points) {
            bounds.include(point);
        }
        draw_chords(piece.points, bounds.size());
        double best = 0;
        const auto consider = [&](Cut cut, double favour) {
            const double margin = std::min(cut.at - bounds.min[cut.axis], //
                                           bounds.max[cut.axis] - cut.at);
            const double worth = margin > tolerance_ / 4 ? favour * severed_by(cut) : 0;
            if (worth > best) {
                best = worth;
                piece.cut = cut;
            }
        };
        for (int axis = 0; axis < 3; ++axis) {
            consider({axis, bounds.center()[axis]}, 1 + 0.2 * bounds.size()[axis] / //
                                                            largest(bounds.size()));
        }
        for (const Chord& chord : chords_) {
            // The plane of a face takes an inner corner apart in one cut.
            const Vec3 normal = frame_.rotation.inverse().rotate(chord.outside.normal);
            const int axis = largest_axis(absolute(normal));
            if (std::abs(normal[axis]) > 1 - 1e-8) {
                consider({axis, chord.probe[axis] - normal[axis] * chord.outside.distance}, 1.5);
            }
            piece.error = std::max(piece.error, chord.outside.distance);
        }
        piece.error = best > 0 ? piece.error : 0;
    }

    /// Keeps those that stray.
    void draw_chords(const Vector<Vec3>& points, Vec3 size) {
        chords_.clear();
        const auto draw = [&](Vec3 from, Vec3 to, double share) {
            const Vec3 probe = from + (to - from) * share;
            if (length(to - from) > 2 * tolerance_) {
                const Vec3 placed = frame_.to_world(probe);
                const Nearest nearest = shape_.nearest(placed, length(to - from));
                if (nearest.distance > tolerance_ && nearest.distance < infinity &&
                    !shape_.contains(placed)) {
                    chords_.push_back({from, to, probe, nearest});
                }
            }
        };
        const Vector<Vec3> extremes = extremes_of(points, size);
        for (std::size_t first = 0; first < extremes.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                draw(extremes[first], extremes[second], 0.5);
            }
        }
        for (std::uint64_t chord = 0; chord < random_chords; ++chord) {
            draw(points[random_bits(1, chord) % points.size()],
                 points[random_bits(2, chord) % points.size()], 0.2 + 0.6 * random_share(3, chord));
        }
    }

    double severed_by(Cut cut) const {
        double sum = 0;
        for (const Chord& chord : chords_) {
            const double low = std::min(chord.from[cut.axis], chord.to[cut.axis]);
            const double high = std::max(chord.from[cut.axis], chord.to[cut.axis]);
            if (high - low > 2 * flush_ && low < cut.at + flush_ && high > cut.at - flush_) {
                sum += chord.outside.distance * chord.outside.distance;
            }
        }
        return sum;
    }

    const Shape& shape_;
    Memory& memory_;
    Pose frame_;
    double tolerance_, flush_;
    Vector<Chord> chords_;
};

} // namespace

double convex_tolerance(const Shape& shape) {
    // What is stout can do with fewer pieces, and contact between many is slow.
    const Vec3 size = shape.bounds().size();
    const double faces = dot(size, {size.y, size.z, size.x});
    const double stoutness = faces > 0 ? shape.solidity().volume / (4 * faces) : 0;
    return std::clamp(stoutness, 0.004 * length(size), 0.008 * length(size));
}

Vector<Vector<Vec3>> convex_pieces(const Shape& shape, Memory& memory) {
    return Splitter(shape, memory).run();
}

} // namespace scoria
