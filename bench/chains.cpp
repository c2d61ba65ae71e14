// The case for the scenes in which everything meets.

#include "bench/cases.h"
#include "scene/error.h"

#include <algorithm>
#include <chrono>

namespace scoria::bench {
namespace {

/// Milliseconds to take a snapshot and restore it, after each step of a run.
double rollback_ms(scene::Simulation simulation) {
    std::array<scoria_snapshot, 8> ring{};
    std::chrono::duration<double, std::milli> total{};
    do {
        simulation.step();
        scoria_snapshot& snapshot = ring[simulation.steps() % ring.size()];
        const auto start = std::chrono::steady_clock::now();
        scene::check(scoria_snapshot_take(simulation.world(), &snapshot));
        scene::check(scoria_snapshot_restore(simulation.world(), snapshot));
        total += std::chrono::steady_clock::now() - start;
    } while (!simulation.finished());
    return total.count() / static_cast<double>(simulation.steps());
}

} // namespace

// The stages and the hash are those of the last scene.
Result Benchmarks::chains() {
    std::vector<Figure> figures;
    Result last;
    for (const std::string name : {"chain-reaction", "foundry", "volcano"}) {
        const Timing timing =
            time(scene::Scene::load(name, settings_), host_.threads > 0 ? host_.threads : 2);
        std::string key = name;
        std::ranges::replace(key, '-', '_');
        figures.push_back(in_ref_ms(key + "_step_ref_ms", name + ", a step", timing.log.mean_ms()));
        figures.push_back(
            in_ref_ms(key + "_worst_ref_ms", name + ", the worst step", timing.log.quantile_ms(1)));
        last = timing.result;
    }
    figures.push_back(in_ref_ms(
        "rollback_ref_ms", "chain-reaction, a snapshot and a restore",
        rollback_ms(scene::Simulation(scene::Scene::load("chain-reaction", settings_), host_))));
    last.figures.insert(last.figures.begin(), figures.begin(), figures.end());
    return last;
}

} // namespace scoria::bench
