#pragma once

#include "geometry/block.h"
#include "geometry/surface.h"

namespace scoria {

/// Convex polygons that were cut from numbered triangles, and remember where in them they lay.
class Scraps {
public:
    static constexpr std::uint32_t crack = ~0U;

    struct Corner {
        Vec3 position, weights;
    };
    struct Scrap {
        std::uint32_t first = 0, count = 0; // Of its corners.
        std::uint32_t source = crack;
        Vec3 normal;
    };

    explicit Scraps(Memory& memory) : corners_(&memory), scraps_(&memory) {}

    void add_whole(const Surface& triangles);
    void add_within(const Surface& triangles, std::span<const Block> blocks);
    /// The parts of the blocks' cracks that lie inside a shape, whose triangles are `skin`.
    void add_cracks(const Shape& shape, const Surface& skin, std::span<const Block> blocks);
    /// Cuts them all along the planes at these rising distances along an axis.
    void slice(Vec3 axis, std::span<const double> distances);

    /// Calls `visit(scrap, a, b, c)` for each triangle.
    template <class Visit>
    void for_each_triangle(const Visit& visit) const {
        for (const Scrap& scrap : scraps_) {
            for (std::uint32_t last = scrap.first + 2; last < scrap.first + scrap.count; ++last) {
                visit(scrap, corners_[scrap.first], corners_[last - 1], corners_[last]);
            }
        }
    }
    /// Calls `visit(scrap, corners)` for each.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Scrap& scrap : scraps_) {
            visit(scrap, std::span(corners_).subspan(scrap.first, scrap.count));
        }
    }
    void add_to(Surface& surface) const;

private:
    using Polygon = Vector<Corner>;
    using Segment = std::array<Vec3, 2>;

    Memory& memory() const { return *corners_.get_allocator().resource(); }
    void add(const Polygon& polygon, std::uint32_t source, Vec3 normal);
    void add_inside(const Shape& shape, Polygon polygon, Vec3 normal, Vector<Segment> outline,
                    double tolerance);

    Vector<Corner> corners_;
    Vector<Scrap> scraps_;
};

/// The triangles that a shape is drawn with.
Surface skin_of(const Shape& shape, Memory& memory);

} // namespace scoria
