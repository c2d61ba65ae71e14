#pragma once

#include <functional>

namespace scoria::sandbox {

/// Seconds on the steady clock.
double seconds_now();

/// Keeps steps of a fixed length up with a clock. Time that a frame cannot make up is dropped, so a
/// slow frame never leaves the next one more to do.
class Pacer {
public:
    /// A frame steps for as long as the rest of it takes, within these limits, and one step more.
    static constexpr double least_allowance = 0.025, most_allowance = 0.1;

    explicit Pacer(std::function<double()> clock = seconds_now);

    /// Takes the steps that are due, one for each `interval` of the clock, or until `step` returns
    /// false. Call it once a frame.
    void run(double interval, const std::function<bool()>& step);

    /// The time since the latest run was a pause or a loading, and is not owed.
    void rest();

    /// The share of about the latest second that was not dropped.
    double pace() const { return pace_; }
    bool is_slow() const { return pace_ < 0.9; }

private:
    std::function<double()> clock_;
    double begun_, ended_; ///< The latest run.
    double owed_ = 0, passed_ = 0, dropped_ = 0, pace_ = 1;
};

} // namespace scoria::sandbox
