// The sandbox in a real window, worked by a virtual gamepad and by the X server's keys and mouse.

#include "sandbox/actions.h"
#include "sandbox/app.h"
#include "sandbox/desktop.h"
#include "sandbox/small_scene.h"
#include "stage/png.h"

#include <SDL3/SDL.h>
#include <gtest/gtest.h>

#include <set>

#include <linux/input-event-codes.h>

namespace scoria::sandbox {
namespace {

constexpr render::Size window_size{480, 360};

/// The same meaning on both devices.
struct Command {
    int key;
    SDL_GamepadButton button;
};

constexpr Command panel_switch{KEY_ESC, SDL_GAMEPAD_BUTTON_BACK};
constexpr Command up{KEY_UP, SDL_GAMEPAD_BUTTON_DPAD_UP};
constexpr Command down{KEY_DOWN, SDL_GAMEPAD_BUTTON_DPAD_DOWN};
constexpr Command left{KEY_LEFT, SDL_GAMEPAD_BUTTON_DPAD_LEFT};
constexpr Command right{KEY_RIGHT, SDL_GAMEPAD_BUTTON_DPAD_RIGHT};
constexpr Command choose{KEY_ENTER, SDL_GAMEPAD_BUTTON_SOUTH};
constexpr Command next_page{KEY_TAB, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER};
constexpr Command usual_pause{KEY_P, SDL_GAMEPAD_BUTTON_START};
constexpr Command spare{KEY_K, SDL_GAMEPAD_BUTTON_EAST};
constexpr Command step{KEY_DOT, SDL_GAMEPAD_BUTTON_SOUTH};
constexpr Command screenshot{KEY_F12, SDL_GAMEPAD_BUTTON_LEFT_STICK};

// The program's exit status, and then what it said.
std::string play(const testing::ScratchFolder& folder, const std::string& environment,
                 const std::string& arguments) {
    const std::string command = "cd '" + folder.path().string() + "' && { env " + environment +
                                " '" SCORIA_PROGRAM "' play " + arguments +
                                " 2>said; echo $? >status; }";
    EXPECT_EQ(std::system(command.c_str()), 0); // NOLINT(bugprone-command-processor)
    return folder.read("status") + folder.read("said");
}

TEST(PlayCommand, SaysWhatToDoWithNoDisplay) {
    const testing::ScratchFolder folder;
    const std::string outcome =
        play(folder, "-u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR -u SDL_VIDEO_DRIVER",
             "pour --duration 0");
    EXPECT_TRUE(outcome.starts_with("1\nplay needs a display")) << outcome;
    EXPECT_NE(outcome.find("scoria watch"), std::string::npos) << outcome;
}

class SandboxWindow : public ::testing::Test {
protected:
    void SetUp() override {
        if (!desktop.is_up()) {
            GTEST_SKIP() << "Xvfb is not installed, so the sandbox's window is not tested";
        }
        desktop.folder.write("small.toml", small_scene);
    }

    void TearDown() override { quit(); }

    void start() {
        quit();
        app.emplace(Options{"small.toml", {}, {.threads = 1}, window_size});
        SDL_AddEventWatch(note_event, &seen);
        SDL_Window** windows = SDL_GetWindows(nullptr);
        SDL_GetWindowPosition(windows[0], &corner.x, &corner.y);
        SDL_free(static_cast<void*>(windows));
        frame();
        move_to({400, 200});
        if (hand == Hand::gamepad) {
            plug_in_pad();
        }
    }

    void quit() {
        if (app) {
            app.reset();
            EXPECT_EQ(desktop.validation_log(), "");
        }
    }

    void plug_in_pad() {
        SDL_VirtualJoystickDesc description;
        SDL_INIT_INTERFACE(&description);
        description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        description.vendor_id = 0x045e;
        description.product_id = 0x028e;
        description.naxes = SDL_GAMEPAD_AXIS_COUNT;
        description.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
        pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&description));
        ASSERT_NE(pad, nullptr) << SDL_GetError();
        frame();
    }

    static bool note_event(void* types, SDL_Event* event) {
        static_cast<std::set<Uint32>*>(types)->insert(event->type);
        return true;
    }

    void frame() { is_running = app->frame(); }

    void until(const std::function<bool()>& is_done) {
        for (int frames = 0; !is_done(); ++frames) {
            if (frames == 500) {
                throw std::runtime_error("what the test waits for did not come about");
            }
            frame();
        }
    }

    void await(SDL_EventType type) {
        seen.clear();
        until([&] { return seen.contains(type); });
    }

    void tap(Command command) {
        if (hand == Hand::gamepad) {
            // A virtual pad has no queue, so SDL must see the press before the release.
            SDL_SetJoystickVirtualButton(pad, command.button, true);
            SDL_UpdateJoysticks();
            SDL_SetJoystickVirtualButton(pad, command.button, false);
            await(SDL_EVENT_GAMEPAD_BUTTON_UP);
        } else {
            desktop.set_key(command.key, true);
            desktop.set_key(command.key, false);
            await(SDL_EVENT_KEY_UP);
        }
    }

    void hold(int key, SDL_GamepadAxis axis, bool is_held) {
        if (hand == Hand::gamepad) {
            const bool is_trigger = axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER;
            const Sint16 rest = is_trigger ? SDL_JOYSTICK_AXIS_MIN : 0;
            SDL_SetJoystickVirtualAxis(pad, axis, is_held ? SDL_JOYSTICK_AXIS_MAX : rest);
            await(SDL_EVENT_GAMEPAD_AXIS_MOTION);
        } else {
            desktop.set_key(key, is_held);
            await(is_held ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP);
        }
    }

    void move_to(ImVec2 point) {
        const SDL_Point wanted{corner.x + static_cast<int>(point.x),
                               corner.y + static_cast<int>(point.y)};
        desktop.move_pointer(wanted.x - 1, wanted.y);
        desktop.move_pointer(wanted.x, wanted.y);
        await(SDL_EVENT_MOUSE_MOTION);
        frame();
    }

    void set_button(int button, bool is_down) {
        desktop.set_button(button, is_down);
        await(is_down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP);
        frame();
    }

    void click(ImVec2 point) {
        move_to(point);
        set_button(SDL_BUTTON_LEFT, true);
        set_button(SDL_BUTTON_LEFT, false);
    }

    std::size_t index_of(const std::string& label) {
        const std::vector<Row> rows = panel().rows();
        const auto found = std::ranges::find(rows, label, &Row::label);
        if (found == rows.end()) {
            throw std::runtime_error("this page has no row " + label);
        }
        return static_cast<std::size_t>(found - rows.begin());
    }

    Rect place_of(const std::string& label) { return app->panel_view().place_of(index_of(label)); }

    void go_to(const std::string& label) {
        const std::size_t index = index_of(label), count = panel().rows().size();
        const bool is_below = (index + count - panel().selected) % count <= count / 2;
        for (std::size_t taps = 0; taps < count && panel().selected != index; ++taps) {
            tap(is_below ? down : up);
        }
        ASSERT_EQ(panel().selected, index) << label;
    }

    void pick(const std::string& label) {
        go_to(label);
        tap(choose);
    }

    void turn_to(std::string_view label) {
        for (std::size_t taps = 0; pages()[panel().page()].label != label; ++taps) {
            ASSERT_LT(taps, pages().size());
            tap(next_page);
        }
    }

    Panel& panel() { return app->panel(); }
    const Game& game() const { return app->game(); }
    bool is_paused() const { return game().session.is_paused; }
    double gravity() const { return gravity_of(game().session); }

    void visit_every_row();
    void use_the_scene();
    void go_through_it_all();

    Desktop desktop;
    Hand hand = Hand::keyboard;
    std::set<Uint32> seen;
    std::optional<App> app;
    SDL_Joystick* pad = nullptr;
    SDL_Point corner{};
    bool is_running = true;
};

void SandboxWindow::visit_every_row() {
    std::set<std::string> reached;
    for (const Page& page : pages()) {
        ASSERT_STREQ(pages()[panel().page()].label, page.label);
        const std::vector<Row> rows = panel().rows();
        for (std::size_t index = 0; index < rows.size(); ++index) {
            ASSERT_EQ(panel().selected, index) << page.label;
            reached.insert(rows[index].label);
            if (index + panel().footer_rows() + 1 == rows.size()) {
                frame();
                EXPECT_LT(app->panel_view().place_of(index).bottom, place_of("Hide").top)
                    << page.label << " did not scroll to its last row";
            }
            tap(down);
        }
        tap(right);
    }
    for (const char* label : {"Gravity", "Sleep", "Liquid", "fountain", "Mood", "Hide", "Quit"}) {
        EXPECT_TRUE(reached.contains(label)) << label;
    }
    for (const Action& action : actions()) {
        EXPECT_TRUE(reached.contains(std::string(action.label))) << action.label;
    }
}

void SandboxWindow::use_the_scene() {
    const double yaw = game().viewer.view.camera.yaw;
    hold(KEY_D, SDL_GAMEPAD_AXIS_RIGHTX, true);
    hold(KEY_D, SDL_GAMEPAD_AXIS_RIGHTX, false);
    EXPECT_GT(game().viewer.view.camera.yaw, yaw);

    const scoria_vec3 before = game().cursor.touch().point;
    hold(KEY_DOWN, SDL_GAMEPAD_AXIS_LEFTY, true);
    hold(KEY_DOWN, SDL_GAMEPAD_AXIS_LEFTY, false);
    EXPECT_NE(game().cursor.touch().point.z, before.z);

    hold(KEY_SPACE, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, true);
    EXPECT_TRUE(game().cursor.is_in_use());
    hold(KEY_SPACE, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, false);
    EXPECT_FALSE(game().cursor.is_in_use());

    const std::uint64_t steps = game().session.simulation().steps();
    tap(step);
    EXPECT_EQ(game().session.simulation().steps(), steps + 1);

    tap(screenshot);
    EXPECT_EQ(stage::read_png("small-1.png").size, game().viewer.view.size);
}

void SandboxWindow::go_through_it_all() {
    start();
    tap(usual_pause);
    ASSERT_TRUE(is_paused());
    EXPECT_EQ(game().prompt("pause"), hand == Hand::gamepad ? "Menu" : "P");
    use_the_scene();

    tap(panel_switch);
    ASSERT_TRUE(panel().has_controls());
    tap(usual_pause);
    EXPECT_TRUE(is_paused()) << "the game's own inputs must rest";
    visit_every_row();

    go_to("Gravity");
    tap(left);
    EXPECT_EQ(gravity(), -11);
    go_to("Time");
    tap(left);
    EXPECT_EQ(gravity(), -10) << "the change lies ahead now";

    turn_to("Inputs");
    pick("Pause");
    tap(spare);
    pick("Hide");
    EXPECT_FALSE(panel().is_shown() || panel().has_controls());
    tap(panel_switch);
    pick("Quit");
    EXPECT_FALSE(is_running);

    start();
    tap(usual_pause);
    EXPECT_FALSE(is_paused());
    tap(spare);
    EXPECT_TRUE(is_paused());
    EXPECT_EQ(game().prompt("pause"), hand == Hand::gamepad ? "B" : "K");
}

TEST_F(SandboxWindow, WorksByGamepadAlone) {
    hand = Hand::gamepad;
    go_through_it_all();
}

TEST_F(SandboxWindow, WorksByKeyboardAlone) {
    go_through_it_all();
    tap({KEY_F3, {}});
    tap({KEY_F1, {}});
    EXPECT_TRUE(panel().has_controls() && game().shows_timings);
}

TEST_F(SandboxWindow, WorksByMouseAlone) {
    start();
    click(place_of("Pause").center());
    ASSERT_TRUE(is_paused());

    const Rect slider = place_of("Gravity");
    move_to(slider.part(0.7F, 0.8F).center());
    set_button(SDL_BUTTON_LEFT, true);
    move_to({400, 200});
    EXPECT_FALSE(game().cursor.is_in_use());
    set_button(SDL_BUTTON_LEFT, false);
    EXPECT_EQ(gravity(), 0);

    move_to(place_of("Time").part(0.7F, 0.8F).center());
    set_button(SDL_BUTTON_LEFT, true);
    move_to(place_of("Time").part(0, 0.1F).center());
    EXPECT_EQ(game().session.simulation().steps(), 0U);
    EXPECT_EQ(gravity(), -10);
    move_to({400, 200});
    set_button(SDL_BUTTON_LEFT, false);
    EXPECT_EQ(gravity(), 0);

    const render::Camera before = game().viewer.view.camera;
    set_button(SDL_BUTTON_RIGHT, true);
    move_to({360, 200});
    set_button(SDL_BUTTON_RIGHT, false);
    EXPECT_GT(game().viewer.view.camera.yaw, before.yaw);
    set_button(SDL_BUTTON_LEFT, true);
    EXPECT_TRUE(game().cursor.is_in_use());
    set_button(SDL_BUTTON_LEFT, false);

    click(place_of("Page").part(0.75F, 1).center());
    click(place_of("Use the tool").center());
    set_button(SDL_BUTTON_MIDDLE, true);
    set_button(SDL_BUTTON_MIDDLE, false);
    EXPECT_EQ(game().prompt("use_tool"), "Middle button");

    click(place_of("Hide").center());
    EXPECT_EQ(game().viewer.view.size, window_size);
    click({em(2), em(2)});
    click(place_of("Quit").center());
    EXPECT_FALSE(is_running);
}

TEST_F(SandboxWindow, SparesADamagedBindingsFileUntilAsked) {
    const std::string damaged = "version = 1\n[keyboard]\npause = \"K";
    desktop.folder.write("scoria/bindings.toml", damaged);
    start();
    ASSERT_EQ(game().notices.shown().size(), 1U);
    EXPECT_NE(game().notices.shown()[0].text.find("bindings.toml:3:"), std::string::npos);
    tap(usual_pause);
    EXPECT_TRUE(is_paused());

    tap(panel_switch);
    turn_to("Inputs");
    pick("Use the tool");
    tap(spare);
    EXPECT_EQ(game().prompt("use_tool"), "K");
    EXPECT_EQ(desktop.folder.read("scoria/bindings.toml"), damaged);
    pick("Overwrite the file");
    EXPECT_NE(desktop.folder.read("scoria/bindings.toml").find("use_tool = \"K\""),
              std::string::npos);
}

TEST_F(SandboxWindow, TheCommandEndsOnTimeOrSaysThatItHasNoDriver) {
    const std::string arguments = "small.toml --size 240x160 --duration 0.05";
    EXPECT_EQ(play(desktop.folder, "", arguments), "0\n");
    EXPECT_EQ(desktop.validation_log(), "");
    const std::string outcome = play(desktop.folder, "VK_DRIVER_FILES=none.json", arguments);
    EXPECT_TRUE(outcome.starts_with("1\nplay needs a Vulkan driver")) << outcome;
}

TEST_F(SandboxWindow, TakesADropAndANewSizeUnderValidation) {
    start();
    tap(usual_pause);
    const std::string other = desktop.folder.write("other.toml", small_scene);
    SDL_Event drop{.drop = {.type = SDL_EVENT_DROP_FILE, .data = other.c_str()}};
    SDL_PushEvent(&drop);
    frame();
    EXPECT_EQ(game().session.title(), "other.toml");

    SDL_Window** windows = SDL_GetWindows(nullptr);
    SDL_SetWindowSize(windows[0], 300, 200);
    SDL_free(static_cast<void*>(windows));
    until([&] { return game().viewer.view.size.height == 200; });
    EXPECT_EQ(desktop.validation_log(), "");

    // Its silence counts only if it would have spoken.
    const VkFenceCreateInfo wrong{.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkFence fence{};
    vkCreateFence(app->device(), &wrong, nullptr, &fence);
    vkDestroyFence(app->device(), fence, nullptr);
    app.reset();
    EXPECT_NE(desktop.validation_log().find("VUID-VkFenceCreateInfo-sType"), std::string::npos);
}

} // namespace
} // namespace scoria::sandbox
