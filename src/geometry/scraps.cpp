#include "geometry/scraps.h"

#include "geometry/built_shape.h"
#include "geometry/polygon.h"

#include <algorithm>
#include <utility>

namespace scoria {
namespace {

using Corner = Scraps::Corner;
using Segment = std::array<Vec3, 2>;

void keep_below(const Vector<Corner>& polygon, const HalfSpace& plane, Vector<Corner>& kept) {
    kept.clear();
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Corner& start = polygon[index];
        const Corner& end = polygon[(index + 1) % polygon.size()];
        const double before = plane.height(start.position);
        const double after = plane.height(end.position);
        if (before <= 0) {
            kept.push_back(start);
        }
        if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
            const double share = before / (before - after);
            kept.push_back({start.position + (end.position - start.position) * share,
                            start.weights + (end.weights - start.weights) * share});
        }
    }
}

/// False if none of it lies deeper than `tolerance`.
bool keep_below(Segment& segment, const HalfSpace& plane, double tolerance) {
    const double first = plane.height(segment[0]);
    const double second = plane.height(segment[1]);
    if (std::min(first, second) >= -tolerance) {
        return false;
    }
    if (std::max(first, second) > 0) {
        segment[first > 0 ? 0 : 1] =
            segment[0] + (segment[1] - segment[0]) * (first / (first - second));
    }
    return true;
}

void start_with(const Triangle& triangle, Vector<Corner>& polygon) {
    polygon = {{triangle.a, {1, 0, 0}}, {triangle.b, {0, 1, 0}}, {triangle.c, {0, 0, 1}}};
}

/// Where a triangle crosses a face of a block.
std::optional<Segment> crossing(const Triangle& triangle, const Block& block,
                                const Block::Face& face, double tolerance) {
    const std::array corners{triangle.a, triangle.b, triangle.c};
    Segment segment;
    std::size_t ends = 0;
    for (std::size_t index = 0; index < 3; ++index) {
        const Vec3 start = corners[index];
        const Vec3 end = corners[(index + 1) % 3];
        const double before = face.height(start);
        const double after = face.height(end);
        if ((before < 0) != (after < 0)) {
            segment[ends++] = start + (end - start) * (before / (before - after));
        }
    }
    const bool crosses =
        ends == 2 && std::ranges::all_of(block.faces, [&](const Block::Face& other) {
            return &other == &face || keep_below(segment, other, tolerance);
        });
    return crosses && length(segment[1] - segment[0]) > tolerance ? std::optional(segment)
                                                                  : std::nullopt;
}

double tolerance_for(const Bounds& bounds) {
    return 4e-6 * largest(max(absolute(bounds.min), absolute(bounds.max)));
}

} // namespace

void Scraps::add(const Polygon& polygon, std::uint32_t source, Vec3 normal) {
    if (polygon.size() >= 3) {
        scraps_.push_back({static_cast<std::uint32_t>(corners_.size()),
                           static_cast<std::uint32_t>(polygon.size()), source, normal});
        corners_.insert(corners_.end(), polygon.begin(), polygon.end());
    }
}

void Scraps::add_whole(const Surface& triangles) {
    Polygon polygon(&memory());
    for (std::uint32_t index = 0; index < triangles.triangles.size(); ++index) {
        start_with(triangles.triangle(index), polygon);
        add(polygon, index, triangles.triangle(index).normal());
    }
}

void Scraps::add_within(const Surface& triangles, std::span<const Block> blocks) {
    Polygon polygon(&memory());
    Polygon kept(&memory());
    const double tolerance = tolerance_for(triangles.bounds());
    for (const Block& block : blocks) {
        const Bounds bounds = block.bounds().grown(tolerance);
        for (std::uint32_t index = 0; index < triangles.triangles.size(); ++index) {
            const Triangle triangle = triangles.triangle(index);
            if (!triangle.bounds().overlaps(bounds)) {
                continue;
            }
            start_with(triangle, polygon);
            for (const Block::Face& face : block.faces) {
                // What lies in a seam or a crack goes with the matter behind it.
                const Heights heights({face.normal * face.offset, face.normal},
                                      std::array{triangle.a, triangle.b, triangle.c});
                const double outward = dot(triangle.span(), face.normal) > 0 ? 1 : -1;
                const double ease =
                    face.side == skin_side ? 1 : (heights.vanish(tolerance) ? outward : 0);
                keep_below(polygon, {face.normal, face.offset + ease * tolerance}, kept);
                std::swap(polygon, kept);
            }
            add(polygon, index, triangle.normal());
        }
    }
}

// The outline splits the polygon until each part is all in or all out, which the shape then tells.
// So it does not matter if the skin is open, or crosses itself.
void Scraps::add_inside(const Shape& shape, Polygon polygon, Vec3 normal, Vector<Segment> outline,
                        double tolerance) {
    Polygon part(&memory());
    while (!outline.empty() && polygon.size() >= 3) {
        const auto [from, to] = outline[outline.size() / 2];
        const HalfSpace line = HalfSpace::through(from, normalized(cross(to - from, normal)));
        Vector<Segment> below(&memory());
        Vector<Segment> above(&memory());
        for (const Segment& segment : outline) {
            if (Segment kept = segment; keep_below(kept, line, tolerance)) {
                below.push_back(kept);
            }
            if (Segment kept = segment; keep_below(kept, -line, tolerance)) {
                above.push_back(kept);
            }
        }
        const bool below_is_less = below.size() < above.size();
        keep_below(polygon, below_is_less ? line : -line, part);
        add_inside(shape, std::exchange(part, Polygon(&memory())), normal,
                   std::move(below_is_less ? below : above), tolerance);
        keep_below(polygon, below_is_less ? -line : line, part);
        std::swap(polygon, part);
        outline = std::move(below_is_less ? above : below);
    }
    Vec3 middle;
    for (const Corner& corner : polygon) {
        middle += corner.position / static_cast<double>(polygon.size());
    }
    if (polygon.size() >= 3 && shape.contains(middle)) {
        add(polygon, crack, normal);
    }
}

void Scraps::add_cracks(const Shape& shape, const Surface& skin, std::span<const Block> blocks) {
    const double tolerance = tolerance_for(shape.bounds());
    Vector<Triangle> near(&memory());
    for (const Block& block : blocks) {
        const Bounds bounds = block.bounds();
        near.clear();
        for (std::size_t index = 0; index < skin.triangles.size(); ++index) {
            if (skin.triangle(index).bounds().overlaps(bounds)) {
                near.push_back(skin.triangle(index));
            }
        }
        for (const Block::Face& face : block.faces) {
            if (face.side != crack_side) {
                continue;
            }
            Vector<Segment> outline(&memory());
            for (const Triangle& triangle : near) {
                if (const std::optional<Segment> segment =
                        crossing(triangle, block, face, tolerance)) {
                    outline.push_back(*segment);
                }
            }
            Polygon polygon(&memory());
            for (const Vec3 corner : block.polygon(face)) {
                polygon.push_back({corner, {}});
            }
            add_inside(shape, std::move(polygon), face.normal, std::move(outline), tolerance);
        }
    }
}

void Scraps::slice(Vec3 axis, std::span<const double> distances) {
    const Scraps before = std::exchange(*this, Scraps(memory()));
    const double tolerance = distances.empty() ? 0 : 1e-6 * (distances.back() - distances.front());
    Polygon polygon(&memory());
    Polygon part(&memory());
    for (const Scrap& scrap : before.scraps_) {
        const auto corners = std::span(before.corners_).subspan(scrap.first, scrap.count);
        const auto along = [&](const Corner& corner) { return dot(corner.position, axis); };
        const auto [low, high] = std::ranges::minmax(corners, {}, along);
        polygon.assign(corners.begin(), corners.end());
        for (const double distance : distances) {
            if (distance > along(low) + tolerance && distance < along(high) - tolerance) {
                keep_below(polygon, {axis, distance}, part);
                add(part, scrap.source, scrap.normal);
                keep_below(polygon, {-axis, -distance}, part);
                std::swap(polygon, part);
            }
        }
        add(polygon, scrap.source, scrap.normal);
    }
}

void Scraps::add_to(Surface& surface) const {
    for_each_triangle([&](const Scrap&, const Corner& a, const Corner& b, const Corner& c) {
        surface.add_polygon(std::array{a.position, b.position, c.position});
    });
}

Surface skin_of(const Shape& shape, Memory& memory) {
    Facets facets(memory);
    form_of(shape).facet({}, facets);
    facets.solid.add(facets.sheets);
    return std::move(facets.solid);
}

} // namespace scoria
