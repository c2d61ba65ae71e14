// The case for fire.

#include "bench/cases.h"
#include "bench/workloads.h"
#include "scene/error.h"

namespace scoria::bench {
namespace {

using namespace scene;

Simulation lit(Scene scene, const Host& host) {
    Simulation simulation(std::move(scene), host);
    while (simulation.time() < 1.1) {
        simulation.step();
    }
    if (simulation.finished()) {
        throw InputError("blaze: there is no step to time; raise --duration");
    }
    return simulation;
}

struct Burning {
    Burning(Scene scene, const Host& host)
        : simulation(lit(std::move(scene), host)), log(simulation) {}

    void run_for(int steps) {
        for (int step = 0; step < steps && !simulation.finished(); ++step) {
            log.step(simulation);
        }
    }

    Simulation simulation;
    StepLog log;
};

} // namespace

// In ten seconds at a scale of 1 they come into full flame, and at 25 all catch and burn away.
Result Benchmarks::blaze() {
    const Host host{threads(), host_.simd, host_.device};
    Burning usual(burning_crates(1000, 100, 1, settings_), host);
    Burning colder(burning_crates(9100, 100, 1, settings_), host);
    Burning hotter(burning_crates(10000, 1000, 1, settings_), host);
    Burning falling(burning_crates(1000, 100, 25, settings_), host);
    // By turns, so that a machine's slow spells fall on all alike.
    while (!usual.simulation.finished()) {
        for (Burning* burning : {&usual, &colder, &hotter, &falling}) {
            burning->run_for(30);
        }
    }
    const double step_ms = usual.log.mean_ms();
    return with(
        summarise(usual.simulation, usual.log),
        {in_ref_ms("step_ref_ms", "a step", step_ms),
         in_ref_ms("worst_ref_ms", "the worst step", usual.log.quantile_ms(1)),
         in_ref_ms("falling_ref_ms", "a step, as all of them catch and fall",
                   falling.log.mean_ms()),
         {"more_cold", "with ten times as many cold", colder.log.mean_ms() / step_ms, "times"},
         {"more_alight", "with ten times as many alight", hotter.log.mean_ms() / step_ms,
          "times"}});
}

} // namespace scoria::bench
