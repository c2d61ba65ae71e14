#pragma once

#include "sandbox/paint.h"
#include "sandbox/panel.h"

namespace scoria::sandbox {

/// Draws the panel down the left of the window, and works it by the mouse.
class PanelView {
public:
    PanelView(Game& game, Panel& panel) : game_(game), panel_(panel) {}

    /// Call it once in each of Dear ImGui's frames.
    void draw();

    /// The pixels that it took from the picture, as last drawn.
    float width() const { return width_; }

    /// Whether this pixel is the panel's, or that of the button which brings it back.
    bool covers(float x, float y) const;

    /// Where a row was last drawn.
    Rect place_of(std::size_t row) const { return places_.at(row); }

private:
    struct Pointer {
        bool is_over, has_pressed, is_held, has_released;
    };

    void draw_handle();
    void draw_panel(Rect room);
    void draw_tabs(Rect rect, const Row& row);
    void draw_list(Rect rect, std::span<const Row> rows);
    void draw_row(Rect rect, const Row& row, std::size_t index);
    void draw_slider(Rect well, const Row& row, const Pointer& pointer);
    void draw_footer_row(Rect rect, const Row& row, std::size_t index);
    Pointer point_at(Rect rect, const Row& row, std::size_t index);

    Game& game_;
    Panel& panel_;
    float width_ = 0;
    Rect covered_;
    std::vector<Rect> places_;
    std::pair<std::size_t, std::size_t> scrolled_to_; ///< A page, and a row.
    std::string help_;
    bool is_sliding_ = false;
    std::function<void()> clicked_; ///< It waits until all rows are drawn, as it may change them.
};

} // namespace scoria::sandbox
