#include "geometry/block.h"

#include "geometry/polygon.h"

#include <algorithm>

namespace scoria {
namespace {

// Rises with the angle, which is all that sorting needs.
double bearing(double x, double y) {
    const double share = x / (std::abs(x) + std::abs(y) + 1e-300);
    return y < 0 ? share - 1 : 1 - share;
}

void close_with(Block& block, const HalfSpace& plane, std::uint32_t side, std::span<Vec3> rim,
                double tolerance) {
    Vec3 middle;
    for (const Vec3 point : rim) {
        middle += point / static_cast<double>(rim.size());
    }
    const Vec3 x = across(plane.normal);
    const Vec3 y = cross(plane.normal, x);
    std::ranges::sort(rim, {}, [&](Vec3 point) {
        return std::tuple(bearing(dot(point - middle, x), dot(point - middle, y)), point.x, point.y,
                          point.z);
    });
    const auto first = static_cast<std::uint32_t>(block.corners.size());
    const auto is_apart = [&](Vec3 a, Vec3 b) { return dot(a - b, a - b) > tolerance * tolerance; };
    for (const Vec3 point : rim) {
        if (block.corners.size() == first ||
            (is_apart(point, block.corners.back()) && is_apart(point, block.corners[first]))) {
            block.corners.push_back(point);
        }
    }
    if (const auto count = static_cast<std::uint32_t>(block.corners.size()) - first; count >= 3) {
        block.faces.push_back({plane, first, count, side});
    } else {
        block.corners.resize(first);
    }
}

} // namespace

Block Block::box(const Bounds& bounds, Memory& memory) {
    constexpr std::array<std::array<int, 4>, 6> rings{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    Block block(memory);
    for (std::uint32_t face = 0; face < 6; ++face) {
        Vec3 normal;
        normal[static_cast<int>(face / 2)] = face % 2 == 0 ? -1 : 1;
        block.faces.push_back(
            {HalfSpace::through(bounds.corner(rings[face][0]), normal), 4 * face, 4});
        for (const int corner : rings[face]) {
            block.corners.push_back(bounds.corner(corner));
        }
    }
    return block;
}

Bounds Block::bounds() const {
    Bounds all;
    for (const Vec3 corner : corners) {
        all.include(corner);
    }
    return all;
}

void Block::clip(const HalfSpace& kept, std::uint32_t side, Block& spare) {
    const Heights heights({kept.normal * kept.offset, kept.normal}, corners);
    const double tolerance = 1e-6 * (heights.high - heights.low) + 1e-9;
    if (empty() || heights.high <= tolerance) {
        return;
    }
    std::swap(*this, spare);
    faces.clear();
    corners.clear();
    if (heights.low >= -tolerance) {
        return;
    }
    faces.reserve(spare.faces.size() + 1);
    corners.reserve(spare.corners.size() + 12);
    const auto height_of = [&](Vec3 point) {
        const double height = kept.height(point);
        return std::abs(height) <= tolerance ? 0 : height;
    };
    const std::size_t rim = spare.corners.size(); // The new face's corners are gathered after it.
    for (Face face : spare.faces) {
        const auto first = static_cast<std::uint32_t>(corners.size());
        Vec3 start = spare.corners[face.first + face.count - 1];
        double before = height_of(start);
        for (std::uint32_t index = face.first; index < face.first + face.count; ++index) {
            const Vec3 end = spare.corners[index];
            const double after = height_of(end);
            // Always from below, so that both faces at an edge get the same corner.
            if (before < 0 && after > 0) {
                corners.push_back(start + (end - start) * (before / (before - after)));
                spare.corners.push_back(corners.back());
            } else if (before > 0 && after < 0) {
                corners.push_back(end + (start - end) * (after / (after - before)));
            }
            if (after <= 0) {
                corners.push_back(end);
            }
            if (after == 0) {
                spare.corners.push_back(end);
            }
            start = end;
            before = after;
        }
        face.first = first;
        face.count = static_cast<std::uint32_t>(corners.size()) - first;
        if (face.count >= 3) {
            faces.push_back(face);
        } else {
            corners.resize(first);
        }
    }
    close_with(*this, kept, side, std::span(spare.corners).subspan(rim), tolerance);
}

void Block::move(const Pose& pose) {
    for (Face& face : faces) {
        face.normal = pose.rotation.rotate(face.normal);
        face.offset += dot(face.normal, pose.position);
    }
    for (Vec3& corner : corners) {
        corner = pose.to_world(corner);
    }
}

// Over the tetrahedra that the faces make with one corner (Tonon 2004).
void Block::add_to(VolumeSums& sums, Vec3 about) const {
    for (const Face& face : faces) {
        const Vec3 apex = corners[0] - about;
        const Vec3 a = corners[face.first] - about;
        for (std::uint32_t last = face.first + 2; last < face.first + face.count; ++last) {
            const Vec3 b = corners[last - 1] - about;
            const Vec3 c = corners[last] - about;
            const double volume = dot(a - apex, cross(b - a, c - a)) / 6;
            const Vec3 sum = apex + a + b + c;
            sums.volume += volume;
            sums.first += sum * (volume / 4);
            for (const Vec3 point : {apex, a, b, c, sum}) {
                sums.second += Mat3::outer(point, point * (volume / 20));
            }
        }
    }
}

Nearest Block::nearest(Vec3 point, double reach) const {
    Nearest highest{-infinity, {0, 1, 0}};
    Nearest exposed = highest;
    for (const Face& face : faces) {
        const double height = face.height(point);
        highest = height > highest.distance ? Nearest{height, face.normal} : highest;
        if (height > exposed.distance && face.side != seam_side) {
            exposed = {height, face.normal};
        }
    }
    if (highest.distance <= 0 || highest.distance > reach) {
        return highest.distance <= 0 && exposed.distance > -infinity ? exposed : highest;
    }
    Vec3 shortest = highest.normal * 1e100;
    for (const Face& face : faces) {
        const double height = face.height(point);
        bool is_over = height > 0;
        Vec3 start = corners[face.first + face.count - 1];
        for (const Vec3 end : polygon(face).first(height > 0 ? face.count : 0)) {
            const Vec3 edge = end - start;
            if (dot(cross(edge, point - start), face.normal) < 0) {
                const double share = dot(point - start, edge) / (dot(edge, edge) + 1e-300);
                const Vec3 offset = point - start - edge * std::clamp(share, 0.0, 1.0);
                shortest = dot(offset, offset) < dot(shortest, shortest) ? offset : shortest;
                is_over = false;
            }
            start = end;
        }
        if (is_over) {
            return {height, face.normal};
        }
    }
    return {length(shortest), normalized(shortest, highest.normal)};
}

bool Block::contains(Vec3 point, double slack) const {
    return std::ranges::all_of(faces,
                               [&](const Face& face) { return face.height(point) <= slack; });
}

bool Block::touches(const Block& other, double slack) const {
    const auto parts = [slack](const Block& a, const Block& b) {
        return std::ranges::any_of(a.faces, [&](const Face& face) {
            return std::ranges::all_of(b.corners,
                                       [&](Vec3 corner) { return face.height(corner) > slack; });
        });
    };
    return !parts(*this, other) && !parts(other, *this);
}

VolumeSums sums_of(std::span<const Block> blocks) {
    VolumeSums sums;
    for (const Block& block : blocks) {
        block.add_to(sums, {});
    }
    return sums;
}

} // namespace scoria
