#include "sandbox/actions.h"

#include "sandbox/game.h"

#include <algorithm>
#include <cmath>

namespace scoria::sandbox {
namespace {

constexpr double zoom_of_a_press = 1.1, growth_of_a_press = 1.25;

using ControlInput = scene::ControlSpec::Input;

template <ControlInput input>
constexpr Action for_control(Action action) {
    action.control = input;
    action.set = scene::ControlSpec::set_of(input);
    action.on_press = [](Game& game) {
        if (const scene::ControlSpec* control = game.session.control_with(input)) {
            game.session.work(*control);
        }
    };
    return action;
}

constexpr Action spare(InputSet set, std::string_view general, Action action) {
    action.stands_in_for = general;
    action.set = set;
    return action;
}

constexpr auto all_actions = std::to_array<Action>({
    {"use_tool", "Use the tool", {"Space", "Left", "righttrigger"}},
    {"next_tool",
     "Next tool",
     {"T", "Forward", "rightshoulder"},
     [](Game& game) { game.cursor.cycle_tool(1); }},
    {"previous_tool",
     "Previous tool",
     {"", "Back", "leftshoulder"},
     [](Game& game) { game.cursor.cycle_tool(-1); }},
    {"next_liquid",
     "Next liquid to pour",
     {"M", "", "x"},
     [](Game& game) { game.cursor.cycle_liquid(1); }},
    {"grow_cursor",
     "Larger cursor",
     {"]", "", "dpright"},
     [](Game& game) { game.cursor.grow(growth_of_a_press); }},
    {"shrink_cursor",
     "Smaller cursor",
     {"[", "", "dpleft"},
     [](Game& game) { game.cursor.grow(1 / growth_of_a_press); }},
    {"cursor_up", "Cursor up", {"Up", "", "lefty-"}},
    {"cursor_left", "Cursor left", {"Left", "", "leftx-"}},
    {"cursor_down", "Cursor down", {"Down", "", "lefty+"}},
    {"cursor_right", "Cursor right", {"Right", "", "leftx+"}},

    {"orbit", "Orbit with the mouse", {"", "Right", ""}},
    {"pan", "Pan instead of orbiting", {"Left Shift", "Middle", "lefttrigger"}},
    {"orbit_up", "Orbit up", {"W", "", "righty-"}},
    {"orbit_left", "Orbit left", {"A", "", "rightx-"}},
    {"orbit_down", "Orbit down", {"S", "", "righty+"}},
    {"orbit_right", "Orbit right", {"D", "", "rightx+"}},
    // These go on while they are held. The wheel cannot be held, so a press counts too.
    {"zoom_in",
     "Zoom in",
     {"E", "Wheel up", "dpup"},
     [](Game& game) { game.viewer.zoom(1 / zoom_of_a_press); }},
    {"zoom_out",
     "Zoom out",
     {"Q", "Wheel down", "dpdown"},
     [](Game& game) { game.viewer.zoom(zoom_of_a_press); }},
    {"reset_view",
     "Reset the view",
     {"F", "", "rightstick"},
     [](Game& game) { game.viewer.go_home(); }},

    {"pause",
     "Pause",
     {"P", "", "start"},
     [](Game& game) { game.session.is_paused = !game.session.is_paused; }},
    {"step",
     "Single step",
     {".", "", "a"},
     [](Game& game) {
         game.session.is_paused = true;
         game.session.step();
     }},
    // Like the zooms, these go on while they are held.
    {"rewind", "Back in time", {"Z", "", ""}, [](Game& game) { game.scrub_by(-1); }},
    {"advance", "Forward in time", {"X", "", ""}, [](Game& game) { game.scrub_by(1); }},
    {"reset", "Reset the scene", {"R", "", "y"}, [](Game& game) { game.session.restart(); }},
    {"liquid_style",
     "Next style of liquid",
     {"V", "", ""},
     [](Game& game) { game.viewer.cycle_liquid_style(1); }},
    {"mood", "Next mood", {"L", "", ""}, [](Game& game) { game.viewer.cycle_mood(1); }},
    {"screenshot",
     "Screenshot",
     {"F12", "", "leftstick"},
     [](Game& game) { game.wants_screenshot = true; },
     true},
    {"timings",
     "Time per stage",
     {"F1", "", ""},
     [](Game& game) { game.shows_timings = !game.shows_timings; },
     true},

    for_control<ControlInput::main_switch>(
        {"scene_switch", "A scene's switch", {"Space", "", "a"}}),
    for_control<ControlInput::next>(
        {"scene_next", "A scene's next choice", {"B", "", "rightshoulder"}}),
    for_control<ControlInput::look>({"scene_look", "A scene's look", {"L", "", "y"}}),
    spare(InputSet::switching, "use_tool",
          {"spare_use_tool", "Use the tool, if that is taken", {"Return", "", ""}}),
    spare(InputSet::switching, "reset", {"spare_reset", "Reset, if that is taken", {"", "", "x"}}),

    for_control<ControlInput::spawn_body>({"spawn_body", "Spawn a body", {"Space", "", "a"}}),
    for_control<ControlInput::spawn_scene>({"spawn_scene", "Spawn a scene", {"Return", "", "x"}}),
    for_control<ControlInput::next_material>(
        {"spawn_next_material", "Next material to spawn", {"[", "", "leftshoulder"}}),
    for_control<ControlInput::next_scene>(
        {"spawn_next_scene", "Next scene to spawn", {"]", "", "rightshoulder"}}),
    for_control<ControlInput::clear>({"spawn_clear", "Clear the world", {"C", "", "y"}}),
    spare(InputSet::spawning, "use_tool",
          {"spawn_use_tool", "Use the tool, if spawning", {"G", "", ""}}),
    spare(InputSet::spawning, "grow_cursor",
          {"spawn_grow_cursor", "Larger cursor, if spawning", {"=", "", ""}}),
    spare(InputSet::spawning, "shrink_cursor",
          {"spawn_shrink_cursor", "Smaller cursor, if spawning", {"-", "", ""}}),
    spare(InputSet::spawning, "reset", {"spawn_reset", "Reset, if spawning", {"", "", "b"}}),
});

} // namespace

std::span<const Action> actions() {
    return all_actions;
}

const Action* find_action(std::string_view name) {
    const auto found = std::ranges::find(all_actions, name, &Action::name);
    return found == all_actions.end() ? nullptr : &*found;
}

void steer(Game& game, double seconds) {
    const auto travel = [&](std::string_view more, std::string_view less) {
        // Squared, so that a slight tilt of a stick is a fine move.
        const double level = game.level(more) - game.level(less);
        return level * std::abs(level) * seconds;
    };
    const double right = travel("orbit_right", "orbit_left"), up = travel("orbit_up", "orbit_down");
    if (game.is_held("pan")) {
        game.viewer.pan(right * 1.5, up * 1.5);
    } else {
        game.viewer.orbit(right * 110, up * 80);
    }
    game.viewer.zoom(std::pow(3, travel("zoom_out", "zoom_in")));
    game.scrub_by(travel("advance", "rewind") * game.session.simulation().specs().world.rate *
                  game.session.speed);
    game.cursor.move(travel("cursor_right", "cursor_left") * 1.2,
                     travel("cursor_up", "cursor_down") * 1.2, game.viewer.aspect());
}

void drag(Game& game, double right, double up) {
    if (game.is_down("pan")) {
        game.viewer.pan(-right, -up);
    } else if (game.is_down("orbit")) {
        game.viewer.orbit(-right * 100, -up * 100);
    }
}

} // namespace scoria::sandbox
