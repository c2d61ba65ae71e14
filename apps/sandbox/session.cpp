#include "sandbox/session.h"

#include "sandbox/cycle.h"
#include "sandbox/model_scene.h"
#include "sandbox/tools.h"
#include "scene/control.h"
#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>
#include <random>

namespace scoria::sandbox {
namespace {

Options with_a_scene(Options options) {
    if (options.scene.empty()) {
        options.scene = "dam-break";
    }
    return options;
}

// Whether the work ended without a failure. If it did not, the window says why.
template <class Work>
bool attempt(Notices& notices, const char* topic, const Work& work) {
    try {
        work();
        notices.withdraw(topic);
        return true;
    } catch (const std::bad_alloc&) {
        notices.fail(topic, "out of memory; try a larger particles.spacing");
    } catch (const std::exception& error) {
        notices.fail(topic, error.what());
    }
    return false;
}

} // namespace

Session::Session(const Options& options, Notices& notices)
    : options_(with_a_scene(options)), notices_(notices), watches_{FileWatch(options_.scene)},
      loaded_(load(options_.scene)), opened_(options_.scene) {
    start(loaded_, {});
    note_loading(watches_.front());
}

scene::Scene Session::load(const std::string& source) const {
    using Settings = std::span<const scene::Setting>;
    return load_scene_or_model(source, source == options_.scene ? options_.settings : Settings());
}

void Session::start(const scene::Scene& scene, std::vector<scene::Setting> tweaks) {
    scene::Simulation fresh(tweaks.empty() ? scene : scene.with(tweaks), options_.host);
    simulation_.emplace(std::move(fresh));
    tweaks_ = std::move(tweaks);
    history_.reset(); // Its snapshots went with their world.
    begin_history();
    ++worlds_;
    ++changes_;
    step_ms_ = Recent();
    stage_times_ = {};
    warnings_posted_ = 0;
    notices_.withdraw("step");
    notices_.withdraw("setting");
    post_warnings();
}

void Session::begin_history() {
    attempt(notices_, "history", [&] {
        if (std::optional<History> old = std::exchange(history_, std::nullopt)) {
            old->end(simulation_->world());
        }
        if (!is_on_gpu()) {
            history_.emplace(*simulation_, tweaks_, History::Limits());
        }
    });
}

// A history that fails is given up, and the scene runs on.
void Session::use_history(const std::function<void()>& work) {
    if (history_ && !attempt(notices_, "history", work)) {
        history_->end(simulation_->world());
        history_.reset();
    }
}

void Session::scrub_to(std::size_t moment) {
    use_history([&] {
        is_paused = true;
        history_->record(*simulation_, tweaks_);
        moment = std::min(moment, history_->last());
        if (moment == history_->shown()) {
            return;
        }
        ++scrubs_;
        ++changes_;
        const auto script = simulation_->place().script;
        tweaks_ = history_->go_to(*simulation_, moment);
        spawns_ += simulation_->place().script != script ? 1 : 0;
    });
}

void Session::go_on() {
    use_history([&] {
        if (history_->is_in_the_past()) {
            history_->drop_future(simulation_->world());
            remove_strokes(simulation_->world());
        }
    });
}

void Session::use_gpu(bool wanted) {
    go_on();
    attempt(notices_, "device", [&] {
        if (wanted && !find_gpu) {
            throw std::runtime_error("there is no GPU to run the particles on");
        }
        const scoria_device* device = wanted ? find_gpu() : nullptr;
        // Later worlds leave a GPU even if this one was lost with it.
        options_.host.device = nullptr;
        scene::check(scoria_world_set_device(simulation_->world(), device));
        options_.host.device = device;
        step_ms_ = Recent();
        stage_times_ = {};
    });
    begin_history();
}

void Session::note_loading(FileWatch own_file) {
    ++loads_;
    failed_.reset();
    watches_ = {std::move(own_file)};
    for (std::filesystem::path& model : loaded_.assets().files()) {
        watches_.emplace_back(std::move(model));
    }
    std::error_code ignored;
    if (std::filesystem::is_regular_file(source(), ignored) &&
        std::ranges::find(files_, source()) == files_.end()) {
        files_.push_back(source());
    }
}

void Session::open(const std::string& wanted) {
    // The watch begins before the reading, so that no change can fall between them.
    const FileWatch watch(wanted);
    const bool opened = attempt(notices_, "scene", [&] {
        scene::Scene scene = load(wanted);
        start(scene, {});
        if (wanted != source()) {
            opened_ = wanted;
        }
        lowered_from_.clear();
        loaded_ = std::move(scene);
        note_loading(watch);
    });
    if (!opened && wanted != source()) {
        failed_ = watch;
    }
}

void Session::switch_to(const std::string& wanted) {
    const FileWatch watch(wanted);
    attempt(notices_, "scene", [&] {
        scene::Scene scene = load(wanted);
        std::vector<scene::Setting> tweaks = tweaks_;
        // The key of a control for one component goes on where that of its setting ends.
        std::erase_if(tweaks, [&](const scene::Setting& tweak) {
            return std::ranges::none_of(scene.specs().controls, [&](const auto& control) {
                return std::ranges::mismatch(tweak.key, control.target.key).in1 == tweak.key.end();
            });
        });
        start(scene, std::move(tweaks));
        loaded_ = std::move(scene);
        note_loading(watch);
    });
}

void Session::restart() {
    attempt(notices_, "setting", [&] { start(loaded_, tweaks_); });
}

void Session::restore() {
    attempt(notices_, "setting", [&] { start(loaded_, {}); });
}

void Session::reload_if_changed() {
    const std::uint64_t before = loads_;
    if (failed_ && failed_->has_changed()) {
        open(failed_->path().string());
    } else if (std::ranges::any_of(watches_, &FileWatch::has_changed)) {
        open(std::string(source()));
    }
    if (loads_ != before) {
        notices_.note("scene", scene::concat("Reloaded ", title()));
    }
}

void Session::set(const scene::ControlSpec& control, const scene::Value& value) {
    if (control.kind == scene::ControlSpec::Kind::scenes) {
        switch_to(std::string(value.text));
        return;
    }
    attempt(notices_, "setting", [&] {
        const scene::Scene& scene = simulation_->scene();
        if (const auto now = scene.value_at(control.target); now && now->same_as(value)) {
            return;
        }
        const scene::Setting setting = scene.setting_for(control, value);
        std::vector<scene::Setting> tweaks = tweaks_;
        std::erase_if(tweaks, [&](const scene::Setting& old) { return old.key == setting.key; });
        tweaks.push_back(setting);
        if (scene::can_change_while_running(setting)) {
            go_on();
            simulation_->set(setting);
            tweaks_ = std::move(tweaks);
            ++changes_;
        } else {
            start(loaded_, std::move(tweaks));
        }
    });
}

void Session::press(scene::ControlSpec::Kind button) {
    go_on();
    ++spawns_;
    ++changes_;
    attempt(notices_, "setting", [&] {
        if (button == scene::ControlSpec::Kind::spawn_body) {
            simulation_->spawn_body();
        } else if (button == scene::ControlSpec::Kind::spawn_scene) {
            simulation_->spawn_scene();
        } else {
            simulation_->clear();
        }
    });
    post_warnings();
}

void Session::randomise(const scene::ControlSpec& slider) {
    std::random_device chance;
    const double now = simulation_->scene().value_at(slider.target).value_or(scene::Value()).number;
    double value = scene::slider_value(slider, std::uniform_real_distribution()(chance));
    if (value == now) { // A press must show.
        value = scene::slider_notch(slider, now, now < slider.max ? 1 : -1);
    }
    set(slider, scene::Value::of(value));
}

void Session::work(const scene::ControlSpec& control, int direction) {
    if (control.is_button()) {
        press(control.kind);
        return;
    }
    if (control.is_random) {
        randomise(control);
        return;
    }
    if (control.kind != scene::ControlSpec::Kind::slider) {
        // A toggle whose key has a third value counts as off.
        const std::size_t first = control.kind == scene::ControlSpec::Kind::toggle ? 1 : 0;
        const std::optional<std::size_t> index = chosen(control);
        set(control,
            control.choices[index ? cycled(*index, direction, control.choices.size()) : first]
                .value);
        return;
    }
    const double now =
        simulation_->scene().value_at(control.target).value_or(scene::Value()).number;
    double& raised = lowered_from_.try_emplace(control.name, control.max).first->second;
    raised = now > control.min ? now : raised;
    set(control, scene::Value::of(now > control.min ? control.min : raised));
}

std::optional<std::size_t> Session::chosen(const scene::ControlSpec& control) const {
    const auto is_in_force = [&](const scene::Value& value) {
        if (control.kind == scene::ControlSpec::Kind::scenes) {
            std::error_code ignored;
            return value.text == source() ||
                   std::filesystem::equivalent(value.text, source(), ignored);
        }
        return value.same_as(
            simulation_->scene().value_at(control.target).value_or(scene::Value()));
    };
    const auto found =
        std::ranges::find_if(control.choices, is_in_force, &scene::ControlSpec::Choice::value);
    if (found == control.choices.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - control.choices.begin());
}

const scene::ControlSpec* Session::control_with(scene::ControlSpec::Input input) const {
    const std::vector<scene::ControlSpec>& controls = simulation_->specs().controls;
    const auto found = std::ranges::find(controls, input, &scene::ControlSpec::input);
    return input == scene::ControlSpec::Input::none || found == controls.end() ? nullptr : &*found;
}

bool Session::step() {
    go_on();
    ++changes_;
    const bool stepped = attempt(notices_, "step", [&] { step_ms_.add(simulation_->step()); });
    if (!stepped) {
        is_paused = true;
        begin_history(); // No log holds a step that was partly taken.
        return false;
    }
    use_history([&] {
        history_->record(*simulation_, tweaks_);
        history_->drop_oldest(simulation_->world());
    });
    seconds_simulated_ += 1 / simulation_->specs().world.rate;
    const char* name = nullptr;
    double milliseconds = 0;
    for (std::uint32_t stage = 0;
         scoria_world_stage_time(simulation_->world(), stage, &name, &milliseconds) == SCORIA_OK;
         ++stage) {
        stage_times_.add(name, milliseconds);
    }
    post_warnings();
    if (after_step) {
        after_step();
    }
    return true;
}

void Session::post_warnings() {
    for (; warnings_posted_ < simulation_->warnings().size(); ++warnings_posted_) {
        notices_.warn(scene::concat("warning ", warnings_posted_),
                      simulation_->warnings()[warnings_posted_]);
    }
}

std::string Session::title() const {
    return std::filesystem::path(source()).filename().string();
}

} // namespace scoria::sandbox
