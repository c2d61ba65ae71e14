#include "sandbox/paint.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace scoria::sandbox {
namespace {

constexpr float key_text = 0.82F;

float pixels_of(float size) {
    return std::round(em(size));
}

// Dots stand for what does not fit, so that a cut label or number is not taken for a whole one.
std::string shortened(const std::string& words, float size, float width) {
    if (text_size(words, size).x <= width + 1) {
        return words;
    }
    const char* rest = nullptr;
    ImGui::GetFont()->CalcTextSizeA(pixels_of(size), width - text_size("..", size).x, 0,
                                    words.c_str(), nullptr, &rest);
    return std::string(words.c_str(), rest) + "..";
}

} // namespace

void Painter::fill(Rect rect, ImU32 color, float corner) const {
    list->AddRectFilled({std::round(rect.left), std::round(rect.top)},
                        {std::round(rect.right), std::round(rect.bottom)}, color, em(corner));
}

void Painter::bar(Rect rect, double share, ImU32 color) const {
    fill(rect, ink::well);
    const Rect full = rect.part(0, static_cast<float>(std::clamp(share, 0.0, 1.0)));
    list->PushClipRect({full.left - 1, full.top - 1}, {full.right, full.bottom + 1}, true);
    fill(rect, color);
    list->PopClipRect();
}

void Painter::text(Rect rect, const std::string& words, ImU32 color, Align align,
                   float size) const {
    if (text_size(words, size).x > rect.width()) {
        size *= 0.85F;
    }
    const std::string shown = shortened(words, size, rect.width());
    const ImVec2 extent = text_size(shown, size);
    const float spare = std::max(rect.width() - extent.x, 0.0F);
    const ImVec2 at{std::round(rect.left + spare * static_cast<float>(align) / 2),
                    std::round(rect.center().y - extent.y / 2)};
    const ImVec4 clip{rect.left - 1, at.y - 1, rect.right + 1, at.y + extent.y + 2};
    list->AddText(ImGui::GetFont(), pixels_of(size), at, color, shown.c_str(), nullptr, 0, &clip);
}

void Painter::paragraph(Rect rect, const std::string& words, ImU32 color, float size) const {
    const ImVec4 clip{rect.left - 1, rect.top - 1, rect.right + 1, rect.bottom + 1};
    list->AddText(ImGui::GetFont(), pixels_of(size), {std::round(rect.left), std::round(rect.top)},
                  color, words.c_str(), nullptr, rect.width(), &clip);
}

void Painter::key(Rect rect, const std::string& name) const {
    const Rect cap = rect.inset(0, rect.height() / 2 - em(0.6F));
    fill(cap, ink::edge, 0.25F);
    text(cap, name, ink::text, Align::center, key_text);
}

ImVec2 text_size(const std::string& words, float size, float wrap) {
    return ImGui::GetFont()->CalcTextSizeA(pixels_of(size), FLT_MAX, wrap, words.c_str());
}

float key_width(const std::string& name) {
    return std::max(text_size(name, key_text).x + em(0.7F), em(1.2F));
}

std::string grouped(std::uint64_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return text;
}

std::string with_decimals(double number, int decimals) {
    std::array<char, 32> text{};
    const auto [end, error] = std::to_chars(text.data(), text.data() + text.size(), number,
                                            std::chars_format::fixed, decimals);
    return error == std::errc() ? std::string(text.data(), end) : "?";
}

} // namespace scoria::sandbox
