#include "terminal.h"

#include <algorithm>
#include <cstdio>

#include <unistd.h>

namespace scoria::cli {

void print_line(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fputc('\n', stdout);
}

void print_warning(const std::string& text) {
    std::fprintf(stderr, "warning: %s\n", text.c_str());
}

void print_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    for (const auto& row : rows) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += row[column];
            line.append(widths[column] + 2 - row[column].size(), ' ');
        }
        line.erase(line.find_last_not_of(' ') + 1);
        print_line(line);
    }
}

ProgressBar::ProgressBar(std::uint64_t first, std::uint64_t last)
    : first_(first), last_(last), is_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(std::uint64_t step, std::uint32_t particles) {
    const Clock::time_point now = Clock::now();
    if (!is_terminal_ || now - drawn_ < std::chrono::milliseconds(100)) {
        return;
    }
    drawn_ = now;
    is_shown_ = true;
    constexpr std::size_t width = 30;
    const double done = static_cast<double>(step - first_) / static_cast<double>(last_ - first_);
    const double left = std::chrono::duration<double>(now - started_).count() * (1 - done) / done;
    std::string bar(static_cast<std::size_t>(done * width), '#');
    bar.resize(width, '-');
    std::fprintf(stderr, "\r[%s] %3.0f%%  %u particles  %.0f s left\x1b[K", bar.c_str(), 100 * done,
                 particles, left);
}

void ProgressBar::clear() {
    if (is_shown_) {
        std::fputs("\r\x1b[K", stderr);
        is_shown_ = false;
    }
}

} // namespace scoria::cli
