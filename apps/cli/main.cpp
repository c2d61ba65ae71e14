// The command line. The only file that sees CLI11.

#include "commands.h"
#include "terminal.h"

#include "bench/cases.h"
#include "render/device.h"
#include "sandbox/play.h"
#include "scene/error.h"
#include "scene/text.h"

#include <CLI/CLI.hpp>

#include <csignal>

namespace scoria::cli {
namespace {

using scene::concat;
using scene::InputError;

constexpr int exit_failure = 1, exit_bad_input = 2;

constexpr const char* examples = R"(Examples:
  scoria scenes
  scoria play water-wheel
  scoria watch fountain
  scoria render pour -o pour.gif
  scoria render my.toml -o my.png --duration 2 --size 1920x1080
  scoria run pour
  scoria run my.toml --out results --export --every 0.05
  scoria run fountain --duration 60 --set emitter.jet.flow=0.002
  scoria run my.toml --sound my.wav
  scoria run pour --duration 2 --save half.save
  scoria run pour --resume half.save
  scoria run flood --device gpu
  scoria check my.toml
  scoria bench dam-46

Exit status: 0 done, 2 bad input, 1 any other failure.)";

struct Arguments {
    SceneOptions options;
    RunOptions run;
    RenderOptions render;
    std::vector<std::string> settings, cases;
    std::optional<std::string> duration, window_size;
    std::string device = "cpu";
    bool json = false;
};

std::vector<std::string> simd_targets() {
    std::vector<std::string> names;
    while (const char* name = scoria_simd_target(static_cast<std::uint32_t>(names.size()))) {
        names.emplace_back(name);
    }
    return names;
}

void add_host_flags(CLI::App& app, Arguments& arguments) {
    app.add_option("--threads", arguments.options.host.threads, "Default: one a processor")
        ->option_text("N")
        ->check(CLI::Range(1, 256));
    app.add_option("--simd", arguments.options.host.simd, "A SIMD target; `list` names them")
        ->option_text("NAME");
    app.add_option("--device", arguments.device, "Where the particles run")
        ->option_text("cpu|gpu")
        ->check(CLI::IsMember({"cpu", "gpu"}));
}

CLI::App& add_command(CLI::App& app, const char* name, const char* purpose, Arguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, purpose);
    command.add_option("--duration", arguments.duration, "Simulated seconds, from time 0")
        ->option_text("S");
    command.add_option("--set", arguments.settings, "Changes a key of the scene; may be repeated")
        ->option_text("KEY=VALUE")
        ->allow_extra_args(false);
    add_host_flags(command, arguments);
    return command;
}

void add_scene(CLI::App& command, Arguments& arguments) {
    command.add_option("SCENE", arguments.options.scene, "A TOML file, or a built-in scene's name");
}

void add_render_flags(CLI::App& command, RenderOptions& flags) {
    command.add_option("-o,--output", flags.file, "A .png of the last step, a .gif or an .mp4")
        ->option_text("FILE");
    command.add_option("--size", flags.size, "Default 1280x720, or 640x360 for a GIF")
        ->option_text("WxH");
    command.add_option("--fps", flags.fps, "A film's frames a second; default 30")
        ->option_text("N");
    command.add_option("--from", flags.from, "When a film starts; default 0")->option_text("S");
    command.add_option("--samples", flags.samples, "For each pixel; default 4, or 1 for a film")
        ->option_text("N")
        ->check(CLI::Range(1, 256));
    command
        .add_option("--liquid", flags.liquid,
                    "surface, or particles coloured by material, speed or temperature")
        ->option_text("STYLE");
}

void describe_commands(CLI::App& app, Arguments& arguments) {
    app.set_version_flag("--version", concat("scoria ", scoria_version()));
    app.require_subcommand(0, 1);
    add_host_flags(app, arguments);

    CLI::App& run = add_command(app, "run", "Simulate a scene without a window", arguments);
    add_scene(run, arguments);
    CLI::Option* out =
        run.add_option("--out", arguments.run.out, "Writes sensors.csv, events.jsonl, report.json")
            ->option_text("DIR");
    CLI::Option* exports =
        run.add_flag("--export", arguments.run.exports, "Also writes frames/*.ply")->needs(out);
    run.add_option("--every", arguments.run.every, "Seconds between frames; default 0.1")
        ->option_text("S")
        ->needs(exports);
    run.add_option("--sound", arguments.run.sound, "Writes what the scene's view hears")
        ->option_text("FILE.wav");
    run.add_flag("--compare", arguments.run.compares,
                 "Runs on the GPU, and checks each step against the CPU");
    run.add_option("--save", arguments.run.save, "Saves the world at the end")->option_text("FILE");
    run.add_option("--resume", arguments.run.resume, "Goes on from a save of the same scene")
        ->option_text("FILE");

    CLI::App& render = add_command(app, "render", "Draw a scene to a PNG, GIF or MP4", arguments);
    add_scene(render, arguments);
    add_render_flags(render, arguments.render);
    add_scene(add_command(app, "watch", "Show a scene as text art in the terminal", arguments),
              arguments);

    CLI::App& play = add_command(app, "play", "Play with a scene in a window", arguments);
    play.add_option("SCENE", arguments.options.scene, "A scene or a model; by default, pick one");
    play.add_option("--size", arguments.window_size, "The window's")->option_text("WxH");

    add_scene(add_command(app, "check", "Load a scene and say what it would make", arguments),
              arguments);
    app.add_subcommand("scenes", "List the built-in scenes");
    add_scene(add_command(app, "materials", "Print the table of materials", arguments), arguments);

    CLI::App& timing = add_command(app, "bench", "Run the benchmarks", arguments);
    timing.add_option("CASE", arguments.cases,
                      concat("A scene, ", scene::alternatives(bench::Benchmarks::names(true)),
                             "; or all. Default: those that need no Vulkan"));
    timing.add_flag("--json", arguments.json, "Prints the figures as JSON");

    // Unlike a footer, what a callback returns is not inherited by the commands.
    app.footer([] { return examples; });
    app.get_formatter()->enable_footer_formatting(false);
}

void resolve_simd(std::string& simd) {
    const std::vector<std::string> targets = simd_targets();
    for (const std::string& target : targets) {
        if (scene::lower_case(target) == scene::lower_case(simd)) {
            simd = target;
            return;
        }
    }
    throw InputError(concat("--simd ", simd, ": this build or this processor lacks it; use ",
                            scene::alternatives(targets)));
}

using DeviceOwner =
    std::unique_ptr<scoria_device,
                    decltype([](scoria_device* device) { scoria_vulkan_destroy(device); })>;

DeviceOwner open_gpu(bool checks) {
    scoria_vulkan_def def;
    scoria_vulkan_def_init(&def);
    def.check = checks;
    scoria_device* device = nullptr;
    if (scoria_vulkan_create(&def, &device) != SCORIA_OK) {
        throw std::runtime_error(concat("--device gpu: ", scoria_last_error()));
    }
    return DeviceOwner(device);
}

void finish_options(Arguments& arguments) {
    arguments.options.on_gpu = arguments.device == "gpu" || arguments.run.compares;
    if (!arguments.options.host.simd.empty()) {
        resolve_simd(arguments.options.host.simd);
    }
    if (!std::isfinite(arguments.run.every) || arguments.run.every < 1e-9) {
        throw InputError(
            concat("--every ", arguments.run.every, ": it must be a time of at least 1e-9 s"));
    }
    for (const std::optional<std::string>& path : {arguments.run.out, arguments.run.save}) {
        if (path && path->empty()) {
            throw InputError("--out or --save: the path is empty; name a folder or a file");
        }
    }
    for (const std::string& text : arguments.settings) {
        arguments.options.settings.push_back(scene::parse_setting(text));
    }
    if (arguments.duration) {
        // TOML has no ".5", which is a fair way to write a time on a command line.
        const std::string& text = *arguments.duration;
        const scene::Place place = scene::Place::named(concat("--duration ", text));
        arguments.options.settings.push_back(
            {{"world", "duration"},
             scene::parse_toml_value(text.starts_with('.') ? "0" + text : text, place),
             place});
    }
}

int dispatch(const CLI::App& app, Arguments& arguments) {
    if (arguments.options.host.simd == "list") {
        for (const std::string& target : simd_targets()) {
            print_line(target);
        }
        return 0;
    }
    if (app.get_subcommands().empty()) {
        std::fputs(app.help().c_str(), stderr);
        return exit_bad_input;
    }
    finish_options(arguments);
    const std::string command = app.get_subcommands().front()->get_name();
    // What draws runs its particles on the device that it draws with.
    const bool draws = command == "render" || command == "play";
    const DeviceOwner device =
        arguments.options.on_gpu && !draws ? open_gpu(arguments.run.compares) : nullptr;
    arguments.options.host.device = device.get();
    if (command == "scenes") {
        list_scenes();
    } else if (command == "materials") {
        list_materials(arguments.options);
    } else if (command == "bench") {
        run_benchmarks(arguments.options, arguments.cases, arguments.json);
    } else if (command == "play") {
        const std::optional<std::string>& size = arguments.window_size;
        sandbox::play({arguments.options.scene, arguments.options.settings, arguments.options.host,
                       size ? std::optional(parse_size(*size)) : std::nullopt,
                       arguments.duration.has_value(), arguments.options.on_gpu});
    } else if (arguments.options.scene.empty()) {
        throw InputError(concat(command, ": SCENE is missing; name a file, or one of the built-in ",
                                "scenes that `scoria scenes` lists"));
    } else if (command == "check") {
        check_scene(arguments.options);
    } else if (command == "render") {
        render_scene(arguments.options, arguments.render);
    } else if (command == "watch") {
        watch_scene(arguments.options);
    } else {
        run_scene(arguments.options, arguments.run);
    }
    return 0;
}

int run_program(int argc, char** argv) {
    CLI::App app("Scoria: things that flow, melt, freeze, burn, bend, dent and break.", "scoria");
    Arguments arguments;
    describe_commands(app, arguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_bad_input;
    }
    const int status = dispatch(app, arguments);
    if (std::fflush(stdout) != 0) {
        throw std::runtime_error("cannot write to standard output");
    }
    return status;
}

} // namespace
} // namespace scoria::cli

int main(int argc, char** argv) {
    scoria::render::find_bundled_drivers();
    // A file that meets the size limit is then an error like a full disk, and is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return scoria::cli::run_program(argc, argv);
    } catch (const scoria::scene::InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return scoria::cli::exit_bad_input;
    } catch (const std::bad_alloc&) {
        std::fputs("out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    return scoria::cli::exit_failure;
}
