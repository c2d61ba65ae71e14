#include "sandbox/desktop.h"

#include "render/validation_layer.h"

#include <xcb/xtest.h>

#include <array>
#include <csignal>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace scoria::sandbox {
namespace {

constexpr int not_installed = 127;

} // namespace

Desktop::Desktop() {
    start_server();
    std::filesystem::current_path(folder.path());
    setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
    setenv("SDL_VIDEO_DRIVER", "x11", 1);
    setenv("SDL_AUDIO_DRIVER", "dummy", 1);
    // No window manager gives the focus, and the machine's own pads and desktop are to stay out.
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x045e/0x028e", 1);
    unsetenv("XMODIFIERS");

    testing::use_validation_layer(folder);
}

// The server picks a free number, and writes it to the pipe once it is ready.
void Desktop::start_server() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    const std::string writing_end = std::to_string(ends[1]);
    const pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execlp("Xvfb", "Xvfb", "-displayfd", writing_end.c_str(), "-screen", "0", "800x600x24",
               "-nolisten", "tcp", "-noreset", nullptr);
        _exit(not_installed);
    }
    close(ends[1]);
    std::string display = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
        display += digit;
    }
    close(ends[0]);
    if (display == ":") {
        int status = 0;
        if (process < 0 || waitpid(process, &status, 0) < 0 ||
            WEXITSTATUS(status) != not_installed) {
            throw std::runtime_error("Xvfb did not start");
        }
        return;
    }
    server_ = process;
    setenv("DISPLAY", display.c_str(), 1);
    connection_ = xcb_connect(display.c_str(), nullptr);
    if (xcb_connection_has_error(connection_) != 0) {
        throw std::runtime_error("cannot connect to Xvfb");
    }
}

Desktop::~Desktop() {
    std::error_code ignored;
    std::filesystem::current_path(former_folder_, ignored);
    if (is_up()) {
        xcb_disconnect(connection_);
        kill(server_, SIGTERM);
        waitpid(server_, nullptr, 0);
    }
}

void Desktop::send(int type, int detail, int x, int y) {
    xcb_test_fake_input(connection_, static_cast<std::uint8_t>(type),
                        static_cast<std::uint8_t>(detail), XCB_CURRENT_TIME, XCB_NONE,
                        static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), 0);
    std::free(xcb_get_input_focus_reply(connection_, xcb_get_input_focus(connection_), nullptr));
}

void Desktop::set_key(int code, bool is_down) {
    constexpr int first_key = 8;
    send(is_down ? XCB_KEY_PRESS : XCB_KEY_RELEASE, first_key + code);
}

void Desktop::set_button(int button, bool is_down) {
    send(is_down ? XCB_BUTTON_PRESS : XCB_BUTTON_RELEASE, button);
}

void Desktop::move_pointer(int x, int y) {
    send(XCB_MOTION_NOTIFY, 0, x, y);
}

} // namespace scoria::sandbox
