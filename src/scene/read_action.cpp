// [[action]]. Its `do` says which keys it has.

#include "scene/readers.h"
#include "scene/text.h"

namespace scoria::scene {
namespace {

void read_until(Table& table, ActionSpec& action) {
    const Field field = table["until"];
    field.read(action.until, seconds);
    if (action.until && *action.until <= action.time) {
        field.fail(concat("found ", *action.until, "; it must be later than time, ", action.time));
    }
}

void read_set(Table& table, ActionSpec& action) {
    read_until(table, action);
    if (const Field key = table.require("key", "\"emitter.spout.flow\"")) {
        std::string text;
        key.read(text);
        action.setting.place = key.value().place;
        action.setting.key = parse_key(text, action.setting.place);
    }
    if (const Field value = table.require("value", "0.002")) {
        action.setting.value = value.value();
    }
}

void read_force(Table& table, Reading reading, ActionSpec& action) {
    read_until(table, action);
    action.shape = read_shape(table, reading);
    action.on = read_body_name(table["on"], reading.specs);
    action.mask = read_mask(table);
    table["acceleration"].read(action.acceleration);
    table["attract"].read(action.attract);
    if (!table["acceleration"] && !table["attract"]) {
        table.lacks("it pushes nothing; add acceleration = [x, y, z] or attract, in m/s2");
    }
}

void read_load(Table& table, Specs& specs, ActionSpec& action) {
    read_until(table, action);
    action.body = read_body_name(table.require("body", "\"crate\""), specs);
    action.on = read_body_name(table["on"], specs);
    table["point"].read(action.point);
    table.require("force", "[0, -100, 0]").read(action.force);
    if (!action.body.empty() && specs.body(action.body).motion != SCORIA_MOTION_DYNAMIC) {
        specs.warnings.push_back(
            concat(table["body"].where(), ": ", in_quotes(action.body),
                   " is not dynamic, so a force can only break it, and move what comes loose"));
    }
}

void read_heat(Table& table, Reading reading, ActionSpec& action) {
    read_until(table, action);
    action.shape = read_shape(table, reading);
    action.on = read_body_name(table["on"], reading.specs);
    action.mask = read_mask(table);
    table.require("power", "1000").read(action.power);
}

} // namespace

ActionSpec read_action(Table& table, Reading reading) {
    ActionSpec action;
    table["time"].read(action.time, seconds);
    const std::string verb = table["do"].choice(
        "action", {"set", "force", "heat", "ignite", "blast", "move", "remove", "cut", "add"});
    if (verb.empty()) {
        table.field().fail(
            R"("do" is missing; add do = "set", "force", "heat", "ignite", "blast", "move", "remove", "cut" or "add")");
    }
    if (verb == "set") {
        action.kind = ActionSpec::Kind::set;
        read_set(table, action);
    } else if (verb == "heat") {
        action.kind = ActionSpec::Kind::heat;
        read_heat(table, reading, action);
    } else if (verb == "ignite") {
        action.kind = ActionSpec::Kind::ignite;
        read_until(table, action);
        action.shape = read_shape(table, reading);
        action.on = read_body_name(table["on"], reading.specs);
    } else if (verb == "cut" || verb == "add") {
        action.kind = verb == "cut" ? ActionSpec::Kind::cut : ActionSpec::Kind::add;
        action.body = read_body_name(table.require("body", "\"ground\""), reading.specs);
        action.shape = read_shape(table, reading);
        action.on = read_body_name(table["on"], reading.specs);
    } else if (verb == "blast") {
        action.kind = ActionSpec::Kind::blast;
        table.require("position", "[0, 1, 0]").read(action.position);
        table.require("energy", "1e6").read(action.energy, {0, 1e15});
        action.on = read_body_name(table["on"], reading.specs);
    } else if (verb == "force" && (table["body"] || table["force"])) {
        action.kind = ActionSpec::Kind::load;
        read_load(table, reading.specs, action);
    } else if (verb == "force") {
        action.kind = ActionSpec::Kind::force;
        read_force(table, reading, action);
    } else {
        action.kind = verb == "move" ? ActionSpec::Kind::move : ActionSpec::Kind::remove;
        action.body = read_body_name(table.require("body", "\"cup\""), reading.specs);
        if (action.kind == ActionSpec::Kind::move) {
            table.require("position", "[0, 1, 0]").read(action.position);
            action.on = read_body_name(table["on"], reading.specs);
        }
    }
    return action;
}

} // namespace scoria::scene
