// [[control]]. Whether its key and its values suit the scene is for control.cpp to check.

#include "scene/control.h"
#include "scene/readers.h"
#include "scene/text.h"

namespace scoria::scene {
namespace {

void read_slider(Table& table, ControlSpec& control) {
    const Field min = table.require("min", "0"), max = table.require("max", "1");
    min.read(control.min);
    max.read(control.max);
    table["step"].read(control.step, positive);
    table["log"].read(control.is_logarithmic);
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

} // namespace

ControlSpec read_control(Table& table, Reading /*reading*/) {
    ControlSpec control;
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
