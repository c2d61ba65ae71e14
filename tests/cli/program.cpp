#include "cli/program.h"

#include <algorithm>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace scoria::cli {

const std::string_view busy_scene = R"(
    world = { duration = 1, walls = { min = [-0.2, 0, -0.1], max = [0.2, 1, 0.1] } }
    liquid = [{ box = [0.4, 0.06, 0.2], position = [0, 0.03, 0] }]
    emitter = [{ name = "tap", material = "oil", position = [0.1, 0.3, 0], velocity = [0, -1, 0] }]
    drain = [{ on = "lid", sphere = 0.04, position = [0, -0.05, 0] }]
    body = [{ name = "paddle", box = [0.16, 0.1, 0.02], position = [0, 0.05, 0], spin = [0, 3, 0] },
            { name = "lid", box = [0.04, 0.02, 0.04], position = [-0.15, 0.1, 0], start = 0.5 },
            { name = "rock", sphere = 0.03, position = [0.15, 0.03, 0], material = "stone", motion = "fixed" }]
    sensor = [{ name = "oil", material = "oil", box = [1, 0.3, 1] }, { name = "tip", body = "paddle", point = [0.08, 0, 0] }]
    action = [{ time = 0.1, until = 0.7, do = "force", sphere = 0.2, acceleration = [2, 0, 0] },
              { time = 0.1, do = "set", key = "emitter.tap.velocity", value = [-0.2, -1, 0] },
              { time = 0.2, until = 0.8, do = "set", key = "emitter.tap.flow", value = 0.0005 },
              { time = 0.2, until = 0.6, do = "set", key = "world.gravity", value = [0, -5, 1] },
              { time = 0.3, do = "move", body = "rock", position = [0.15, 0.03, 0.05] },
              { time = 0.7, do = "remove", body = "rock" }])";

std::string Outcome::hash() const {
    const std::size_t line = out.find("  hash ");
    return line == std::string::npos ? "" : out.substr(out.find('\n', line) - 16, 16);
}

pid_t Program::launch(std::vector<std::string> arguments, int terminal) const {
    arguments.insert(arguments.begin(), SCORIA_PROGRAM);
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& text) { return text.data(); });
    const pid_t process = fork();
    if (process == 0) {
        if (chdir(folder.path().c_str()) == 0) {
            dup2(creat("stdout", 0600), STDOUT_FILENO);
            dup2(creat("stderr", 0600), STDERR_FILENO);
            if (terminal >= 0) {
                dup2(terminal, STDIN_FILENO);
                dup2(terminal, STDOUT_FILENO);
            }
            for (const auto& [name, value] : environment) {
                value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
            }
            execv(pointers[0], pointers.data());
        }
        _exit(127);
    }
    if (process < 0) {
        throw std::runtime_error("cannot start a process");
    }
    return process;
}

Outcome Program::wait_for(pid_t process) const {
    int status = 0;
    EXPECT_EQ(waitpid(process, &status, 0), process);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read("stdout"),
            folder.read("stderr")};
}

std::string Program::hash_of(std::vector<std::string> arguments) const {
    const Outcome outcome = scoria(std::move(arguments));
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_EQ(outcome.hash().size(), 16U) << outcome.out;
    return outcome.hash();
}

std::vector<std::string> Program::names_in(const std::string& name) const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path() / name)) {
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

void Program::take_everything_away() {
    environment["DISPLAY"] = environment["WAYLAND_DISPLAY"] = "";
    environment["VK_DRIVER_FILES"] = environment["PATH"] = folder.path() / "absent";
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) {
        pieces.push_back(piece);
    }
    return pieces;
}

::testing::AssertionResult contains(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "no <" << part << "> in <" << text << ">";
}

} // namespace scoria::cli
