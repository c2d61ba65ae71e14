#include "screen.h"

#include "scene/text.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <stdexcept>

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace scoria::cli {
namespace {

using scene::concat;

// The other screen, with no cursor and no wrapping; and back.
constexpr std::string_view take_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view give_codes = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

// The first SIGINT, SIGTERM or SIGHUP is passed on to catch_interrupts.
constexpr std::array caught{SIGINT, SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE, SIGABRT, SIGSEGV, SIGBUS,
                            SIGFPE, SIGILL,  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGTSTP, SIGCONT};

// Signal handlers use these, and so they are not members.
std::array<struct sigaction, NSIG> earlier_actions;
termios earlier_modes;
std::atomic<bool> has_screen = false, has_keys = false, was_away = false, was_asked_to_end = false;

bool write_all(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno == EAGAIN) {
            pollfd output{STDOUT_FILENO, POLLOUT, 0};
            poll(&output, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void take_terminal() {
    // A job in the background would be stopped for touching the keyboard.
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (!has_keys && (foreground < 0 || foreground == getpgrp()) &&
        tcgetattr(STDIN_FILENO, &earlier_modes) == 0) {
        termios modes = earlier_modes;
        modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
        modes.c_cc[VMIN] = 1;
        modes.c_cc[VTIME] = 0;
        has_keys = true;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
    if (!has_screen.exchange(true)) {
        write_all(take_codes);
    }
    was_away = true;
}

void give_terminal_back() {
    if (has_keys.exchange(false)) {
        tcsetattr(STDIN_FILENO, TCSANOW, &earlier_modes);
    }
    if (has_screen.exchange(false)) {
        write_all(give_codes);
    }
}

void on_signal(int signal) {
    const int earlier_error = errno;
    const struct sigaction& earlier = earlier_actions[static_cast<std::size_t>(signal)];
    const bool asks_to_end = signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
    if (asks_to_end && earlier.sa_handler != SIG_DFL && !was_asked_to_end.exchange(true)) {
        earlier.sa_handler(signal);
    } else if (signal == SIGCONT) {
        take_terminal();
    } else {
        give_terminal_back();
        struct sigaction usual{}, ours{};
        usual.sa_handler = SIG_DFL;
        sigaction(signal, &usual, &ours);
        raise(signal); // Only SIGTSTP comes back.
        sigaction(signal, &ours, nullptr);
        take_terminal();
    }
    errno = earlier_error;
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : scene::lower_case(value);
}

bool has_any(const std::string& text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

// Takes the first key off the front of the input. Empty if it has not all come yet.
std::string take_key(std::string& input) {
    std::size_t last = 0;
    if (input.starts_with("\x1b[") || input.starts_with("\x1bO")) {
        last = input.find_first_not_of("0123456789;", 2);
        if (last == std::string::npos) {
            return "";
        }
    }
    std::string key = input.substr(0, last + 1);
    input.erase(0, last + 1);
    constexpr std::array arrows{"up", "down", "right", "left"};
    const bool is_arrow = last > 0 && key.back() >= 'A' && key.back() <= 'D';
    return is_arrow ? arrows[static_cast<std::size_t>(key.back() - 'A')] : key;
}

} // namespace

ScreenSize screen_size() {
    winsize window{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    const auto choose = [](long measured, const char* name, long usual) {
        const long given =
            measured > 0 ? measured : std::strtol(variable(name).c_str(), nullptr, 10);
        return static_cast<std::uint32_t>(std::clamp(given > 0 ? given : usual, 2L, 1000L));
    };
    return {choose(window.ws_col, "COLUMNS", ScreenSize{}.columns),
            choose(window.ws_row, "LINES", ScreenSize{}.rows)};
}

bool can_take_screen() {
    return isatty(STDOUT_FILENO) != 0 && !variable("TERM").empty() && variable("TERM") != "dumb";
}

stage::TextStyle screen_style() {
    std::string locale;
    for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        locale = locale.empty() ? variable(name) : locale;
    }
    if (!variable("NO_COLOR").empty() || !has_any(locale, {"utf-8", "utf8"})) {
        return stage::TextStyle::ascii;
    }
    if (has_any(variable("COLORTERM"), {"truecolor", "24bit"}) ||
        has_any(variable("TERM"), {"direct", "kitty", "alacritty", "foot", "ghostty", "wezterm"})) {
        return stage::TextStyle::true_color;
    }
    return has_any(variable("TERM"), {"256color", "xterm", "screen", "tmux"})
               ? stage::TextStyle::indexed
               : stage::TextStyle::ascii;
}

Screen::Screen() {
    std::fflush(stdout);
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_NODEFER | SA_RESTART;
    for (const int signal : caught) {
        struct sigaction& earlier = earlier_actions[static_cast<std::size_t>(signal)];
        sigaction(signal, nullptr, &earlier);
        if (earlier.sa_handler != SIG_IGN) {
            sigaction(signal, &action, nullptr);
        }
    }
    take_terminal();
}

Screen::~Screen() {
    if (has_keys) {
        tcflush(STDIN_FILENO, TCIFLUSH); // Or the shell would get the keys that came too late.
    }
    give_terminal_back();
    for (const int signal : caught) {
        sigaction(signal, &earlier_actions[static_cast<std::size_t>(signal)], nullptr);
    }
}

bool Screen::is_stale() const {
    return was_away || size_ != screen_size();
}

void Screen::show(const std::vector<std::string>& lines) {
    std::string bytes;
    if (is_stale() || shown_.size() != lines.size()) {
        was_away = false;
        size_ = screen_size();
        shown_.assign(lines.size(), "");
        bytes = "\x1b[2J";
    }
    for (std::size_t row = 0; row < lines.size(); ++row) {
        if (lines[row] != shown_[row]) {
            bytes += concat("\x1b[", row + 1, ";1H", lines[row]);
        }
    }
    shown_ = lines;
    if (!write_all(bytes)) {
        throw std::runtime_error("cannot write to the terminal");
    }
}

std::vector<std::string> Screen::read_keys(double seconds) {
    pollfd input{has_keys && has_input_ ? STDIN_FILENO : -1, POLLIN, 0};
    std::vector<std::string> keys;
    if (poll(&input, 1, static_cast<int>(std::ceil(1000 * std::max(seconds, 0.0)))) <= 0) {
        return keys;
    }
    std::array<char, 256> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    has_input_ = count > 0;
    unread_.append(bytes.data(), has_input_ ? static_cast<std::size_t>(count) : 0);
    for (std::string key; !(key = take_key(unread_)).empty();) {
        keys.push_back(key);
    }
    return keys;
}

} // namespace scoria::cli
