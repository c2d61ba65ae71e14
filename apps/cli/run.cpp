#include "commands.h"
#include "interrupts.h"
#include "terminal.h"

#include "scene/error.h"
#include "scene/output/recorder.h"
#include "scene/output/report.h"
#include "scene/text.h"
#include "stage/film/soundtrack.h"
#include "stage/hearing.h"

#include <scoria/scoria_vulkan.h>

#include <fstream>

namespace scoria::cli {
namespace {

using namespace scene;

// Of a file that is something else, the start is enough for the engine to refuse it.
std::string read_save(const std::string& path) {
    constexpr std::size_t largest_save = std::size_t{16} << 30;
    constexpr std::string_view mark = "SCORIA";
    std::string start(mark.size(), ' ');
    std::error_code ignored;
    const bool is_other = std::filesystem::is_regular_file(path, ignored) &&
                          std::ifstream(path).read(start.data(), std::ssize(start)) &&
                          start != mark;
    return is_other ? start : read_file(path, largest_save);
}

Simulation start(const SceneOptions& options, const RunOptions& run) {
    Scene scene = Scene::load(options.scene, options.settings);
    if (!run.resume) {
        return Simulation(std::move(scene), options.host);
    }
    Simulation simulation(std::move(scene), options.host, read_save(*run.resume), *run.resume);
    if (simulation.steps() > simulation.last_step()) {
        throw InputError(concat(*run.resume, ": it was saved at ", simulation.time(),
                                " s, past the duration of ", simulation.specs().duration,
                                " s, which counts from time 0; raise --duration"));
    }
    return simulation;
}

void check_sound(const std::string& file, const Simulation& simulation) {
    if (!lower_case(file).ends_with(".wav")) {
        throw InputError(concat("--sound ", in_quotes(file),
                                ": sound is written as a WAV; name a file that ends in .wav"));
    }
    const double seconds = simulation.specs().duration - simulation.time();
    if (seconds > stage::Soundtrack::longest_wav) {
        throw InputError(concat("--sound ", file, ": a WAV cannot hold ", seconds,
                                " s; lower --duration to ", stage::Soundtrack::longest_wav));
    }
}

void check_save(const SceneOptions& options, const RunOptions& run, const Scene& scene) {
    namespace fs = std::filesystem;
    std::vector<fs::path> others = scene.assets().files();
    std::error_code ignored;
    if (fs::is_regular_file(options.scene, ignored)) {
        others.emplace_back(options.scene);
    }
    if (run.sound) {
        others.emplace_back(*run.sound);
    }
    if (run.out) {
        for (const char* name :
             {Recorder::sensors_name, Recorder::events_name, Recorder::report_name}) {
            others.push_back(fs::path(*run.out) / name);
        }
    }
    const fs::path save = fs::weakly_canonical(fs::absolute(*run.save, ignored), ignored);
    for (const fs::path& other : others) {
        if (!save.empty() && save == fs::weakly_canonical(fs::absolute(other, ignored), ignored)) {
            throw InputError(concat("--save ", *run.save, ": the run reads or writes this file ",
                                    "for something else; give the save a name of its own"));
        }
    }
}

struct Tape {
    Tape(const Simulation& simulation, const std::string& file)
        : microphone(simulation, render::View{}.size), soundtrack(file) {}

    stage::Microphone microphone;
    stage::Soundtrack soundtrack;
};

void take_steps(Simulation& simulation, StepLog& log, std::optional<Recorder>& recorder,
                std::optional<Tape>& tape) {
    ProgressBar progress(simulation.steps(), simulation.last_step());
    for (std::size_t warned = 0;;) {
        for (; warned < simulation.warnings().size(); ++warned) {
            progress.clear();
            print_warning(simulation.warnings()[warned]);
        }
        if (simulation.finished() || is_interrupted()) {
            return;
        }
        log.step(simulation);
        if (recorder) {
            recorder->record_step();
        }
        if (tape) {
            tape->soundtrack.add(tape->microphone.hear_step());
        }
        progress.show(simulation.steps(), simulation.stats().particles);
    }
}

std::vector<std::vector<std::string>> comparison_of(const Simulation& simulation) {
    SCORIA_SIZED(scoria_vulkan_check, found);
    check(scoria_vulkan_get_check(simulation.world(), &found));
    std::string pairs = concat(found.pairs, " pairs listed, ", found.missing_pairs, " missing and ",
                               found.false_pairs, " false");
    if (found.wrong_pair_step > 0) {
        pairs += concat("; first particles ", found.wrong_pair[0], " and ", found.wrong_pair[1],
                        " in step ", found.wrong_pair_step);
    }
    const auto [x, y, z] = found.worst_position;
    return {{"neighbours", pairs},
            {"from the CPU", concat(to_text(found.mean_gap, 3), " spacings a step on average, and ",
                                    found.unmatched, " particles unmatched")},
            {"at worst", concat(to_text(found.worst_gap, 3), " spacings: particle ", found.worst_id,
                                " in step ", found.worst_step, ", at ", to_text(x, 4), ", ",
                                to_text(y, 4), ", ", to_text(z, 4))}};
}

void print_summary(const Simulation& simulation, const StepLog& log, const RunOptions& run) {
    const scoria_stats stats = simulation.stats();
    SCORIA_SIZED(scoria_ledger, ledger);
    check(scoria_world_ledger(simulation.world(), &ledger));
    print_line(
        concat(simulation.scene().name(), ": ", stats.time, " s in ", stats.steps, " steps"));
    std::vector<std::vector<std::string>> rows{
        {"particles", concat(stats.particles, " (", stats.awake_particles, " awake)")},
        {"mass", concat(ledger.mass.now, " kg (", ledger.mass.initial, " at the start, ",
                        ledger.mass.added, " added, ", ledger.mass.removed, " removed)")},
        {"heat", concat(ledger.heat.now, " J (", ledger.heat.initial, " at the start, ",
                        ledger.heat.added, " added, ", ledger.heat.removed, " removed)")},
        {"step", concat(to_text(log.mean_ms(), 3), " ms mean, ", to_text(log.quantile_ms(1), 3),
                        " ms worst (", stats.simd, ", ", stats.threads,
                        stats.threads == 1 ? " thread)" : " threads)")},
        {"hash", hash_text(simulation.hash())}};
    if (stats.bodies > 0) {
        rows.insert(rows.begin() + 1, {"bodies", concat(stats.bodies, " (", stats.debris,
                                                        " of them pieces and castings)")});
    }
    if (stats.device_bytes > 0) {
        rows.push_back(
            {"device", concat(stats.device, ", ",
                              to_text(static_cast<double>(stats.device_bytes) / 1e6, 4), " MB")});
    }
    if (run.compares) {
        std::ranges::move(comparison_of(simulation), std::back_inserter(rows));
    }
    if (run.out) {
        rows.push_back({"wrote", *run.out});
    }
    if (run.sound) {
        rows.push_back({"sound", *run.sound});
    }
    if (run.save) {
        rows.push_back({"saved", *run.save});
    }
    print_table(rows, "  ");
}

} // namespace

void run_scene(const SceneOptions& options, const RunOptions& run) {
    Simulation simulation = start(options, run);
    if (run.sound) {
        check_sound(*run.sound, simulation);
    }
    if (run.save) {
        check_save(options, run, simulation.scene());
    }
    catch_interrupts();

    // The outputs are opened after all input is checked, and before any time is spent.
    std::optional<Recorder> recorder;
    if (run.out) {
        recorder.emplace(simulation, *run.out,
                         run.exports ? std::optional(run.every) : std::nullopt);
    }
    std::optional<OutputFile> save;
    if (run.save) {
        save.emplace(*run.save);
    }
    std::optional<Tape> tape;
    if (run.sound) {
        tape.emplace(simulation, *run.sound);
    }

    StepLog log(simulation);
    take_steps(simulation, log, recorder, tape);

    if (save) {
        write_save(simulation, *save);
    }
    if (tape) {
        tape->soundtrack.write_wav();
    }
    if (recorder) {
        recorder->finish(log);
    }
    if (save) {
        save->commit();
    }
    print_summary(simulation, log, run);
    if (!simulation.finished()) {
        throw std::runtime_error(concat("interrupted at ", simulation.time(), " s of ",
                                        simulation.specs().duration,
                                        " s; any outputs are whole up to then"));
    }
}

} // namespace scoria::cli
