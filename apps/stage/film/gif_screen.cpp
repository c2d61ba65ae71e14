#include "stage/film/gif_screen.h"

#include <algorithm>
#include <cmath>

namespace scoria::stage {
namespace {

constexpr int levels(double count) {
    return static_cast<int>(9 * count * count);
}

Rgb color_at(const render::Image& picture, std::size_t index) {
    return {picture.rgba[4 * index], picture.rgba[4 * index + 1], picture.rgba[4 * index + 2]};
}

// Detail and motion both hide errors. Each is given as a difference.
int tolerance_of(int detail, int motion) {
    const double masking = std::sqrt(detail) / 3 * 0.3 + std::sqrt(motion) / 3 * 0.15;
    return levels(std::min(2.5 + masking, 10.0));
}

// The runs that LZW has given codes, kept in step with giflib's own table.
class Runs {
public:
    struct Run {
        std::uint16_t parent = 0, first_child = 0, next_sibling = 0; ///< No child has code 0.
        std::uint8_t last = 0;
    };

    Runs() { clear(); }

    const Run& operator[](std::uint16_t code) const { return runs_[code]; }

    void add(std::uint16_t parent, std::uint8_t last) {
        constexpr std::size_t full = 4095;
        if (runs_.size() >= full) {
            clear();
            return;
        }
        runs_.push_back({parent, 0, runs_[parent].first_child, last});
        runs_[parent].first_child = static_cast<std::uint16_t>(runs_.size() - 1);
    }

private:
    // One for each index, and two that clear the table and end the picture.
    void clear() { runs_.assign(258, {}); }

    std::vector<Run> runs_;
};

} // namespace

GifScreen::GifScreen(render::Size size)
    : size_(size), pixels_(std::size_t{size.width} * size.height) {}

void GifScreen::judge(const render::Image& picture) {
    const std::size_t width = size_.width, count = pixels_.size();
    for (std::size_t index = 0; index < count; ++index) {
        Pixel& pixel = pixels_[index];
        const Rgb color = color_at(picture, index);
        const int motion = is_blank_ ? 0 : difference(color, pixel.wanted);
        const int error = difference(color, pixel.shown);
        pixel.wanted = color;
        pixel.tolerance = 0;
        if (pixel.is_settled && difference(color, pixel.settled_on) <= levels(2)) {
            pixel.is_due = false;
        } else if (motion == 0) {
            // This also wipes away the faint trail of what has passed.
            pixel.is_due = is_blank_ || error > levels(1.5);
            pixel.is_settled = true;
            pixel.settled_on = color;
        } else {
            // The lesser side counts, so that a smooth area is not smudged beside an edge.
            const auto across = [&](std::size_t stride) {
                const Rgb before = color_at(picture, index >= stride ? index - stride : index);
                const Rgb after = color_at(picture, std::min(index + stride, count - 1));
                return std::min(difference(color, before), difference(color, after));
            };
            pixel.tolerance = tolerance_of(std::max(across(1), across(width)), motion);
            pixel.is_due = error > pixel.tolerance;
            pixel.is_settled = false;
        }
    }
    is_blank_ = false;
}

GifScreen::Patch GifScreen::bound_what_is_due() const {
    std::uint32_t left = size_.width, top = size_.height, right = 0, bottom = 0;
    for (std::uint32_t y = 0; y < size_.height; ++y) {
        for (std::uint32_t x = 0; x < size_.width; ++x) {
            if (pixels_[std::size_t{y} * size_.width + x].is_due) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right == 0 ? Patch{} : Patch{left, top, right - left, bottom - top, {}, {}};
}

Palette GifScreen::choose_palette() const {
    constexpr std::ptrdiff_t enough = 40'000;
    const std::ptrdiff_t stride = (std::ranges::count_if(pixels_, &Pixel::is_due) / enough) | 1;
    std::vector<Rgb> samples;
    std::ptrdiff_t seen = 0;
    for (const Pixel& pixel : pixels_) {
        if (pixel.is_due && seen++ % stride == 0) {
            samples.push_back(pixel.wanted);
        }
    }
    return {std::move(samples), transparent};
}

GifScreen::Pixel& GifScreen::pixel_of(const Patch& patch, std::size_t index) {
    return pixels_[(patch.top + index / patch.width) * size_.width + patch.left +
                   index % patch.width];
}

// At each place, takes the longest known run that is close enough to the pixels there.
void GifScreen::favour_known_runs(Patch& patch) {
    struct Match {
        std::uint16_t code;
        std::size_t end;
        std::int64_t error;
    };
    std::vector<std::uint8_t>& indices = patch.indices;
    Runs runs;
    std::vector<Match> open;
    for (std::size_t start = 0; start < indices.size();) {
        Match best{indices[start], start + 1, 0};
        for (open = {best}; !open.empty();) {
            const Match match = open.back();
            open.pop_back();
            if (match.end > best.end || (match.end == best.end && match.error < best.error)) {
                best = match;
            }
            if (match.end == indices.size()) {
                continue;
            }
            const Pixel& pixel = pixel_of(patch, match.end);
            for (std::uint16_t code = runs[match.code].first_child; code != 0;
                 code = runs[code].next_sibling) {
                const std::uint8_t last = runs[code].last;
                const int error = difference(
                    pixel.wanted, last == transparent ? pixel.shown : patch.colors[last]);
                if (last == indices[match.end] || error < pixel.tolerance) {
                    open.push_back({code, match.end + 1, match.error + error});
                }
            }
        }
        for (std::size_t at = best.end - 1, code = best.code; at > start; --at) {
            const Runs::Run& run = runs[static_cast<std::uint16_t>(code)];
            indices[at] = run.last;
            code = run.parent;
        }
        start = best.end;
        if (start < indices.size()) {
            runs.add(best.code, indices[start]);
        }
    }
}

GifScreen::Patch GifScreen::update(const render::Image& picture) {
    judge(picture);
    Patch patch = bound_what_is_due();
    const Palette palette = choose_palette();
    patch.colors = palette.colors();
    patch.indices.assign(std::size_t{patch.width} * patch.height, transparent);
    for (std::size_t index = 0; index < patch.indices.size(); ++index) {
        if (const Pixel& pixel = pixel_of(patch, index); pixel.is_due) {
            patch.indices[index] =
                pixel.is_settled ? palette.dithered(pixel.wanted, patch.left + index % patch.width,
                                                    patch.top + index / patch.width)
                                 : palette.nearest(pixel.wanted);
        }
    }
    favour_known_runs(patch);
    for (std::size_t index = 0; index < patch.indices.size(); ++index) {
        if (patch.indices[index] != transparent) {
            pixel_of(patch, index).shown = patch.colors[patch.indices[index]];
        }
    }
    return patch;
}

} // namespace scoria::stage
