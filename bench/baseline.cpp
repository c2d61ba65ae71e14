#include "bench/baseline.h"

#include "scene/text.h"

#include <array>
#include <charconv>
#include <filesystem>
#include <stdexcept>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace scoria::bench {
namespace {

using scene::concat;

// Empty if the program could not be run, or failed.
std::string output_of(std::string program, std::string flag, std::string value) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return {};
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const std::array<char*, 4> arguments{program.data(), flag.data(), value.data(), nullptr};
    pid_t child = 0;
    const int error =
        posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::string output;
    std::array<char, 512> block{};
    for (ssize_t count = 0; (count = read(ends[0], block.data(), block.size())) > 0;) {
        output.append(block.data(), static_cast<std::size_t>(count));
    }
    close(ends[0]);
    int status = 0;
    return error == 0 && waitpid(child, &status, 0) == child && status == 0 ? output : "";
}

double figure(const std::string& json, std::string_view key) {
    const std::string label = concat("\"", key, "\":");
    const std::size_t start = json.find(label);
    double value = 0;
    if (start == std::string::npos ||
        std::from_chars(&json[start + label.size()], json.data() + json.size(), value).ec !=
            std::errc{}) {
        throw std::runtime_error(concat("the baseline did not report ", key));
    }
    return value;
}

} // namespace

BaselineFigures run_baseline(std::uint64_t steps) {
    const std::filesystem::path program =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("pbf_baseline");
    const std::string json = output_of(program.string(), "--steps", scene::to_text(steps));
    if (json.empty()) {
        throw std::runtime_error(concat(program.string(), ": the baseline is missing or failed; ",
                                        "build it with -DSCORIA_BUILD_BASELINE=ON"));
    }
    return {figure(json, "particles"), figure(json, "ns_per_particle_step"),
            figure(json, "mean_compression_run")};
}

} // namespace scoria::bench
