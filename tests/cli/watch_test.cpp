#include "cli/program.h"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace scoria::cli {
namespace {

constexpr std::string_view screen_taken = "\x1b[?1049h", screen_given_back = "\x1b[?25h\x1b[?1049l";

// A pseudo-terminal, from the side of the person at it.
class Terminal {
public:
    Terminal() : ours_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
        EXPECT_EQ(grantpt(ours_), 0);
        EXPECT_EQ(unlockpt(ours_), 0);
        theirs_ = open(ptsname(ours_), O_RDWR | O_NOCTTY | O_CLOEXEC);
        const winsize size{12, 70, 0, 0};
        ioctl(ours_, TIOCSWINSZ, &size);
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() {
        close(theirs_);
        close(ours_);
    }

    int descriptor() const { return theirs_; }
    void type(char key) const { EXPECT_EQ(write(ours_, &key, 1), 1); }

    bool echoes() const {
        termios modes{};
        tcgetattr(theirs_, &modes);
        return (modes.c_lflag & ECHO) != 0;
    }

    /// Reads on to this text, and returns all that came before it.
    std::string await(std::string_view text) {
        constexpr int patience = 60'000;
        constexpr std::size_t most = std::size_t{4} << 20;
        pollfd input{ours_, POLLIN, 0};
        while (unread_.find(text) == std::string::npos) {
            std::array<char, 65536> block{};
            const ssize_t count =
                poll(&input, 1, patience) > 0 ? read(ours_, block.data(), block.size()) : 0;
            if (count <= 0 || unread_.size() > most) {
                ADD_FAILURE() << "the terminal never showed " << ::testing::PrintToString(text);
                return "";
            }
            unread_.append(block.data(), static_cast<std::size_t>(count));
        }
        std::string before = unread_.substr(0, unread_.find(text));
        unread_.erase(0, before.size() + text.size());
        return before;
    }

private:
    int ours_, theirs_;
    std::string unread_;
};

class Watch : public Program {
protected:
    void SetUp() override {
        take_everything_away();
        environment.insert({{"TERM", "xterm"}, {"LC_ALL", "C.UTF-8"}, {"NO_COLOR", ""}});
        folder.write("a.toml", R"(
            world.duration = 100
            liquid = [{ sphere = 0.08, position = [-0.15, 0.4, 0] }]
            body = [{ box = [0.1, 0.1, 0.1], position = [0.15, 0.05, 0] }])");
    }
};

// The mean row and column of these characters, in the 23 lines of a picture.
std::array<double, 2> middle_of(std::string_view glyphs, const std::string* lines) {
    double rows = 0, columns = 0, count = 0;
    for (std::size_t row = 0; row < 23; ++row) {
        for (std::size_t column = 0; column < lines[row].size(); ++column) {
            if (glyphs.find(lines[row][column]) != std::string_view::npos) {
                rows += static_cast<double>(row);
                columns += static_cast<double>(column);
                ++count;
            }
        }
    }
    return {rows / count, columns / count};
}

TEST_F(Watch, AndRunNeedNoDisplayDriverOrFfmpeg) {
    hash_of({"run", "a.toml", "--duration", "0.3"});

    environment.insert({{"COLUMNS", ""}, {"LINES", ""}});
    const Outcome outcome = scoria({"watch", "a.toml", "--duration", "0.3"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_EQ(outcome.out.find('\x1b'), std::string::npos);
    const std::vector<std::string> lines = split(outcome.out, '\n');
    ASSERT_EQ(lines.size(), 4U * 24);
    EXPECT_TRUE(lines.back().starts_with("0.30/0.3 s"));

    // The liquid falls, to the left of the box.
    const std::string *first = lines.data(), *last = &lines[3 * 24];
    EXPECT_GT(middle_of(":~oO", last)[0], middle_of(":~oO", first)[0] + 5);
    EXPECT_GT(middle_of("+=x%#@", first)[1], middle_of(":~oO", first)[1] + 10);
}

TEST_F(Watch, ObeysKeysAndGivesTheTerminalBack) {
    Terminal terminal;
    const pid_t process = launch({"watch", "a.toml"}, terminal.descriptor());
    terminal.await(screen_taken);
    EXPECT_FALSE(terminal.echoes());
    terminal.type(' ');
    terminal.await("paused");
    terminal.type('r');
    terminal.type('s');
    terminal.type('s');
    terminal.await("0.03/100 s");
    terminal.type('q');
    terminal.await(screen_given_back);
    terminal.await("0.03/100 s");
    EXPECT_EQ(wait_for(process).status, 0);
    EXPECT_TRUE(terminal.echoes());
}

TEST_F(Watch, GivesTheTerminalBackOnASignal) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
        Terminal terminal;
        const pid_t process = launch({"watch", "a.toml"}, terminal.descriptor());
        terminal.await("particles");
        kill(process, signal);
        terminal.await(screen_given_back);
        if (signal != SIGUSR1) {
            terminal.await("particles");
        }
        EXPECT_EQ(wait_for(process).status, signal == SIGUSR1 ? -1 : 1) << signal;
        EXPECT_TRUE(terminal.echoes()) << signal;
    }
}

TEST_F(Watch, UsesTheColoursThatTheTerminalHas) {
    const auto shown = [&](const char* name, const char* value) {
        environment[name] = value;
        Terminal terminal;
        const pid_t process = launch({"watch", "a.toml", "--duration", "0"}, terminal.descriptor());
        std::string picture = terminal.await("particles");
        EXPECT_EQ(wait_for(process).status, 0);
        return picture;
    };
    EXPECT_TRUE(contains(shown("COLORTERM", "truecolor"), "\x1b[48;2;"));
    EXPECT_TRUE(contains(shown("COLORTERM", ""), "\x1b[48;5;"));
    EXPECT_FALSE(contains(shown("NO_COLOR", "1"), "\x1b[48;"));
    EXPECT_FALSE(contains(shown("TERM", "dumb"), "\x1b"));
}

} // namespace
} // namespace scoria::cli
