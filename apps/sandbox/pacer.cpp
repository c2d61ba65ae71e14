#include "sandbox/pacer.h"

#include <algorithm>
#include <chrono>

namespace scoria::sandbox {

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

Pacer::Pacer(std::function<double()> clock)
    : clock_(std::move(clock)), begun_(clock_()), ended_(begun_) {}

void Pacer::run(double interval, const std::function<bool()>& step) {
    const double now = clock_();
    const double allowance = std::clamp(now - ended_, least_allowance, most_allowance);
    const auto drop_above = [&](double most) {
        dropped_ += std::max(owed_ - most, 0.0);
        owed_ = std::min(owed_, most);
    };
    passed_ += now - begun_;
    owed_ += now - begun_;
    begun_ = now;

    // However cheap its steps are, a world should not leap ahead after a stall.
    constexpr double longest_frame = 0.25;
    drop_above(std::max(longest_frame, interval));

    // Rounding to the nearest step keeps one step a frame when the display has the same rate.
    while (owed_ >= interval / 2) {
        owed_ -= interval;
        if (!step()) {
            owed_ = 0;
        } else if (clock_() - now >= allowance) {
            drop_above(interval / 2);
            break;
        }
    }
    ended_ = clock_();
    if (passed_ >= 1) {
        pace_ = std::max(1 - dropped_ / passed_, 0.0);
        passed_ = dropped_ = 0;
    }
}

void Pacer::rest() {
    begun_ = ended_ = clock_();
    owed_ = passed_ = dropped_ = 0;
    pace_ = 1;
}

} // namespace scoria::sandbox
