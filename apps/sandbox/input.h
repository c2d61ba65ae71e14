#pragma once

#include "scene/specs.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace scoria::sandbox {

using InputSet = scene::ControlSpec::InputSet;

/// A kind of device.
enum class Hand : std::uint8_t { keyboard, mouse, gamepad };
constexpr std::array hands{Hand::keyboard, Hand::mouse, Hand::gamepad};
constexpr std::array<std::string_view, 3> hand_names{"keyboard", "mouse", "gamepad"};

constexpr std::size_t index_of(Hand hand) {
    return static_cast<std::size_t>(hand);
}

/// A key, a button, a turn of the wheel, or one way of a stick. Keys go by their place, under
/// SDL's names for a US keyboard. Pads go by SDL's names too, with a sign after a stick's axis.
struct Input {
    Hand hand = Hand::keyboard;
    std::string name; ///< Empty for none.

    bool operator==(const Input&) const = default;
};

/// Esc, F3 and the pad's View button. They cannot be rebound, so the panel is always in reach.
bool is_panel_switch(const Input& input);

/// The one of those to prompt for.
inline Input panel_switch(Hand hand) {
    return hand == Hand::gamepad ? Input{hand, "back"} : Input{Hand::keyboard, "Escape"};
}

/// Whether a device can send it.
bool exists(const Input& input);

} // namespace scoria::sandbox
