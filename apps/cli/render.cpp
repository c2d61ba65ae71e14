// `scoria render`: a scene into a PNG, a GIF or an MP4.

#include "commands.h"
#include "interrupts.h"
#include "terminal.h"

#include "render/renderer.h"
#include "scene/error.h"
#include "scene/output/report.h"
#include "scene/text.h"
#include "stage/film/draft.h"
#include "stage/film/film.h"
#include "stage/hearing.h"
#include "stage/png.h"

#include <algorithm>
#include <charconv>

namespace scoria::cli {
namespace {

using namespace scene;

enum class Format : std::uint8_t { png, gif, mp4 };

Format format_of(const std::string& file) {
    const std::vector<std::string> endings{".png", ".gif", ".mp4"};
    const auto found = std::ranges::find_if(
        endings, [&](const std::string& ending) { return lower_case(file).ends_with(ending); });
    if (found == endings.end()) {
        throw InputError(concat(file.empty() ? "render: -o FILE is missing" : "-o " + file,
                                file.empty() ? "" : ": this is not a known kind of picture",
                                "; name a file that ends in ", alternatives(endings)));
    }
    return static_cast<Format>(found - endings.begin());
}

// What the flags come to for one scene.
struct Plan {
    Format format;
    render::Size size;
    std::uint32_t samples;
    render::LiquidStyle liquid;
    stage::FrameRate rate{};
    std::uint64_t first_frame = 0; ///< The step after which it is drawn.
    std::vector<std::string> warnings{};

    bool draws_after(std::uint64_t step) const {
        return step >= first_frame && (step - first_frame) % rate.steps_a_frame == 0;
    }

    /// Whether the step is one of those that lead up to a frame, so that its sound is in the film.
    bool is_heard(std::uint64_t step, std::uint64_t last_step) const {
        const std::uint64_t last_frame = last_step - (last_step - first_frame) % rate.steps_a_frame;
        return step + rate.steps_a_frame > first_frame && step <= last_frame;
    }
};

Plan plan_picture(const RenderOptions& flags) {
    const Format format = format_of(flags.file);
    const auto style = std::ranges::find(render::liquid_style_names, flags.liquid);
    if (style == render::liquid_style_names.end()) {
        const auto& names = render::liquid_style_names;
        throw InputError(concat("--liquid ", flags.liquid, ": unknown style; ",
                                suggest(flags.liquid, {names.begin(), names.end()})));
    }
    const render::Size usual = format == Format::gif ? render::Size{640, 360} : render::View{}.size;
    Plan plan{format, flags.size ? parse_size(*flags.size) : usual,
              flags.samples.value_or(format == Format::png ? 4 : 1),
              static_cast<render::LiquidStyle>(style - render::liquid_style_names.begin())};
    const render::Size even{(plan.size.width + 1) & ~1U, (plan.size.height + 1) & ~1U};
    if (format == Format::mp4 && plan.size != even) {
        plan.size = even;
        plan.warnings.push_back(concat("--size ", *flags.size, ": an MP4's sides must be even, ",
                                       "so it will be ", even.width, "x", even.height));
    }
    return plan;
}

void plan_frames(Plan& plan, const RenderOptions& flags, const Specs& specs) {
    plan.first_frame = specs.step_at(specs.duration);
    if (plan.format == Format::png) {
        if (flags.fps || flags.from) {
            throw InputError("--fps and --from are for films; a PNG shows the last step, so "
                             "choose its moment with --duration");
        }
        return;
    }
    const double fps = flags.fps.value_or(30), from = flags.from.value_or(0);
    constexpr double slowest = 0.1, fastest = 1000;
    if (!(fps >= slowest && fps <= fastest)) {
        throw InputError(concat("--fps ", fps, ": it must be from ", slowest, " to ", fastest));
    }
    if (!(from >= 0 && from <= specs.duration)) {
        throw InputError(concat("--from ", from, ": it must be from 0 to the duration, which is ",
                                specs.duration, " s; --duration changes that"));
    }
    const double most = plan.format == Format::gif ? stage::fastest_gif : fastest;
    plan.rate = stage::FrameRate::nearest(specs.world.rate, fps, most);
    plan.first_frame = std::min(plan.first_frame, specs.step_at(from) + plan.rate.steps_a_frame);
    if (flags.fps && std::abs(plan.rate.frames_a_second() / fps - 1) > 1e-3) {
        plan.warnings.push_back(concat(
            "--fps ", fps, ": the film will have ", to_text(plan.rate.frames_a_second(), 4),
            " frames a second, as ",
            fps > most ? concat("a GIF can have no more than ", most)
                       : concat("a frame takes whole steps and world.rate is ", specs.world.rate)));
    }
}

class Still final : public stage::Film {
public:
    explicit Still(std::filesystem::path path) : path_(std::move(path)) {
        stage::check_writable(path_);
    }

    void add(const render::Image& frame) override { picture_ = frame; }
    void finish() override { stage::write_png(path_, picture_); }

private:
    std::filesystem::path path_;
    render::Image picture_;
};

std::unique_ptr<stage::Film> open_film(const std::string& file, const Plan& plan) {
    if (plan.format == Format::png) {
        return std::make_unique<Still>(file);
    }
    return (plan.format == Format::gif ? stage::open_gif : stage::open_mp4)(file, plan.size,
                                                                            plan.rate);
}

struct Tally {
    std::uint64_t frames = 0;
    double simulating = 0, drawing = 0; ///< Milliseconds in all.
};

Tally shoot(Simulation& simulation, Plan& plan, render::Renderer& renderer, stage::Film& film) {
    const render::Looks looks = stage::looks_of(simulation.specs(), plan.warnings);
    for (const std::string& warning : plan.warnings) {
        print_warning(warning);
    }
    stage::Framing framing;
    stage::Microphone microphone(simulation, plan.size);
    Tally tally;
    ProgressBar progress(0, simulation.last_step());
    for (std::size_t warned = 0; !is_interrupted();) {
        for (; warned < simulation.warnings().size(); ++warned) {
            progress.clear();
            print_warning(simulation.warnings()[warned]);
        }
        if (plan.draws_after(simulation.steps())) {
            render::View view = framing.view_of(simulation, plan.size);
            view.samples = plan.samples;
            view.liquid = plan.liquid;
            const auto start = std::chrono::steady_clock::now();
            renderer.draw(simulation.world(), looks, view);
            const render::Image picture = renderer.read();
            const auto taken = std::chrono::steady_clock::now() - start;
            tally.drawing += std::chrono::duration<double, std::milli>(taken).count();
            film.add(picture);
            ++tally.frames;
        }
        if (simulation.finished()) {
            break;
        }
        tally.simulating += simulation.step();
        if (plan.format == Format::mp4) {
            // What was struck before the film starts may still ring in it.
            const std::span<const sound::Frame> frames = microphone.hear_step();
            if (plan.is_heard(simulation.steps(), simulation.last_step())) {
                film.add_sound(frames);
            }
        }
        progress.show(simulation.steps(), simulation.stats().particles);
    }
    return tally;
}

void print_summary(const Simulation& simulation, const Plan& plan, const Tally& tally,
                   const std::string& device, const std::string& file) {
    print_line(concat(simulation.scene().name(), ": ", simulation.time(), " s in ",
                      simulation.steps(), " steps"));
    const auto rounded = [](double milliseconds) {
        return milliseconds >= 100 ? to_text(std::llround(milliseconds)) : to_text(milliseconds, 3);
    };
    std::string frames = concat(plan.size.width, "x", plan.size.height);
    double simulating = tally.simulating;
    const char* unit = " ms";
    if (plan.format != Format::png) {
        frames += concat(", ", tally.frames, tally.frames == 1 ? " frame at " : " frames at ",
                         to_text(plan.rate.frames_a_second(), 4), " a second");
        simulating *= static_cast<double>(plan.rate.steps_a_frame) /
                      static_cast<double>(std::max<std::uint64_t>(simulation.steps(), 1));
        unit = " ms a frame";
    }
    print_table({{"device", device},
                 {"simulate", rounded(simulating) + unit},
                 {"draw", rounded(tally.drawing / static_cast<double>(tally.frames)) + unit},
                 {"hash", hash_text(simulation.hash())},
                 {"wrote", concat(file, " (", frames, ")")}},
                "  ");
}

} // namespace

render::Size parse_size(const std::string& text) {
    constexpr std::uint32_t longest = 8192;
    render::Size size;
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, size.width).ptr;
    if (cross == end || (*cross != 'x' && *cross != 'X') ||
        std::from_chars(cross + 1, end, size.height).ptr != end ||
        std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > longest) {
        throw InputError(concat("--size ", text, ": expected a width and a height from 1 to ",
                                longest, " pixels, as in --size 1920x1080"));
    }
    return size;
}

void render_scene(const SceneOptions& options, const RenderOptions& flags) {
    Plan plan = plan_picture(flags);
    Scene scene = Scene::load(options.scene, options.settings);
    plan_frames(plan, flags, scene.specs());
    std::optional<render::Device> opened; // It must outlast a world that runs on it.
    Host host = options.host;
    host.device = options.on_gpu ? opened.emplace().simulator() : nullptr;
    Simulation simulation(std::move(scene), host);

    // All that can be missing is found before any time is spent.
    const std::unique_ptr<stage::Film> film = open_film(flags.file, plan);
    const render::Device& device = opened ? *opened : opened.emplace();
    render::Renderer renderer(device);
    catch_interrupts();

    const Tally tally = shoot(simulation, plan, renderer, *film);
    if (is_interrupted()) {
        throw std::runtime_error(concat("interrupted at ", simulation.time(), " s of ",
                                        simulation.specs().duration, " s; ", flags.file,
                                        " was not written"));
    }
    film->finish();
    print_summary(simulation, plan, tally, device.name(), flags.file);
}

} // namespace scoria::cli
