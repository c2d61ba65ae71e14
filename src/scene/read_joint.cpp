// [[joint]]. Its `kind` says which keys it has.

#include "scene/readers.h"
#include "scene/text.h"

#include <algorithm>
#include <numbers>

namespace scoria::scene {
namespace {

void read_bodies(const Field& field, const Specs& specs, JointSpec& joint) {
    constexpr std::string_view form = R"(one body or two, as in ["door"] or ["door", "frame"])";
    const std::vector<Field> names =
        field.is(Value::Type::text) ? std::vector{field} : field.items(form);
    if (names.empty() || names.size() > 2) {
        field.fail_type(form);
    }
    joint.body = read_body_name(names.front(), specs);
    joint.other = names.size() == 2 ? read_body_name(names.back(), specs) : "";
    if (joint.body == joint.other) {
        field.fail("it joins a body to itself; name it once to join it to the world");
    }
    const auto is_dynamic = [&](const std::string& name) {
        return !name.empty() && specs.body(name).motion == SCORIA_MOTION_DYNAMIC;
    };
    if (!is_dynamic(joint.body) && !is_dynamic(joint.other)) {
        field.fail("it holds nothing that could move; one of its bodies must be dynamic");
    }
}

void read_limits(const Field& field, scoria_joint_def& def) {
    const bool is_angle = def.kind == SCORIA_JOINT_HINGE || def.kind == SCORIA_JOINT_BALL;
    const bool has_two_sides = def.kind == SCORIA_JOINT_HINGE || def.kind == SCORIA_JOINT_SLIDER;
    const double most = is_angle ? 180 : largest_number;
    const Range range{has_two_sides ? -most : 0, most};
    if (!has_two_sides && field.value().is_number()) {
        field.read(def.upper, range);
    } else {
        const std::vector<Field> ends = field.items(
            concat("two numbers, [lower, upper], in ", is_angle ? "degrees" : "metres"), 2);
        ends[0].read(def.lower, range);
        ends[1].read(def.upper, {def.lower, most});
    }
    def.has_limits = true;
    if (is_angle) {
        def.lower = def.lower / 180 * std::numbers::pi;
        def.upper = def.upper / 180 * std::numbers::pi;
    }
}

void read_motor(Table& table, scoria_joint_def& def) {
    const Field field = table["motor"];
    def.has_motor = field && !field.value().same_as(Value::of(false));
    if (def.has_motor) {
        if (!field.value().is_number()) {
            field.fail_type(concat("a speed in ", def.kind == SCORIA_JOINT_HINGE ? "rad/s" : "m/s",
                                   ", or false"));
        }
        field.read(def.motor_speed, {-1000, 1000});
    }
    table["motor_strength"].read(def.motor_strength, positive);
}

} // namespace

JointSpec read_joint(Table& table, Reading reading) {
    JointSpec joint;
    scoria_joint_def& def = joint.def;
    scoria_joint_def_init(&def);
    const std::vector<std::string> kinds{"weld", "hinge", "slider", "ball", "rope"};
    static_assert(SCORIA_JOINT_WELD == 0 && SCORIA_JOINT_ROPE == 4);
    std::string kind = table["kind"].choice("joint", kinds);
    kind = kind.empty() ? kinds.front() : kind;
    def.kind = static_cast<scoria_joint_kind>(std::ranges::find(kinds, kind) - kinds.begin());
    const auto refuse_unless = [&](bool applies, std::string_view key) {
        if (const Field field = table[key]; field && !applies) {
            field.fail(concat("a ", kind, " has no ", key, "; leave it out, or change the kind"));
        }
    };
    const bool is_rope = def.kind == SCORIA_JOINT_ROPE;
    const bool has_motor = def.kind == SCORIA_JOINT_HINGE || def.kind == SCORIA_JOINT_SLIDER;
    refuse_unless(def.kind != SCORIA_JOINT_WELD, "limits");
    refuse_unless(has_motor, "motor");
    refuse_unless(has_motor, "motor_strength");
    refuse_unless(is_rope, "body_point");

    if (const Field bodies = table.require("bodies", R"(["door", "frame"])")) {
        read_bodies(bodies, reading.specs, joint);
    }
    table["point"].read(joint.point);
    table["body_point"].read(joint.body_point);
    if (is_rope && joint.other.empty()) {
        table.require("point", "[0, 2, 0]");
    }
    table["axis"].read(def.axis);
    if (length(def.axis) == 0) {
        table["axis"].fail("it has no direction; use, for example, [0, 0, 1]");
    }
    if (const Field limits = table["limits"]) {
        read_limits(limits, def);
    }
    read_motor(table, def);
    table["strength"].read(def.strength, positive);
    return joint;
}

} // namespace scoria::scene
