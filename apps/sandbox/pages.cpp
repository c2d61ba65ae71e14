// What the panel offers.

#include "sandbox/actions.h"
#include "sandbox/cycle.h"
#include "sandbox/game.h"
#include "sandbox/paint.h"
#include "sandbox/panel.h"
#include "scene/control.h"
#include "scene/text.h"

namespace scoria::sandbox {
namespace {

using scene::concat, scene::ControlSpec, scene::Value;
using Rows = std::vector<Row>;

void add_group(Rows& rows, const char* heading, Rows group) {
    if (!group.empty()) {
        group.front().heading = heading;
        std::ranges::move(group, std::back_inserter(rows));
    }
}

Row button(std::string label, std::string help, std::function<void()> press) {
    return {.label = std::move(label), .help = std::move(help), .press = std::move(press)};
}

Row toggle(Row row, bool is_on) {
    row.kind = Row::Kind::toggle;
    row.is_on = is_on;
    row.nudge = [is_on, press = row.press](int direction) {
        if (is_on != (direction > 0)) {
            press();
        }
    };
    return row;
}

Row choice(std::string label, std::string help, std::string_view value,
           const std::function<void(int)>& nudge) {
    return {.kind = Row::Kind::choice,
            .label = std::move(label),
            .help = std::move(help),
            .value = std::string(value),
            .press = [nudge] { nudge(1); },
            .nudge = nudge};
}

Row slider(const ControlSpec& spec, std::string help, double value,
           const std::function<void(double)>& set) {
    const auto text = [unit = spec.unit](double number) {
        return concat(scene::value_text(Value::of(number)), unit.empty() ? "" : " ", unit);
    };
    return {.kind = Row::Kind::slider,
            .label = spec.label,
            .help = std::move(help),
            .value = text(value),
            .nudge = [=](int direction) { set(scene::slider_notch(spec, value, direction)); },
            .share = scene::slider_share(spec, value),
            .slide = [=](double share) { set(scene::slider_value(spec, share)); },
            .value_at = [=](double share) { return text(scene::slider_value(spec, share)); }};
}

// A slider for one of the sandbox's own multiples.
Row dial(const char* label, const char* help, double& value, double least, double most) {
    ControlSpec spec;
    spec.label = label;
    spec.unit = "×";
    spec.min = least;
    spec.max = most;
    spec.is_logarithmic = true;
    return slider(spec, help, value, [&value](double wanted) { value = wanted; });
}

Row action_row(Game& game, std::string_view name, const char* help) {
    const Action* action = find_action(name);
    Row row = button(std::string(action->label), help, [&game, action] { action->on_press(game); });
    row.prompt = game.prompt(name);
    return row;
}

Row control_row(Session& session, const ControlSpec& control) {
    const auto work = [&session, control](int direction) { session.work(control, direction); };
    if (control.is_button()) {
        return button(control.label,
                      control.kind == ControlSpec::Kind::clear
                          ? "Takes out all that is loose, and all that was spawned"
                          : "Puts it into the running world, beside what is there",
                      [work] { work(1); });
    }
    const std::optional<std::size_t> index = session.chosen(control);
    if (control.kind == ControlSpec::Kind::scenes) {
        return choice(control.label, "Starts another scene, and keeps what the controls have set",
                      index ? control.choices[*index].label : session.title(), work);
    }
    const bool is_live = scene::can_change_while_running(control.target);
    std::string help =
        concat("Sets ", control.target.key_text(), is_live ? "" : ", and starts the scene again");
    const Value now = session.simulation().scene().value_at(control.target).value_or(Value());
    if (control.is_random) {
        return button(control.label, std::move(help), [work] { work(1); });
    }
    if (control.kind == ControlSpec::Kind::slider) {
        Row row = slider(control, std::move(help), now.number, [&session, control](double number) {
            session.set(control, Value::of(number));
        });
        row.waits_for_release = !is_live;
        return row;
    }
    if (control.kind == ControlSpec::Kind::toggle) {
        return toggle(button(control.label, std::move(help), [work] { work(1); }), index == 1U);
    }
    return choice(control.label, std::move(help),
                  index ? control.choices[*index].label : scene::value_text(now), work);
}

Row time_row(Game& game) {
    const History* history = game.session.history();
    if (history == nullptr) {
        Row row = button("Time", "No history is kept on a GPU, nor once memory has run out", {});
        row.value = "no history";
        return row;
    }
    const double rate = game.session.simulation().specs().world.rate;
    const auto last = static_cast<double>(history->last());
    const auto moment_at = [last](double share) {
        return static_cast<std::size_t>(std::lround(share * last));
    };
    const auto text = [history, rate](std::size_t moment) {
        const auto seconds = [&](std::size_t index) {
            return with_decimals(static_cast<double>(history->steps_at(index)) / rate, 2);
        };
        return concat(seconds(moment), " of ", seconds(history->last()), " s");
    };
    return {.kind = Row::Kind::slider,
            .label = "Time",
            .help = "Goes back through the run. Going on from there drops what came after",
            .value = text(history->shown()),
            .prompt = game.prompt("rewind"),
            .nudge = [&game, rate](int direction) { game.scrub_by(direction * rate / 10); },
            .share = last > 0 ? static_cast<double>(history->shown()) / last : 1,
            .slide = [&game, moment_at](double share) { game.scrub_to(moment_at(share)); },
            .value_at = [text, moment_at](double share) { return text(moment_at(share)); }};
}

Rows play_page(Game& game, Panel& /*panel*/) {
    Session& session = game.session;
    Rows controls, rows;
    for (const ControlSpec& control : session.simulation().specs().controls) {
        controls.push_back(control_row(session, control));
        controls.back().prompt = game.prompt(control);
    }
    if (!controls.empty()) {
        controls.push_back(button("Undo all changes", "Starts the scene again as it was written",
                                  [&session] { session.restore(); }));
    }
    add_group(rows, "THIS SCENE", std::move(controls));
    add_group(rows, "TIME",
              {time_row(game),
               toggle(action_row(game, "pause", "Holds the world still"), session.is_paused),
               action_row(game, "step", "Pauses, and takes one step"),
               action_row(game, "reset", "Starts again, and keeps what the controls have set"),
               dial("Speed", "Simulated seconds for each real one", session.speed, 0.0625, 2),
               choice("Particles run on", "A GPU takes millions of them",
                      session.is_on_gpu() ? "the GPU" : "the CPU",
                      [&session](int) { session.use_gpu(!session.is_on_gpu()); })});

    Cursor& cursor = game.cursor;
    add_group(
        rows, "CURSOR",
        {choice("Tool", cursor.tool().help, cursor.tool().label,
                [&cursor](int direction) { cursor.cycle_tool(direction); }),
         choice("Pours", "The liquid that the cursor pours", cursor.liquid(),
                [&cursor](int direction) { cursor.cycle_liquid(direction); }),
         dial("Size", "How far the cursor reaches", cursor.size, Cursor::least_size,
              Cursor::most_size),
         dial("Strength", "How hard it pulls, pushes, pours or heats", cursor.strength, 0.25, 4)});
    return rows;
}

const std::string& description_of(const scene::BuiltInScene& built_in) {
    static std::map<std::string_view, std::string> known;
    const auto [entry, is_new] = known.try_emplace(built_in.name);
    if (is_new) {
        const Value document = scene::parse_toml(built_in.text, std::string(built_in.name));
        if (const Value* description = document.find("description")) {
            entry->second = description->text;
        }
    }
    return entry->second;
}

Rows scenes_page(Game& game, Panel& /*panel*/) {
    Session& session = game.session;
    const auto scene_row = [&](const std::string& source, const std::string& help) {
        Row row = button(std::filesystem::path(source).filename().string(), help,
                         [&session, source] { session.open(source); });
        row.is_on = source == session.source();
        row.value = row.is_on ? "playing" : "";
        return row;
    };
    Rows built_ins, files, rows;
    for (const scene::BuiltInScene& built_in : scene::built_in_scenes()) {
        built_ins.push_back(scene_row(std::string(built_in.name), description_of(built_in)));
    }
    for (const std::string& file : session.files()) {
        files.push_back(scene_row(file, file));
    }
    add_group(rows, "PICK ONE, OR DROP A SCENE OR A MODEL", std::move(built_ins));
    add_group(rows, "YOUR FILES", std::move(files));
    return rows;
}

Row resolution_row(Viewer& viewer) {
    static constexpr std::array<double, 5> shares{0, 0.25, 0.5, 0.75, 1};
    const auto index =
        static_cast<std::size_t>(std::ranges::find(shares, viewer.resolution) - shares.begin());
    const render::Size size = viewer.drawn_view().size;
    return choice("Resolution",
                  concat("Drawn at ", size.width, " × ", size.height,
                         ". On auto, a slow device draws fewer pixels"),
                  index == 0 ? "auto" : concat(100 * viewer.resolution, "%"),
                  [&viewer, index](int direction) {
                      viewer.resolution = shares[cycled(index, direction, shares.size())];
                  });
}

Row smoothing_row(Session& session) {
    ControlSpec control;
    control.label = "Smoothing";
    control.target.key = {"view", "smoothing"};
    control.max = 1;
    Row row = control_row(session, control);
    row.help = "At 0, the cells of bodies are cubes and particles are balls";
    return row;
}

Rows sound_rows(Audio& audio) {
    const auto flag = [](const char* label, const char* help, bool& is_on) {
        return toggle(button(label, help, [&is_on] { is_on = !is_on; }), is_on);
    };
    return {dial("Volume",
                 audio.has_device ? "How loud it is" : "There is no audio device to play it on",
                 audio.volume, 0.0625, 2),
            flag("Mute", "Turns all sound off", audio.is_muted),
            flag("Visualiser", "The sound's spectrum, and each ear's level", audio.is_shown)};
}

Rows view_page(Game& game, Panel& /*panel*/) {
    Viewer& viewer = game.viewer;
    Rows rows;
    add_group(
        rows, "PICTURE",
        {choice("Mood", "The sky and the light",
                render::mood_names[static_cast<std::size_t>(viewer.view.mood)],
                [&viewer](int direction) { viewer.cycle_mood(direction); }),
         choice("Liquid", "One surface, or the raw particles coloured by something",
                render::liquid_style_names[static_cast<std::size_t>(viewer.view.liquid)],
                [&viewer](int direction) { viewer.cycle_liquid_style(direction); }),
         smoothing_row(game.session), resolution_row(viewer),
         action_row(game, "reset_view", "Puts the camera where the scene has it"),
         action_row(game, "screenshot", "Writes the picture to a PNG in the current folder")});
    add_group(rows, "SOUND", sound_rows(game.audio));
    add_group(rows, "OVERLAYS",
              {toggle(action_row(game, "timings", "What each stage of a step and a picture takes"),
                      game.shows_timings),
               toggle(button("Prompts", "The line of inputs under the picture",
                             [&game] { game.shows_prompts = !game.shows_prompts; }),
                      game.shows_prompts)});
    return rows;
}

Row binding_row(Game& game, Panel& panel, const Action& action) {
    const Hand hand = panel.rebound_hand;
    Row row = button(std::string(action.label), "Choose this, and then press its new input",
                     [&panel, &action] { panel.listen_for(action); });
    row.clear = [&game, &action, hand] { game.bindings.bind(action, {hand, ""}); };
    row.is_on = panel.listens_for() == &action;
    if (row.is_on) {
        row.value = "press it now";
        row.help = concat("Waiting for the ", hand_names[index_of(hand)], ". ",
                          game.devices.prompt(panel_switch(game.devices.in_hand())),
                          ", or a few seconds, leaves it as it is");
    } else {
        row.prompt = game.devices.prompt(game.bindings.input(action.name, hand));
        row.value = row.prompt.empty() ? "none" : "";
    }
    return row;
}

Rows inputs_page(Game& game, Panel& panel) {
    Bindings& bindings = game.bindings;
    Hand& hand = panel.rebound_hand;
    Rows file{choice("Device", "Whose inputs are listed below", hand_names[index_of(hand)],
                     [&hand](int direction) {
                         hand = hands[cycled(index_of(hand), direction, hands.size())];
                     }),
              button("Restore its defaults", "For this device alone",
                     [&bindings, hand] { bindings.restore_defaults(hand); })};
    if (bindings.file_is_spared()) {
        file.push_back(button("Overwrite the file",
                              "Replaces the file that could not be read with these bindings",
                              [&bindings] { bindings.overwrite_file(); }));
    }
    Rows bound, rows;
    for (const Action& action : actions()) {
        bound.push_back(binding_row(game, panel, action));
    }
    add_group(rows, "BINDINGS", std::move(file));
    add_group(rows, "ACTIONS", std::move(bound));
    return rows;
}

constexpr auto all_pages = std::to_array<Page>(
    {{"Play", play_page}, {"Scenes", scenes_page}, {"View", view_page}, {"Inputs", inputs_page}});

} // namespace

std::span<const Page> pages() {
    return all_pages;
}

} // namespace scoria::sandbox
