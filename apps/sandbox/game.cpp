#include "sandbox/game.h"

#include "sandbox/actions.h"

#include <cmath>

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

void Game::scrub_to(std::size_t moment) {
    if (session.history() != nullptr) {
        cursor.let_go();
        session.scrub_to(moment);
    }
}

void Game::scrub_by(double moments) {
    if (const History* history = session.history(); history != nullptr && moments != 0) {
        const double whole = std::copysign(std::max(std::round(std::abs(moments)), 1.0), moments);
        scrub_to(
            static_cast<std::size_t>(std::max(static_cast<double>(history->shown()) + whole, 0.0)));
    }
}

void Game::settle(bool uses_tool) {
    if (uses_tool && !cursor.awaits_release()) {
        session.go_on();
    }
    viewer.follow(session, notices);
    cursor.update(session, viewer, uses_tool, notices);
    try {
        gauges.update(session);
    } catch (const std::runtime_error& error) {
        notices.warn("readout", error.what());
    }
}

} // namespace scoria::sandbox
