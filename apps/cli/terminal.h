#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace scoria::cli {

void print_line(std::string_view text);
void print_warning(const std::string& text);

/// Prints the rows with their columns lined up.
void print_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent = "");

/// A bar on stderr if that is a terminal, and otherwise nothing.
class ProgressBar {
public:
    ProgressBar(std::uint64_t first, std::uint64_t last);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void show(std::uint64_t step, std::uint32_t particles);

    /// Takes the bar off its line, so that something else can be written there.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t first_, last_;
    bool is_terminal_, is_shown_ = false;
    Clock::time_point started_ = Clock::now(), drawn_ = started_;
};

} // namespace scoria::cli
