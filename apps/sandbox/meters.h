#pragma once

// What the panel measures.

#include "scene/simulation.h"

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace scoria::sandbox {

/// The latest readings of something.
class Recent {
public:
    explicit Recent(std::size_t length = 120) : length_(length) {}

    void add(double reading);
    double mean() const; ///< 0 if there are none, as is the worst.
    double worst() const;

private:
    std::size_t length_;
    std::deque<double> readings_;
};

/// The milliseconds of the latest steps, or pictures, by stage.
struct StageTimes {
    struct Stage {
        std::string name;
        Recent milliseconds;
    };

    void add(const char* name, double milliseconds);
    double total() const; ///< Of the means.

    std::vector<Stage> stages;
};

struct Budget {
    const char* label;
    std::uint64_t count, limit;
    const char* advice; ///< For when it is full.

    /// A drain makes a little room every step, and that does not end the shortage.
    bool is_full() const { return count * 100 >= limit * 99; }
};

/// Those that this world uses.
std::vector<Budget> budgets_of(const scene::Simulation& simulation);

} // namespace scoria::sandbox
