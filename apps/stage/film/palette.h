#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace scoria::stage {

/// sRGB.
using Rgb = std::array<std::uint8_t, 3>;

/// How much the eye makes of red, green and blue.
constexpr std::array<int, 3> channel_weights{3, 4, 2};

/// The square of how far apart two colours look. Greys that are n levels apart give (3n)².
inline int difference(Rgb a, Rgb b) {
    int sum = 0;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        sum += channel_weights[channel] * (a[channel] - b[channel]) * (a[channel] - b[channel]);
    }
    return sum;
}

/// From 1 to 256 colours.
class Palette {
public:
    /// Up to `most` colours that stand well for the samples.
    Palette(std::vector<Rgb> samples, std::size_t most);

    const std::vector<Rgb>& colors() const { return colors_; }
    std::uint8_t nearest(Rgb color) const;

    /// One of two colours on either side, chosen by the pixel's place so that an area has the right
    /// mean. Unlike error diffusion, this does not crawl from frame to frame.
    std::uint8_t dithered(Rgb color, std::size_t x, std::size_t y) const;

private:
    void refine(const std::vector<Rgb>& samples);
    void sort();

    std::vector<Rgb> colors_; ///< By rising green.
};

} // namespace scoria::stage
