// The cases for bodies and heat.

#include "bench/baseline.h"
#include "bench/cases.h"
#include "bench/workloads.h"
#include "scene/error.h"
#include "scene/pieces.h"

#include <algorithm>
#include <chrono>
#include <set>

namespace scoria::bench {
namespace {

using namespace scene;

double stage_ms(const StepLog& log, const std::string& name) {
    const std::vector<StepLog::Stage> stages = log.mean_stages();
    const auto found = std::ranges::find(stages, name, &StepLog::Stage::name);
    if (found == stages.end()) {
        throw InputError("no step was timed, or none has the stage " + name + "; raise --duration");
    }
    return found->milliseconds;
}

// A renderer asks for a mesh, outside the step, whenever a body's key has changed.
double time_new_meshes(scoria_world world, std::set<std::uint64_t>& known) {
    const std::vector<Piece> pieces = all_pieces(world);
    const auto start = std::chrono::steady_clock::now();
    for (const Piece& piece : pieces) {
        if (known.insert(piece.state.mesh_key).second) {
            SCORIA_SIZED(scoria_mesh_view, mesh);
            check(scoria_body_get_mesh(world, piece.body, &mesh));
        }
    }
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

double count_awake(scoria_world world) {
    return static_cast<double>(std::ranges::count_if(
        all_pieces(world), [](const Piece& piece) { return !piece.state.asleep; }));
}

} // namespace

Figure Benchmarks::in_ref_ms(std::string key, std::string label, double milliseconds) {
    constexpr std::uint64_t steps_of_dam_46 = 240;
    if (!baseline_step_ms_) {
        baseline_step_ms_ = run_baseline(steps_of_dam_46).step_ms();
    }
    return {std::move(key), std::move(label), milliseconds * 140 / *baseline_step_ms_, "ref-ms"};
}

Result Benchmarks::melt() {
    const auto built_in = std::ranges::find(built_in_scenes(), "melt", &BuiltInScene::name);
    std::vector<Setting> settings{parse_setting("world.duration=25")};
    settings.insert(settings.end(), settings_.begin(), settings_.end());
    const Timing run =
        time({built_in->text, "melt", settings}, host_.threads > 0 ? host_.threads : 2);
    return with(run.result,
                {in_ref_ms("step_ref_ms", "a step", run.log.mean_ms()),
                 in_ref_ms("worst_ref_ms", "the worst step", run.log.quantile_ms(1)),
                 in_ref_ms("heat_ref_ms", "its heat", stage_ms(run.log, "heat")),
                 in_ref_ms("form_ref_ms", "its changes of form", stage_ms(run.log, "form")),
                 in_ref_ms("bodies_ref_ms", "its bodies", stage_ms(run.log, "bodies"))});
}

Result Benchmarks::pit() {
    Simulation simulation(heated_block(settings_), {threads(), host_.simd, host_.device});
    const auto mass = [&] { return whole_of(simulation.pieces("block")).mass; };
    const double first_mass = mass();
    StepLog log(simulation);
    double surface_ms = 0;
    std::set<std::uint64_t> meshes;
    while (!simulation.finished()) {
        log.step(simulation);
        surface_ms += time_new_meshes(simulation.world(), meshes);
    }
    const double in_step = stage_ms(log, "heat") + stage_ms(log, "form") + stage_ms(log, "bodies");
    surface_ms /= static_cast<double>(log.count());
    return with(summarise(simulation, log),
                {in_ref_ms("block_ref_ms", "heat, collider and surface", in_step + surface_ms),
                 in_ref_ms("surface_ref_ms", "of that, the mesh for drawing", surface_ms),
                 {"melted_percent", "melted", 100 * (1 - mass() / first_mass), "%"}});
}

Result Benchmarks::sleeping_crates() {
    Simulation simulation(crates(1000, settings_), {threads(), host_.simd, host_.device});
    do {
        simulation.step();
    } while (!simulation.finished() && count_awake(simulation.world()) > 0);
    const double fell_asleep = simulation.time();
    StepLog log(simulation);
    while (log.count() < 200) {
        log.step(simulation);
    }
    return with(summarise(simulation, log),
                {in_ref_ms("step_ref_ms", "a step", log.mean_ms()),
                 {"timed_from_s", "timed from", fell_asleep, "s"},
                 {"still_awake", "awake at the end", count_awake(simulation.world()), "bodies"}});
}

} // namespace scoria::bench
