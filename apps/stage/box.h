#pragma once

#include "scene/pose.h"

#include <algorithm>
#include <array>
#include <limits>

namespace scoria::stage {

using scene::operator+; // NOLINT(misc-unused-using-decls)
using scene::operator-; // NOLINT(misc-unused-using-decls)
using scene::operator*; // NOLINT(misc-unused-using-decls)

/// Along the axes. It starts empty.
struct Box {
    static constexpr double endless = std::numeric_limits<double>::infinity();

    scoria_vec3 min{endless, endless, endless}, max{-endless, -endless, -endless};

    static Box around(scoria_vec3 center, scoria_vec3 reach) {
        return {center - reach, center + reach};
    }

    bool is_empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    scoria_vec3 center() const { return (min + max) * 0.5; }
    scoria_vec3 size() const { return max - min; }
    double diagonal() const { return scene::length(size()); }
    Box grown(double margin) const {
        return {min - scoria_vec3{margin, margin, margin},
                max + scoria_vec3{margin, margin, margin}};
    }

    void add(scoria_vec3 point) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
    }

    void add(const Box& other) {
        if (!other.is_empty()) {
            add(other.min);
            add(other.max);
        }
    }

    /// The point of the box that is nearest to this one.
    scoria_vec3 clamp(scoria_vec3 point) const {
        return {std::max(min.x, std::min(point.x, max.x)),
                std::max(min.y, std::min(point.y, max.y)),
                std::max(min.z, std::min(point.z, max.z))};
    }

    /// Corner `i` is at the far end of x if bit 0 of `i` is set, of y for bit 1, and of z for
    /// bit 2.
    std::array<scoria_vec3, 8> corners() const {
        std::array<scoria_vec3, 8> result{};
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] = {(i & 1) != 0 ? max.x : min.x, (i & 2) != 0 ? max.y : min.y,
                         (i & 4) != 0 ? max.z : min.z};
        }
        return result;
    }
};

} // namespace scoria::stage
