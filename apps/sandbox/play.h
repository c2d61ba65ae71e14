#pragma once

// The sandbox, as the command line sees it.

#include "render/image.h"
#include "scene/simulation.h"

namespace scoria::sandbox {

struct Options {
    std::string scene;                    ///< A scene, a model, or empty for the picker.
    std::vector<scene::Setting> settings; ///< For that scene alone.
    scene::Host host;
    std::optional<render::Size> size; ///< Of the window.

    /// Whether to end once the scene's duration has been simulated, resets and other scenes
    /// included. Otherwise scenes run on for ever.
    bool ends = false;
    bool on_gpu = false; ///< Where the particles start.
};

/// Returns when the user quits. It throws scene::InputError if the first scene is bad, and
/// std::runtime_error if there is no display or no Vulkan driver.
void play(const Options& options);

} // namespace scoria::sandbox
