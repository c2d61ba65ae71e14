#include "scene/timeline.h"

#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>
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

// A key has the scene's own value, under the `set`s that are still in force, in their order. A
// `set` may be of a part of it, such as a vector's component.
class Overrides {
public:
    explicit Overrides(Scene& scene) : scene_(scene) {}

    Setting begin(const Setting& setting) {
        Setting own = scene_.change(setting).undo;
        const Key whole = own.key;
        if (!own.value && !stacks_.contains(whole)) {
            own.value = default_vector(own);
            scene_.change(setting);
        }
        Stack& stack = stacks_.try_emplace(whole, Stack{std::move(own), {}}).first->second;
        const Key part(setting.key.begin() + std::ssize(whole), setting.key.end());
        stack.parts[part][begun_.size()] = &setting;
        begun_.emplace(&setting, Layer{&stack, part, begun_.size()});
        return setting;
    }

    Setting end(const Setting& setting) {
        const auto& [stack, part, order] = begun_.at(&setting);
        stack->parts[part].erase(order);
        if (stack->parts[part].empty()) {
            stack->parts.erase(part);
        }
        // The other components are left alone, since a player may have changed them.
        const Value merged = stack->merged();
        Setting now{stack->own.key, {}, setting.place};
        now.key.insert(now.key.end(), part.begin(), part.end());
        if (const Value* value = find_value(merged, now, stack->own.key.size() - 1)) {
            now.value = *value;
        }
        scene_.change(now);
        return now;
    }

private:
    using Key = std::vector<std::string>;
    using InOrder = std::map<std::size_t, const Setting*>;

    struct Stack {
        Setting own;
        std::map<Key, InOrder> parts;

        /// A table with the key in it, unless that is left to its default.
        Value merged() const {
            InOrder latest;
            for (const auto& [part, layers] : parts) {
                latest.insert(*layers.rbegin());
            }
            const std::size_t last = own.key.size() - 1;
            Value holder;
            apply(own, holder, last);
            for (const auto& [order, layer] : latest) {
                apply(*layer, holder, last);
            }
            return holder;
        }
    };

    struct Layer {
        Stack* stack;
        Key part;
        std::size_t order;
    };

    // The components that no `set` covers must come from somewhere.
    std::optional<Value> default_vector(const Setting& undo) {
        scene_.change(undo);
        const std::optional<Value> usual = scene_.value_at(undo);
        return usual && usual->type == Value::Type::array ? usual : std::nullopt;
    }

    Scene& scene_;
    std::map<Key, Stack> stacks_;
    std::map<const Setting*, Layer> begun_;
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
            cue.setting = cue.kind == Cue::Kind::begin_action ? overrides.begin(action.setting)
                                                              : overrides.end(action.setting);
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
