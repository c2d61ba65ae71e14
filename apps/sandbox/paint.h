#pragma once

// The colours and the few shapes that the panel and the overlay are made of.

#include <imgui.h>

#include <cstdint>
#include <string>

namespace scoria::sandbox {

namespace ink {
constexpr ImU32 panel = IM_COL32(22, 24, 30, 255), card = IM_COL32(16, 18, 23, 215);
constexpr ImU32 well = IM_COL32(40, 44, 54, 255), edge = IM_COL32(66, 72, 86, 255);
constexpr ImU32 text = IM_COL32(232, 235, 241, 255), faint = IM_COL32(146, 154, 170, 255);
constexpr ImU32 accent = IM_COL32(84, 184, 255, 255), filled = IM_COL32(36, 106, 164, 255);
constexpr ImU32 warning = IM_COL32(255, 190, 84, 255), error = IM_COL32(255, 116, 106, 255);

constexpr ImU32 faded(ImU32 color, ImU32 alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}
} // namespace ink

/// The height of text, by which everything is measured.
inline float em(float count = 1) {
    return count * ImGui::GetStyle().FontSizeBase;
}

struct Rect {
    float left = 0, top = 0, right = 0, bottom = 0;

    float width() const { return right - left; }
    float height() const { return bottom - top; }
    ImVec2 center() const { return {(left + right) / 2, (top + bottom) / 2}; }
    Rect inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }

    /// Between two shares of its width.
    Rect part(float from, float to) const {
        return {left + from * width(), top, left + to * width(), bottom};
    }

    /// Each takes a strip off this one, and returns the strip.
    Rect cut_top(float size) {
        top += size;
        return {left, top - size, right, top};
    }
    Rect cut_bottom(float size) {
        bottom -= size;
        return {left, bottom, right, bottom + size};
    }
    Rect cut_left(float size) {
        left += size;
        return {left - size, top, left, bottom};
    }
    Rect cut_right(float size) {
        right -= size;
        return {right, top, right + size, bottom};
    }
};

enum class Align : std::uint8_t { left, center, right };

/// Sizes of text and of corners are in ems.
struct Painter {
    ImDrawList* list = ImGui::GetWindowDrawList();

    void fill(Rect rect, ImU32 color, float corner = 0.3F) const;

    /// A well, filled from the left to a share of its width.
    void bar(Rect rect, double share, ImU32 color) const;

    /// One line, which shrinks a little and is then cut short if it does not fit.
    void text(Rect rect, const std::string& words, ImU32 color, Align align = Align::left,
              float size = 1) const;
    void paragraph(Rect rect, const std::string& words, ImU32 color, float size = 1) const;

    /// The name of an input on a cap, as wide as key_width() says.
    void key(Rect rect, const std::string& name) const;
};

/// With a `wrap` in pixels, that of a paragraph.
ImVec2 text_size(const std::string& words, float size = 1, float wrap = 0);
float key_width(const std::string& name);

/// As 12,345.
std::string grouped(std::uint64_t count);
std::string with_decimals(double number, int decimals);

} // namespace scoria::sandbox
