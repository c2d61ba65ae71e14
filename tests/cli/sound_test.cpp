#include "cli/program.h"

#include <cmath>
#include <cstring>

namespace scoria::cli {
namespace {

class Sound : public Program {
protected:
    // It lands after 0.2 s, on the right of the picture.
    void SetUp() override {
        folder.write("a.toml", R"(
            world = { duration = 0.4, rate = 70 }
            view = { target = [0, 0, 0], distance = 3, yaw = 0 }
            body = [{ material = "steel", box = [0.3, 0.04, 0.2], position = [1, 0.22, 0] }])");
    }

    // Of 16-bit stereo at 48 kHz, between two times.
    static int peak(const std::string& samples, std::size_t ear, double from, double to) {
        int most = 0;
        for (auto frame = std::lround(from * 48000); frame < std::lround(to * 48000); ++frame) {
            std::int16_t sample = 0;
            std::memcpy(&sample, &samples.at(4 * static_cast<std::size_t>(frame) + 2 * ear), 2);
            most = std::max(most, std::abs(sample));
        }
        return most;
    }

    std::string decoded(const std::string& name) const {
        const std::string command = "cd '" + folder.path().string() + "' && ffmpeg -nostdin " +
                                    "-loglevel error -i " + name + " -f s16le -y raw";
        EXPECT_EQ(std::system(command.c_str()), 0); // NOLINT(bugprone-command-processor)
        return folder.read("raw");
    }
};

TEST_F(Sound, AWavHasTheLandingAtItsTimeAndOnItsSide) {
    take_everything_away();
    EXPECT_EQ(hash_of({"run", "a.toml", "--sound", "a.wav"}), hash_of({"run", "a.toml"}));
    hash_of({"run", "a.toml", "--sound", "b.WAV", "--threads", "1"});
    EXPECT_EQ(folder.read("a.wav"), folder.read("b.WAV"));

    const std::string samples = decoded("a.wav");
    EXPECT_EQ(samples, folder.read("a.wav").substr(44));
    ASSERT_EQ(samples.size(), 4 * 19200U);
    EXPECT_GT(peak(samples, 1, 0, 0.18), 0);
    EXPECT_GT(peak(samples, 1, 0.18, 0.23), 20 * peak(samples, 1, 0, 0.18));
    EXPECT_GT(peak(samples, 1, 0.18, 0.23), 2 * peak(samples, 0, 0.18, 0.23));
}

TEST_F(Sound, AnMp4HasTheSoundOfItsOwnStretchOfTime) {
    hash_of({"render", "a.toml", "-o", "a.mp4", "--size", "32x18", "--fps", "10", "--from", "0.1",
             "--duration", "0.45"});
    // Three whole frames. AAC comes in blocks of 1024.
    const std::string samples = decoded("a.mp4");
    ASSERT_NEAR(static_cast<double>(samples.size()) / 4, 0.3 * 48000, 1024);
    EXPECT_GT(peak(samples, 1, 0.08, 0.13), 10 * peak(samples, 1, 0, 0.06));
}

TEST_F(Sound, WhatCannotBeWrittenIsRefusedBeforeAnyWork) {
    const auto refusal = [&](const char* file, const char* duration) {
        const Outcome outcome = scoria({"run", "a.toml", "--sound", file, "--duration", duration});
        return std::to_string(outcome.status) + " " + outcome.error;
    };
    EXPECT_TRUE(contains(refusal("a.mp3", "1"), "2 --sound \"a.mp3\": sound is written as a WAV"));
    EXPECT_TRUE(contains(refusal("a.wav", "1e6"), "2 --sound a.wav: a WAV cannot hold"));
    EXPECT_TRUE(contains(refusal("absent/a.wav", "20000"), "1 absent/a.wav: cannot write it"));
    EXPECT_EQ(names_in("."), (std::vector<std::string>{"a.toml", "stderr", "stdout"}));
}

} // namespace
} // namespace scoria::cli
