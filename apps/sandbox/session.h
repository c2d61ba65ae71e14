#pragma once

#include "sandbox/file_watch.h"
#include "sandbox/history.h"
#include "sandbox/meters.h"
#include "sandbox/notices.h"
#include "sandbox/play.h"

#include <functional>

namespace scoria::sandbox {

/// The scene that is being played. Only the constructor throws: any later failure is a notice, and
/// leaves the running scene as it was.
class Session {
public:
    Session(const Options& options, Notices& notices);

    /// A scene's file or name, or a model.
    void open(const std::string& wanted);

    /// From time 0, with what the controls have changed.
    void restart();

    /// From time 0, as it was loaded.
    void restore();

    /// If its file has changed, or a model that it names. Call it a few times a second.
    void reload_if_changed();

    /// A key that cannot change while running restarts the scene. Another of a control's scenes
    /// starts with what the controls that it shares have changed.
    void set(const scene::ControlSpec& control, const scene::Value& value);

    /// Takes a control to its next value, or the one before, or presses its button. A slider goes
    /// to its low end, and back.
    void work(const scene::ControlSpec& control, int direction = 1);

    /// Which of a control's choices is in force, if any is.
    std::optional<std::size_t> chosen(const scene::ControlSpec& control) const;

    /// Null if the scene has none with that input.
    const scene::ControlSpec* control_with(scene::ControlSpec::Input input) const;

    /// Moves the particles of this world and of later ones to the GPU, or back.
    void use_gpu(bool wanted);
    bool is_on_gpu() const { return options_.host.device != nullptr; }

    /// Ends the world, which must not outlast its GPU. Nothing else may be called afterward.
    void close() { simulation_.reset(); }

    /// After a failure it pauses, and returns false.
    bool step();

    /// Null on a GPU, from which each snapshot would have to fetch the particles.
    const History* history() const { return history_ ? &*history_ : nullptr; }

    /// Pauses at a moment of the history, or at its last. No tool may be in use.
    void scrub_to(std::size_t moment);

    /// Comes before any change: if the past is shown, it becomes the present.
    void go_on();

    const scene::Simulation& simulation() const { return *simulation_; }
    const std::string& source() const { return loaded_.name(); }

    /// The source that was opened, which stays when a control chooses another scene.
    const std::string& opened() const { return opened_; }

    /// The source, without its folders.
    std::string title() const;

    /// The files that have been opened, for the picker.
    const std::vector<std::string>& files() const { return files_; }

    /// Counts of loadings, of worlds made, of changes of cast, of moves through the history, and
    /// of anything that may show in a picture.
    std::uint64_t loads() const { return loads_; }
    std::uint64_t worlds() const { return worlds_; }
    std::uint64_t spawns() const { return spawns_; }
    std::uint64_t scrubs() const { return scrubs_; }
    std::uint64_t changes() const { return changes_; }

    /// In all worlds so far.
    double seconds_simulated() const { return seconds_simulated_; }
    const Recent& step_ms() const { return step_ms_; }
    const StageTimes& stage_times() const { return stage_times_; }

    bool is_paused = false;
    double speed = 1;                               ///< Simulated seconds for each real one.
    std::function<const scoria_device*()> find_gpu; ///< May be null, and may throw.
    std::function<void()> after_step;               ///< May be null.

private:
    scene::Scene load(const std::string& source) const;
    void start(const scene::Scene& scene, std::vector<scene::Setting> tweaks);
    void switch_to(const std::string& wanted);
    void press(scene::ControlSpec::Kind button);
    void randomise(const scene::ControlSpec& slider);
    void note_loading(FileWatch own_file);
    void post_warnings();
    void begin_history();
    void use_history(const std::function<void()>& work);

    Options options_;
    Notices& notices_;
    std::vector<FileWatch> watches_;  ///< The running scene's file, and then its models.
    std::optional<FileWatch> failed_; ///< Another scene's file, which did not open.
    scene::Scene loaded_;
    std::string opened_;
    std::vector<scene::Setting> tweaks_;
    std::map<std::string, double> lowered_from_; ///< By the name of a slider that work() lowered.
    std::optional<scene::Simulation> simulation_;
    std::optional<History> history_;
    std::vector<std::string> files_;
    std::size_t warnings_posted_ = 0;
    std::uint64_t loads_ = 0, worlds_ = 0, spawns_ = 0, scrubs_ = 0, changes_ = 0;
    double seconds_simulated_ = 0;
    Recent step_ms_;
    StageTimes stage_times_;
};

} // namespace scoria::sandbox
