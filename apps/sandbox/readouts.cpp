#include "sandbox/readouts.h"

#include "sandbox/game.h"
#include "scene/text.h"

#include <array>

namespace scoria::sandbox {
namespace {

using scene::concat;

constexpr float line_height = 1.2F, bar_height = 0.5F, figures = 0.88F, card_width = 17;

void draw_line(const Painter& paint, Rect line, const std::string& label, const std::string& value,
               bool is_alarming = false) {
    paint.text(line, label, is_alarming ? ink::warning : ink::faint, Align::left, figures);
    paint.text(line, value, is_alarming ? ink::warning : ink::text, Align::right, figures);
}

std::string milliseconds(double value) {
    return with_decimals(value, value < 10 ? 2 : 1);
}

std::string joules(double heat) {
    std::size_t thousands = 0;
    constexpr std::array units{" J", " kJ", " MJ", " GJ", " TJ"};
    for (; std::abs(heat) >= 999.5 && thousands + 1 < units.size(); ++thousands) {
        heat /= 1000;
    }
    return concat(with_decimals(heat, std::abs(heat) < 9.95 && thousands > 0 ? 1 : 0),
                  units[thousands]);
}

void draw_bar(const Painter& paint, Rect& room, double share, ImU32 color) {
    paint.bar(room.cut_top(em(bar_height)).inset(0, em(0.12F)), share, color);
}

void draw_reading(const Painter& paint, Rect& room, const Gauges::Reading& reading) {
    using Kind = scene::ReadoutSpec::Kind;
    if (reading.kind == Kind::text) {
        const float height = text_size(reading.label, figures, room.width()).y;
        paint.paragraph(room.cut_top(height + em(0.3F)).inset(0, em(0.15F)), reading.label,
                        ink::text, figures);
        return;
    }
    const Rect line = room.cut_top(em(line_height));
    if (reading.kind == Kind::sensor) {
        draw_line(paint, line, reading.label,
                  concat(scene::to_text(reading.value, 4), reading.unit.empty() ? "" : " ",
                         reading.unit));
    } else if (reading.kind == Kind::count) {
        draw_line(paint, line, reading.label, grouped(static_cast<std::uint64_t>(reading.value)));
    } else if (reading.kind == Kind::share_left) {
        draw_line(paint, line, reading.label, concat(with_decimals(100 * reading.value, 0), "%"));
        draw_bar(paint, room, std::min(reading.value, 1.0), ink::accent);
    } else if (reading.value > 0) {
        draw_line(paint, line, reading.label, "", true);
    }
}

void draw_stages(const Painter& paint, Rect& card, float height, const std::string& title,
                 const StageTimes& times) {
    const double total = times.total();
    const Rect head = card.cut_top(1.25F * height);
    paint.text(head, title, ink::accent, Align::left, figures);
    paint.text(head, concat(milliseconds(total), " ms"), ink::accent, Align::right, figures);
    for (const StageTimes::Stage& stage : times.stages) {
        const Rect line = card.cut_top(height);
        const double mean = stage.milliseconds.mean();
        paint.bar(line.part(0.52F, 0.8F).inset(0, height / 2 - em(0.15F)),
                  total > 0 ? mean / total : 0, ink::accent);
        draw_line(paint, line, stage.name, milliseconds(mean));
    }
}

} // namespace

void draw_title(Rect rect, const Game& game) {
    const Painter paint;
    const std::string time = concat(with_decimals(game.session.simulation().time(), 2), " s");
    paint.text(rect.cut_right(em(4.5F)), time, ink::faint, Align::right);
    paint.text(rect, game.session.title(), ink::text, Align::left, 1.35F);
}

void draw_readings(Rect& room, float margin, const Game& game) {
    // However many there are, they leave room for the rows.
    Rect rest = room.inset(margin, 0);
    const float lowest = room.top + room.height() / 3;
    const Painter paint;
    paint.list->PushClipRect({room.left, room.top}, {room.right, lowest}, true);
    for (const Gauges::Reading& reading : game.gauges.readings()) {
        draw_reading(paint, rest, reading);
    }
    paint.list->PopClipRect();
    room.top = std::min(rest.top, lowest);
}

float meters_height(const Game& game) {
    const auto budgets = static_cast<float>(budgets_of(game.session.simulation()).size());
    return em(budgets * (line_height + bar_height) + 4 * line_height);
}

void draw_meters(Rect rect, const Game& game) {
    const Painter paint;
    const auto line = [&] { return rect.cut_top(em(line_height)); };
    for (const Budget& budget : budgets_of(game.session.simulation())) {
        draw_line(paint, line(), concat(budget.label, budget.is_full() ? ": full" : ""),
                  concat(grouped(budget.count), " of ", grouped(budget.limit)), budget.is_full());
        draw_bar(paint, rect, static_cast<double>(budget.count) / static_cast<double>(budget.limit),
                 budget.is_full() ? ink::warning : ink::accent);
    }
    const scoria_account& heat = game.gauges.heat();
    draw_line(
        paint, line(), "Heat",
        concat(joules(heat.now), " (", joules(heat.added), " in, ", joules(heat.removed), " out)"));
    const Recent& steps = game.session.step_ms();
    draw_line(paint, line(), "Step",
              concat(milliseconds(steps.mean()), " ms, worst ", milliseconds(steps.worst())));
    const double frame = game.frame_seconds.mean();
    draw_line(paint, line(), "Frames",
              concat(with_decimals(frame > 0 ? 1 / frame : 0, frame > 0.1 ? 1 : 0), " a second"));
    const double pace = game.session.speed * game.pacer.pace();
    draw_line(paint, line(), game.pacer.is_slow() ? "Slow motion" : "Pace",
              game.session.is_paused ? "paused"
                                     : concat(with_decimals(100 * pace, 0), "% of real time"),
              game.pacer.is_slow());
}

float draw_timings(const Painter& paint, Rect room, const Game& game) {
    const StageTimes &stages = game.session.stage_times(), &passes = game.pass_times;
    const float lines = static_cast<float>(stages.stages.size() + passes.stages.size()) + 2.5F;
    const float height = std::min(em(line_height), (room.height() - em(1.4F)) / lines);
    Rect card = room.cut_right(em(card_width)).cut_top(lines * height + em(1.4F));
    paint.fill(card, ink::card, 0.45F);
    card = card.inset(em(0.8F), em(0.5F));
    draw_stages(paint, card, height, "A step", stages);
    card.cut_top(em(0.4F));
    draw_stages(paint, card, height, "A picture", passes);
    return em(card_width);
}

} // namespace scoria::sandbox
