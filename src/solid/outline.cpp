#include "solid/outline.h"

#include "body/cells.h"
#include "geometry/blocking.h"
#include "geometry/built_shape.h"
#include "geometry/fragment.h"
#include "geometry/scraps.h"
#include "solid/meshing.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr std::size_t most_edges = 160, most_fixed_triangles = 4000, points_on_a_ball = 260;

using Segment = std::array<Vec3, 2>;

/// Adds points that are not too near those before them.
class Sketcher {
public:
    Sketcher(Outline& outline, const Mat3& axes, Vec3 spacing)
        : outline_(outline), axes_(axes), spacing_(spacing) {}

    double spacings(Vec3 offset) const { return length(over(axes_.along(offset), spacing_)); }

    std::uint32_t add(Vec3 point, double least_gap) {
        const auto near = std::ranges::find_if(
            outline_.points, [&](Vec3 other) { return spacings(point - other) < least_gap; });
        const auto index = static_cast<std::uint32_t>(near - outline_.points.begin());
        if (near == outline_.points.end()) {
            outline_.points.push_back(point);
        }
        return index;
    }

    /// Only those that are long enough for something to pass between their ends.
    void add_edges(Vector<Segment>& segments, bool in_parts) {
        const auto span_of = [&](const Segment& segment) {
            return spacings(segment[1] - segment[0]);
        };
        std::erase_if(segments, [&](const Segment& segment) { return span_of(segment) < 0.9; });
        std::ranges::sort(segments, {}, [&](const Segment& segment) {
            const auto [a, b] = segment;
            return std::tuple(-span_of(segment), a.x, a.y, a.z, b.x, b.y, b.z);
        });
        for (const Segment& segment : segments) {
            const int parts = in_parts ? static_cast<int>(std::floor(span_of(segment) + 0.5)) : 1;
            for (int part = 0; part < parts && outline_.edges.size() < most_edges; ++part) {
                const auto at = [&](double done) {
                    return add(segment[0] + (segment[1] - segment[0]) * (done / parts), 0.05);
                };
                const Outline::Edge ends{at(part), at(part + 1)};
                const Outline::Edge edge{std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
                if (std::ranges::find(outline_.edges, edge) == outline_.edges.end()) {
                    outline_.edges.push_back(edge);
                }
            }
        }
    }

    /// The outermost first, since those are what hit.
    void add_corners(Vector<Vec3>& corners, Vec3 center) {
        std::ranges::sort(corners, {}, [&](Vec3 at) {
            return std::tuple(-spacings(at - center), at.x, at.y, at.z);
        });
        corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
        for (const Vec3 corner : corners) {
            add(corner, 0.6);
        }
    }

    /// Where the lines of a grid pass through a face.
    void add_face(const Block& block, const Block::Face& face, const Bounds& box) {
        const Vec3 normal = axes_.along(face.normal);
        const int up = largest_axis(absolute(normal));
        const int first = (up + 1) % 3;
        const int second = (up + 2) % 3;
        const Vec3 counts = over(box.size(), spacing_) - Vec3{0.5, 0.5, 0.5};
        for (int row = 1; row < counts[first]; ++row) {
            for (int column = 1; column < counts[second]; ++column) {
                Vec3 along;
                along[first] = box.min[first] + spacing_[first] * row;
                along[second] = box.min[second] + spacing_[second] * column;
                along[up] = (face.offset - dot(normal, along)) / normal[up];
                if (block.contains(axes_ * along, 1e-5 * largest(box.size()))) {
                    add(axes_ * along, 0.7);
                }
            }
        }
    }

private:
    Outline& outline_;
    Mat3 axes_;
    Vec3 spacing_;
};

void add_ring(std::span<const Vec3> ring, Vector<Vec3>& corners, Vector<Segment>& segments) {
    for (std::size_t index = 0; index < ring.size(); ++index) {
        corners.push_back(ring[index]);
        segments.push_back({ring[index], ring[(index + 1) % ring.size()]});
    }
}

Blocks drawn_in(const Blocks& blocks, double depth, Memory& memory) {
    Blocks inner(&memory);
    Block spare(memory);
    for (const Block& block : blocks) {
        Block& part = inner.emplace_back(block, memory);
        for (const Block::Face& face : block.faces) {
            if (face.side != seam_side) {
                part.clip({face.normal, face.offset - depth}, face.side, spare);
            }
        }
    }
    return inner;
}

void sketch_blocks(Outline& outline, const Shape& shape, const Build& build, const Lattice* lattice,
                   double widest) {
    Memory& memory = *outline.points.get_allocator().resource();
    const Stance stance =
        lattice != nullptr ? Stance{lattice->axes, lattice->bounds()} : Stance::of(shape);
    const bool is_box = shape.source().kind == ShapeKind::box && shape.source().thickness == 0;
    const Vec3 size = stance.box.size();
    const Vec3 parts = lattice != nullptr ? lattice->cells.as<double>() * (is_box ? 2.0 : 3.0)
                                          : max(size * (10 / size.x), {2, 2, 2});
    const Vec3 spacing = over(size, parts);
    const double thickness = blocks_of(shape).size() > 1 ? build.thickness / 4 : build.thickness;
    outline.radius = std::min({thickness / 5, build.size / 60, widest});
    const Blocks blocks = drawn_in(blocks_of(shape), outline.radius, memory);
    Vector<Vec3> corners(&memory);
    Vector<Segment> segments(&memory);
    for (const Block& block : blocks) {
        for (const Block::Face& face : block.faces) {
            add_ring(block.polygon(face).first(face.side != seam_side ? face.count : 0), corners,
                     segments);
        }
    }
    Sketcher sketcher(outline, stance.axes, spacing);
    sketcher.add_corners(corners, stance.axes * stance.box.center());

    sketcher.add_edges(segments, lattice != nullptr);
    for (const Block& block : blocks) {
        for (const Block::Face& face : block.faces) {
            if (lattice != nullptr && face.side != seam_side) {
                sketcher.add_face(block, face, stance.box);
            }
        }
    }
}

void sketch_ball(Outline& outline, const ShapeSource& source, bool bends) {
    const double radius = source.radius * source.scale.x + source.thickness / 2;
    outline.radius = bends ? radius / 20 : radius;
    for (std::size_t point = 0; point < (bends ? points_on_a_ball : 1); ++point) {
        outline.points.push_back(source.pose.position + spiral_direction(point, points_on_a_ball) *
                                                            (radius - outline.radius));
    }
}

void sketch_loosely(Outline& outline, const Body& body) {
    Memory& memory = *outline.points.get_allocator().resource();
    Vector<Vec3> corners(&memory);
    Vector<Segment> segments(&memory);
    const ShapeKind kind = body.shape().source().kind;
    if (body.reshaped()) {
        for (const CellHull& hull : body.cells->hulls()) {
            for (const Vec3f point : hull.points) {
                corners.push_back(point.as<double>());
            }
        }
    } else if (body.motion.dynamic() ||
               (kind != ShapeKind::callback && kind != ShapeKind::heights &&
                form_of(*body.surface.shape).facet_cost({}) <= most_fixed_triangles)) {
        const Surface skin = skin_of(*body.surface.shape, memory);
        for (std::size_t index = 0; index < skin.triangles.size(); ++index) {
            const auto [a, b, c] = skin.triangle(index);
            add_ring(std::array{a, b, c}, corners, segments);
        }
    }
    const Bounds bounds = body.shape().bounds();
    const double spacing = largest(bounds.size()) / (body.motion.dynamic() ? 10 : 30);
    Sketcher sketcher(outline, identity,
                      min(Vec3{spacing, spacing, spacing}, bounds.size() + Vec3{1e-4, 1e-4, 1e-4}));
    sketcher.add_corners(corners, bounds.center());
    sketcher.add_edges(segments, false);
}

} // namespace

Outline::Outline(const Body& body, const Lattice* lattice, SimdTarget simd, Memory& memory)
    : points(&memory), edges(&memory), ends_an_edge(&memory), blends(&memory) {
    const Shape& shape = *body.surface.shape;
    const ShapeSource& source = shape.source();
    const bool is_mesh = source.kind == ShapeKind::mesh || source.kind == ShapeKind::parts;
    const bool is_simple = source.kind == ShapeKind::fragment ||
                           (source.kind <= ShapeKind::cylinder && source.thickness == 0);
    const bool moves = body.motion.dynamic() && source.kind != ShapeKind::callback &&
                       source.kind != ShapeKind::heights;
    if (body.reshaped() || !(is_simple || moves)) {
        sketch_loosely(*this, body);
    } else if (source.kind == ShapeKind::sphere && source.scale == Vec3{1, 1, 1} * source.scale.x) {
        sketch_ball(*this, source, lattice != nullptr);
    } else {
        sketch_blocks(*this, shape, Build::of(body), lattice,
                      body.motion.dynamic() ? infinity : 0.002);
        if (is_mesh && !blocks_of(shape).empty()) {
            solid = make_fragment(body.surface.shape, blocks_of(shape), memory, simd);
        }
    }
    ends_an_edge.resize(points.size());
    for (const auto& [first, second] : edges) {
        ends_an_edge[first] = ends_an_edge[second] = 1;
    }
    for (const Vec3 point : std::span(points).first(lattice != nullptr ? points.size() : 0)) {
        blends.push_back(lattice->blend_at(point));
    }
}

} // namespace scoria
