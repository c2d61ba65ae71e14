#include "sandbox/overlay.h"

#include "sandbox/game.h"
#include "sandbox/panel.h"
#include "sandbox/readouts.h"
#include "sandbox/visualiser.h"
#include "scene/text.h"

namespace scoria::sandbox {
namespace {

using scene::concat;

constexpr float small_text = 0.88F;

void draw_cursor(const Painter& paint, Rect picture, const Game& game) {
    const render::Camera& camera = game.viewer.view.camera;
    const Touch& touch = game.cursor.touch();
    const Tool& tool = game.cursor.tool();
    const double half = picture.height() / 2;
    const auto on_screen = [&](scoria_vec3 point) {
        const auto [x, y, depth] = camera.project(point);
        return ImVec2(picture.center().x + static_cast<float>(x * half),
                      picture.center().y - static_cast<float>(y * half));
    };
    const double depth = camera.project(touch.point)[2];
    if (depth <= 0) {
        return;
    }
    const auto radius =
        static_cast<float>(half * std::min(touch.radius / (depth * camera.spread()), 4.0));
    const ImU32 color =
        IM_COL32(tool.color >> 16U, tool.color >> 8U & 255U, tool.color & 255U, 255);
    const ImU32 shadow = IM_COL32(0, 0, 0, 70);
    const ImVec2 center = on_screen(touch.point);
    const bool pours = tool.spout != nullptr && camera.project(tool.spout(touch))[2] > 0;
    const ImVec2 ring = pours ? on_screen(tool.spout(touch)) : center;
    const float size = pours ? radius / 4 : radius;
    if (pours) {
        paint.list->AddLine(ring, center, ink::faded(color, 120), 1.5F);
    }
    paint.list->AddCircleFilled(ring, size, ink::faded(color, game.cursor.is_in_use() ? 48 : 0));
    paint.list->AddCircle(ring, size, shadow, 0, 4);
    paint.list->AddCircle(ring, size, ink::faded(color, 220), 0, 1.5F);
    paint.list->AddCircleFilled(center, em(0.28F), shadow);
    paint.list->AddCircleFilled(center, em(0.18F), color);
}

struct Prompt {
    std::string input, label;
};

// One name for the four actions of a direction: "Left stick", "W A S D".
std::string four_ways(const Game& game, const char* prefix) {
    const std::string up = game.prompt(concat(prefix, "_up"));
    const std::string stem = up.substr(0, up.rfind(' '));
    std::string names;
    bool share_stem = true;
    for (const char* way : {"up", "left", "down", "right"}) {
        const std::string name = game.prompt(concat(prefix, "_", way));
        share_stem = share_stem && name == concat(stem, " ", way);
        names += concat(names.empty() || name.empty() ? "" : " ", name);
    }
    if (share_stem) {
        names = stem;
    }
    return names == "Up Left Down Right" ? "Arrows" : names;
}

std::string either(const Game& game, const char* one, const char* other) {
    const std::string first = game.prompt(one), second = game.prompt(other);
    if (first.starts_with("Wheel") && second.starts_with("Wheel")) {
        return "Wheel";
    }
    return concat(first, first.empty() || second.empty() ? "" : " / ", second);
}

std::vector<Prompt> game_prompts(const Game& game) {
    const Hand hand = game.devices.in_hand();
    const Tool& tool = game.cursor.tool();
    const bool is_mouse = hand == Hand::mouse;
    std::vector<Prompt> prompts{{game.devices.prompt(panel_switch(hand)), "Panel"}};
    for (const scene::ControlSpec& control : game.session.simulation().specs().controls) {
        if (control.input != scene::ControlSpec::Input::none) {
            // With the panel hidden, nothing else says what the next spawn will be.
            const std::optional<std::size_t> index = game.session.chosen(control);
            const bool shows_choice =
                index && scene::ControlSpec::set_of(control.input) == InputSet::spawning;
            prompts.push_back({game.prompt(control),
                               shows_choice
                                   ? concat(control.label, ": ", control.choices[*index].label)
                                   : control.label});
        }
    }
    // A scene with inputs of its own is played by those, and by starting again.
    const Prompt reset{game.prompt("reset"), "Reset"};
    const bool has_own_inputs = prompts.size() > 1;
    prompts.insert(
        prompts.end(),
        {has_own_inputs ? reset : Prompt(),
         {game.prompt("use_tool"),
          concat(tool.label, tool.spout != nullptr ? " " + game.cursor.liquid() : "")},
         {is_mouse ? "" : four_ways(game, "cursor"), "Aim"},
         {is_mouse ? game.prompt("orbit") : four_ways(game, "orbit"), "Orbit"},
         {game.prompt("pan"), "Pan"},
         {either(game, "zoom_in", "zoom_out"), "Zoom"},
         {is_mouse ? "" : game.prompt("next_tool"), "Tool"},
         {game.prompt("pause"), game.session.is_paused ? "Resume" : "Pause"},
         has_own_inputs ? Prompt() : reset,
         {game.session.history() != nullptr ? either(game, "rewind", "advance") : "", "Time"}});
    return prompts;
}

std::vector<Prompt> panel_prompts(const Game& game, Panel& panel) {
    const Hand hand = game.devices.in_hand();
    const bool is_pad = hand == Hand::gamepad;
    const auto name = [&](const char* key, const char* button) {
        return is_pad ? game.devices.prompt({hand, button}) : key;
    };
    const bool can_clear = static_cast<bool>(panel.rows()[panel.selected].clear);
    return {{game.devices.prompt(panel_switch(hand)), "Back to the scene"},
            {is_pad ? "D-pad" : "Arrows", "Move and adjust"},
            {name("Enter", "a"), "Choose"},
            {name("Tab", "rightshoulder"), "Next page"},
            {can_clear ? name("Delete", "x") : "", "Unbind"}};
}

// As many as fit, and first things first.
void draw_prompts(const Painter& paint, Rect line, std::vector<Prompt> prompts) {
    const auto width_of = [](const Prompt& prompt) {
        return key_width(prompt.input) + text_size(prompt.label, small_text).x + em(1.2F);
    };
    float width = em(0.2F);
    std::erase_if(prompts, [&](const Prompt& prompt) {
        const bool fits = !prompt.input.empty() && width + width_of(prompt) <= line.width();
        width += fits ? width_of(prompt) : 0;
        return !fits;
    });
    line = line.inset((line.width() - width) / 2, 0);
    paint.fill(line, ink::card, 0.45F);
    line.cut_left(em(0.45F));
    for (const Prompt& prompt : prompts) {
        Rect item = line.cut_left(width_of(prompt));
        paint.key(item.cut_left(key_width(prompt.input)), prompt.input);
        item.cut_left(em(0.35F));
        paint.text(item, prompt.label, ink::text, Align::left, small_text);
    }
}

void draw_message(const Painter& paint, Rect& room, const std::string& text, ImU32 color) {
    const float wrap = std::max(std::min(room.width(), em(44)) - em(1.7F), em());
    const ImVec2 size = text_size(text, small_text, wrap);
    Rect card = room.cut_top(size.y + em(0.9F)).cut_left(size.x + em(1.7F));
    room.cut_top(em(0.35F));
    paint.fill(card, ink::card, 0.35F);
    paint.fill(card.cut_left(em(0.9F)).inset(em(0.35F), em(0.4F)), color, 0.1F);
    card.right = card.left + wrap;
    paint.paragraph(card.inset(0, em(0.45F)), text, color == ink::accent ? ink::text : color,
                    small_text);
}

void draw_messages(const Painter& paint, Rect room, const Game& game) {
    if (const History* history = game.session.history(); history && history->is_in_the_past()) {
        const std::uint64_t steps =
            history->steps_at(history->last()) - history->steps_at(history->shown());
        const double seconds =
            static_cast<double>(steps) / game.session.simulation().specs().world.rate;
        draw_message(
            paint, room,
            concat("Paused, ", with_decimals(seconds, 2), " s back. Resume to go on from here"),
            ink::accent);
    } else if (game.session.is_paused) {
        draw_message(paint, room, "Paused", ink::accent);
    }
    if (game.pacer.is_slow()) {
        const double pace = game.session.speed * game.pacer.pace();
        draw_message(paint, room,
                     concat("Slow motion: ", with_decimals(100 * pace, 0), "% of real time"),
                     ink::warning);
    }
    for (const Budget& budget : budgets_of(game.session.simulation())) {
        if (budget.is_full()) {
            draw_message(paint, room, budget.advice, ink::warning);
        }
    }
    for (const Notices::Notice& notice : game.notices.shown()) {
        constexpr std::array colors{ink::accent, ink::warning, ink::error};
        draw_message(paint, room, notice.text, colors[static_cast<std::size_t>(notice.level)]);
    }
}

} // namespace

void draw_overlay(const Game& game, Panel& panel, float left) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const Rect picture{left, 0, window.x, window.y};
    const Painter paint{ImGui::GetBackgroundDrawList()};
    const bool is_pointing_away =
        game.devices.in_hand() == Hand::mouse && ImGui::GetMousePos().x < left;
    if (!panel.has_controls() && !is_pointing_away) {
        draw_cursor(paint, picture, game);
    }
    Rect room = picture.inset(em(0.7F), em(0.7F));
    if (game.shows_prompts) {
        draw_prompts(paint, room.cut_bottom(em(2)),
                     panel.has_controls() ? panel_prompts(game, panel) : game_prompts(game));
        room.cut_bottom(em(0.4F));
    }
    draw_visualiser(paint, room, game.audio);
    if (game.shows_timings) {
        room.cut_right(draw_timings(paint, room, game) + em(0.5F));
    }
    room.cut_left(panel.is_shown() ? 0 : em(2.7F));
    draw_messages(paint, room, game);
}

} // namespace scoria::sandbox
