#pragma once

// The program's commands. Each throws scene::InputError for bad input.

#include "render/image.h"
#include "scene/simulation.h"

namespace scoria::cli {

/// The flags that every command with a scene takes.
struct SceneOptions {
    std::string scene;
    std::vector<scene::Setting> settings;
    scene::Host host;
    bool on_gpu = false;
};

struct RunOptions {
    std::optional<std::string> out, save, resume, sound;
    bool exports = false, compares = false;
    double every = 0.1;
};

struct RenderOptions {
    std::string file;
    std::optional<std::string> size;
    std::optional<double> fps, from;
    std::optional<std::uint32_t> samples;
    std::string liquid = "surface";
};

/// From the text of --size.
render::Size parse_size(const std::string& text);

void run_scene(const SceneOptions& options, const RunOptions& run);
void render_scene(const SceneOptions& options, const RenderOptions& flags);
void watch_scene(const SceneOptions& options);
void check_scene(const SceneOptions& options);
void list_scenes();

/// The built-in table, or with a scene the table as that scene leaves it.
void list_materials(const SceneOptions& options);
void run_benchmarks(const SceneOptions& options, const std::vector<std::string>& cases, bool json);

} // namespace scoria::cli
