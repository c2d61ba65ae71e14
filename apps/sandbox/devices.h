#pragma once

#include "sandbox/input.h"

#include <map>
#include <optional>
#include <vector>

union SDL_Event;
struct SDL_Gamepad;

namespace scoria::sandbox {

/// What is held on the keyboard, the mouse and any number of pads.
class Devices {
public:
    Devices() = default;
    Devices(const Devices&) = delete;
    Devices& operator=(const Devices&) = delete;
    ~Devices();

    /// Returns the input that this event pressed, if it pressed one.
    std::optional<Input> take(const SDL_Event& event);

    /// From 0 to 1, past a stick's dead zone. A tap counts for the frame in which it came.
    double level(const Input& input) const;
    bool is_down(const Input& input) const;

    /// What is down now has no level until it is pressed again.
    void mute_held();
    void mute(const Input& input);
    void end_frame();

    /// The device that was used last.
    Hand in_hand() const { return in_hand_; }

    /// What the user's own device calls an input.
    std::string prompt(const Input& input) const;

private:
    struct State {
        Input input;
        std::uint32_t pad = 0;
        double level = 0;
        bool is_down = false, is_tapped = false, is_muted = false;
    };

    std::optional<Input> move(Input input, std::uint32_t pad, double level);
    std::optional<Input> move_axis(const SDL_Event& event);
    void unplug(std::uint32_t pad);

    std::vector<State> states_;
    std::map<std::uint32_t, SDL_Gamepad*> pads_;
    std::uint32_t latest_pad_ = 0;
    Hand in_hand_ = Hand::keyboard;
};

} // namespace scoria::sandbox
