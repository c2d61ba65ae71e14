#include "geometry/blocking.h"

#include "core/trigonometry.h"
#include "geometry/built_shape.h"
#include "geometry/polygon.h"
#include "geometry/scraps.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr std::size_t sphere_faces = 128, cylinder_faces = 32, most_hull_corners = 24;

/// A hull that is grown by the farthest point until all are near it. Only its normals are used, so
/// rounding can do it no harm.
class RoughHull {
public:
    RoughHull(std::span<const Vec3> points, double tolerance, Memory& memory)
        : faces(&memory), horizon_(&memory) {
        const auto farthest = [&](const auto& measure) {
            return *std::ranges::max_element(points, {}, measure);
        };
        const Vec3 a = farthest([&](Vec3 at) { return length(at - points[0]); });
        const Vec3 b = farthest([&](Vec3 at) { return length(at - a); });
        const Vec3 c = farthest([&](Vec3 at) { return length(cross(b - a, at - a)); });
        add({a, b, c});
        add({a, c, b});
        for (std::size_t corners = 3; corners < most_hull_corners; ++corners) {
            const Vec3 apex = farthest([&](Vec3 at) { return height_of(at); });
            if (height_of(apex) <= (corners < 8 ? tolerance / 100 : tolerance)) {
                break;
            }
            extend_to(apex, tolerance * 1e-6);
        }
    }

    struct Face {
        Triangle corners;
        HalfSpace plane;
    };
    Vector<Face> faces;

private:
    void add(const Triangle& corners) {
        faces.push_back({corners, HalfSpace::through(corners.a, corners.normal())});
    }

    double height_of(Vec3 point) const {
        double height = -infinity;
        for (const Face& face : faces) {
            height = std::max(height, face.plane.height(point));
        }
        return height;
    }

    void extend_to(Vec3 apex, double flush) {
        const auto is_seen = [&](const Face& face) { return face.plane.height(apex) > flush; };
        horizon_.clear();
        for (const Face& face : faces) {
            const auto [a, b, c] = face.corners;
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
                if (is_seen(face) && std::erase(horizon_, std::pair(to, from)) == 0) {
                    horizon_.emplace_back(from, to);
                }
            }
        }
        std::erase_if(faces, is_seen);
        for (const auto& [from, to] : horizon_) {
            add({from, to, apex});
        }
    }

    Vector<std::pair<Vec3, Vec3>> horizon_;
};

Block block_around(std::span<const Vec3> placed, const Pose& frame, double tolerance,
                   Block& spare) {
    Vector<Vec3> points(&spare.memory());
    Bounds bounds;
    for (const Vec3 point : placed) {
        points.push_back(frame.to_local(point));
        bounds.include(points.back());
    }
    const double least = tolerance / 20; // A sheet is given some thickness.
    const Vec3 lack = max(Vec3{least, least, least} - bounds.size(), Vec3{}) / 2.0;
    Block block = Block::box({bounds.min - lack, bounds.max + lack}, spare.memory());
    const RoughHull hull(points, tolerance, spare.memory());
    for (const RoughHull::Face& face : hull.faces) {
        const Vec3 normal = face.plane.normal;
        const Heights heights({{}, normal}, points);
        if (std::ranges::none_of(block.faces, [&](const Block::Face& kept) {
                return dot(kept.normal, normal) > 0.99999;
            })) {
            block.clip({normal, std::max(heights.high, heights.low + least)}, skin_side, spare);
        }
    }
    block.move(frame);
    return block;
}

void mark_seams(Blocks& blocks, double tolerance) {
    Vector<Bounds> bounds(blocks.get_allocator());
    for (const Block& block : blocks) {
        bounds.push_back(block.bounds());
    }
    const auto is_covered = [&](Vec3 point) {
        return std::ranges::any_of(blocks, [&](const Block& block) {
            return bounds[static_cast<std::size_t>(&block - blocks.data())].contains(point) &&
                   block.contains(point);
        });
    };
    for (Block& block : blocks) {
        for (Block::Face& face : block.faces) {
            Vec3 middle = face.normal * (tolerance / 10);
            for (const Vec3 corner : block.polygon(face)) {
                middle += corner / static_cast<double>(face.count);
            }
            if (is_covered(middle) && std::ranges::all_of(block.polygon(face), [&](Vec3 corner) {
                    return is_covered(middle + (corner - middle) * 0.7);
                })) {
                face.side = seam_side;
            }
        }
    }
}

Block primitive_block(const ShapeSource& source, Block& spare) {
    const bool is_sphere = source.kind == ShapeKind::sphere;
    const Vec3 round{source.radius, is_sphere ? source.radius : source.height / 2, source.radius};
    const Vec3 half =
        times(source.kind == ShapeKind::box ? source.size / 2.0 : round, source.scale);
    Block block = Block::box({-half, half}, spare.memory());
    const std::size_t faces = is_sphere ? sphere_faces : cylinder_faces;
    for (std::size_t face = 0; face < faces && source.kind != ShapeKind::box; ++face) {
        const double angle = 2 * pi * static_cast<double>(face) / cylinder_faces;
        const Vec3 way =
            is_sphere ? spiral_direction(face, faces) : Vec3{cosine(angle), 0, sine(angle)};
        block.clip(HalfSpace::through(times(way, half), normalized(over(way, half))), skin_side,
                   spare);
    }
    return block;
}

} // namespace

Vec3 spiral_direction(std::size_t index, std::size_t count, double lowest) {
    constexpr double golden_angle = 2.399963229728653;
    const auto place = static_cast<double>(index);
    const double z = 1 - (1 - lowest) * (place + 0.5) / static_cast<double>(count);
    const double radius = std::sqrt(std::max(1 - z * z, 0.0));
    return {radius * cosine(golden_angle * place), radius * sine(golden_angle * place), z};
}

Blocks make_blocks(const Shape& shape, Memory& memory) {
    const ShapeSource& source = shape.source();
    const Pose frame{source.pose.position, normalized(source.pose.rotation)};
    Blocks blocks(&memory);
    Block spare(memory);
    if (source.kind <= ShapeKind::cylinder && source.thickness == 0) {
        blocks.push_back(primitive_block(source, spare));
        blocks.back().move(frame);
        return blocks;
    }
    const double tolerance = convex_tolerance(shape) / 4;
    for (const Vector<Vec3>& points : hulls_of(shape)) {
        blocks.push_back(block_around(points, frame, tolerance, spare));
    }
    std::erase_if(blocks, [](const Block& block) { return block.faces.size() < 4; });
    mark_seams(blocks, tolerance);
    return blocks;
}

Blocks dice(const Shape& shape, double edge, Memory& memory) {
    constexpr double most_across = 8;
    const Bounds bounds = shape.bounds();
    const Vector3<int> counts = min(max(bounds.size() / edge + Vec3{0.5, 0.5, 0.5}, Vec3{1, 1, 1}),
                                    Vec3{1, 1, 1} * most_across)
                                    .as<int>();
    const Vec3 step = over(bounds.size(), counts.as<double>());
    Scraps scraps(memory);
    scraps.add_whole(skin_of(shape, memory));
    Vector<double> cuts(&memory);
    for (int axis = 0; axis < 3; ++axis) {
        cuts.clear();
        for (int cut = 0; cut <= counts[axis]; ++cut) {
            cuts.push_back(bounds.min[axis] + step[axis] * cut);
        }
        Vec3 way;
        way[axis] = 1;
        scraps.slice(way, cuts);
    }

    // A cube's share is the hull of the surface in it, and of its corners that are inside.
    Vector<Vector<Vec3>> cubes(static_cast<std::size_t>(counts.x * counts.y * counts.z), &memory);
    const double tolerance = length(step) / 50;
    scraps.for_each([&](const Scraps::Scrap& scrap, std::span<const Scraps::Corner> corners) {
        Vec3 middle =
            scrap.normal * (-tolerance / 1000); // What lies in a cut goes with its matter.
        for (const Scraps::Corner& corner : corners) {
            middle += corner.position / static_cast<double>(corners.size());
        }
        const Vector3<int> at = min(max(over(middle - bounds.min, step), Vec3{}).as<int>(),
                                    counts - Vector3<int>{1, 1, 1});
        const int cube = at.x + counts.x * (at.y + counts.y * at.z);
        for (const Scraps::Corner& corner : corners) {
            cubes[static_cast<std::size_t>(cube)].push_back(corner.position);
        }
    });
    Blocks blocks(&memory);
    Block spare(memory);
    for (int index = 0; Vector<Vec3>& points : cubes) {
        const Vector3<int> at{index % counts.x, index / counts.x % counts.y,
                              index / (counts.x * counts.y)};
        const Vec3 low = bounds.min + times(at.as<double>(), step);
        for (int corner = 0; corner < 8; ++corner) {
            if (const Vec3 point = Bounds{low, low + step}.corner(corner); shape.contains(point)) {
                points.push_back(point);
            }
        }
        std::ranges::sort(points, {},
                          [](Vec3 point) { return std::tuple(point.x, point.y, point.z); });
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() >= 4) {
            blocks.push_back(block_around(points, {}, tolerance, spare));
        }
        ++index;
    }
    std::erase_if(blocks, [](const Block& block) { return block.faces.size() < 4; });
    mark_seams(blocks, tolerance);
    return blocks;
}

} // namespace scoria
