// Boxes of colours are split where that removes most variance, and their means then take two rounds
// of k-means (Celebi 2011, "Improving the performance of k-means for color quantization").

#include "stage/film/palette.h"

#include <algorithm>
#include <limits>
#include <span>

namespace scoria::stage {
namespace {

struct Sum {
    std::array<std::int64_t, 3> total{};
    std::int64_t count = 0;

    void add(Rgb color) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            total[channel] += color[channel];
        }
        ++count;
    }

    Rgb mean() const {
        const auto of = [&](std::size_t channel) {
            return static_cast<std::uint8_t>((total[channel] + count / 2) / count);
        };
        return {of(0), of(1), of(2)};
    }
};

struct Cluster {
    std::span<Rgb> colors;
    Sum sum;
    std::size_t widest = 0; ///< The channel.
    double spread = 0;      ///< Along it.

    explicit Cluster(std::span<Rgb> members) : colors(members) {
        std::array<std::int64_t, 3> squares{};
        for (const Rgb color : colors) {
            sum.add(color);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                squares[channel] += color[channel] * color[channel];
            }
        }
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const std::int64_t scatter =
                squares[channel] * sum.count - sum.total[channel] * sum.total[channel];
            const double along = static_cast<double>(scatter * channel_weights[channel]) /
                                 static_cast<double>(sum.count);
            if (along > spread) {
                spread = along;
                widest = channel;
            }
        }
    }
};

// From 0 to 63, in Bayer's pattern.
int threshold_at(std::size_t x, std::size_t y) {
    std::size_t value = 0;
    for (std::size_t bit = 0; bit < 3; ++bit) {
        value = value << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return static_cast<int>(value);
}

} // namespace

Palette::Palette(std::vector<Rgb> samples, std::size_t most) {
    if (samples.empty()) {
        samples.emplace_back();
    }
    std::vector<Cluster> clusters{Cluster(samples)};
    while (clusters.size() < most) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::spread);
        if (worst.spread == 0) {
            break;
        }
        const auto middle =
            std::partition(worst.colors.begin(), worst.colors.end(), [&](Rgb color) {
                return color[worst.widest] * worst.sum.count < worst.sum.total[worst.widest];
            });
        const Cluster upper({middle, worst.colors.end()});
        worst = Cluster({worst.colors.begin(), middle});
        clusters.push_back(upper);
    }
    for (const Cluster& cluster : clusters) {
        colors_.push_back(cluster.sum.mean());
    }
    sort();
    refine(samples);
    refine(samples);
}

void Palette::refine(const std::vector<Rgb>& samples) {
    std::vector<Sum> sums(colors_.size());
    for (const Rgb sample : samples) {
        sums[nearest(sample)].add(sample);
    }
    for (std::size_t index = 0; index < sums.size(); ++index) {
        if (sums[index].count > 0) {
            colors_[index] = sums[index].mean();
        }
    }
    sort();
}

void Palette::sort() {
    std::ranges::sort(colors_, {},
                      [](Rgb color) { return color[1] << 16 | color[0] << 8 | color[2]; });
}

std::uint8_t Palette::nearest(Rgb color) const {
    const auto start = static_cast<std::size_t>(
        std::ranges::lower_bound(colors_, color[1], {}, [](Rgb other) { return other[1]; }) -
        colors_.begin());
    std::size_t best = 0;
    int least = std::numeric_limits<int>::max();
    // Outward from the same green, until green alone is further than the best.
    const auto is_worth_trying = [&](std::size_t index) {
        const int green = colors_[index][1] - color[1];
        if (const int apart = difference(colors_[index], color); apart < least) {
            least = apart;
            best = index;
        }
        return channel_weights[1] * green * green < least;
    };
    bool goes_up = true, goes_down = true;
    for (std::size_t step = 0; goes_up || goes_down; ++step) {
        goes_up = goes_up && start + step < colors_.size() && is_worth_trying(start + step);
        goes_down = goes_down && step < start && is_worth_trying(start - step - 1);
    }
    return static_cast<std::uint8_t>(best);
}

std::uint8_t Palette::dithered(Rgb color, std::size_t x, std::size_t y) const {
    const std::uint8_t near = nearest(color);
    const Rgb from = colors_[near];
    std::uint8_t far = near;
    for (int reach = 1; far == near && from != color && reach <= 4; reach *= 2) {
        Rgb beyond{};
        for (std::size_t channel = 0; channel < 3; ++channel) {
            beyond[channel] = static_cast<std::uint8_t>(
                std::clamp(color[channel] + reach * (color[channel] - from[channel]), 0, 255));
        }
        far = nearest(beyond);
    }
    // By the law of cosines, `along` over twice `span` is how far the colour lies toward the other.
    const int span = difference(from, colors_[far]);
    const int along = span + difference(from, color) - difference(colors_[far], color);
    constexpr int widest_span = (3 * 20) * (3 * 20); // Any further, and the dots would show.
    return span < widest_span && 64 * along > span * (2 * threshold_at(x, y) + 1) ? far : near;
}

} // namespace scoria::stage
