#pragma once

// Pictures into GIF and MP4 files. Failures are std::runtime_errors, and those that can be foreseen
// come when a film is opened.

#include "render/image.h"
#include "sound/signal.h"

#include <filesystem>
#include <memory>
#include <span>

namespace scoria::stage {

/// A whole number of a world's steps to each frame.
struct FrameRate {
    double steps_a_second = 60;
    std::uint64_t steps_a_frame = 1;

    /// As near to `wanted` frames a second as can be, and never over `most`.
    static FrameRate nearest(double steps_a_second, double wanted, double most);

    double frames_a_second() const { return steps_a_second / static_cast<double>(steps_a_frame); }
};

/// Browsers slow down a GIF that is any faster.
constexpr double fastest_gif = 50;

/// Until finish() its path is left as it was, even if the program is killed.
class Film {
public:
    Film() = default;
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;
    virtual ~Film() = default;

    /// The picture must have the film's size.
    virtual void add(const render::Image& frame) = 0;

    /// The next of its sound. A kind of file that holds none ignores it.
    virtual void add_sound(std::span<const sound::Frame> /*frames*/) {}

    /// It needs at least one frame.
    virtual void finish() = 0;
};

std::unique_ptr<Film> open_gif(const std::filesystem::path& path, render::Size size,
                               FrameRate rate);

/// Through the ffmpeg on PATH. The width and the height must be even.
std::unique_ptr<Film> open_mp4(const std::filesystem::path& path, render::Size size,
                               FrameRate rate);

} // namespace scoria::stage
