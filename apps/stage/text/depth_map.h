#pragma once

#include "stage/box.h"

#include "render/camera.h"
#include "render/image.h"

#include <array>
#include <limits>

namespace scoria::stage {

/// The nearest thing at each pixel of a camera's picture. Points are given as the camera sees them:
/// x to the right, y up, and z in front of the eye, in metres.
class DepthMap {
public:
    static constexpr float nothing = std::numeric_limits<float>::max();

    struct Pixel {
        float depth = nothing;
        std::uint32_t tag = 0; ///< Of the nearest thing.
        float thickness = 0;   ///< Of all the balls along the ray, times their densities.
    };

    DepthMap(const render::Camera& camera, render::Size size);

    scoria_vec3 seen(scoria_vec3 point) const { return turned(point - eye_); }
    scoria_vec3 turned(scoria_vec3 direction) const;

    /// Where a pixel's centre is, one metre in front of the eye.
    scoria_vec3 ray(int x, int y) const;

    /// Back to the world.
    scoria_vec3 unturned(scoria_vec3 direction) const;
    scoria_vec3 eye() const { return eye_; }

    /// In pixels from the top left. The point must be in front of the eye.
    std::array<double, 2> place_of(scoria_vec3 point) const;
    double pixels_a_metre(double depth) const { return focal_length_ / depth; }

    void add_triangle(const std::array<scoria_vec3, 3>& corners, std::uint32_t tag);
    void add_line(scoria_vec3 from, scoria_vec3 to, double width, std::uint32_t tag);

    /// It covers at least one pixel. It is left out if `cover` hides its centre.
    void add_ball(scoria_vec3 center, double radius, std::uint32_t tag,
                  const DepthMap* cover = nullptr, double density = 1);

    /// Adds what lies between the two, up to `deepest` metres of it.
    void add_pool(const DepthMap& surface, const DepthMap& bed, double deepest, double density);

    /// Blurs depth over about this many metres, and not across greater steps in it.
    void smooth(double reach);

    /// Of the surface at a pixel that has one, facing the eye, in the world's axes.
    scoria_vec3 normal_at(int x, int y) const;

    bool has(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
    const Pixel& at(int x, int y) const { return pixels_[index_of(x, y)]; }

private:
    std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(x);
    }
    void put(int x, int y, double depth, std::uint32_t tag);
    void fill(const std::array<scoria_vec3, 3>& corners, std::uint32_t tag);
    void smooth_along(int step_x, int step_y, double reach);

    render::Camera::Axes axes_;
    scoria_vec3 eye_;
    int width_, height_;
    double focal_length_, near_;
    std::vector<Pixel> pixels_;
};

} // namespace scoria::stage
