#include "stage/box.h"
#include "stage/stage.h"
#include "stage/subject.h"

namespace scoria::stage {
namespace {

using Points = std::vector<scoria_vec3>;

constexpr double usual_yaw = 25, usual_pitch = 22;
constexpr double usual_aspect = 16.0 / 9;
constexpr double margin = 1.08;

// The least distance from the target at which all points are in the picture.
double distance_to_fit(const render::Camera& camera, const Points& points, double half_width,
                       double half_height) {
    const auto [right, up, forward] = camera.axes();
    double distance = 0;
    for (const scoria_vec3 point : points) {
        const scoria_vec3 offset = point - camera.target;
        const double reach = std::max(std::abs(scene::dot(offset, right)) / half_width,
                                      std::abs(scene::dot(offset, up)) / half_height);
        distance =
            std::max(distance, margin * reach / camera.spread() - scene::dot(offset, forward));
    }
    return distance;
}

// Perspective makes near things large, so the middle of the subject is not that of its picture.
void center_picture(render::Camera& camera, const Points& points) {
    Box picture;
    for (const scoria_vec3 point : points) {
        const auto [x, y, depth] = camera.project(point);
        if (depth > 0) {
            picture.add(scoria_vec3{x, y, 0});
        }
    }
    if (!picture.is_empty()) {
        const render::Camera::Axes axes = camera.axes();
        const scoria_vec3 shift = axes.right * picture.center().x + axes.up * picture.center().y;
        camera.target = camera.target + shift * (0.7 * camera.distance * camera.spread());
    }
}

render::Camera camera_of(const scene::Specs& specs, const Points& points, double aspect) {
    const scene::ViewSpec& given = specs.view;
    Box subject;
    for (const scoria_vec3 point : points) {
        subject.add(point);
    }
    render::Camera camera;
    camera.yaw = given.yaw.value_or(usual_yaw);
    camera.pitch = given.pitch.value_or(usual_pitch);
    camera.target = given.target.value_or(subject.center());

    if (given.distance) {
        // A narrow picture steps back until it shows as much of the subject's width as 16:9 does.
        const double needed = distance_to_fit(camera, points, aspect / margin, Box::endless);
        camera.distance = std::clamp(needed, *given.distance,
                                     *given.distance * std::max(usual_aspect / aspect, 1.0));
        return camera;
    }
    const double nearest = std::max(0.75 * subject.diagonal(), 10 * specs.world.particle_spacing);
    for (int round = given.target ? 0 : 6;; --round) {
        camera.distance = std::max(distance_to_fit(camera, points, aspect, 1), nearest);
        if (round == 0) {
            return camera;
        }
        center_picture(camera, points);
    }
}

} // namespace

const render::View& Framing::view_of(const scene::Simulation& simulation, render::Size size) {
    const scene::Specs& specs = simulation.specs();
    if (subject_.empty()) {
        subject_ = outline_of_subject(specs);
    }
    view_.size = size;
    const double aspect = static_cast<double>(std::max(size.width, 1U)) / std::max(size.height, 1U);
    view_.camera = camera_of(specs, subject_, aspect);
    const auto mood = std::ranges::find(render::mood_names, specs.view.mood);
    view_.mood = mood == render::mood_names.end()
                     ? render::View{}.mood
                     : static_cast<render::Mood>(mood - render::mood_names.begin());
    view_.smoothing = static_cast<float>(specs.view.smoothing);
    return view_;
}

bool has_grid_water(const scene::Specs& specs) {
    return std::ranges::count(specs.liquids, SCORIA_SOLVER_GRID, &scene::LiquidSpec::solver) > 0 ||
           std::ranges::any_of(specs.emitters, [](const scene::EmitterSpec& emitter) {
               return emitter.def.solver == SCORIA_SOLVER_GRID;
           });
}

render::View view_of(const scene::Simulation& simulation, render::Size size) {
    return Framing().view_of(simulation, size);
}

} // namespace scoria::stage
