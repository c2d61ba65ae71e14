#include "sandbox/game.h"

#include "sandbox/actions.h"

namespace scoria::sandbox {
namespace {

// Null unless the scene has inputs of its own, and this is one of their set.
const Action* special_action(const Game& game, const Input& input) {
    for (const scene::ControlSpec& control : game.session.simulation().specs().controls) {
        if (control.input != scene::ControlSpec::Input::none) {
            return game.bindings.action(input, scene::ControlSpec::set_of(control.input));
        }
    }
    return nullptr;
}

bool works_a_control(const Game& game, const Input& input) {
    const Action* action = special_action(game, input);
    return action != nullptr && game.session.control_with(action->control) != nullptr;
}

} // namespace

const Action* Game::action_of(const Input& input) const {
    const Action* special = special_action(*this, input);
    if (works_a_control(*this, input)) {
        return special;
    }
    if (special != nullptr && !special->stands_in_for.empty() &&
        works_a_control(*this, bindings.input(special->stands_in_for, input.hand))) {
        return find_action(special->stands_in_for);
    }
    return bindings.action(input);
}

Input Game::input_of(std::string_view action, Hand hand) const {
    for (const Action& candidate : actions()) {
        if (candidate.name == action || candidate.stands_in_for == action) {
            Input input = bindings.input(candidate.name, hand);
            if (const Action* done = action_of(input); done != nullptr && done->name == action) {
                return input;
            }
        }
    }
    return {hand, ""};
}

double Game::level(std::string_view action) const {
    double most = 0;
    for (const Hand hand : hands) {
        most = std::max(most, devices.level(input_of(action, hand)));
    }
    return most;
}

bool Game::is_down(std::string_view action) const {
    return is_held(action) && std::ranges::any_of(hands, [&](Hand hand) {
               return devices.is_down(input_of(action, hand));
           });
}

std::string Game::prompt(std::string_view action) const {
    const Input input = input_of(action, devices.in_hand());
    const bool falls_back = input.hand == Hand::mouse && input.name.empty();
    return devices.prompt(falls_back ? input_of(action, Hand::keyboard) : input);
}

std::string Game::prompt(const scene::ControlSpec& control) const {
    if (control.input == scene::ControlSpec::Input::none) {
        return "";
    }
    return prompt(std::ranges::find(actions(), control.input, &Action::control)->name);
}

void Game::settle(bool uses_tool) {
    viewer.follow(session, notices);
    cursor.update(session, viewer, uses_tool, notices);
    try {
        gauges.update(session);
    } catch (const std::runtime_error& error) {
        notices.warn("readout", error.what());
    }
}

} // namespace scoria::sandbox
