// Runs the manual's blocks of C++ and its scenes.

#include "scene/files.h"
#include "scene/formats/formats.h"
#include "scene/simulation.h"
#include "sound/foley.h"
#include "sound/mixer.h"

#include <scoria/scoria.hpp>

#include <gtest/gtest.h>

namespace {

TEST(Manual, ItsOwnersMakeAnEmitter) {
#include "embedding_1.cpp.inc"
    world.step();
    EXPECT_GT(world.stats().particles, 0U);
}

TEST(Manual, AProgramRunsAScene) {
#include "scenes_1.cpp.inc"
    EXPECT_EQ(simulation.steps(), 1U);
}

TEST(Manual, AQuietWorldMixesToSilence) {
    scoria::cpp::World world;
    const std::uint64_t seed = 1;
    const scoria_vec3 eye{0, 1, 3}, right{1, 0, 0};
    std::vector<scoria::sound::Frame> frames(64, {1, 1});
#include "sound_1.cpp.inc"
    EXPECT_EQ(frames.back().left, 0);
}

TEST(Manual, ItsScenesLoadAndStep) {
    using namespace scoria::scene;
    const Mesh model = read_mesh_file(SCORIA_SOURCE_DIR "/tests/docs/statue.obj");
    int scenes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(SCORIA_BLOCKS)) {
        const std::string text = read_file(entry.path(), largest_scene);
        if (entry.path().extension() != ".toml" || text.find("[keyboard]") != std::string::npos) {
            continue;
        }
        Assets assets;
        for (const char* name : {"statue.obj", "bowl.obj", "bowl.stl"}) {
            assets.add_mesh(name, model);
        }
        EXPECT_NO_THROW(Simulation(Scene(text, entry.path(), {}, assets)).step()) << entry.path();
        ++scenes;
    }
    EXPECT_GT(scenes, 4);
}

} // namespace
