#include "geometry/path.h"

#include "geometry/triangle_distance.h"

namespace scoria {

Path::Path(Vec3 from, Vec3 to, double slack) : from_(from), to_(to), slack_(slack) {
    const Vec3 path = to - from;
    const int along = largest_axis(absolute(path));
    across_[(along + 1) % 3] = 1;
    up_[(along + 2) % 3] = 1;
    if (path[along] != 0) {
        across_[along] = -path[(along + 1) % 3] / path[along];
        up_[along] = -path[(along + 2) % 3] / path[along];
    }
}

bool Path::may_reach(const Bounds& box, const std::optional<Hit>& first) const {
    const Vec3 path = to_ - from_;
    if (largest(absolute(path)) < largest(box.size())) {
        return true; // Overlap with the path's own bounds says nearly as much.
    }
    const Passage passage =
        passage_through(box.grown(slack_ + 1e-12 * largest(absolute(path))), from_, path);
    return passage.touched() && (!first || passage.enter <= first->share);
}

// Woop, Benthin and Wald 2013, "Watertight ray/triangle intersection": a vertex projects to the
// same bits in each of its triangles, and rounding can make an edge's test zero but not flip it.
bool Path::aims_at(const Triangle& triangle) const {
    const auto project = [this](Vec3 vertex) {
        return Vec3{dot(vertex - from_, across_), dot(vertex - from_, up_), 0};
    };
    const std::array corners{project(triangle.a), project(triangle.b), project(triangle.c)};
    bool left_of_all = true;
    bool right_of_all = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 start = corners[i];
        const Vec3 end = corners[(i + 1) % 3];
        const double side = start.x * end.y - start.y * end.x;
        const double allowed = slack_ * largest(absolute(end - start));
        left_of_all = left_of_all && side >= -allowed;
        right_of_all = right_of_all && side <= allowed;
    }
    return left_of_all || right_of_all;
}

std::optional<Hit> Path::hit(const Triangle& triangle) const {
    const Vec3 span = triangle.span();
    const double start = dot(span, from_ - triangle.a);
    const double end = dot(span, to_ - triangle.a);
    const bool crosses = start >= 0 ? end <= 0 && end < start : end >= 0;
    if (!crosses || !aims_at(triangle)) {
        return std::nullopt;
    }
    // Slack alone would draw a sharp corner out into a long spike.
    const double rounding = rounding_near(triangle, from_);
    const Vec3 crossing = from_ + (to_ - from_) * (start / (start - end));
    if (slack_ > 0 && length(offset_from(triangle, crossing)) > 2 * slack_ + rounding) {
        return std::nullopt;
    }
    // Stops just short, so that the point at that share is still on this side.
    const double size = length(span);
    const double clear = std::max(std::abs(start) - rounding * size, 0.0);
    return Hit{clear / std::abs(start - end), span / (start >= 0 ? size : -size)};
}

} // namespace scoria
