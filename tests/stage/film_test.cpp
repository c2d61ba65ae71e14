#include "scene/helpers.h"
#include "stage/film/film.h"
#include "stage/png.h"
#include "stage/read_gif.h"

namespace scoria::stage {
namespace {

using scene::concat;
using scene::contains;
using testing::mean_difference;

constexpr render::Size size{128, 72};

// A shaded ball that crosses a still sky of far more than 256 colours.
render::Image picture(std::size_t frame) {
    render::Image image{size, {}};
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const double away = std::hypot(x - 3.0 * static_cast<double>(frame), y - 40.0);
            const std::array<double, 4> ball{250 - 8 * away, 150 - 10 * away, 20, 255};
            const std::array<double, 4> sky{40 + x / 2.0, 90.0 + y, 220 - x / 4.0, 255};
            for (const double level : away < 12 ? ball : sky) {
                image.rgba.push_back(static_cast<std::uint8_t>(level));
            }
        }
    }
    return image;
}

class Films : public ::testing::Test {
protected:
    template <class Open>
    std::string shoot(Open open, const std::string& name, std::size_t frames) {
        const std::unique_ptr<Film> film = open(folder.path() / name, size, FrameRate{60, 2});
        for (std::size_t frame = 0; frame < frames; ++frame) {
            film->add(picture(frame));
        }
        EXPECT_FALSE(folder.has(name));
        film->finish();
        return folder.read(name);
    }

    testing::ScratchFolder folder;
};

TEST_F(Films, AFrameTakesWholeSteps) {
    EXPECT_EQ(FrameRate::nearest(60, 30, 50).steps_a_frame, 2U);
    EXPECT_EQ(FrameRate::nearest(240, 25, 50).steps_a_frame, 10U);
    EXPECT_EQ(FrameRate::nearest(60, 60, 50).steps_a_frame, 2U);
    EXPECT_EQ(FrameRate::nearest(10, 30, 50).steps_a_frame, 1U);
}

TEST_F(Films, AGifShowsEachPictureForItsTime) {
    shoot(open_gif, "a.gif", 30);
    const std::vector<testing::GifFrame> frames = testing::read_gif(folder.path() / "a.gif");
    ASSERT_EQ(frames.size(), 30U);
    int hundredths = 0;
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        const render::Image wanted = picture(frame);
        EXPECT_LT(mean_difference(frames[frame].picture.rgba, wanted.rgba), 1.5) << frame;
        // A trail behind the ball would hardly move the mean.
        EXPECT_TRUE(std::ranges::equal(frames[frame].picture.rgba, wanted.rgba, [](int a, int b) {
            return std::abs(a - b) < 24;
        })) << frame;
        hundredths += frames[frame].delay;
    }
    EXPECT_EQ(hundredths, 100);
}

TEST_F(Films, WhatStandsStillInAGifIsPaintedOnce) {
    const std::size_t first = shoot(open_gif, "first.gif", 1).size();
    const std::string all = shoot(open_gif, "all.gif", 30);
    EXPECT_LT((all.size() - first) / 29, first / 3);
    EXPECT_EQ(shoot(open_gif, "again.gif", 30), all);
    EXPECT_TRUE(contains(all, "NETSCAPE2.0")); // It loops.

    const std::vector<testing::GifFrame> frames = testing::read_gif(folder.path() / "all.gif");
    const auto top_rows = [&](std::size_t frame) {
        return std::span(frames.at(frame).picture.rgba).first(std::size_t{4} * size.width * 20);
    };
    EXPECT_EQ(mean_difference(top_rows(0), top_rows(29)), 0);
}

TEST_F(Films, AnMp4HasEachPictureInItsColours) {
    const std::string bytes = shoot(open_mp4, "-a: b.mp4", 10);
    EXPECT_EQ(shoot(open_mp4, "again.mp4", 10), bytes);

    const std::string command =
        concat("cd '", folder.path().string(), "' && ffmpeg -nostdin -loglevel error ",
               "-i again.mp4 -r 30 -sws_flags bicubic+accurate_rnd+full_chroma_int ",
               "-pix_fmt rgba -f rawvideo raw");
    ASSERT_EQ(std::system(command.c_str()), 0); // NOLINT(bugprone-command-processor)
    const std::string raw = folder.read("raw");
    const std::size_t each = picture(0).rgba.size();
    ASSERT_EQ(raw.size(), 10 * each);
    for (std::size_t frame = 0; frame < 10; ++frame) {
        const std::span found(reinterpret_cast<const std::uint8_t*>(&raw[frame * each]), each);
        EXPECT_LT(mean_difference(found, picture(frame).rgba), 2) << frame;
    }
}

TEST_F(Films, OneThatIsNotFinishedLeavesNoTrace) {
    for (const auto open : {open_gif, open_mp4}) {
        open(folder.write("old", "old"), size, {})->add(picture(0));
        EXPECT_EQ(folder.read("old"), "old");
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    }
}

TEST_F(Films, APngKeepsEveryLevel) {
    write_png(folder.path() / "a.png", picture(5));
    const render::Image read = read_png(folder.path() / "a.png");
    EXPECT_EQ(read.size, size);
    EXPECT_EQ(read.rgba, picture(5).rgba);

    const std::filesystem::path cut = folder.write("cut.png", folder.read("a.png").substr(0, 99));
    EXPECT_TRUE(contains(scene::error_from([&] { read_png(cut); }), "cut.png: it is not a whole"));
}

} // namespace
} // namespace scoria::stage
