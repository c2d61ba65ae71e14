#include "sandbox/meters.h"

#include "stage/stage.h"

#include <algorithm>
#include <numeric>

namespace scoria::sandbox {

void Recent::add(double reading) {
    readings_.push_back(reading);
    if (readings_.size() > length_) {
        readings_.pop_front();
    }
}

double Recent::mean() const {
    return std::accumulate(readings_.begin(), readings_.end(), 0.0) /
           static_cast<double>(std::max<std::size_t>(readings_.size(), 1));
}

double Recent::worst() const {
    return readings_.empty() ? 0 : std::ranges::max(readings_);
}

void StageTimes::add(const char* name, double milliseconds) {
    auto stage = std::ranges::find(stages, name, &Stage::name);
    if (stage == stages.end()) {
        stage = stages.insert(stage, {name, Recent(30)});
    }
    stage->milliseconds.add(milliseconds);
}

double StageTimes::total() const {
    double sum = 0;
    for (const Stage& stage : stages) {
        sum += stage.milliseconds.mean();
    }
    return sum;
}

std::vector<Budget> budgets_of(const scene::Simulation& simulation) {
    const scoria_stats stats = simulation.stats();
    const std::uint32_t debris_budget = simulation.specs().world.debris_budget;
    const std::uint32_t castings = stats.debris - stats.pieces;
    std::vector<Budget> budgets{
        {"Particles", stats.particles, stats.particle_budget,
         "The particle budget is full, so emitters pause and melt waits. Raise particles.budget."},
        {"Awake cells", stats.awake_cells,
         stage::has_grid_water(simulation.specs()) ? stats.water_budget : 0,
         "The water budget is full, so its clock slows. Raise water.budget."},
        {"Spray", stats.spray_particles, stats.spray_budget,
         "The spray budget is full, so less is made. Raise particles.spray_budget."},
        {"Debris", stats.pieces, stats.pieces > 0 ? debris_budget : 0,
         "The debris budget is full, so old pieces go. Raise world.debris_budget."},
        {"Castings", castings, castings > 0 ? debris_budget : 0,
         "The debris budget is full, so what freezes waits. Raise world.debris_budget."},
    };
    std::erase_if(budgets, [](const Budget& budget) { return budget.limit == 0; });
    return budgets;
}

} // namespace scoria::sandbox
