// The cases for solids that bend and break.

#include "bench/cases.h"
#include "bench/workloads.h"
#include "scene/error.h"
#include "scene/text.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <thread>

namespace scoria::bench {
namespace {

using namespace scene;

void require_steps(const Simulation& simulation) {
    if (simulation.finished()) {
        throw InputError(
            concat(simulation.scene().name(), ": there is no step to time; raise --duration"));
    }
}

// An impulse of nothing wakes a body, and leaves its motion alone.
void step_awake(Simulation& simulation, StepLog& log) {
    for (const auto& [body, state] : all_pieces(simulation.world())) {
        check(scoria_body_apply_impulse(simulation.world(), body, {0, 0, 0}, state.position));
    }
    log.step(simulation);
}

// Unlike the world's own count, it covers Jolt's heap.
double resident_kilobytes() {
    double size = 0, resident = 0;
    if (!(std::ifstream("/proc/self/statm") >> size >> resident)) {
        throw std::runtime_error("/proc/self/statm: cannot read it, so memory cannot be measured");
    }
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1000;
}

struct Act {
    std::string scene;
    StepLog log;
};

struct Tour {
    std::vector<Act> acts;
    double total_ms = 0;
    Result result;
};

// As a player would: each scene on offer is spawned, runs for its own duration, and is cleared.
Tour take_tour(Settings settings, const Host& host) {
    Simulation simulation(Scene::load("physics", settings), host);
    require_steps(simulation);
    Tour tour;
    const auto play = [&](const std::string& name, double seconds) {
        StepLog log(simulation);
        while (log.count() < simulation.specs().step_at(seconds)) {
            log.step(simulation);
        }
        tour.total_ms += log.mean_ms() * static_cast<double>(log.count());
        tour.acts.push_back({name, std::move(log)});
    };
    play(simulation.scene().name(), simulation.specs().duration);
    const std::vector<ControlSpec> controls = simulation.specs().controls;
    for (const ControlSpec& control : controls) {
        if (control.input != ControlSpec::Input::next_scene) {
            continue;
        }
        for (const ControlSpec::Choice& choice : control.choices) {
            simulation.clear();
            simulation.set(simulation.scene().setting_for(control, choice.value));
            simulation.spawn_scene();
            play(choice.label,
                 std::min(Scene::load(simulation.specs().spawn.scene).specs().duration,
                          simulation.specs().duration));
        }
    }
    tour.result = {{}, {}, simulation.hash(), simulation.stats().simd};
    return tour;
}

} // namespace

Result Benchmarks::pile(bool is_soft) {
    Simulation simulation(cube_pile(is_soft, settings_), {threads(), host_.simd, host_.device});
    require_steps(simulation);
    StepLog log(simulation);
    while (!simulation.finished()) {
        step_awake(simulation, log);
    }
    const std::vector<Piece> cubes = all_pieces(simulation.world());
    const auto awake =
        std::ranges::count(cubes, false, [](const Piece& cube) { return cube.state.asleep; });
    return with(summarise(simulation, log),
                {in_ref_ms("step_ref_ms", "a step", log.mean_ms()),
                 in_ref_ms("worst_ref_ms", "the worst step", log.quantile_ms(1)),
                 {"awake", "awake at the end", static_cast<double>(awake), "bodies"},
                 {"height_m", "its height at the end", whole_of(cubes).bounds.max.y, "m"}});
}

Result Benchmarks::soft_pile() {
    return pile(true);
}

Result Benchmarks::stone_pile() {
    return pile(false);
}

Result Benchmarks::cantilever() {
    Simulation simulation(held_beam(settings_), {threads(), host_.simd, host_.device});
    require_steps(simulation);
    const scoria_body beam = simulation.pieces("beam").at(0).body;
    const auto tip = [&] {
        const std::optional<Spot> spot = locate(simulation.world(), beam, {0.5, 0, 0});
        return spot ? spot->position.y : NAN;
    };
    const double start = tip();
    StepLog log(simulation);
    double sag = 0;
    while (!simulation.finished()) {
        step_awake(simulation, log);
        sag += start - tip();
    }
    return with(
        summarise(simulation, log),
        {in_ref_ms("step_ref_ms", "a step", log.mean_ms()),
         {"sag_mm", "the tip's mean sag", 1000 * sag / static_cast<double>(log.count()), "mm"}});
}

Result Benchmarks::shatter() {
    Simulation simulation(thrown_pane(settings_), {threads(), host_.simd, host_.device});
    require_steps(simulation);
    simulation.spawn_body();
    StepLog log(simulation);
    double breaking_ms = 0;
    while (!simulation.finished()) {
        const bool was_whole = simulation.stats().pieces == 0;
        log.step(simulation);
        breaking_ms = was_whole ? log.quantile_ms(1) : breaking_ms;
    }
    return with(summarise(simulation, log),
                {in_ref_ms("worst_ref_ms", "the worst step", log.quantile_ms(1)),
                 in_ref_ms("breaking_ref_ms", "the worst up to its first break", breaking_ms),
                 in_ref_ms("step_ref_ms", "a step", log.mean_ms()),
                 {"pieces", "pieces", 1.0 * simulation.stats().bodies}});
}

Result Benchmarks::rubble() {
    Simulation simulation(thrown_slabs(500, settings_), {threads(), host_.simd, host_.device});
    do {
        simulation.step();
    } while (!simulation.finished() &&
             (simulation.stats().pieces == 0 || simulation.stats().awake_pieces > 0));
    const double fell_asleep = simulation.time();
    StepLog log(simulation);
    while (log.count() < 200) {
        log.step(simulation);
    }
    const scoria_stats stats = simulation.stats();
    return with(summarise(simulation, log),
                {in_ref_ms("step_ref_ms", "a step", log.mean_ms()),
                 {"pieces", "pieces", 1.0 * stats.pieces},
                 {"timed_from_s", "timed from", fell_asleep, "s"},
                 {"still_awake", "awake at the end", 1.0 * stats.awake_pieces, "pieces"}});
}

Result Benchmarks::panes() {
    // Caches fill and are swept, so each half is judged by its peak.
    constexpr std::size_t batches = 2, panes_a_batch = 100, steps_a_pane = 10;
    struct Batch {
        StepLog log;
        double kilobytes, resident;
    };
    Simulation simulation(thrown_pane(settings_), {threads(), host_.simd, host_.device});
    std::vector<Batch> done;
    double pieces = 0;
    while (done.size() < batches) {
        StepLog log(simulation);
        for (std::size_t pane = 0; pane < panes_a_batch; ++pane) {
            simulation.spawn_body();
            for (std::size_t step = 0; step < steps_a_pane; ++step) {
                log.step(simulation);
            }
            pieces += simulation.stats().bodies;
            simulation.clear();
        }
        const double kilobytes = static_cast<double>(log.peak_bytes()) / 1000;
        done.push_back({std::move(log), kilobytes, resident_kilobytes()});
    }
    const Batch &early = done.front(), &last = done.back();
    return with(
        summarise(simulation, last.log),
        {{"late_against_early", "time late against early", last.log.mean_ms() / early.log.mean_ms(),
          "times"},
         {"world_peak_kb", "the world's peak memory", last.kilobytes, "kB"},
         {"world_growth_kb", "which grew by", last.kilobytes - early.kilobytes, "kB"},
         {"process_growth_kb", "the process's grew by", last.resident - early.resident, "kB"},
         {"pieces", "pieces a pane", pieces / (batches * panes_a_batch)},
         in_ref_ms("step_ref_ms", "a step", last.log.mean_ms())});
}

Result Benchmarks::tour() {
    const Tour one = take_tour(settings_, {1, host_.simd, host_.device});
    Result result = one.result;
    for (const auto& [name, log] : one.acts) {
        result.figures.push_back(in_ref_ms(name + "_ref_ms", name + ", a step", log.mean_ms()));
        result.figures.push_back(
            in_ref_ms(name + "_worst_ref_ms", "  the worst", log.quantile_ms(1)));
    }
    result.figures.push_back({"total_ms_on_1", "all on 1 thread", one.total_ms, "ms"});

    const std::uint32_t most =
        host_.threads > 0 ? host_.threads : std::max(std::thread::hardware_concurrency(), 2U);
    for (std::uint32_t count = 1; count < most;) {
        count = std::min(2 * count, most);
        const Tour many = take_tour(settings_, {count, host_.simd, host_.device});
        if (many.result.hash != one.result.hash) {
            throw std::runtime_error("tour: the hash depends on the threads; please report this");
        }
        result.figures.push_back({concat("total_ms_on_", count),
                                  concat("all on ", count, " threads"), many.total_ms, "ms"});
    }
    return result;
}

} // namespace scoria::bench
