#include "bench/baseline.h"

#include "scene/text.h"

#include <algorithm>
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

// None if the program could not be run, or failed.
std::optional<std::string> output_of(std::vector<std::string> command) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return {};
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::string output;
    std::array<char, 512> block{};
    for (ssize_t count = 0; (count = read(ends[0], block.data(), block.size())) > 0;) {
        output.append(block.data(), static_cast<std::size_t>(count));
    }
    close(ends[0]);
    int status = 0;
    return error == 0 && waitpid(child, &status, 0) == child && status == 0 ? std::optional(output)
                                                                            : std::nullopt;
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

BaselineFigures figures_in(const std::string& json) {
    return {figure(json, "particles"), figure(json, "ns_per_particle_step"),
            figure(json, "mean_compression_run")};
}

std::string beside_this_program(std::string_view name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name).string();
}

} // namespace

BaselineFigures run_baseline(std::uint64_t steps) {
    const std::string program = beside_this_program("pbf_baseline");
    const std::optional<std::string> json = output_of({program, "--steps", scene::to_text(steps)});
    if (!json) {
        throw std::runtime_error(concat(program, ": the baseline is missing or failed; ",
                                        "build it with -DSCORIA_BUILD_BASELINE=ON"));
    }
    return figures_in(*json);
}

// It is built here, since a build of Scoria must not depend on whether CUDA works.
std::optional<BaselineFigures> run_cuda_baseline(int side, std::uint64_t steps) {
    const std::string program = beside_this_program("pbf_baseline_cuda");
    static const bool is_built =
        output_of({"nvcc", "-std=c++17", "-O3", "-use_fast_math", "-arch=native",
                   beside_this_program("pbf_baseline.cu"), "-o", program})
            .has_value();
    const std::optional<std::string> json =
        is_built
            ? output_of({program, "--n", scene::to_text(side), "--steps", scene::to_text(steps)})
            : std::nullopt;
    return json ? std::optional(figures_in(*json)) : std::nullopt;
}

} // namespace scoria::bench
