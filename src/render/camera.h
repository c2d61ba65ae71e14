#pragma once

#include <scoria/scoria.h>

#include <array>

namespace scoria::render {

/// An eye that circles a target, with y up.
struct Camera {
    /// Unit vectors.
    struct Axes {
        scoria_vec3 right, up, forward;
    };

    scoria_vec3 target{};
    double distance = 3;
    double yaw = 0;            ///< Degrees. At 0 the eye is on the +z side, and at 90 on the +x.
    double pitch = 20;         ///< Degrees above the target.
    double field_of_view = 32; ///< Degrees, from the top of the picture to its bottom.

    Axes axes() const;
    scoria_vec3 eye() const;

    /// Half the picture's height, one metre in front of the eye.
    double spread() const;

    /// The unit direction through a point of the picture. Both `x` and `y` are 0 at its centre and
    /// count in half heights, to the right and up.
    scoria_vec3 ray(double x, double y) const;

    /// The `x` and `y` of ray() for a point of the world, and how far in front of the eye it is.
    std::array<double, 3> project(scoria_vec3 point) const;
};

} // namespace scoria::render
