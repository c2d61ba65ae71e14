#pragma once

#include "scene/scratch_folder.h"

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include <sys/types.h>

namespace scoria::cli {

struct Outcome {
    int status; ///< -1 if a signal ended it.
    std::string out, error;

    /// The hash in the summary; empty if there is none.
    std::string hash() const;
};

/// Runs the built program in a folder of its own, as a user would.
class Program : public ::testing::Test {
protected:
    /// With a terminal, that is its input and its output.
    pid_t launch(std::vector<std::string> arguments, int terminal = -1) const;
    Outcome wait_for(pid_t process) const;
    Outcome scoria(std::vector<std::string> arguments) const {
        return wait_for(launch(std::move(arguments)));
    }

    /// The hash of a run that must succeed.
    std::string hash_of(std::vector<std::string> arguments) const;

    /// The names in a folder, hidden ones too, in order.
    std::vector<std::string> names_in(const std::string& name) const;

    /// Leaves the program no display, no Vulkan driver and no ffmpeg.
    void take_everything_away();

    testing::ScratchFolder folder;
    std::map<std::string, std::string> environment; ///< Changes to ours. An empty value unsets.
};

std::vector<std::string> split(const std::string& text, char separator);
::testing::AssertionResult contains(const std::string& text, std::string_view part);

/// A paddle, an emitter, a late body, a lasting force and sets that end, over 1 s.
extern const std::string_view busy_scene;

} // namespace scoria::cli
