#pragma once

#include "geometry/shape.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace scoria {

using Corners = std::array<std::uint32_t, 3>;

/// Seen from outside, the corners run anticlockwise.
struct Triangle {
    Vec3 a, b, c;

    /// The normal times twice the area.
    Vec3 span() const { return cross(b - a, c - a); }
    Vec3 normal() const { return normalized(span()); }
    double area() const { return 0.5 * length(span()); }
    Vec3 center() const { return (a + b + c) / 3.0; }
    Bounds bounds() const { return {min(a, min(b, c)), max(a, max(b, c))}; }

    /// Of the tetrahedron that it makes with `apex`; negative if it faces the apex.
    double volume_from(Vec3 apex) const { return dot(a - apex, span()) / 6; }
};

/// Triangles in double precision, as shapes pass them to each other.
struct Surface {
    explicit Surface(Memory& memory) : vertices(&memory), triangles(&memory) {}

    Memory& memory() const { return *vertices.get_allocator().resource(); }
    Triangle triangle(std::size_t index) const {
        const Corners& corners = triangles[index];
        return {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
    }
    std::uint32_t next_vertex() const { return static_cast<std::uint32_t>(vertices.size()); }
    Bounds bounds() const;

    void add(const Surface& other);
    void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d);

    /// Adds a convex polygon, with vertices of its own.
    void add_polygon(std::span<const Vec3> corners);

    /// Joins equal vertices, and drops triangles without area and vertices without a triangle.
    void weld();

    /// By the divergence theorem: right if the surface is closed and nothing is enclosed twice.
    Solidity enclosed() const;

    Vector<Vec3> vertices;
    Vector<Corners> triangles;
};

} // namespace scoria
