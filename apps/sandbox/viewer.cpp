#include "sandbox/viewer.h"

#include "sandbox/cycle.h"
#include "stage/stage.h"

#include <algorithm>
#include <utility>

namespace scoria::sandbox {

namespace {

using scene::operator+, scene::operator*; // NOLINT(misc-unused-using-decls)

constexpr double fewest_pixels = 512 * 288;

double pixels_in(render::Size size) {
    return static_cast<double>(size.width) * size.height;
}

} // namespace

void Viewer::follow(const Session& session, Notices& notices) {
    const scene::Scene& scene = session.simulation().scene();
    const bool is_other_scene = std::exchange(source_, session.opened()) != session.opened();
    const bool is_reloaded = std::exchange(loads_, session.loads()) != session.loads();
    const bool is_altered = std::exchange(fingerprint_, scene.fingerprint()) != scene.fingerprint();
    const bool is_resized = std::exchange(framed_size_, view.size) != view.size;
    const std::string& mood = scene.specs().view.mood;
    const bool has_new_mood = std::exchange(mood_, mood) != mood;
    scene::Value placing = scene.value_at({{"view"}, {}, {}}).value_or(scene::Value());
    placing.erase("mood");
    placing.erase("smoothing");
    placing.erase("tool");
    const bool is_placed_anew = !placing.same_as(placing_);
    placing_ = std::move(placing);
    view.smoothing = static_cast<float>(scene.specs().view.smoothing);

    if (std::exchange(spawns_, session.spawns()) != session.spawns() || is_reloaded || is_altered) {
        std::vector<std::string> warnings;
        looks_ = stage::looks_of(session.simulation().cast(), warnings);
        for (const std::string& warning : warnings) {
            notices.warn(warning, warning);
        }
    }
    if (!is_reloaded && !is_altered && !is_resized && !has_new_mood && !is_placed_anew) {
        return;
    }
    const render::View framed = stage::view_of(session.simulation(), view.size);
    const bool is_at_home = numbers_of(view.camera) == numbers_of(home_);
    if (is_other_scene || is_placed_anew || (is_at_home && (is_reloaded || is_resized))) {
        view.camera = framed.camera;
    }
    if (is_other_scene || has_new_mood) {
        view.mood = framed.mood;
    }
    home_ = framed.camera;
}

void Viewer::orbit(double right, double up) {
    view.camera.yaw += right;
    view.camera.pitch = std::clamp(view.camera.pitch + up, -90.0, 90.0);
}

void Viewer::pan(double right, double up) {
    render::Camera& camera = view.camera;
    const render::Camera::Axes axes = camera.axes();
    camera.target =
        camera.target + (axes.right * right + axes.up * up) * (camera.distance * camera.spread());
}

void Viewer::zoom(double factor) {
    view.camera.distance =
        std::clamp(view.camera.distance * factor, home_.distance / 30, home_.distance * 30);
}

void Viewer::cycle_liquid_style(int direction) {
    view.liquid = static_cast<render::LiquidStyle>(cycled(
        static_cast<std::size_t>(view.liquid), direction, render::liquid_style_names.size()));
}

void Viewer::cycle_mood(int direction) {
    view.mood = static_cast<render::Mood>(
        cycled(static_cast<std::size_t>(view.mood), direction, render::mood_names.size()));
}

void Viewer::expect_slow_device() {
    most_pixels_ = fewest_pixels;
}

// The two limits are further apart than one change moves the time, so it does not hunt.
void Viewer::note_picture_time(double milliseconds) {
    constexpr double slow = 28, quick = 12, change = 1.6;
    constexpr int enough_slow = 5, enough_quick = 30;
    if (milliseconds > slow) {
        streak_ = std::min(streak_, 0) - 1;
    } else {
        streak_ = milliseconds < quick ? std::max(streak_, 0) + 1 : 0;
    }
    if (streak_ == -enough_slow || streak_ == enough_quick) {
        const double drawn = pixels_in(drawn_view().size);
        most_pixels_ = std::max(streak_ < 0 ? drawn / change : drawn * change, fewest_pixels);
        streak_ = 0;
    }
}

render::View Viewer::drawn_view() const {
    double share = resolution;
    if (share == 0) {
        share = std::min(std::sqrt(most_pixels_ / pixels_in(view.size)), 1.0);
    }
    const auto scaled = [&](std::uint32_t side) {
        return static_cast<std::uint32_t>(std::max(std::round(side * share), 16.0));
    };
    render::View drawn = view;
    drawn.size = {scaled(view.size.width), scaled(view.size.height)};
    return drawn;
}

} // namespace scoria::sandbox
