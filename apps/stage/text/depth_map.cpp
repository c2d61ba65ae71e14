#include "stage/text/depth_map.h"

namespace scoria::stage {
namespace {

using scene::cross;
using scene::dot;
using scene::length;

// The pixels that a stretch touches, from the first to one past the last.
std::array<int, 2> span_of(double low, double high, int count) {
    const auto held = [&](double place) {
        return static_cast<int>(std::clamp<double>(place, 0, count));
    };
    return {held(std::floor(low)), held(std::floor(high) + 1)};
}

scoria_vec3 at_depth(scoria_vec3 from, scoria_vec3 to, double depth) {
    return from + (to - from) * ((depth - from.z) / (to.z - from.z));
}

} // namespace

DepthMap::DepthMap(const render::Camera& camera, render::Size size)
    : axes_(camera.axes()), eye_(camera.eye()), width_(static_cast<int>(size.width)),
      height_(static_cast<int>(size.height)), focal_length_(size.height / (2 * camera.spread())),
      near_(camera.distance / 50), pixels_(std::size_t{size.width} * size.height) {}

scoria_vec3 DepthMap::turned(scoria_vec3 direction) const {
    return {dot(direction, axes_.right), dot(direction, axes_.up), dot(direction, axes_.forward)};
}

scoria_vec3 DepthMap::unturned(scoria_vec3 direction) const {
    return axes_.right * direction.x + axes_.up * direction.y + axes_.forward * direction.z;
}

scoria_vec3 DepthMap::ray(int x, int y) const {
    return {(x + 0.5 - width_ / 2.0) / focal_length_, (height_ / 2.0 - y - 0.5) / focal_length_, 1};
}

std::array<double, 2> DepthMap::place_of(scoria_vec3 point) const {
    const double scale = pixels_a_metre(point.z);
    return {width_ / 2.0 + point.x * scale, height_ / 2.0 - point.y * scale};
}

void DepthMap::put(int x, int y, double depth, std::uint32_t tag) {
    Pixel& pixel = pixels_[index_of(x, y)];
    if (depth < pixel.depth) {
        pixel.depth = static_cast<float>(depth);
        pixel.tag = tag;
    }
}

void DepthMap::add_triangle(const std::array<scoria_vec3, 3>& corners, std::uint32_t tag) {
    std::array<scoria_vec3, 4> kept{};
    std::size_t count = 0;
    for (std::size_t index = 0; index < 3; ++index) {
        const scoria_vec3 from = corners[index], to = corners[(index + 1) % 3];
        if (from.z >= near_) {
            kept[count++] = from;
        }
        if ((from.z >= near_) != (to.z >= near_)) {
            kept[count++] = at_depth(from, to, near_);
        }
    }
    for (std::size_t last = 2; last < count; ++last) {
        fill({kept[0], kept[last - 1], kept[last]}, tag);
    }
}

void DepthMap::fill(const std::array<scoria_vec3, 3>& corners, std::uint32_t tag) {
    const auto a = place_of(corners[0]), b = place_of(corners[1]), c = place_of(corners[2]);
    const double area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if (area == 0) {
        return;
    }
    const auto columns =
        span_of(std::min({a[0], b[0], c[0]}), std::max({a[0], b[0], c[0]}), width_);
    const auto rows = span_of(std::min({a[1], b[1], c[1]}), std::max({a[1], b[1], c[1]}), height_);
    for (int y = rows[0]; y < rows[1]; ++y) {
        for (int x = columns[0]; x < columns[1]; ++x) {
            const double right = x + 0.5 - a[0], down = y + 0.5 - a[1];
            const double of_b = (right * (c[1] - a[1]) - down * (c[0] - a[0])) / area;
            const double of_c = (down * (b[0] - a[0]) - right * (b[1] - a[1])) / area;
            const double of_a = 1 - of_b - of_c;
            if (std::min({of_a, of_b, of_c}) >= -1e-9) {
                put(x, y, 1 / (of_a / corners[0].z + of_b / corners[1].z + of_c / corners[2].z),
                    tag);
            }
        }
    }
}

void DepthMap::add_line(scoria_vec3 from, scoria_vec3 to, double width, std::uint32_t tag) {
    if (from.z < near_ && to.z < near_) {
        return;
    }
    from = from.z < near_ ? at_depth(from, to, near_) : from;
    to = to.z < near_ ? at_depth(from, to, near_) : to;
    const auto start = place_of(from), end = place_of(to);
    const double right = end[0] - start[0], down = end[1] - start[1];
    const double half = width / 2 / std::max(std::hypot(right, down), 1e-9) / focal_length_;
    const scoria_vec3 aside{down * half, right * half, 0};
    add_triangle({from - aside * from.z, from + aside * from.z, to + aside * to.z}, tag);
    add_triangle({from - aside * from.z, to + aside * to.z, to - aside * to.z}, tag);
}

void DepthMap::add_ball(scoria_vec3 center, double radius, std::uint32_t tag, const DepthMap* cover,
                        double density) {
    if (center.z < near_ + radius) {
        return;
    }
    const auto [middle_x, middle_y] = place_of(center);
    const double true_reach = radius * pixels_a_metre(center.z), reach = std::max(true_reach, 0.72);
    const double dilution = density * true_reach * true_reach / (reach * reach);
    // A ball is wider than its share of the liquid, and must not show through a thin wall.
    const int column = static_cast<int>(std::clamp<double>(middle_x, 0, width_ - 1));
    const int row = static_cast<int>(std::clamp<double>(middle_y, 0, height_ - 1));
    if (cover != nullptr && cover->at(column, row).depth < center.z) {
        return;
    }
    const auto columns = span_of(middle_x - reach, middle_x + reach, width_);
    const auto rows = span_of(middle_y - reach, middle_y + reach, height_);
    for (int y = rows[0]; y < rows[1]; ++y) {
        for (int x = columns[0]; x < columns[1]; ++x) {
            const double right = x + 0.5 - middle_x, down = y + 0.5 - middle_y;
            const double inside = 1 - (right * right + down * down) / (reach * reach);
            if (inside <= 0) {
                continue;
            }
            const double bulge = radius * std::sqrt(inside);
            if (cover == nullptr || center.z - bulge / 2 < cover->at(x, y).depth) {
                put(x, y, center.z - bulge, tag);
                pixels_[index_of(x, y)].thickness += static_cast<float>(2 * bulge * dilution);
            }
        }
    }
}

void DepthMap::add_pool(const DepthMap& surface, const DepthMap& bed, double deepest,
                        double density) {
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            const Pixel& top = surface.at(x, y);
            if (const double room = bed.at(x, y).depth - top.depth; room > 0) {
                put(x, y, top.depth, top.tag);
                pixels_[index_of(x, y)].thickness +=
                    static_cast<float>(std::min(room, deepest) * density);
            }
        }
    }
}

void DepthMap::smooth(double reach) {
    for (int round = 0; round < 2; ++round) {
        smooth_along(1, 0, reach);
        smooth_along(0, 1, reach);
    }
}

void DepthMap::smooth_along(int step_x, int step_y, double reach) {
    const std::vector<Pixel> before = pixels_;
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            Pixel& pixel = pixels_[index_of(x, y)];
            if (pixel.depth == nothing) {
                continue;
            }
            const auto taps = static_cast<int>(std::min(reach * pixels_a_metre(pixel.depth), 11.0));
            double depth = 0, thickness = 0, count = 0;
            for (int tap = -taps - 1; tap <= taps + 1; ++tap) {
                const int other_x = x + tap * step_x, other_y = y + tap * step_y;
                if (!has(other_x, other_y)) {
                    continue;
                }
                const Pixel& other = before[index_of(other_x, other_y)];
                if (std::abs(other.depth - pixel.depth) < 4 * reach) {
                    depth += other.depth;
                    thickness += other.thickness;
                    ++count;
                }
            }
            pixel.depth = static_cast<float>(depth / count);
            pixel.thickness = static_cast<float>(thickness / count);
        }
    }
}

scoria_vec3 DepthMap::normal_at(int x, int y) const {
    const double depth = at(x, y).depth;
    // Toward the neighbour that is more likely to be on the same surface.
    const auto tangent = [&](int step_x, int step_y) {
        const auto depth_of = [&](int side) -> double {
            const int other_x = x + side * step_x, other_y = y + side * step_y;
            return has(other_x, other_y) ? at(other_x, other_y).depth : nothing;
        };
        const int side = std::abs(depth_of(1) - depth) < std::abs(depth_of(-1) - depth) ? 1 : -1;
        const double other = depth_of(side) == nothing ? depth : depth_of(side);
        return (ray(x + side * step_x, y + side * step_y) * other - ray(x, y) * depth) * side;
    };
    const scoria_vec3 normal = cross(tangent(1, 0), tangent(0, 1));
    return unturned(normal * (1 / length(normal)));
}

} // namespace scoria::stage
