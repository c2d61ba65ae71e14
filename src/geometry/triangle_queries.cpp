#include "geometry/triangle_queries.h"

namespace scoria {
namespace {

Vec3 offset_from_edge(Vec3 edge, Vec3 from_start) {
    const double share = std::clamp(dot(from_start, edge) / dot(edge, edge), 0.0, 1.0);
    return from_start - edge * share;
}

Vec3 shorter(Vec3 a, Vec3 b) {
    return dot(b, b) < dot(a, a) ? b : a;
}

/// More than the error of a difference between points of this size.
double rounding_near(const Triangle& triangle, Vec3 point) {
    return 1e-14 * (largest(absolute(point)) + largest(absolute(triangle.a)));
}

} // namespace

Vec3 offset_from(const Triangle& triangle, Vec3 point) {
    const Vec3 ab = triangle.b - triangle.a;
    const Vec3 bc = triangle.c - triangle.b;
    const Vec3 ca = triangle.a - triangle.c;
    const Vec3 from_a = point - triangle.a;
    const Vec3 from_b = point - triangle.b;
    const Vec3 from_c = point - triangle.c;
    const Vec3 span = cross(ca, ab);
    const double least_inward = std::min(
        {dot(cross(ab, from_a), span), dot(cross(bc, from_b), span), dot(cross(ca, from_c), span)});
    if (least_inward > 0) {
        return span * (dot(span, from_a) / dot(span, span));
    }
    return shorter(shorter(offset_from_edge(ab, from_a), offset_from_edge(bc, from_b)),
                   offset_from_edge(ca, from_c));
}

Nearest nearest_on(const Triangle& triangle, Vec3 point) {
    const Vec3 offset = offset_from(triangle, point);
    const double distance = length(offset);
    if (distance > 1000 * rounding_near(triangle, point)) {
        return {distance, offset * (1 / distance)};
    }
    const bool behind = dot(triangle.span(), point - triangle.a) < 0;
    return {distance, behind ? -triangle.normal() : triangle.normal()};
}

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
