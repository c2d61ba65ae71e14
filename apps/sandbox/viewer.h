#pragma once

#include "render/looks.h"
#include "render/view.h"
#include "sandbox/session.h"

namespace scoria::sandbox {

/// All that the user can change of a camera, to compare.
inline std::array<double, 6> numbers_of(const render::Camera& camera) {
    return {camera.target.x, camera.target.y, camera.target.z,
            camera.distance, camera.yaw,      camera.pitch};
}

/// How the session is being looked at.
class Viewer {
public:
    /// Frames a new scene. A camera that the user has moved stays through a reset, a new size of
    /// window and a reloading, unless [view] has placed it anew.
    void follow(const Session& session, Notices& notices);

    /// In degrees.
    void orbit(double right, double up);

    /// In halves of the picture's height.
    void pan(double right, double up);
    void zoom(double factor);
    void go_home() { view.camera = home_; }
    void cycle_liquid_style(int direction);
    void cycle_mood(int direction);

    /// These two decide how many pixels are drawn while `resolution` is 0.
    void expect_slow_device();
    void note_picture_time(double milliseconds);

    /// Half the height of what the scene's own view shows, in metres.
    double scene_size() const { return home_.distance * home_.spread(); }
    double aspect() const { return static_cast<double>(view.size.width) / view.size.height; }

    /// The view at the size at which it is drawn.
    render::View drawn_view() const;
    const render::Looks& looks() const { return looks_; }

    render::View view;     ///< Its size is the window's.
    double resolution = 0; ///< A share of the window's; 0 suits the device.

private:
    render::Camera home_;
    render::Size framed_size_;
    render::Looks looks_;
    // What follow() last saw.
    std::string source_, mood_;
    scene::Value placing_; ///< [view], less its mood, its smoothing and its tool.
    std::uint64_t loads_ = 0, spawns_ = 0, fingerprint_ = 0;

    double most_pixels_ = HUGE_VAL;
    int streak_ = 0; ///< Quick pictures in a row; or slow ones, counted down.
};

} // namespace scoria::sandbox
