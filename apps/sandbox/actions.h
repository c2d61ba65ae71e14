#pragma once

#include "sandbox/input.h"

#include <span>

namespace scoria::sandbox {

struct Game;

/// Something that the player can do. A new one is a row in actions.cpp.
struct Action {
    std::string_view name; ///< In the bindings file, so it never changes.
    std::string_view label;
    std::array<std::string_view, hands.size()> usual; ///< For each Hand; empty for none.

    /// Null for an action that is held, whose level steer() reads.
    void (*on_press)(Game& game) = nullptr;
    bool works_in_panel = false; ///< While the panel has the controls, all others rest.

    /// It works the scene's control that has this `input`, and exists only in a scene with one.
    scene::ControlSpec::Input control = scene::ControlSpec::Input::none;

    /// It takes the place of this action, in a scene whose controls have taken that one's input.
    std::string_view stands_in_for{};

    /// None for a general action. One of a set may share its input with an action of another set,
    /// or with a general one, which it then hides.
    InputSet set = InputSet::none;
};

std::span<const Action> actions();

/// Null if this release has none of that name.
const Action* find_action(std::string_view name);

/// Moves the camera, the cursor and the time by the actions that are held.
void steer(Game& game, double seconds);

/// The same for a move of the mouse, in halves of the window's height, to the right and up.
void drag(Game& game, double right, double up);

} // namespace scoria::sandbox
