#pragma once

// Loading a scene. To run one, see simulation.h.

#include "scene/limits.h"
#include "scene/specs.h"

#include <span>

namespace scoria::scene {

struct TableKind;

struct BuiltInScene {
    std::string_view name, text;
};

/// The files of scenes/, as they were when the program was built.
std::span<const BuiltInScene> built_in_scenes();

/// A scene's tree, and the checked specs that follow from it. Failures are InputErrors.
class Scene {
public:
    /// Which table, or which entry of a list, a setting changed.
    struct Change {
        const TableKind* kind;
        std::size_t index;
        Setting undo; ///< Of the whole key, under the name that the scene has for its entry.
    };

    /// From a file, or else from the built-in scene of that name.
    static Scene load(const std::string& file_or_name, std::span<const Setting> settings = {});

    /// From TOML text. `name` stands for the file in messages.
    Scene(std::string_view text, std::string name, std::span<const Setting> settings = {},
          Assets assets = {});

    const std::string& name() const { return name_; }
    const Specs& specs() const { return specs_; }
    const Assets& assets() const { return assets_; }

    /// Of all that decides the simulation, as loaded. The duration, the view, the controls, the
    /// readouts and [spawn] are no part of it.
    std::uint64_t fingerprint() const { return fingerprint_; }

    /// Changes a key that can change while running. After a failure the scene is as it was.
    Change change(const Setting& setting);

    /// The scene with more settings, for any keys, and the same controls. No file is read again.
    Scene with(std::span<const Setting> settings) const;

    /// What the setting's key holds now, which may be its default. None if neither is known.
    std::optional<Value> value_at(const Setting& setting) const;

    /// The setting that gives a control this value. For a component, it sets the whole vector.
    Setting setting_for(const ControlSpec& control, Value value) const;

private:
    void check_controls(std::string_view text, std::span<const Setting> settings);
    void check_control(const ControlSpec& control);
    Change edit(Setting setting);
    std::size_t resolve_entry(const TableKind& kind, Setting& setting) const;
    void read_with(std::span<const Setting> settings);
    void write_out_default(const Setting& component);
    void read_all();
    void read(const TableKind& kind, std::size_t index);

    std::string name_;
    Assets assets_;
    Value document_;
    std::unordered_map<std::string_view, NameIndex> names_; ///< By the name of their list.
    Specs specs_;
    std::uint64_t fingerprint_ = 0;
};

/// Whether Scene::change takes this key. Any other needs the scene to be loaded again.
bool can_change_while_running(const Setting& setting);

} // namespace scoria::scene
