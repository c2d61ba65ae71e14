#pragma once

#include "render/renderer.h"
#include "sandbox/game.h"
#include "sandbox/gui.h"
#include "sandbox/panel_view.h"
#include "sandbox/speaker.h"
#include "sandbox/swapchain.h"
#include "sandbox/window.h"

namespace scoria::sandbox {

/// The game in its window. There can be one at a time.
class App {
public:
    explicit App(const Options& options);
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App() { game_.session.close(); }

    /// Takes the input, steps the world and shows it. Returns false once it is time to quit.
    bool frame();

    const Game& game() const { return game_; }
    Panel& panel() { return panel_; }
    const PanelView& panel_view() const { return panel_view_; }
    const render::Device& device() const { return device_; }

private:
    /// All that a picture depends on. While it stays the same, the picture is not drawn again.
    struct Subject {
        std::uint64_t changes = 0;
        std::array<double, 6> camera{};
        render::Size size;
        render::Mood mood{};
        render::LiquidStyle liquid{};

        bool operator==(const Subject&) const = default;
    };

    void take(const SDL_Event& event);
    void take_motion(const SDL_Event& event);
    void advance(double seconds);
    void show(render::Size size, double seconds);
    void draw_picture();
    void save_screenshot();
    bool is_over() const;

    // The scene loads first, so that a mistake in it is reported before a window opens.
    Game game_;
    Panel panel_{game_};
    PanelView panel_view_{game_, panel_};
    Window window_;
    render::Device device_{&window_.hooks()};
    render::Renderer renderer_{device_};
    Swapchain swapchain_{device_};
    Gui gui_{device_, swapchain_.format()};
    Speaker speaker_{game_.audio};

    double last_second_; ///< Of simulated time.
    double frame_begun_ = seconds_now(), next_look_at_files_ = 0;
    std::uint64_t worlds_ = 0;
    Subject drawn_;
    bool has_untimed_picture_ = false;
};

} // namespace scoria::sandbox
