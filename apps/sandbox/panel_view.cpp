#include "sandbox/panel_view.h"

#include "sandbox/game.h"
#include "sandbox/readouts.h"

#include <cmath>
#include <utility>

namespace scoria::sandbox {
namespace {

constexpr float panel_width = 22, row_height = 1.66F, margin = 0.9F, small_text = 0.85F;

void begin_window(const char* name, Rect rect, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos({rect.left, rect.top});
    ImGui::SetNextWindowSize({rect.width(), rect.height()});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoScrollWithMouse | flags);
}

void add_item(Rect rect, std::size_t id) {
    ImGui::SetCursorScreenPos({rect.left, rect.top});
    ImGui::InvisibleButton(std::to_string(id).c_str(),
                           {std::max(rect.width(), 1.0F), std::max(rect.height(), 1.0F)});
}

void draw_switch(Rect rect, bool is_on) {
    const Painter paint;
    const Rect track = rect.inset(0, rect.height() / 2 - em(0.55F));
    paint.fill(track, is_on ? ink::accent : ink::edge, 0.55F);
    const float x = is_on ? track.right - em(0.55F) : track.left + em(0.55F);
    paint.list->AddCircleFilled({x, track.center().y}, em(0.4F), ink::text);
}

void draw_choice(Rect well, const std::string& value) {
    const Painter paint;
    paint.fill(well, ink::well);
    for (const float side : {-1.0F, 1.0F}) {
        const ImVec2 tip{well.center().x + side * (well.width() / 2 - em(0.45F)), well.center().y};
        const float base = tip.x - side * em(0.35F);
        paint.list->AddTriangleFilled(tip, {base, tip.y + side * em(0.25F)},
                                      {base, tip.y - side * em(0.25F)}, ink::faint);
    }
    paint.text(well.inset(em(), 0), value, ink::text, Align::center, 0.92F);
}

} // namespace

void PanelView::draw() {
    width_ = 0;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (panel_.is_shown()) {
        width_ = std::floor(std::min(em(panel_width), 0.8F * window.x));
        covered_ = {0, 0, width_, window.y};
        begin_window("panel", covered_);
        draw_panel(covered_);
    } else {
        draw_handle();
    }
    ImGui::End();
    if (const std::function<void()> work = std::exchange(clicked_, nullptr)) {
        work();
    }
}

bool PanelView::covers(float x, float y) const {
    return x >= covered_.left && x < covered_.right && y >= covered_.top && y < covered_.bottom;
}

void PanelView::draw_handle() {
    covered_ = {em(0.7F), em(0.7F), em(2.9F), em(2.9F)};
    begin_window("handle", covered_, ImGuiWindowFlags_NoBackground);
    add_item(covered_, 0);
    if (ImGui::IsItemActivated()) {
        panel_.show();
    }
    const Painter paint;
    paint.fill(covered_, ImGui::IsItemHovered() ? ink::edge : ink::card);
    Rect lines = covered_.inset(em(0.55F), em(0.5F));
    for (int line = 0; line < 3; ++line) {
        paint.fill(lines.cut_top(em(0.4F)).inset(0, em(0.13F)), ink::text, 0);
    }
}

void PanelView::draw_panel(Rect room) {
    const Painter paint;
    const std::vector<Row> rows = panel_.rows();
    const std::size_t footer = rows.size() - panel_.footer_rows();
    places_.assign(rows.size(), {});
    help_ = panel_.has_controls() ? rows[panel_.selected].help
                                  : game_.session.simulation().specs().description;

    paint.fill(Rect(room).cut_right(panel_.has_controls() ? 2 : 1),
               panel_.has_controls() ? ink::accent : ink::well, 0);
    room.cut_top(em(0.5F));
    room.cut_bottom(em(0.7F));
    draw_title(room.cut_top(em(2.1F)).inset(em(margin), 0), game_);
    draw_readings(room, em(margin), game_);
    draw_tabs(room.cut_top(em(2.1F)).inset(em(margin), em(0.15F)), rows.front());

    const Rect buttons = room.cut_bottom(em(1.8F)).inset(em(margin - 0.2F), 0);
    const float share = 1 / static_cast<float>(panel_.footer_rows());
    for (std::size_t index = footer; index < rows.size(); ++index) {
        const float from = share * static_cast<float>(index - footer);
        draw_footer_row(buttons.part(from, from + share).inset(em(0.2F), 0), rows[index], index);
    }
    room.cut_bottom(em(0.5F));
    draw_meters(room.cut_bottom(meters_height(game_)).inset(em(margin), 0), game_);
    paint.fill(room.cut_bottom(em(0.5F)).cut_top(1).inset(em(margin), 0), ink::well, 0);

    const Rect help = room.cut_bottom(em(3.4F)).inset(em(margin), em(0.35F));
    paint.fill(room.cut_bottom(1).inset(em(margin), 0), ink::well, 0);
    room.cut_right(em(0.15F));
    draw_list(room, std::span(rows).first(footer));
    paint.paragraph(help, help_, ink::faint, small_text);
}

void PanelView::draw_tabs(Rect rect, const Row& row) {
    const Painter paint;
    places_.front() = rect;
    const bool is_selected = panel_.has_controls() && panel_.selected == 0;
    if (is_selected) {
        paint.fill(rect.inset(-2, -2), ink::accent, 0.4F);
    }
    paint.fill(rect, ink::well);
    const float share = 1 / static_cast<float>(pages().size());
    ImGui::PushID(row.label.c_str());
    for (std::size_t page = 0; page < pages().size(); ++page) {
        const float from = share * static_cast<float>(page);
        const Rect tab = rect.part(from, from + share);
        add_item(tab, page);
        if (ImGui::IsItemActivated()) {
            clicked_ = [this, page] { panel_.turn_to(page); };
        }
        const bool is_open = page == panel_.page();
        if (is_open || ImGui::IsItemHovered()) {
            paint.fill(tab.inset(2, 2), is_open ? ink::filled : ink::edge);
        }
        paint.text(tab, pages()[page].label, is_open ? ink::text : ink::faint, Align::center);
    }
    ImGui::PopID();
}

void PanelView::draw_list(Rect rect, std::span<const Row> rows) {
    ImGui::SetCursorScreenPos({rect.left, rect.top});
    ImGui::BeginChild(pages()[panel_.page()].label, {rect.width(), std::max(rect.height(), 1.0F)},
                      0, ImGuiWindowFlags_NoNav);
    const float start = ImGui::GetCursorScreenPos().y;
    Rect list{rect.left + em(0.4F), start, rect.right - ImGui::GetStyle().ScrollbarSize, start};
    const std::pair wanted(panel_.page(), panel_.selected);
    for (std::size_t index = 1; index < rows.size(); ++index) {
        const float top = list.top;
        if (!rows[index].heading.empty()) {
            list.cut_top(std::round(em(0.45F)));
            Painter().text(list.cut_top(std::round(em(1.2F))).inset(em(0.5F), 0),
                           rows[index].heading, ink::accent, Align::left, 0.75F);
        }
        draw_row(list.cut_top(std::round(em(row_height))), rows[index], index);
        if (index == std::max<std::size_t>(panel_.selected, 1) && wanted != scrolled_to_) {
            const float least = list.top - start - rect.height();
            ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top - start));
        }
    }
    scrolled_to_ = wanted;
    ImGui::Dummy({0, 0});
    ImGui::EndChild();
}

PanelView::Pointer PanelView::point_at(Rect rect, const Row& row, std::size_t index) {
    places_[index] = rect;
    add_item(rect, index);
    const Pointer pointer{ImGui::IsItemHovered() && game_.devices.in_hand() == Hand::mouse,
                          ImGui::IsItemActivated(), ImGui::IsItemActive(),
                          ImGui::IsItemDeactivated()};
    if (pointer.is_over) {
        help_ = row.help;
    }
    if (pointer.has_pressed) {
        panel_.selected = index;
        clicked_ = row.press;
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        clicked_ = row.clear;
    }
    return pointer;
}

void PanelView::draw_row(Rect rect, const Row& row, std::size_t index) {
    const Painter paint;
    const Pointer pointer = point_at(rect, row, index);
    if (panel_.has_controls() && panel_.selected == index) {
        paint.fill(rect, ink::faded(ink::accent, 56));
        paint.fill(Rect(rect).cut_left(em(0.2F)).inset(0, em(0.2F)), ink::accent, 0.1F);
    } else if (pointer.is_over) {
        paint.fill(rect, ink::faded(ink::text, 14));
    }
    Rect line = rect.inset(em(0.5F), 0);
    line.right += em(0.25F);
    const bool is_marked = row.kind == Row::Kind::button && row.is_on;
    if (row.kind == Row::Kind::slider || row.kind == Row::Kind::choice) {
        const Rect well = line.cut_right(line.width() * 0.54F).inset(0, em(0.17F));
        line.cut_right(row.prompt.empty() ? 0 : em(0.4F));
        if (row.kind == Row::Kind::slider) {
            draw_slider(well, row, pointer);
        } else {
            draw_choice(well, row.value);
            const float x = ImGui::GetMousePos().x;
            if (pointer.has_pressed && x >= well.left && x < well.part(0, 0.35F).right) {
                clicked_ = [nudge = row.nudge] { nudge(-1); };
            }
        }
    } else if (row.kind == Row::Kind::toggle) {
        draw_switch(line.cut_right(em(2)), row.is_on);
        line.cut_right(em(0.5F));
    } else if (!row.value.empty()) {
        paint.text(line.cut_right(text_size(row.value, small_text).x + 1), row.value,
                   is_marked ? ink::accent : ink::faint, Align::right, small_text);
    }
    if (!row.prompt.empty()) {
        paint.key(line.cut_right(key_width(row.prompt)), row.prompt);
    }
    line.cut_right(em(0.3F));
    paint.text(line, row.label, is_marked ? ink::accent : ink::text);
}

void PanelView::draw_slider(Rect well, const Row& row, const Pointer& pointer) {
    const double pointed =
        std::clamp((ImGui::GetMousePos().x - well.left) / well.width(), 0.F, 1.F);
    if (pointer.has_pressed) {
        is_sliding_ = ImGui::GetMousePos().x >= well.left - em(0.3F);
    }
    const bool slides =
        is_sliding_ && (pointer.is_held || pointer.has_released) && ImGui::IsMousePosValid();
    if (slides && (pointer.has_released || !row.waits_for_release)) {
        clicked_ = [slide = row.slide, pointed] { slide(pointed); };
    }
    const Painter paint;
    paint.bar(well, slides ? pointed : row.share, ink::filled);
    paint.text(well, slides ? row.value_at(pointed) : row.value, ink::text, Align::center, 0.92F);
}

void PanelView::draw_footer_row(Rect rect, const Row& row, std::size_t index) {
    const Painter paint;
    const Pointer pointer = point_at(rect, row, index);
    const bool is_selected = panel_.has_controls() && panel_.selected == index;
    if (is_selected) {
        paint.fill(rect.inset(-2, -2), ink::accent, 0.4F);
    }
    const ImU32 unselected = pointer.is_over ? ink::edge : ink::well;
    paint.fill(rect, is_selected ? ink::filled : unselected);
    paint.text(rect, row.label, ink::text, Align::center);
}

} // namespace scoria::sandbox
