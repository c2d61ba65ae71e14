#include "sandbox/app.h"

#include "sandbox/actions.h"
#include "sandbox/overlay.h"
#include "scene/text.h"
#include "stage/png.h"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_timer.h>

namespace scoria::sandbox {
namespace {

using scene::concat;

// A slow frame counts as no longer than this to the inputs, or one tap would go a long way.
constexpr double longest_input_frame = 0.15;

std::filesystem::path unused_name(const std::string& title) {
    const std::string stem = std::filesystem::path(title).stem().string();
    for (int number = 1;; ++number) {
        std::filesystem::path path = concat(stem, "-", number, ".png");
        std::error_code ignored;
        if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) {
            return path;
        }
    }
}

} // namespace

App::App(const Options& options)
    : game_(options, usual_bindings_file()), window_(options.size),
      last_second_(options.ends ? game_.session.simulation().specs().duration : HUGE_VAL) {
    if (device_.is_software()) {
        game_.viewer.expect_slow_device();
    }
    game_.session.find_gpu = [this] { return device_.simulator(); };
    if (options.on_gpu) {
        game_.session.use_gpu(true);
    }
    if (options.scene.empty()) {
        panel_.turn_to("Scenes");
    }
}

bool App::frame() {
    const double now = seconds_now(), seconds = now - std::exchange(frame_begun_, now);
    game_.frame_seconds.add(seconds);
    game_.notices.age(std::min(seconds, 1.0));
    if (worlds_ != 0) { // The first frame lays out what the input will refer to.
        for (SDL_Event event; SDL_PollEvent(&event);) {
            take(event);
        }
    }
    panel_.pass(std::min(seconds, longest_input_frame));
    if (now >= next_look_at_files_) {
        next_look_at_files_ = now + 0.2;
        game_.session.reload_if_changed();
    }
    const render::Size size = swapchain_.fit(window_.pixels());
    if (size.width == 0 || (worlds_ != 0 && window_.is_minimized())) {
        advance(seconds);
    } else {
        show(size, seconds);
    }
    game_.devices.end_frame();
    speaker_.pass(seconds);

    // Not every driver waits for the display, and none does for a window that is out of sight.
    const double spare = frame_begun_ + 0.8 / window_.refresh_rate() - seconds_now();
    SDL_DelayNS(static_cast<Uint64>(std::max(spare, 0.0) * 1e9));
    return !game_.wants_to_quit && !is_over();
}

bool App::is_over() const {
    const double half_step = 0.5 / game_.session.simulation().specs().world.rate;
    return game_.session.seconds_simulated() + half_step >= last_second_;
}

void App::take(const SDL_Event& event) {
    const std::optional<Input> pressed = game_.devices.take(event);
    const bool is_click = pressed && pressed->hand == Hand::mouse;
    if (!is_click || panel_.listens_for() == nullptr) {
        Gui::take(event, window_.density());
    }
    if (event.type == SDL_EVENT_QUIT) {
        game_.wants_to_quit = true;
    } else if (event.type == SDL_EVENT_DROP_FILE) {
        game_.session.open(event.drop.data);
    } else if (event.type == SDL_EVENT_MOUSE_MOTION) {
        take_motion(event);
    }
    if (!pressed) {
        return;
    }
    if (is_click && panel_.listens_for() == nullptr) {
        const bool is_wheel = event.type == SDL_EVENT_MOUSE_WHEEL;
        const float x = is_wheel ? event.wheel.mouse_x : event.button.x;
        const float y = is_wheel ? event.wheel.mouse_y : event.button.y;
        if (panel_view_.covers(x * window_.density(), y * window_.density())) {
            game_.devices.mute(*pressed);
            return;
        }
        if (panel_.has_controls() && !is_wheel) {
            panel_.give_back_controls();
            return;
        }
    }
    if (panel_.take(*pressed)) {
        game_.devices.mute(*pressed);
    } else if (const Action* action = game_.action_of(*pressed);
               action != nullptr && action->on_press != nullptr) {
        action->on_press(game_);
    }
}

void App::take_motion(const SDL_Event& event) {
    if (panel_.has_controls()) {
        return;
    }
    const render::Size size = game_.viewer.view.size;
    const double scale = window_.density() / (size.height / 2.0);
    const double middle = (panel_view_.width() + size.width / 2.0) / window_.density();
    game_.cursor.place((event.motion.x - middle) * scale, 1 - event.motion.y * scale);
    drag(game_, event.motion.xrel * scale, -event.motion.yrel * scale);
}

void App::advance(double seconds) {
    Session& session = game_.session;
    const bool has_controls = !panel_.has_controls();
    if (has_controls) {
        steer(game_, std::min(seconds, longest_input_frame));
    }
    game_.settle(has_controls && game_.is_held("use_tool"));
    window_.set_title(concat(session.title(), " - Scoria"));

    if (std::exchange(worlds_, session.worlds()) != session.worlds() || session.is_paused) {
        game_.pacer.rest();
        return;
    }
    game_.pacer.run(1 / (session.simulation().specs().world.rate * session.speed),
                    [&] { return !is_over() && session.step(); });
}

void App::show(render::Size size, double seconds) {
    Gui::begin_frame(size, window_.text_scale(), seconds);
    panel_view_.draw();
    const auto left = static_cast<std::uint32_t>(panel_view_.width());
    game_.viewer.view.size = {size.width - left, size.height};
    advance(seconds);
    draw_overlay(game_, panel_, panel_view_.width());
    Gui::end_frame();

    swapchain_.wait();
    draw_picture();
    swapchain_.present({renderer_.image(), drawn_.size, left}, Gui::draw);
}

void App::draw_picture() {
    Viewer& viewer = game_.viewer;
    if (std::exchange(has_untimed_picture_, false)) {
        renderer_.wait();
        if (!std::ranges::equal(
                renderer_.pass_times(), game_.pass_times.stages, {},
                [](const render::PassTime& pass) { return std::string(pass.name); },
                &StageTimes::Stage::name)) {
            game_.pass_times = {}; // Passes come and go with the style and with what is in sight.
        }
        double total = 0;
        for (const render::PassTime& pass : renderer_.pass_times()) {
            game_.pass_times.add(pass.name, pass.milliseconds);
            total += pass.milliseconds;
        }
        viewer.note_picture_time(total);
    }
    if (std::exchange(game_.wants_screenshot, false)) {
        save_screenshot();
    }
    const render::View view = viewer.drawn_view();
    const Subject subject{game_.session.changes(), numbers_of(view.camera), view.size, view.mood,
                          view.liquid};
    if (subject != drawn_) {
        renderer_.draw(game_.session.simulation().world(), viewer.looks(), view);
        drawn_ = subject;
        has_untimed_picture_ = true;
    }
}

// At the window's own resolution, however coarsely it is being drawn.
void App::save_screenshot() {
    render::View view = game_.viewer.view;
    view.samples = device_.is_software() ? 1 : 8;
    renderer_.draw(game_.session.simulation().world(), game_.viewer.looks(), view);
    const render::Image image = renderer_.read();
    drawn_ = {};
    try {
        const std::filesystem::path path = unused_name(game_.session.title());
        stage::write_png(path, image);
        game_.notices.note("screenshot",
                           concat("Saved ", std::filesystem::absolute(path).string()));
    } catch (const std::runtime_error& error) {
        game_.notices.warn("screenshot", concat("no screenshot was saved: ", error.what()));
    }
    game_.pacer.rest();
}

void play(const Options& options) {
    App app(options);
    while (app.frame()) {
    }
}

} // namespace scoria::sandbox
