// The cases for grid water.

#include "bench/cases.h"
#include "bench/workloads.h"

#include <chrono>

namespace scoria::bench {
namespace {

using namespace scene;

StepLog run_out(Simulation& simulation) {
    StepLog log(simulation);
    do {
        log.step(simulation);
    } while (!simulation.finished());
    return log;
}

} // namespace

Result Benchmarks::grid_dam_break() {
    Simulation one(grid_dam(settings_), {1, host_.simd});
    Simulation two(grid_dam(settings_), {2, host_.simd});
    StepLog log(one);
    StepLog other(two);
    double cell_substeps = 0;
    do {
        log.step(one);
        other.step(two);
        cell_substeps += static_cast<double>(one.stats().awake_cells) * one.stats().water_substeps;
    } while (!one.finished());
    const double ms =
        log.mean_ms() * static_cast<double>(log.count()) / std::max(cell_substeps, 1.0);
    Figure cell = in_ref_ms("cell_ref_ns", "a cell, for a substep", 1e6 * ms);
    cell.unit = "ref-ns";
    return with(
        summarise(one, log),
        {cell,
         {"two_threads", "two threads against one", log.mean_ms() / other.mean_ms(), "times"},
         {"awake_cells", "awake at the end", 1.0 * one.stats().awake_cells, "cells"}});
}

Result Benchmarks::planet() {
    const auto began = std::chrono::steady_clock::now();
    Simulation resting(ocean_planet(60000, settings_), {threads(), host_.simd});
    const std::chrono::duration<double> loading = std::chrono::steady_clock::now() - began;
    const StepLog at_rest = run_out(resting);
    Simulation wider(ocean_planet(600000, settings_), {threads(), host_.simd});
    const StepLog wider_at_rest = run_out(wider);
    Simulation busy(Scene::load("water-planet", settings_),
                    {host_.threads > 0 ? host_.threads : 2, host_.simd});
    const StepLog log = run_out(busy);
    return with(
        summarise(busy, log),
        {{"load_s", "a resting planet loads in", loading.count(), "s"},
         {"resting_kb", "and takes", static_cast<double>(at_rest.peak_bytes()) / 1000, "kB"},
         in_ref_ms("resting_ref_ms", "a step of it", at_rest.mean_ms()),
         in_ref_ms("wider_ref_ms", "of one ten times as wide", wider_at_rest.mean_ms()),
         in_ref_ms("step_ref_ms", "with a ship and a mine", log.mean_ms()),
         in_ref_ms("worst_ref_ms", "the worst of those", log.quantile_ms(1)),
         {"busy_kb", "its memory", static_cast<double>(log.peak_bytes()) / 1000, "kB"}});
}

} // namespace scoria::bench
