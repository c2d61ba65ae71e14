#pragma once

#include "render/image.h"

#include <gif_lib.h>

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>

namespace scoria::testing {

struct GifFrame {
    render::Image picture; ///< All that a viewer shows by then.
    int delay = 0;         ///< Hundredths of a second.
};

inline std::vector<GifFrame> read_gif(const std::filesystem::path& path) {
    const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpenFileName(path.c_str(), nullptr),
                                                            close);
    if (!gif || DGifSlurp(gif.get()) != GIF_OK) {
        throw std::runtime_error(path.string() + " is not a whole GIF");
    }
    render::Image screen{
        {static_cast<std::uint32_t>(gif->SWidth), static_cast<std::uint32_t>(gif->SHeight)}, {}};
    screen.rgba.resize(std::size_t{4} * screen.size.width * screen.size.height);
    std::vector<GifFrame> frames;
    for (int frame = 0; frame < gif->ImageCount; ++frame) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), frame, &control);
        const SavedImage& patch = gif->SavedImages[frame];
        const GifImageDesc& place = patch.ImageDesc;
        for (int index = 0; index < place.Width * place.Height; ++index) {
            if (patch.RasterBits[index] != control.TransparentColor) {
                const GifColorType color = place.ColorMap->Colors[patch.RasterBits[index]];
                const int x = place.Left + index % place.Width, y = place.Top + index / place.Width;
                std::uint8_t* pixel =
                    &screen.rgba.at(4 * static_cast<std::size_t>(y * gif->SWidth + x));
                pixel[0] = color.Red;
                pixel[1] = color.Green;
                pixel[2] = color.Blue;
                pixel[3] = 255;
            }
        }
        frames.push_back({screen, control.DelayTime});
    }
    return frames;
}

/// In levels, over all four channels.
inline double mean_difference(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
    if (a.size() != b.size() || a.empty()) {
        throw std::runtime_error("the pictures are empty, or differ in size");
    }
    double sum = 0;
    for (std::size_t index = 0; index < a.size(); ++index) {
        sum += std::abs(a[index] - b[index]);
    }
    return sum / static_cast<double>(a.size());
}

} // namespace scoria::testing
