#include "sandbox/visualiser.h"

namespace scoria::sandbox {
namespace {

float share_of(double level) {
    constexpr double decibels = 72;
    return static_cast<float>(std::clamp(1 + 20 * std::log10(level) / decibels, 0.0, 1.0));
}

void draw_spectrum(const Painter& paint, Rect card, const sound::Levels& levels) {
    const float width = std::floor(card.width() / sound::Levels::band_count);
    card = card.inset((card.width() - width * sound::Levels::band_count) / 2, 0);
    for (const double level : levels.bands) {
        Rect column = card.cut_left(width);
        column.cut_right(1);
        paint.fill(column.cut_bottom(std::max(share_of(level) * card.height(), 1.0F)), ink::accent,
                   0);
    }
}

} // namespace

void draw_visualiser(const Painter& paint, Rect room, const Audio& audio) {
    if (!audio.is_shown) {
        return;
    }
    Rect card = room.cut_bottom(em(3.4F)).cut_right(em(7.6F));
    paint.fill(card, ink::card, 0.45F);
    card = card.inset(em(0.45F), em(0.4F));
    const sound::Levels levels = audio.levels();
    for (const double level : {levels.right, levels.left}) {
        constexpr double loud = 0.6;
        paint.bar(card.cut_bottom(em(0.22F)), share_of(level),
                  level > loud ? ink::warning : ink::faint);
        card.cut_bottom(em(0.14F));
    }
    if (audio.is_muted) {
        paint.text(card, "Muted", ink::faint, Align::center, 0.88F);
    } else {
        draw_spectrum(paint, card, levels);
    }
}

} // namespace scoria::sandbox
