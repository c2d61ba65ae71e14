#include "scene/output/step_log.h"

#include <algorithm>

namespace scoria::scene {

StepLog::StepLog(const Simulation& simulation) : peak_bytes_(simulation.stats().bytes) {}

void StepLog::step(Simulation& simulation) {
    const std::uint64_t allocations_before = simulation.stats().allocations;
    const double taken = simulation.step();
    milliseconds_.push_back(static_cast<float>(taken));
    total_ms_ += milliseconds_.back();

    const scoria_stats stats = simulation.stats();
    substeps_ += stats.substeps;
    iterations_ += stats.iterations;
    particles_ += stats.particles;
    peak_bytes_ = std::max(peak_bytes_, stats.bytes);
    if (stats.allocations != allocations_before) {
        last_allocating_step_ = stats.steps;
    }

    const char* name = nullptr;
    double stage_ms = 0;
    for (std::uint32_t index = 0;
         scoria_world_stage_time(simulation.world(), index, &name, &stage_ms) == SCORIA_OK;
         ++index) {
        if (index == stages_.size()) {
            stages_.push_back({name, 0});
        }
        stages_[index].milliseconds += stage_ms;
    }
}

double StepLog::quantile_ms(double share) const {
    if (count() == 0) {
        return 0;
    }
    std::vector<float> times = milliseconds_;
    const auto rank = times.begin() + std::lround(share * static_cast<double>(count() - 1));
    std::ranges::nth_element(times, rank);
    return *rank;
}

std::vector<StepLog::Stage> StepLog::mean_stages() const {
    std::vector<Stage> means = stages_;
    for (Stage& stage : means) {
        stage.milliseconds = mean(stage.milliseconds);
    }
    return means;
}

double StepLog::nanoseconds_per_particle() const {
    return particles_ > 0 ? total_ms_ * 1e6 / particles_ : 0;
}

double StepLog::mean(double total) const {
    return count() > 0 ? total / static_cast<double>(count()) : 0;
}

} // namespace scoria::scene
