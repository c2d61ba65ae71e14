// run_scene SCENE STEPS [KEY=VALUE...]: runs a scene from a program, and prints the world's hash.
#include "scene/output/report.h"
#include "scene/simulation.h"

#include <cstdio>

int main(int argc, char** argv) {
    using namespace scoria::scene;
    if (argc < 3) {
        std::fputs("usage: run_scene SCENE STEPS [KEY=VALUE...]\n", stderr);
        return 2;
    }
    try {
        std::vector<Setting> settings;
        for (const char* text : std::span(argv + 3, argv + argc)) {
            settings.push_back(parse_setting(text));
        }
        Simulation simulation(Scene::load(argv[1], settings), {.threads = 1});
        for (const auto steps = std::stoul(argv[2]); simulation.steps() < steps;) {
            simulation.step();
        }
        std::puts(hash_text(simulation.hash()).c_str());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
