#pragma once

#include "scene/scene.h"

namespace scoria::scene {

/// Something that happens to the world when it has taken `step` steps, before it takes the next.
struct Cue {
    /// Within a step, cues go in this order, and then in the scene's.
    enum class Kind : std::uint8_t { add_body, end_action, begin_action };

    std::uint64_t step;
    Kind kind;
    std::size_t index; ///< Of the body or the action.
    Setting setting{}; ///< For a `set`: the key and the value that it has from now on.
};

/// The steps that an action lasts for: at least one, and with no `until` all that follow.
struct Steps {
    std::uint64_t begin, end;
};

Steps steps_of(const Specs& specs, const ActionSpec& action);

/// The cues of late bodies and of actions, in order. Throws InputError for an action that could
/// not be carried out when its time came.
std::vector<Cue> plan_timeline(Scene scene);

} // namespace scoria::scene
