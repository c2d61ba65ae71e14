#include "geometry/surface.h"

#include "core/random.h"

#include <bit>

namespace scoria {
namespace {

std::uint64_t hash_point(Vec3 point) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        // Adding zero gives both zeros the same bits.
        hash = random_bits(0, hash ^ std::bit_cast<std::uint64_t>(point[axis] + 0.0));
    }
    return hash;
}

} // namespace

Bounds Surface::bounds() const {
    Bounds all;
    for (const Vec3 vertex : vertices) {
        all.include(vertex);
    }
    return all;
}

void Surface::add(const Surface& other) {
    const std::uint32_t first = next_vertex();
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const Corners& corners : other.triangles) {
        triangles.push_back({first + corners[0], first + corners[1], first + corners[2]});
    }
}

void Surface::add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    triangles.push_back({a, b, c});
    triangles.push_back({a, c, d});
}

void Surface::add_polygon(std::span<const Vec3> corners) {
    const std::uint32_t first = next_vertex();
    vertices.insert(vertices.end(), corners.begin(), corners.end());
    for (std::uint32_t last = first + 2; last < next_vertex(); ++last) {
        triangles.push_back({first, last - 1, last});
    }
}

void Surface::weld() {
    constexpr std::uint32_t none = ~0U;
    Vector<Vec3> welded(&memory());
    Vector<std::uint32_t> table(std::bit_ceil(2 * vertices.size() + 1), none, &memory());
    Vector<std::uint32_t> renamed(vertices.size(), none, &memory());
    const auto find_or_add = [&](Vec3 point) {
        const std::size_t mask = table.size() - 1;
        std::size_t slot = hash_point(point) & mask;
        while (table[slot] != none && welded[table[slot]] != point) {
            slot = (slot + 1) & mask;
        }
        if (table[slot] == none) {
            table[slot] = static_cast<std::uint32_t>(welded.size());
            welded.push_back(point);
        }
        return table[slot];
    };

    std::erase_if(triangles, [&](const Corners& corners) {
        const Vec3 first = vertices[corners[0]];
        return cross(vertices[corners[1]] - first, vertices[corners[2]] - first) == Vec3{};
    });
    for (Corners& corners : triangles) {
        for (std::uint32_t& corner : corners) {
            if (renamed[corner] == none) {
                renamed[corner] = find_or_add(vertices[corner]);
            }
            corner = renamed[corner];
        }
    }
    vertices.assign(welded.begin(), welded.end());
    vertices.shrink_to_fit();
}

Solidity Surface::enclosed() const {
    const Vec3 apex = bounds().center();
    double volume = 0;
    Vec3 moment;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const Triangle face = triangle(index);
        const double piece = face.volume_from(apex);
        volume += piece;
        moment += (face.center() - apex) * (0.75 * piece);
    }
    return volume > 0 ? Solidity{volume, apex + moment / volume} : Solidity{0, apex};
}

} // namespace scoria
