#pragma once

#include <cstdint>
#include <optional>

namespace scoria::bench {

struct BaselineFigures {
    double particles, nanoseconds_per_particle, mean_compression;

    double step_ms() const { return nanoseconds_per_particle * particles / 1e6; }
};

/// Runs pbf_baseline, which lies beside this program, on dam-46 with one thread.
BaselineFigures run_baseline(std::uint64_t steps);

/// On dam-`side`. None unless nvcc is on PATH and there is a GPU for it.
std::optional<BaselineFigures> run_cuda_baseline(int side, std::uint64_t steps);

} // namespace scoria::bench
