#include "stage/text/text_art.h"

#include "stage/film/palette.h"

#include "scene/text.h"

#include <algorithm>
#include <cmath>

namespace scoria::stage {
namespace {

using scene::concat;
using Thing = Sketch::Thing;

// A wrong hue is far worse than a wrong strength of it: water must not turn purple.
double mismatch(Rgb wanted, Rgb offered) {
    const auto split = [](Rgb color) {
        return std::array{(color[0] + 2 * color[1] + color[2]) / 4.0, 0.87 * (color[0] - color[1]),
                          (color[0] + color[1]) / 2.0 - color[2]};
    };
    const std::array a = split(wanted), b = split(offered);
    const auto square = [](double value) { return value * value; };
    const double strength =
        square(std::sqrt(square(a[1]) + square(a[2])) - std::sqrt(square(b[1]) + square(b[2])));
    const double hue = square(a[1] - b[1]) + square(a[2] - b[2]) - strength;
    return square(a[0] - b[0]) + 0.25 * strength + 2 * hue;
}

// The terminal's colours from 16 on are a cube of 6 levels a side, and then 24 greys.
int index_of(Rgb color) {
    const int step = std::clamp(((color[0] + color[1] + color[2]) / 3 - 3) / 10, 0, 23);
    const auto grey = static_cast<std::uint8_t>(8 + 10 * step);
    int best = 232 + step;
    double least = mismatch(color, {grey, grey, grey});
    for (int corner = 0; corner < 8; ++corner) {
        int index = 0;
        Rgb in_cube{};
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const int level =
                std::clamp((color[channel] - 55) / 40, 0, 4) + (corner >> channel & 1);
            in_cube[channel] = static_cast<std::uint8_t>(level == 0 ? 0 : 55 + 40 * level);
            index = 6 * index + level;
        }
        if (const double apart = mismatch(color, in_cube); apart < least) {
            least = apart;
            best = 16 + index;
        }
    }
    return best;
}

std::string code_of(const Sketch::Pixel& pixel, TextStyle style) {
    Rgb color = pixel.color;
    if (style == TextStyle::true_color) {
        return concat("2;", color[0], ";", color[1], ";", color[2]);
    }
    // The cube is so coarse that a faint tint would break into garish bands.
    if (pixel.thing <= Thing::tank) {
        color.fill(static_cast<std::uint8_t>((color[0] + color[1] + color[2]) / 3));
    }
    return concat("5;", index_of(color));
}

std::string colored_line(const Sketch& sketch, std::size_t row, TextStyle style) {
    std::string line, ink, paper;
    for (std::size_t x = 0; x < sketch.size.width; ++x) {
        const std::string top = code_of(sketch.pixels[row * sketch.size.width + x], style);
        const std::string bottom = code_of(sketch.pixels[(row + 1) * sketch.size.width + x], style);
        // The lower half block, since the paper also fills any gap above a glyph.
        if (top != paper) {
            line += concat("\x1b[48;", paper = top, "m");
        }
        if (bottom != top && bottom != ink) {
            line += concat("\x1b[38;", ink = bottom, "m");
        }
        line += bottom == top ? " " : "\xE2\x96\x84";
    }
    return line + "\x1b[0m";
}

char on_ramp(std::string_view ramp, double light) {
    const auto index =
        static_cast<std::size_t>(std::max(light, 0.0) * static_cast<double>(ramp.size()));
    return ramp[std::min(index, ramp.size() - 1)];
}

// The stroke that follows the tank's edge through the cell at this column and pair of rows.
char edge_at(const Sketch& sketch, int column, int row) {
    const auto width = static_cast<int>(sketch.size.width);
    const auto is_tank = [&](int x, int y) {
        const int index = y * width + x;
        return sketch.pixels[static_cast<std::size_t>(index)].thing == Thing::tank;
    };
    double count = 0, sum_x = 0, sum_y = 0, xx = 0, xy = 0, yy = 0;
    int in_column = 0;
    for (int y = std::max(row - 2, 0); y < std::min(row + 4, static_cast<int>(sketch.size.height));
         ++y) {
        for (int x = std::max(column - 2, 0); x < std::min(column + 3, width); ++x) {
            if (is_tank(x, y)) {
                ++count;
                in_column += x == column ? 1 : 0;
                sum_x += x;
                sum_y += y;
                xx += x * x;
                xy += x * y;
                yy += y * y;
            }
        }
    }
    const double wide = xx - sum_x * sum_x / count, tall = yy - sum_y * sum_y / count;
    if (in_column >= 4 || tall > 6 * wide) {
        return '|';
    }
    if (wide > 1.5 * tall) {
        return is_tank(column, row) ? '-' : '_';
    }
    return xy > sum_x * sum_y / count ? '\\' : '/';
}

// Liquid and solids share no character, so that they can be told apart without colour.
char glyph_at(const Sketch& sketch, std::size_t x, std::size_t row) {
    const Sketch::Pixel& top = sketch.pixels[row * sketch.size.width + x];
    const Sketch::Pixel& bottom = sketch.pixels[(row + 1) * sketch.size.width + x];
    const Sketch::Pixel& front = top.thing > bottom.thing ? top : bottom;
    const bool is_half = std::min(top.thing, bottom.thing) < Thing::body;
    const double light = top.thing == bottom.thing ? (top.light + bottom.light) / 2 : front.light;
    switch (front.thing) {
    case Thing::flame:
        return on_ramp("^^AW", light);
    case Thing::steam:
        return (x + row / 2) % 2 == 0 ? '(' : ')';
    case Thing::spray:
        return is_half ? '\'' : '*';
    case Thing::liquid:
        if (is_half) {
            return &front == &top ? '"' : ',';
        }
        return on_ramp("::~~~ooO", light);
    case Thing::body:
        return on_ramp("+=x%#@", light);
    case Thing::tank:
        return edge_at(sketch, static_cast<int>(x), static_cast<int>(row));
    case Thing::floor:
        return light > 0.45 && (x + row / 2) % 2 == 0 ? '.' : ' ';
    default:
        return ' ';
    }
}

std::string plain_line(const Sketch& sketch, std::size_t row) {
    std::string line;
    for (std::size_t x = 0; x < sketch.size.width; ++x) {
        line += glyph_at(sketch, x, row);
    }
    return line;
}

} // namespace

std::vector<std::string> to_lines(const Sketch& sketch, TextStyle style) {
    std::vector<std::string> lines;
    for (std::size_t row = 0; row + 1 < sketch.size.height; row += 2) {
        lines.push_back(style == TextStyle::ascii ? plain_line(sketch, row)
                                                  : colored_line(sketch, row, style));
    }
    return lines;
}

} // namespace scoria::stage
