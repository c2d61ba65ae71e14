// The case for the scenes in which everything meets.

#include "bench/cases.h"
#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>
#include <chrono>

namespace scoria::bench {
namespace {

/// Milliseconds to take a snapshot and restore it, after each step of a run.
double rollback_ms(scene::Simulation simulation) {
    std::array<scoria_snapshot, 8> ring{};
    std::chrono::duration<double, std::milli> total{};
    const std::uint64_t first = simulation.steps();
    do {
        simulation.step();
        scoria_snapshot& snapshot = ring[simulation.steps() % ring.size()];
        const auto start = std::chrono::steady_clock::now();
        scene::check(scoria_snapshot_take(simulation.world(), &snapshot));
        scene::check(scoria_snapshot_restore(simulation.world(), snapshot));
        total += std::chrono::steady_clock::now() - start;
    } while (!simulation.finished());
    return total.count() / static_cast<double>(simulation.steps() - first);
}

// 100,000 cells of water, 16,000 particles, and 50 crates that heat has reached.
scene::Scene resting_world() {
    std::string text = R"(
        world = { duration = 30, heat_time_scale = 1e5, walls = { min = [0, 0, 0], max = [24, 5, 20] } }
        particles.spacing = 0.1
        liquid = [{ solver = "grid", box = [20, 4, 20], position = [10, 2, 10] },
                  { box = [1.5, 0.6, 18], position = [21.25, 0.3, 9] }]
        body = [{ box = [0.5, 5, 20], position = [20.25, 2.5, 10] }, { box = [0.2, 5, 20], position = [22.1, 2.5, 10] },
                { box = [1.5, 5, 2], position = [21.25, 2.5, 19] },)";
    for (int crate = 0; crate < 50; ++crate) {
        text += scene::concat("{ material = 'brick', temperature = 21, box = [0.3, 0.3, 0.3], ",
                              "position = [23, 0.15, ", 0.2 + 0.39 * crate, "] },");
    }
    return {text + "]", "resting"};
}

/// Milliseconds to take a snapshot and restore it once all is at rest, and to hash the same state.
std::pair<double, double> resting_ms(const scene::Host& host) {
    scene::Simulation simulation(resting_world(), host);
    while (simulation.time() < 20) {
        simulation.step();
    }
    const auto start = std::chrono::steady_clock::now();
    simulation.hash();
    const std::chrono::duration<double, std::milli> hashing =
        std::chrono::steady_clock::now() - start;
    return {rollback_ms(std::move(simulation)), hashing.count()};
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
    const auto [rollback, hashing] = resting_ms(host_);
    figures.push_back(
        in_ref_ms("resting_rollback_ref_ms", "The same of a large world at rest", rollback));
    figures.push_back(
        in_ref_ms("resting_hash_ref_ms", "One pass over that state, for its hash", hashing));
    last.figures.insert(last.figures.begin(), figures.begin(), figures.end());
    return last;
}

} // namespace scoria::bench
