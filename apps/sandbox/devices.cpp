#include "sandbox/devices.h"

#include <SDL3/SDL_events.h>

#include <algorithm>
#include <cmath>

namespace scoria::sandbox {
namespace {

// Worn sticks rest well off their centre. The gap between the other two stops a flutter.
constexpr double dead_zone = 0.2, press_level = 0.5, release_level = 0.25;

// SDL's buttons in order from 1, and then the wheel.
constexpr std::array<std::string_view, 7> mouse_inputs{"Left",    "Middle",   "Right",     "Back",
                                                       "Forward", "Wheel up", "Wheel down"};

struct PadPrompt {
    std::string_view name, xbox, playstation{}, nintendo{};
};

constexpr std::array<PadPrompt, 27> pad_prompts{{
    {"a", "A", "Cross", "B"},
    {"b", "B", "Circle", "A"},
    {"x", "X", "Square", "Y"},
    {"y", "Y", "Triangle", "X"},
    {"back", "View", "Share", "Minus"},
    {"start", "Menu", "Options", "Plus"},
    {"guide", "Guide", "PS", "Home"},
    {"leftshoulder", "LB", "L1", "L"},
    {"rightshoulder", "RB", "R1", "R"},
    {"lefttrigger", "LT", "L2", "ZL"},
    {"righttrigger", "RT", "R2", "ZR"},
    {"leftstick", "LS click", "L3", "LS click"},
    {"rightstick", "RS click", "R3", "RS click"},
    {"dpup", "D-pad up"},
    {"dpdown", "D-pad down"},
    {"dpleft", "D-pad left"},
    {"dpright", "D-pad right"},
    {"leftx-", "Left stick left"},
    {"leftx+", "Left stick right"},
    {"lefty-", "Left stick up"},
    {"lefty+", "Left stick down"},
    {"rightx-", "Right stick left"},
    {"rightx+", "Right stick right"},
    {"righty-", "Right stick up"},
    {"righty+", "Right stick down"},
    {"misc1", "Share", "Mute", "Capture"},
    {"touchpad", "Touchpad"},
}};

std::string pad_prompt(const std::string& name, SDL_GamepadType type) {
    const auto found = std::ranges::find(pad_prompts, name, &PadPrompt::name);
    if (found == pad_prompts.end()) {
        return name;
    }
    std::string_view text;
    if (type >= SDL_GAMEPAD_TYPE_PS3 && type <= SDL_GAMEPAD_TYPE_PS5) {
        text = found->playstation;
    } else if (type >= SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_PRO &&
               type <= SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_PAIR) {
        text = found->nintendo;
    }
    return std::string(text.empty() ? found->xbox : text);
}

std::string or_empty(const char* name) {
    return name != nullptr ? name : "";
}

} // namespace

bool is_panel_switch(const Input& input) {
    return input.hand == Hand::gamepad ? input.name == "back"
                                       : input.name == "Escape" || input.name == "F3";
}

bool exists(const Input& input) {
    const char* name = input.name.c_str();
    switch (input.hand) {
    case Hand::keyboard:
        return !input.name.empty() &&
               input.name == SDL_GetScancodeName(SDL_GetScancodeFromName(name));
    case Hand::mouse:
        return std::ranges::find(mouse_inputs, input.name) != mouse_inputs.end();
    case Hand::gamepad:
        break;
    }
    return std::ranges::find(pad_prompts, input.name, &PadPrompt::name) != pad_prompts.end() ||
           (!input.name.empty() && input.name == or_empty(SDL_GetGamepadStringForButton(
                                                     SDL_GetGamepadButtonFromString(name))));
}

Devices::~Devices() {
    for (const auto& [id, pad] : pads_) {
        SDL_CloseGamepad(pad);
    }
}

std::optional<Input> Devices::take(const SDL_Event& event) {
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        return move({Hand::keyboard, SDL_GetScancodeName(event.key.scancode)}, 0, event.key.down);
    case SDL_EVENT_MOUSE_MOTION:
        if (event.motion.xrel != 0 || event.motion.yrel != 0) {
            in_hand_ = Hand::mouse;
        }
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_X2) {
            return move({Hand::mouse, std::string(mouse_inputs[event.button.button - 1U])}, 0,
                        event.button.down);
        }
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        if (event.wheel.integer_y != 0) {
            in_hand_ = Hand::mouse;
            return Input{Hand::mouse, event.wheel.integer_y > 0 ? "Wheel up" : "Wheel down"};
        }
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP: {
        const auto button = static_cast<SDL_GamepadButton>(event.gbutton.button);
        return move({Hand::gamepad, or_empty(SDL_GetGamepadStringForButton(button))},
                    event.gbutton.which, event.gbutton.down);
    }
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        return move_axis(event);
    case SDL_EVENT_GAMEPAD_ADDED:
        if (!pads_.contains(event.gdevice.which)) {
            if (SDL_Gamepad* pad = SDL_OpenGamepad(event.gdevice.which)) {
                pads_[event.gdevice.which] = pad;
            }
        }
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        unplug(event.gdevice.which);
        break;
    default:
        break;
    }
    return std::nullopt;
}

std::optional<Input> Devices::move_axis(const SDL_Event& event) {
    const auto axis = static_cast<SDL_GamepadAxis>(event.gaxis.axis);
    const std::string name = or_empty(SDL_GetGamepadStringForAxis(axis));
    const double tilt = std::abs(event.gaxis.value / static_cast<double>(SDL_JOYSTICK_AXIS_MAX));
    const double level = std::clamp((tilt - dead_zone) / (1 - dead_zone), 0.0, 1.0);
    if (axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER || axis == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) {
        return move({Hand::gamepad, name}, event.gaxis.which, level);
    }
    const bool is_positive = event.gaxis.value > 0;
    move({Hand::gamepad, name + (is_positive ? "-" : "+")}, event.gaxis.which, 0);
    return move({Hand::gamepad, name + (is_positive ? "+" : "-")}, event.gaxis.which, level);
}

std::optional<Input> Devices::move(Input input, std::uint32_t pad, double level) {
    if (input.name.empty()) {
        return std::nullopt;
    }
    auto state = std::ranges::find_if(
        states_, [&](const State& other) { return other.input == input && other.pad == pad; });
    if (state == states_.end()) {
        state = states_.insert(state, {input, pad});
    }
    state->level = level;
    if (level < release_level) {
        state->is_down = state->is_muted = false;
    }
    if (level < press_level || state->is_down) {
        return std::nullopt;
    }
    state->is_down = true;
    state->is_tapped = level == 1;
    in_hand_ = input.hand;
    latest_pad_ = pad != 0 ? pad : latest_pad_;
    return input;
}

void Devices::unplug(std::uint32_t pad) {
    if (const auto found = pads_.find(pad); found != pads_.end()) {
        SDL_CloseGamepad(found->second);
        pads_.erase(found);
    }
    std::erase_if(states_, [&](const State& state) { return state.pad == pad; });
    if (pads_.empty() && in_hand_ == Hand::gamepad) {
        in_hand_ = Hand::keyboard;
    }
}

double Devices::level(const Input& input) const {
    double level = 0;
    for (const State& state : states_) {
        if (state.input == input && !state.is_muted) {
            level = std::max(level, state.is_tapped ? 1 : state.level);
        }
    }
    return level;
}

bool Devices::is_down(const Input& input) const {
    return std::ranges::any_of(
        states_, [&](const State& state) { return state.input == input && state.is_down; });
}

void Devices::mute_held() {
    for (State& state : states_) {
        state.is_muted = state.is_down;
        state.is_tapped = false;
    }
}

void Devices::mute(const Input& input) {
    for (State& state : states_) {
        if (state.input == input) {
            state.is_muted = state.is_down;
            state.is_tapped = false;
        }
    }
}

void Devices::end_frame() {
    for (State& state : states_) {
        state.is_tapped = false;
    }
}

std::string Devices::prompt(const Input& input) const {
    if (input.name.empty()) {
        return "";
    }
    if (input.hand == Hand::gamepad) {
        return pad_prompt(input.name, SDL_GetGamepadTypeForID(latest_pad_));
    }
    if (input.hand == Hand::mouse) {
        return input.name.starts_with("Wheel") ? input.name : input.name + " button";
    }
    if (input.name == "Escape") {
        return "Esc";
    }
    // What the user's layout has in that place.
    const SDL_Scancode place = SDL_GetScancodeFromName(input.name.c_str());
    const std::string name = SDL_GetKeyName(SDL_GetKeyFromScancode(place, SDL_KMOD_NONE, true));
    return name.empty() ? input.name : name;
}

} // namespace scoria::sandbox
