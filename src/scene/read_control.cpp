// [[control]]. Whether its key and its values suit the scene is for control.cpp to check.

#include "scene/control.h"
#include "scene/extends.h"
#include "scene/readers.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

void read_slider(Table& table, ControlSpec& control) {
    const Field min = table.require("min", "0"), max = table.require("max", "1");
    min.read(control.min);
    max.read(control.max);
    table["step"].read(control.step, positive);
    table["log"].read(control.is_logarithmic);
    table["random"].read(control.is_random);
    table["unit"].read(control.unit);
    if (!min || !max) {
        return;
    }
    constexpr double narrowest = 1e-12;
    if (control.max - control.min < narrowest) {
        max.fail(concat("found ", control.max, "; it must be greater than min, ", control.min));
    }
    if (control.step > (control.max - control.min) * 1.000001) {
        table["step"].fail(concat("found ", control.step, "; it must be at most max less min"));
    }
    if (control.is_logarithmic && control.min < narrowest) {
        min.fail(concat("found ", control.min, "; with log = true it must be greater than 0"));
    }
}

void read_toggle(const Field& field, ControlSpec& control) {
    control.choices = {{"off", Value::of(false)}, {"on", Value::of(true)}};
    if (!field.value().boolean) {
        const std::vector<Field> values = field.items("true, or two values as [off, on]", 2);
        control.choices[0].value = values[0].value();
        control.choices[1].value = values[1].value();
    }
}

void read_choices(const Field& field, ControlSpec& control) {
    constexpr std::string_view form = "a list of two or more values, or of { label, value }";
    for (const Field& item : field.items(form)) {
        ControlSpec::Choice choice{value_text(item.value()), item.value()};
        if (item.is(Value::Type::table)) {
            Table table(item);
            table.require("label", "\"Moon\"").read(choice.label);
            const Field value = table.require("value", "-1.62");
            table.finish();
            choice.value = value.value();
        }
        choice.value.key.clear();
        control.choices.push_back(std::move(choice));
    }
    if (control.choices.size() < 2) {
        field.fail_type(form);
    }
}

void read_scenes(Table& table, const Assets& assets, ControlSpec& control) {
    constexpr std::string_view form = "a list of two or more scenes, or of { label, scene }";
    control.kind = ControlSpec::Kind::scenes;
    control.label = "Scene";
    table["label"].read(control.label);
    for (const Field& item : table["scenes"].items(form)) {
        Field scene = item;
        std::string label = item.value().text;
        if (item.is(Value::Type::table)) {
            Table choice(item);
            choice.require("label", "\"Wax\"").read(label);
            scene = choice.require("scene", "\"melt-wax\"");
            choice.finish();
        }
        control.choices.push_back({label, Value::of(read_scene_name(scene, assets))});
    }
    if (control.choices.size() < 2) {
        table["scenes"].fail_type(form);
    }
}

void read_button(Table& table, const SpawnSpec& spawn, ControlSpec& control) {
    const Field field = table["do"];
    control.label = field.choice("deed", {"spawn_body", "spawn_scene", "clear"});
    control.kind = ControlSpec::Kind::clear;
    if (control.label == "spawn_body") {
        control.kind = ControlSpec::Kind::spawn_body;
        if (!spawn.body) {
            field.fail("there is no body to spawn; give [spawn] a shape, such as sphere = 0.2");
        }
    } else if (control.label == "spawn_scene") {
        control.kind = ControlSpec::Kind::spawn_scene;
        if (spawn.scene.empty()) {
            field.fail(R"(there is no scene to spawn; give [spawn] one, such as scene = "brick")");
        }
    }
    table["label"].read(control.label);
}

// A control that is read again, for a change to its own keys, finds itself among the others.
ControlSpec::Input read_input(Table& table, const Specs& specs) {
    const std::vector<std::string> names{"switch",      "next",          "look",       "spawn_body",
                                         "spawn_scene", "next_material", "next_scene", "clear"};
    const Field field = table["input"];
    if (!field) {
        return ControlSpec::Input::none;
    }
    const auto index = std::ranges::find(names, field.choice("input", names)) - names.begin();
    const auto input = static_cast<ControlSpec::Input>(index + 1);
    for (const ControlSpec& other : specs.controls) {
        if (other.input == ControlSpec::Input::none || other.name == table["name"].value().text) {
            continue;
        }
        if (other.input == input) {
            field.fail(concat("the control ", in_quotes(other.label),
                              " has this input too; give each its own"));
        }
        if (ControlSpec::set_of(other.input) != ControlSpec::set_of(input)) {
            field.fail(concat("the control ", in_quotes(other.label), " has an input of the other ",
                              "set; use only switch, next and look, or only the rest"));
        }
    }
    return input;
}

} // namespace

ControlSpec read_control(Table& table, Reading reading) {
    ControlSpec control;
    control.input = read_input(table, reading.specs);
    if (table["scenes"]) {
        read_scenes(table, reading.assets, control);
        return control;
    }
    if (table["do"]) {
        read_button(table, reading.specs.spawn, control);
        return control;
    }
    if (const Field key = table.require("key", "\"emitter.spout.flow\"")) {
        key.read(control.label);
        control.target.place = key.value().place;
        control.target.key = parse_key(control.label, control.target.place);
    }
    table["label"].read(control.label);

    const Field min = table["min"], max = table["max"];
    const Field toggle = table["toggle"], choices = table["choices"];
    const int kinds = (min || max ? 1 : 0) + (toggle ? 1 : 0) + (choices ? 1 : 0);
    if (kinds != 1) {
        table.lacks("give it one of: min and max, toggle = true, or choices = [...]");
    }
    if (min || max || kinds == 0) {
        read_slider(table, control);
    } else if (toggle) {
        control.kind = ControlSpec::Kind::toggle;
        read_toggle(toggle, control);
    } else {
        control.kind = ControlSpec::Kind::choices;
        read_choices(choices, control);
    }
    return control;
}

} // namespace scoria::scene
