#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace scoria::sandbox {

struct Game;
class Panel;

/// A line of the panel. Rows are made anew whenever they are needed, so they hold no state.
struct Row {
    enum class Kind : std::uint8_t { tabs, button, toggle, choice, slider };

    Kind kind = Kind::button;
    std::string label;
    std::string help;
    std::string value;  ///< A choice's or a slider's, or a remark on a button.
    std::string prompt; ///< The input that does the same, or that a binding holds.
    bool is_on = false; ///< Of a toggle; or a button that stands for what is in use.

    /// Any of these may be null.
    std::function<void()> press;
    std::function<void(int direction)> nudge;
    std::function<void()> clear;

    /// A slider's place from 0 to 1, how to move it, and what another place would read.
    double share = 0;
    std::function<void(double share)> slide;
    std::function<std::string(double share)> value_at;
    bool waits_for_release = false; ///< For a change too costly to make all through a drag.

    std::string heading; ///< Of the group that this row begins.
};

/// A tab of the panel. A new one is a row in pages.cpp.
struct Page {
    const char* label;
    std::vector<Row> (*rows)(Game& game, Panel& panel);
};

std::span<const Page> pages();

} // namespace scoria::sandbox
