// `scoria watch`: a scene as text art.

#include "commands.h"
#include "interrupts.h"
#include "screen.h"
#include "terminal.h"

#include "scene/text.h"
#include "stage/film/film.h"
#include "stage/stage.h"

#include <algorithm>
#include <thread>

#include <unistd.h>

namespace scoria::cli {
namespace {

using namespace scene;
using Clock = std::chrono::steady_clock;
using Lines = std::vector<std::string>;

double seconds_since(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

class Watcher {
public:
    explicit Watcher(const SceneOptions& options)
        : scene_(Scene::load(options.scene, options.settings)), host_(options.host),
          simulation_(std::in_place, scene_, host_) {}

    const Simulation& simulation() const { return *simulation_; }
    bool has_quit() const { return has_quit_; }

    /// In real time, with keys. The last picture stays after the screen is given back.
    void play() {
        const stage::TextStyle style = screen_style();
        {
            Screen screen;
            show_until_over(screen, style);
        }
        ScreenSize size = screen_size();
        size.rows = std::max(size.rows - 1, 2U); // The shell's prompt needs a row.
        print(frame(size, style, ""));
    }

    /// Frame under frame, ten for each simulated second. Only a terminal is kept waiting.
    void print_frames() {
        const double rate = simulation_->specs().world.rate;
        const std::uint64_t steps = stage::FrameRate::nearest(rate, 10, rate).steps_a_frame;
        for (;;) {
            print(frame(screen_size(), stage::TextStyle::ascii, ""));
            if (is_over()) {
                return;
            }
            const Clock::time_point start = Clock::now();
            for (std::uint64_t step = 0; step < steps && !is_over(); ++step) {
                simulation_->step();
            }
            if (isatty(STDOUT_FILENO) != 0) {
                std::this_thread::sleep_until(
                    start + std::chrono::duration<double>(static_cast<double>(steps) / rate));
            }
        }
    }

private:
    static constexpr double frame_time = 1.0 / 30;

    bool is_over() const { return has_quit_ || simulation_->finished() || is_interrupted(); }

    void show_until_over(Screen& screen, stage::TextStyle style) {
        constexpr std::string_view keys =
            "q quit  space pause  s step  r reset  arrows orbit  +- zoom";
        bool has_changed = true;
        for (Clock::time_point start = Clock::now(); !is_over();) {
            if (has_changed || screen.is_stale()) {
                const std::string state = is_paused_ ? "paused  " : pace_text();
                screen.show(frame(screen_size(), style, concat(state, keys)));
            }
            has_changed = false;
            for (const std::string& key : screen.read_keys(frame_time - seconds_since(start))) {
                obey(key);
                has_changed = true;
            }
            const double passed = seconds_since(start);
            start = Clock::now();
            has_changed = (!is_paused_ && advance(passed)) || has_changed;
        }
    }

    // Takes the steps that are due. Time that cannot be made up within a frame or two is dropped.
    bool advance(double passed) {
        const Clock::time_point start = Clock::now();
        const double step_time = 1 / simulation_->specs().world.rate;
        double simulated = 0;
        owed_ += std::min(passed, 0.25);
        while (owed_ >= step_time && !is_over() && seconds_since(start) < 2 * frame_time) {
            simulation_->step();
            owed_ -= step_time;
            simulated += step_time;
        }
        owed_ = std::min(owed_, step_time);
        const double wanted = std::min(passed, 2.0), kept = std::exp(-wanted);
        recently_simulated_ = recently_simulated_ * kept + simulated;
        recently_passed_ = recently_passed_ * kept + wanted;
        return simulated > 0;
    }

    std::string pace_text() const {
        const double pace = (recently_simulated_ + owed_) / std::max(recently_passed_, 1e-9);
        return recently_passed_ > 0.3 && pace < 0.9
                   ? concat("slow motion x", to_text(pace, 2), "  ")
                   : "";
    }

    void obey(const std::string& key) {
        constexpr double turn = 10, zoom = 1.15;
        if (key == "q" || key == "Q" || key == "\x1b") {
            has_quit_ = true;
        } else if (key == " " || key == "p") {
            is_paused_ = !is_paused_;
        } else if (key == "s" || key == ".") {
            is_paused_ = true;
            if (!is_over()) {
                simulation_->step();
            }
        } else if (key == "r") {
            simulation_.emplace(scene_, host_);
        } else if (key == "left" || key == "h" || key == "right" || key == "l") {
            yaw_ += key == "left" || key == "h" ? -turn : turn;
        } else if (key == "up" || key == "k" || key == "down" || key == "j") {
            pitch_ += key == "up" || key == "k" ? turn : -turn;
        } else if (key == "+" || key == "=" || key == "-") {
            zoom_ = std::clamp(key == "-" ? zoom_ * zoom : zoom_ / zoom, 0.01, 100.0);
        } else if (key == "0") {
            yaw_ = pitch_ = 0;
            zoom_ = 1;
        }
    }

    Lines frame(ScreenSize size, stage::TextStyle style, const std::string& remark) {
        render::View view = framing_.view_of(*simulation_, {size.columns, 2 * (size.rows - 1)});
        pitch_ = std::clamp(pitch_, -90 - view.camera.pitch, 90 - view.camera.pitch);
        view.camera.yaw += yaw_;
        view.camera.pitch += pitch_;
        view.camera.distance *= zoom_;
        const render::Looks looks = stage::material_looks_of(scene_.specs());
        Lines lines =
            stage::to_lines(stage::sketch_world(simulation_->world(), looks, view), style);

        std::array<char, 32> time{};
        std::snprintf(time.data(), time.size(), "%.2f", simulation_->time());
        const scoria_stats stats = simulation_->stats();
        const std::string cells =
            stage::has_grid_water(scene_.specs()) ? concat(stats.awake_cells, " cells  ") : "";
        std::string status = concat(time.data(), "/", simulation_->specs().duration, " s  ",
                                    stats.particles, " particles  ", cells, remark);
        status.resize(size.columns, ' ');
        lines.push_back(status);
        return lines;
    }

    static void print(const Lines& lines) {
        for (const std::string& line : lines) {
            print_line(std::string_view(line).substr(0, line.find_last_not_of(' ') + 1));
        }
        if (std::fflush(stdout) != 0 && !is_interrupted()) {
            throw std::runtime_error("cannot write to standard output");
        }
    }

    Scene scene_;
    Host host_;
    std::optional<Simulation> simulation_;
    stage::Framing framing_;
    double yaw_ = 0, pitch_ = 0, zoom_ = 1; ///< On top of the scene's view.
    bool is_paused_ = false, has_quit_ = false;
    double owed_ = 0, recently_simulated_ = 0, recently_passed_ = 0; ///< Seconds.
};

} // namespace

void watch_scene(const SceneOptions& options) {
    Watcher watcher(options);
    catch_interrupts();
    if (can_take_screen()) {
        watcher.play();
    } else {
        watcher.print_frames();
    }
    const Simulation& simulation = watcher.simulation();
    for (const std::string& warning : simulation.warnings()) {
        print_warning(warning);
    }
    if (!simulation.finished() && !watcher.has_quit()) {
        throw std::runtime_error(concat("interrupted at ", simulation.time(), " s of ",
                                        simulation.specs().duration, " s"));
    }
}

} // namespace scoria::cli
