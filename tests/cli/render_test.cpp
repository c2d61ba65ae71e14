#include "cli/program.h"
#include "stage/png.h"
#include "stage/read_gif.h"

#include <csignal>
#include <thread>

namespace scoria::cli {
namespace {

using Names = std::vector<std::string>;
using testing::mean_difference;

class Render : public Program {
protected:
    void SetUp() override {
        folder.write("a.toml", "world.duration = 0.2\n"
                               "liquid = [{ sphere = 0.08, position = [0, 0.3, 0] }]");
        // A test that is handed this one would never end, if it began to simulate.
        folder.write("endless.toml", "world.duration = 1e6\nliquid = [{ sphere = 0.05 }]");
    }
};

TEST_F(Render, APngShowsTheLastStepAndNeedsNoDisplayOrFfmpeg) {
    take_everything_away();
    environment.erase("VK_DRIVER_FILES");
    const auto picture = [&](const char* name, const char* duration) {
        EXPECT_EQ(
            hash_of({"render", "a.toml", "-o", name, "--size", "81x45", "--duration", duration}),
            hash_of({"run", "a.toml", "--duration", duration}));
        return stage::read_png(folder.path() / name);
    };
    const render::Image start = picture("start.png", "0"), end = picture("end.PNG", "0.2");
    EXPECT_EQ(end.size, (render::Size{81, 45}));
    EXPECT_GT(mean_difference(start.rgba, end.rgba), 0.2);
}

TEST_F(Render, AGifTakesFixedStepsAndComesOutTheSame) {
    hash_of({"render", "a.toml", "-o", "a.gif", "--size", "80x45", "--threads", "1"});
    environment["LP_NUM_THREADS"] = "3";
    hash_of({"render", "a.toml", "-o", "b.gif", "--size", "80x45", "--threads", "3"});
    EXPECT_EQ(folder.read("a.gif"), folder.read("b.gif"));

    const std::vector<testing::GifFrame> frames = testing::read_gif(folder.path() / "a.gif");
    ASSERT_EQ(frames.size(), 6U);
    hash_of({"render", "a.toml", "-o", "a.png", "--size", "80x45", "--samples", "1"});
    const render::Image last = stage::read_png(folder.path() / "a.png");
    EXPECT_LT(mean_difference(frames[5].picture.rgba, last.rgba),
              mean_difference(frames[4].picture.rgba, last.rgba));
}

TEST_F(Render, AnMp4SaysWhatItHadToChange) {
    const Outcome outcome = scoria(
        {"render", "a.toml", "-o", "a.mp4", "--size", "81x45", "--fps", "22", "--from", "0.1"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_TRUE(contains(outcome.error, "82x46"));
    EXPECT_TRUE(contains(outcome.error, "20 frames a second"));
    EXPECT_TRUE(contains(outcome.out, "a.mp4 (82x46, 2 frames at 20 a second)"));
    EXPECT_EQ(folder.read("a.mp4").substr(4, 4), "ftyp");
}

TEST_F(Render, BadInputIsRefusedBeforeAnyWork) {
    const std::vector<std::pair<Names, const char*>> mistakes{
        {{}, "-o FILE"},
        {{"-o", "a.jpg"}, ".png"},
        {{"-o", "a.png", "--size", "640"}, "--size 640"},
        {{"-o", "a.png", "--size", "0x10"}, "--size 0x10"},
        {{"-o", "a.png", "--size", "10x99999999999"}, "--size 10x9"},
        {{"-o", "a.png", "--samples", "0"}, "--samples"},
        {{"-o", "a.png", "--liquid", "sped"}, "did you mean \"speed\"?"},
        {{"-o", "a.png", "--fps", "10"}, "--duration"},
        {{"-o", "a.gif", "--fps", "0"}, "--fps 0"},
        {{"-o", "a.gif", "--from", "-1"}, "--from -1"}};
    for (auto [arguments, cause] : mistakes) {
        arguments.insert(arguments.begin(), {"render", "endless.toml"});
        const Outcome outcome = scoria(arguments);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_TRUE(contains(outcome.error, cause));
    }
    for (const std::string name : {"absent/a.png", "absent/a.gif", "absent/a.mp4"}) {
        const Outcome outcome = scoria({"render", "endless.toml", "-o", name});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(contains(outcome.error, name + ": cannot write"));
    }
    EXPECT_EQ(names_in("."), (Names{"a.toml", "endless.toml", "stderr", "stdout"}));
}

TEST_F(Render, SaysWhatIsMissingAndWhatToDo) {
    take_everything_away();
    folder.write("out/a.png", "old");
    const Outcome no_driver = scoria({"render", "endless.toml", "-o", "out/a.png"});
    EXPECT_EQ(no_driver.status, 1);
    EXPECT_TRUE(contains(no_driver.error, "needs a Vulkan driver"));
    EXPECT_TRUE(contains(no_driver.error, "lavapipe"));

    environment.erase("VK_DRIVER_FILES");
    const Outcome no_ffmpeg = scoria({"render", "endless.toml", "-o", "out/a.mp4"});
    EXPECT_EQ(no_ffmpeg.status, 1);
    EXPECT_TRUE(contains(no_ffmpeg.error, "needs ffmpeg"));
    EXPECT_TRUE(contains(no_ffmpeg.error, "apt install ffmpeg"));

    EXPECT_EQ(names_in("out"), Names{"a.png"});
    EXPECT_EQ(folder.read("out/a.png"), "old");
}

TEST_F(Render, PassesOnWhatABrokenFfmpegSaid) {
    // It lists its encoders, and fails at the film.
    const std::filesystem::path fake = folder.write(
        "bin/ffmpeg", "#!/bin/sh\ncase $* in *-encoders) ;; *) echo no room >&2; exit 3 ;; esac\n");
    std::filesystem::permissions(fake, std::filesystem::perms::owner_all);
    environment["PATH"] = fake.parent_path();
    const Outcome outcome = scoria({"render", "endless.toml", "-o", "a.mp4", "--size", "32x18"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.error, "ffmpeg failed with status 3"));
    EXPECT_TRUE(contains(outcome.error, "no room"));
    EXPECT_FALSE(folder.has("a.mp4"));
}

TEST_F(Render, AnInterruptedFilmLeavesWhatWasThere) {
    for (const auto& [name, signal] : {std::pair{"out/a.gif", SIGINT}, {"out/a.mp4", SIGKILL}}) {
        folder.write(name, "old");
        folder.write("stderr", "");
        const pid_t process =
            launch({"render", "endless.toml", "-o", name, "--size", "32x18", "--fps", "22"});
        // The warning about that rate comes just before the first step.
        for (int tries = 0; tries < 12000 && folder.read("stderr").empty(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        kill(process, signal);
        const Outcome outcome = wait_for(process);
        EXPECT_EQ(outcome.status, signal == SIGINT ? 1 : -1);
        EXPECT_TRUE(signal == SIGKILL || contains(outcome.error, "was not written"));
        EXPECT_EQ(folder.read(name), "old");
    }
    EXPECT_EQ(names_in("out"), (Names{"a.gif", "a.mp4"}));
}

} // namespace
} // namespace scoria::cli
