#include "bench/cases.h"

#include "bench/baseline.h"
#include "bench/compression.h"
#include "bench/workloads.h"
#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>
#include <array>

namespace scoria::bench {
namespace {

using namespace scene;

double compression_now(const Simulation& simulation) {
    SCORIA_SIZED(scoria_particle_view, view);
    check(scoria_particles_map(simulation.world(), SCORIA_PARTICLE_POSITION, {0, 0, 0}, &view));
    return mean_compression({view.position, std::size_t{3} * view.count},
                            simulation.specs().world.particle_spacing);
}

} // namespace

Result summarise(const Simulation& simulation, const StepLog& log) {
    const scoria_stats stats = simulation.stats();
    return {{{"threads", "threads", static_cast<double>(stats.threads)},
             {"particles", "particles", log.mean_particles()},
             {"substeps", "substeps", log.mean_substeps()},
             {"ns_per_particle_step", "a particle-step", log.nanoseconds_per_particle(), "ns"},
             {"worst_ms", "the worst step", log.quantile_ms(1), "ms"},
             {"step_ms", "a step", log.mean_ms(), "ms"}},
            log.mean_stages(),
            simulation.hash(),
            stats.simd};
}

Result with(Result result, std::initializer_list<Figure> figures) {
    result.figures.insert(result.figures.begin(), figures);
    return result;
}

std::span<const Benchmarks::Case> Benchmarks::cases() {
    static constexpr std::array<Case, 26> all{{{"dam-46", &Benchmarks::dam_46},
                                               {"dam-100", &Benchmarks::dam_100},
                                               {"dam-100-short", &Benchmarks::dam_100_short},
                                               {"sleep", &Benchmarks::sleep},
                                               {"far", &Benchmarks::far},
                                               {"bowl", &Benchmarks::bowl},
                                               {"melt", &Benchmarks::melt},
                                               {"pit", &Benchmarks::pit},
                                               {"crates", &Benchmarks::sleeping_crates},
                                               {"soft-pile", &Benchmarks::soft_pile},
                                               {"stone-pile", &Benchmarks::stone_pile},
                                               {"cantilever", &Benchmarks::cantilever},
                                               {"shatter", &Benchmarks::shatter},
                                               {"rubble", &Benchmarks::rubble},
                                               {"panes", &Benchmarks::panes},
                                               {"tour", &Benchmarks::tour},
                                               {"blaze", &Benchmarks::blaze},
                                               {"chains", &Benchmarks::chains},
                                               {"grid-dam", &Benchmarks::grid_dam_break},
                                               {"planet", &Benchmarks::planet},
                                               {"draw-million", &Benchmarks::draw_million, true},
                                               {"draw-wheel", &Benchmarks::draw_wheel, true},
                                               {"gpu-dam-100", &Benchmarks::gpu_dam<100>, true},
                                               {"gpu-dam-160", &Benchmarks::gpu_dam<160>, true},
                                               {"gpu-dam-216", &Benchmarks::gpu_dam<216>, true},
                                               {"gpu-melt", &Benchmarks::gpu_melt, true}}};
    return all;
}

std::vector<std::string> Benchmarks::names(bool with_vulkan) {
    std::vector<std::string> result;
    for (const Case& named : cases()) {
        if (with_vulkan || !named.needs_vulkan) {
            result.emplace_back(named.name);
        }
    }
    return result;
}

void Benchmarks::validate(const std::string& name) const {
    if (std::ranges::find(cases(), name, &Case::name) == cases().end()) {
        try {
            Scene::load(name, settings_);
        } catch (const InputError& error) {
            throw InputError(
                concat(error.what(), "\nA case is a scene, ", alternatives(names(true))));
        }
    }
}

Result Benchmarks::run(const std::string& name) {
    const auto named = std::ranges::find(cases(), name, &Case::name);
    return named != cases().end() ? (this->*named->run)()
                                  : time(Scene::load(name, settings_), threads()).result;
}

Benchmarks::Timing Benchmarks::time(Scene scene, std::uint32_t thread_count,
                                    bool measures_compression) const {
    Simulation simulation(std::move(scene), {thread_count, host_.simd, host_.device});
    if (simulation.finished()) {
        throw InputError(
            concat(simulation.scene().name(), ": there is no step to time; raise ", "--duration"));
    }
    StepLog log(simulation);
    double compression = 0, samples = 0;
    while (!simulation.finished()) {
        log.step(simulation);
        if (measures_compression && (simulation.steps() % 10 == 0 || simulation.finished())) {
            compression += compression_now(simulation);
            ++samples;
        }
    }
    return {log, summarise(simulation, log), compression / std::max(samples, 1.0)};
}

Result Benchmarks::dam_46() {
    const std::uint32_t several = host_.threads > 1 ? host_.threads : 2;
    const Timing one = time(dam(46, settings_), 1, true);
    const Timing many = time(dam(46, settings_), several);
    if (many.result.hash != one.result.hash) {
        throw std::runtime_error("dam-46: the hash depends on the threads; please report this");
    }
    const BaselineFigures baseline = run_baseline(one.log.count());
    baseline_step_ms_ = baseline.step_ms();
    const std::string on_several = concat(" on ", several, " threads");
    return with(
        one.result,
        {{"times_baseline", "speed against the baseline",
          baseline.nanoseconds_per_particle / one.log.nanoseconds_per_particle(), "times"},
         {"thread_speedup", "speed" + on_several, one.log.mean_ms() / many.log.mean_ms(), "times"},
         {"compression_percent", "mean compression", 100 * one.compression, "%"},
         {"baseline_compression_percent", "the baseline's compression",
          100 * baseline.mean_compression, "%"},
         {"baseline_step_ms", "the baseline's step", baseline.step_ms(), "ms"},
         {"threaded_step_ms", "a step" + on_several, many.log.mean_ms(), "ms"}});
}

Result Benchmarks::dam_100() {
    return million(240);
}

// The step shrinks as the column grows, which keeps the work of holding it up about the same.
Result Benchmarks::dam_100_short() {
    return million(520);
}

Result Benchmarks::million(double rate) {
    const Timing small = time(dam(46, settings_), threads());
    const Timing large = time(dam(100, settings_, rate), threads());
    return with(
        large.result,
        {{"cost_against_dam_46", "a particle's cost against dam-46",
          large.log.nanoseconds_per_particle() / small.log.nanoseconds_per_particle(), "times"},
         {"bytes_per_particle", "memory a particle",
          static_cast<double>(large.log.peak_bytes()) / large.log.mean_particles(), "bytes"}});
}

Result Benchmarks::sleep() {
    Simulation simulation(deep_tank(settings_), {threads(), host_.simd, host_.device});
    StepLog waking(simulation);
    do {
        waking.step(simulation);
    } while (!simulation.finished() && simulation.stats().awake_particles > 0);
    const Result result = summarise(simulation, waking);
    if (const std::uint32_t awake = simulation.stats().awake_particles; awake > 0) {
        return with(result, {{"still_awake", "still awake at the end", 1.0 * awake, "particles"}});
    }
    const double fell_asleep = simulation.time();
    StepLog sleeping(simulation);
    while (sleeping.count() < 200) {
        sleeping.step(simulation);
    }
    return with(result, {{"asleep_after_s", "asleep after", fell_asleep, "s"},
                         {"asleep_percent", "cost asleep against awake",
                          100 * sleeping.mean_ms() / waking.mean_ms(), "%"},
                         {"asleep_step_ms", "a step asleep", sleeping.mean_ms(), "ms"}});
}

Result Benchmarks::far() {
    const Timing close = time(two_pools(1, settings_), threads());
    const Timing apart = time(two_pools(50'000, settings_), threads());
    return with(apart.result,
                {{"cost_against_side_by_side", "50 km apart against side by side",
                  apart.log.mean_ms() / close.log.mean_ms(), "times"},
                 {"side_by_side_step_ms", "a step side by side", close.log.mean_ms(), "ms"}});
}

Result Benchmarks::bowl() {
    return time(bowl_pour(settings_), threads()).result;
}

} // namespace scoria::bench
