#pragma once

#include "scene/simulation.h"

namespace scoria::scene {

/// What the steps of a run cost. All figures are zero until a step is logged.
class StepLog {
public:
    struct Stage {
        std::string name;
        double milliseconds;
    };

    explicit StepLog(const Simulation& simulation);

    /// Takes a step and notes it.
    void step(Simulation& simulation);

    std::size_t count() const { return milliseconds_.size(); }
    double mean_ms() const { return mean(total_ms_); }

    /// The time that this share of the steps stayed within: 0.5 for the median, 1 for the worst.
    double quantile_ms(double share) const;
    std::vector<Stage> mean_stages() const;
    double mean_substeps() const { return mean(substeps_); }
    double mean_iterations() const { return mean(iterations_); }
    double mean_particles() const { return mean(particles_); }

    /// The wall time of one particle for one step.
    double nanoseconds_per_particle() const;
    std::uint64_t peak_bytes() const { return peak_bytes_; }

    /// The number of the latest step that took memory from the allocator; 0 if none did.
    std::uint64_t last_allocating_step() const { return last_allocating_step_; }

private:
    double mean(double total) const;

    std::vector<float> milliseconds_;
    std::vector<Stage> stages_;
    double total_ms_ = 0, substeps_ = 0, iterations_ = 0, particles_ = 0;
    std::uint64_t peak_bytes_, last_allocating_step_ = 0;
};

} // namespace scoria::scene
