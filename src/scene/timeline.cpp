#include "scene/timeline.h"

#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <tuple>

namespace scoria::scene {
namespace {

std::vector<Cue> list_cues(const Specs& specs) {
    std::vector<Cue> cues;
    for (std::size_t index = 0; index < specs.bodies.size(); ++index) {
        if (const std::uint64_t step = specs.step_at(specs.bodies[index].start); step > 0) {
            cues.push_back({step, Cue::Kind::add_body, index});
        }
    }
    for (std::size_t index = 0; index < specs.actions.size(); ++index) {
        const ActionSpec& action = specs.actions[index];
        auto [begin, end] = steps_of(specs, action);
        const bool has_region =
            action.kind == ActionSpec::Kind::force || action.kind == ActionSpec::Kind::heat;
        if (has_region && !action.on.empty()) {
            begin = std::max(begin, specs.step_at(specs.body(action.on).start));
        }
        if (begin < end) {
            cues.push_back({begin, Cue::Kind::begin_action, index});
            if (action.until) {
                cues.push_back({end, Cue::Kind::end_action, index});
            }
        }
    }
    std::ranges::sort(cues, {},
                      [](const Cue& cue) { return std::tuple(cue.step, cue.kind, cue.index); });
    return cues;
}

// A key has the value of the latest `set` that is still in force, or else the scene's own.
class Overrides {
public:
    explicit Overrides(Scene& scene) : scene_(scene) {}

    Setting begin(std::size_t action, const Setting& setting) {
        Scene::Change change = scene_.change(setting);
        Layers& layers = keys_[setting.key];
        if (layers.empty()) {
            layers.push_back(std::move(change.undo));
        }
        in_force_[action] = layers.insert(layers.end(), setting);
        return setting;
    }

    Setting end(std::size_t action, const Setting& setting) {
        Layers& layers = keys_[setting.key];
        layers.erase(in_force_.at(action));
        scene_.change(layers.back());
        return layers.back();
    }

private:
    using Layers = std::list<Setting>;

    Scene& scene_;
    std::map<std::vector<std::string>, Layers> keys_;
    std::map<std::size_t, Layers::iterator> in_force_; ///< By action.
};

void require_body(const Specs& specs, const std::set<std::string>& removed, const Cue& cue,
                  const std::string& name) {
    const ActionSpec& action = specs.actions[cue.index];
    if (removed.contains(name)) {
        throw InputError(concat(action.where, ": the body ", in_quotes(name), " is gone by ",
                                action.time, " s; act on it before it is removed"));
    }
    if (!name.empty() && cue.step < specs.step_at(specs.body(name).start)) {
        throw InputError(concat(action.where, ": the body ", in_quotes(name), " appears only at ",
                                specs.body(name).start, " s; act on it then or later"));
    }
}

} // namespace

Steps steps_of(const Specs& specs, const ActionSpec& action) {
    const std::uint64_t begin = specs.step_at(action.time);
    return {begin, action.until ? std::max(specs.step_at(*action.until), begin + 1) : UINT64_MAX};
}

std::vector<Cue> plan_timeline(Scene scene) {
    const Specs& specs = scene.specs();
    std::vector<Cue> cues = list_cues(specs);
    Overrides overrides(scene);
    std::set<std::string> removed;
    for (Cue& cue : cues) {
        if (cue.kind == Cue::Kind::add_body) {
            continue;
        }
        const ActionSpec& action = specs.actions[cue.index];
        if (action.kind == ActionSpec::Kind::set) {
            cue.setting = cue.kind == Cue::Kind::begin_action
                              ? overrides.begin(cue.index, action.setting)
                              : overrides.end(cue.index, action.setting);
        } else if (!action.body.empty() && cue.kind == Cue::Kind::begin_action) {
            require_body(specs, removed, cue, action.body);
            require_body(specs, removed, cue, action.on);
            if (action.kind == ActionSpec::Kind::remove) {
                removed.insert(action.body);
            }
        }
    }
    return cues;
}

} // namespace scoria::scene
