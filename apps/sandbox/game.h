#pragma once

#include "sandbox/audio.h"
#include "sandbox/bindings.h"
#include "sandbox/cursor.h"
#include "sandbox/devices.h"
#include "sandbox/gauges.h"
#include "sandbox/pacer.h"

#include <algorithm>

namespace scoria::sandbox {

/// All that actions and the panel's rows work on. None of it needs a window.
struct Game {
    Game(const Options& options, std::filesystem::path bindings_file)
        : session(options, notices), bindings(std::move(bindings_file), notices) {
        settle(false);
    }

    /// What an input does in this scene; null for nothing.
    const Action* action_of(const Input& input) const;

    /// What does an action in this scene, on a kind of device. Its name is empty if nothing does.
    Input input_of(std::string_view action, Hand hand) const;

    /// How hard an action is being held, on any device, from 0 to 1.
    double level(std::string_view action) const;
    bool is_held(std::string_view action) const { return level(action) > 0.25; }

    /// Unlike is_held, this does not count a tap that is over.
    bool is_down(std::string_view action) const;

    /// What does the action on the device in hand; empty if nothing does. A hand on the mouse has
    /// the keyboard beside it.
    std::string prompt(std::string_view action) const;
    std::string prompt(const scene::ControlSpec& control) const;

    /// Pauses at a moment of the session's history, or so many from the one that is shown.
    void scrub_to(std::size_t moment);
    void scrub_by(double moments);

    /// Lets the viewer, the cursor and the gauges catch up with the session.
    void settle(bool uses_tool);

    Notices notices;
    Session session;
    Bindings bindings;
    Devices devices;
    Viewer viewer;
    Audio audio{session, viewer};
    Cursor cursor;
    Gauges gauges;
    Pacer pacer;
    Recent frame_seconds{30};
    StageTimes pass_times;
    bool shows_prompts = true, shows_timings = false;
    bool wants_screenshot = false, wants_to_quit = false;
};

} // namespace scoria::sandbox
