#include "sandbox/game.h"
#include "sandbox/speaker.h"
#include "scene/scratch_folder.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_timer.h>
#include <gtest/gtest.h>

namespace scoria::sandbox {
namespace {

class SandboxAudio : public ::testing::Test {
protected:
    void land() {
        for (int step = 0; step < 10; ++step) {
            ASSERT_TRUE(game.session.step());
        }
    }

    // The peak at the end of the next third of a second.
    float level_soon() {
        game.audio.follow();
        std::vector<sound::Frame> frames(sound::sample_rate / 3);
        game.audio.mix(frames);
        return std::ranges::max(std::span(frames).last(500), {}, &sound::Frame::left).left;
    }

    testing::ScratchFolder folder;
    Game game{{folder.write("a.toml", R"([[body]]
                                         material = "steel"
                                         box = [0.3, 0.02, 0.2]
                                         position = [0, 0.1, 0])"),
               {},
               {.threads = 1}},
              folder.path() / "bindings.toml"};
};

TEST_F(SandboxAudio, APauseLetsItRingOnAndMutingOrAResetEndsIt) {
    game.session.is_paused = true;
    EXPECT_EQ(level_soon(), 0);
    land();
    EXPECT_GT(level_soon(), 0.005);
    game.audio.is_muted = true;
    EXPECT_EQ(level_soon(), 0);
    game.audio.is_muted = false;
    EXPECT_GT(level_soon(), 0);
    game.session.restart();
    EXPECT_EQ(level_soon(), 0);
    game.session.is_paused = false;
    EXPECT_GT(level_soon(), 0);
}

TEST_F(SandboxAudio, AFireIsHeardUntilAPause) {
    folder.write("a.toml", R"(body = [{ material = "pine", motion = "fixed", box = [1, 1, 1] }]
                              action = [{ do = "ignite", sphere = 1 }])");
    game.session.reload_if_changed();
    game.session.reload_if_changed();
    game.settle(false);
    land();
    land();
    land();
    EXPECT_GT(level_soon(), 0.008);
    game.session.is_paused = true;
    level_soon();
    EXPECT_LT(level_soon(), 0.001);
}

TEST_F(SandboxAudio, TheVisualiserMovesWithADeviceOrWithNone) {
    for (const std::string driver : {"absent", "dummy"}) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, driver.c_str(), SDL_HINT_OVERRIDE);
        game.session.restart();
        level_soon();
        level_soon();
        ASSERT_LT(game.audio.levels().left, 0.02);

        Speaker speaker(game.audio);
        EXPECT_EQ(game.audio.has_device, driver == "dummy");
        land();
        for (int tries = 0; tries < 1000 && game.audio.levels().left < 0.02; ++tries) {
            speaker.pass(0.01);
            SDL_Delay(10);
        }
        EXPECT_GE(game.audio.levels().left, 0.02) << driver;
    }
    SDL_ResetHint(SDL_HINT_AUDIO_DRIVER);
}

} // namespace
} // namespace scoria::sandbox
