#pragma once

#include "sandbox/bindings.h"
#include "sandbox/cursor.h"
#include "sandbox/devices.h"
#include "sandbox/pacer.h"

#include <algorithm>

namespace scoria::sandbox {

/// All that actions and the panel's rows work on. None of it needs a window.
struct Game {
    Game(const Options& options, std::filesystem::path bindings_file)
        : session(options, notices), bindings(std::move(bindings_file), notices) {
        settle(false);
    }

    /// How hard an action is being held, on any device, from 0 to 1.
    double level(std::string_view action) const {
        double most = 0;
        for (const Hand hand : hands) {
            most = std::max(most, devices.level(bindings.input(action, hand)));
        }
        return most;
    }

    bool is_held(std::string_view action) const { return level(action) > 0.25; }

    /// Unlike is_held, this does not count a tap that is over.
    bool is_down(std::string_view action) const {
        return is_held(action) && std::ranges::any_of(hands, [&](Hand hand) {
                   return devices.is_down(bindings.input(action, hand));
               });
    }

    /// What does the action on the device in hand; empty if nothing does. A hand on the mouse has
    /// the keyboard beside it.
    std::string prompt(std::string_view action) const {
        const Input input = bindings.input(action, devices.in_hand());
        const bool falls_back = input.hand == Hand::mouse && input.name.empty();
        return devices.prompt(falls_back ? bindings.input(action, Hand::keyboard) : input);
    }

    /// Lets the viewer and the cursor catch up with the session.
    void settle(bool uses_tool) {
        viewer.follow(session, notices);
        cursor.update(session, viewer, uses_tool, notices);
    }

    Notices notices;
    Session session;
    Bindings bindings;
    Devices devices;
    Viewer viewer;
    Cursor cursor;
    Pacer pacer;
    Recent frame_seconds{30};
    StageTimes pass_times;
    bool shows_prompts = true, shows_timings = false;
    bool wants_screenshot = false, wants_to_quit = false;
};

} // namespace scoria::sandbox
