#pragma once

#include <cstdint>

namespace scoria::bench {

struct BaselineFigures {
    double particles, nanoseconds_per_particle, mean_compression;
};

/// Runs pbf_baseline, which lies beside this program, on dam-46 with one thread.
BaselineFigures run_baseline(std::uint64_t steps);

} // namespace scoria::bench
