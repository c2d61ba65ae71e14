#include "sandbox/session.h"

#include "sandbox/model_scene.h"
#include "scene/text.h"

#include <algorithm>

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
bool attempt(Notices& notices, const char* topic, Work work) {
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
      loaded_(load(options_.scene)) {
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
    ++worlds_;
    ++changes_;
    step_ms_ = Recent();
    stage_times_ = {};
    warnings_posted_ = 0;
    notices_.withdraw("step");
    notices_.withdraw("setting");
    post_warnings();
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
        loaded_ = std::move(scene);
        note_loading(watch);
    });
    if (!opened && wanted != source()) {
        failed_ = watch;
    }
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
            simulation_->set(setting);
            tweaks_ = std::move(tweaks);
            ++changes_;
        } else {
            start(loaded_, std::move(tweaks));
        }
    });
}

bool Session::step() {
    ++changes_;
    const bool stepped = attempt(notices_, "step", [&] { step_ms_.add(simulation_->step()); });
    if (!stepped) {
        is_paused = true;
        return false;
    }
    seconds_simulated_ += 1 / simulation_->specs().world.rate;
    const char* name = nullptr;
    double milliseconds = 0;
    for (std::uint32_t stage = 0;
         scoria_world_stage_time(simulation_->world(), stage, &name, &milliseconds) == SCORIA_OK;
         ++stage) {
        stage_times_.add(name, milliseconds);
    }
    post_warnings();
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
