// What makes, removes and pulls liquid: [[liquid]], [[emitter]], [[pipe]], [[drain]] and
// [[gravity]].

#include "scene/readers.h"
#include "scene/text.h"

#include <numbers>

namespace scoria::scene {
namespace {

constexpr Range layers{0, 31};

scoria_solver read_solver(Table& table, std::uint32_t layer) {
    if (table["solver"].choice("solver", {"particles", "grid"}) != "grid") {
        return SCORIA_SOLVER_PARTICLES;
    }
    if (layer != 0) {
        table["layer"].fail("grid water is always on layer 0; leave this out, or use particles");
    }
    return SCORIA_SOLVER_GRID;
}

void warn_if_widened(const Field& radius, const scoria_emitter_def& def, Specs& specs) {
    const double speed = length(def.velocity);
    if (def.radius == 0 || speed == 0) {
        return;
    }
    const double needed = std::sqrt(def.flow / (std::numbers::pi * speed));
    constexpr double unnoticed = 1.05;
    if (needed > def.radius * unnoticed) {
        specs.warnings.push_back(concat(radius.where(), ": ", def.flow, " m3/s at ",
                                        to_text(speed, 3), " m/s does not fit, so the stream is ",
                                        "widened to a radius of about ", to_text(needed, 2),
                                        " m; lower the flow or raise the velocity"));
    }
}

} // namespace

std::uint32_t read_mask(Table& table) {
    const Field field = table["mask"];
    std::uint32_t mask = SCORIA_ALL_LAYERS;
    if (!field || field.value().is_number()) {
        field.read(mask, {0, SCORIA_ALL_LAYERS});
        return mask;
    }
    mask = 0;
    for (const Field& item : field.items("a list of layers, as in [0, 2], or their bits")) {
        std::uint32_t layer = 0;
        item.read(layer, layers);
        mask |= 1U << layer;
    }
    return mask;
}

LiquidSpec read_liquid(Table& table, Reading reading) {
    LiquidSpec liquid;
    liquid.shape = read_shape(table, reading);
    liquid.matter = read_matter(table, reading.specs, Form::liquid);
    table["velocity"].read(liquid.velocity);
    table["layer"].read(liquid.layer, layers);
    liquid.solver = read_solver(table, liquid.layer);
    liquid.dry = read_shapes(table["dry"], reading);
    return liquid;
}

EmitterSpec read_emitter(Table& table, Reading reading) {
    EmitterSpec emitter;
    scoria_emitter_def& def = emitter.def;
    scoria_emitter_def_init(&def);
    emitter.matter = read_matter(table, reading.specs, Form::liquid);
    emitter.on = read_body_name(table["on"], reading.specs);
    table["position"].read(def.position);
    table["velocity"].read(def.velocity);
    table["flow"].read(def.flow, not_negative);
    table["radius"].read(def.radius, not_negative);
    table["start"].read(def.start, seconds);
    table["stop"].read(def.stop, seconds);
    table["layer"].read(def.layer, layers);
    def.solver = read_solver(table, def.layer);
    if (def.stop < def.start) {
        table["stop"].fail(concat("found ", def.stop, "; it cannot be before start, ", def.start));
    }
    warn_if_widened(table["radius"], def, reading.specs);
    table["enabled"].read(emitter.is_enabled);
    return emitter;
}

PipeSpec read_pipe(Table& table, Reading reading) {
    PipeSpec pipe;
    scoria_pipe_def_init(&pipe.def);
    table.require("from", "[0, 0.1, 0]").read(pipe.def.from);
    table.require("to", "[2, 0.1, 0]").read(pipe.def.to);
    table["area"].read(pipe.def.area, {0, 1e4});
    table["flow"].read(pipe.def.flow, {-1e5, 1e5});
    pipe.def.is_pump = static_cast<bool>(table["flow"]);
    table["enabled"].read(pipe.is_enabled);
    pipe.on = read_body_name(table["on"], reading.specs);
    return pipe;
}

DrainSpec read_drain(Table& table, Reading reading) {
    DrainSpec drain;
    drain.shape = read_shape(table, reading);
    drain.on = read_body_name(table["on"], reading.specs);
    drain.mask = read_mask(table);
    return drain;
}

GravitySpec read_gravity(Table& table, Reading /*reading*/) {
    GravitySpec gravity;
    scoria_gravity_def_init(&gravity.def);
    table["position"].read(gravity.def.position);
    table["radius"].read(gravity.def.radius, positive);
    table["strength"].read(gravity.def.strength);
    return gravity;
}

} // namespace scoria::scene
