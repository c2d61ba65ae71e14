#pragma once

#include "stage/text/text_art.h"

namespace scoria::cli {

/// In characters.
struct ScreenSize {
    std::uint32_t columns = 80, rows = 24;

    bool operator==(const ScreenSize&) const = default;
};

/// Of the terminal on stdout; or else from COLUMNS and LINES.
ScreenSize screen_size();

/// Whether stdout is a terminal that understands escapes.
bool can_take_screen();

/// The best that the environment says such a terminal can show.
stage::TextStyle screen_style();

/// The whole terminal, and its keys one by one. It is given back as it was at the end, and also on
/// a signal that kills or stops the program. There can be only one at a time.
class Screen {
public:
    Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    /// Sends the lines that have changed.
    void show(const std::vector<std::string>& lines);

    /// Whether what was shown has been lost, to a resize or to Ctrl-Z.
    bool is_stale() const;

    /// Waits up to this long for keys. An arrow is its name, as in "left".
    std::vector<std::string> read_keys(double seconds);

private:
    std::vector<std::string> shown_;
    ScreenSize size_;
    std::string unread_;
    bool has_input_ = true;
};

} // namespace scoria::cli
