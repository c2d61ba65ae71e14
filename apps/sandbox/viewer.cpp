#include "sandbox/viewer.h"

#include "sandbox/cycle.h"
#include "stage/stage.h"

#include <algorithm>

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
    scene::Value table = scene.value_at({{"view"}, {}, {}}).value_or(scene::Value());
    const bool has_new_view = session.source() != source_ || !table.same_as(view_table_);
    if (!has_new_view && session.loads() == loads_ && view.size == framed_size_) {
        return;
    }
    const render::View framed = stage::view_of(session.simulation(), view.size);
    if (has_new_view || numbers_of(view.camera) == numbers_of(home_)) {
        view.camera = framed.camera;
    }
    view.mood = has_new_view ? framed.mood : view.mood;
    home_ = framed.camera;
    framed_size_ = view.size;
    if (session.loads() != loads_) {
        std::vector<std::string> warnings;
        looks_ = stage::looks_of(scene, warnings);
        for (const std::string& warning : warnings) {
            notices.warn(warning, warning);
        }
    }
    source_ = session.source();
    view_table_ = std::move(table);
    loads_ = session.loads();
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
