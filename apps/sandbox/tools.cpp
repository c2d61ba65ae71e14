#include "sandbox/tools.h"

#include "sandbox/picking.h"
#include "scene/world_builder.h"

#include <scoria/scoria.hpp>

#include <algorithm>
#include <numbers>

namespace scoria::sandbox {
namespace {

using scene::length;
using scene::operator+, scene::operator-, scene::operator*; // NOLINT(misc-unused-using-decls)

constexpr const char* stroke_name = "(the cursor)";

// What a tool has to overcome, in m/s². Where nothing has weight, it is what crosses the cursor in
// about half a second.
double usual_pull(const Touch& touch) {
    double weight = length(touch.specs->world.gravity);
    for (const scene::GravitySpec& gravity : touch.specs->gravities) {
        weight = std::max(weight, std::abs(gravity.def.strength));
    }
    return weight + 8 * touch.radius;
}

cpp::Shape ball_of(const Touch& touch) {
    auto ball = cpp::defaults<scoria_shape_def>();
    ball.kind = SCORIA_SHAPE_SPHERE;
    ball.radius = touch.radius;
    return cpp::Shape(touch.world, ball);
}

Stroke pull(double sign) {
    return [sign, force = std::make_shared<cpp::Force>()](const Touch& touch) {
        const cpp::Shape shape = ball_of(touch);
        auto def = cpp::defaults<scoria_force_def>();
        def.name = stroke_name;
        def.region.shape = shape;
        def.region.position = touch.point;
        def.attract = sign * 3 * touch.strength * usual_pull(touch);
        if (force->id() == 0) {
            *force = cpp::Force(touch.world, def);
        } else {
            cpp::check(scoria_force_set(touch.world, *force, &def));
        }
    };
}

scoria_vec3 downward(const Touch& touch) {
    scoria_vec3 gravity = touch.specs->world.gravity;
    for (const scene::GravitySpec& source : touch.specs->gravities) {
        const scoria_vec3 way = source.def.position - touch.point;
        const double radius = source.def.radius, apart = std::max(length(way), radius);
        gravity = gravity + way * (source.def.strength * radius * radius / std::pow(apart, 3));
    }
    return length(gravity) > 0 ? gravity * (1 / length(gravity)) : scoria_vec3{0, -1, 0};
}

double stream_radius(const Touch& touch) {
    return std::max(touch.radius / 5, touch.is_on_grid ? touch.specs->water.cell
                                                       : 1.5 * touch.specs->world.particle_spacing);
}

scoria_vec3 spout_above(const Touch& touch) {
    return kept_inside(touch.point - downward(touch) * (1.5 * touch.radius), touch.specs->world,
                       stream_radius(touch));
}

Stroke pour() {
    return [emitter = std::make_shared<cpp::Emitter>()](const Touch& touch) {
        const double speed = touch.strength * std::sqrt(usual_pull(touch) * touch.radius);
        auto def = cpp::defaults<scoria_emitter_def>();
        def.name = stroke_name;
        def.material = scene::find_substance(touch.world, touch.liquid->substance);
        def.temperature = touch.liquid->temperature;
        def.solver = touch.is_on_grid ? SCORIA_SOLVER_GRID : SCORIA_SOLVER_PARTICLES;
        def.position = spout_above(touch);
        def.velocity = downward(touch) * speed;
        def.flow = std::numbers::pi * stream_radius(touch) * stream_radius(touch) * speed;
        if (emitter->id() == 0) {
            *emitter = cpp::Emitter(touch.world, def);
        } else {
            cpp::check(scoria_emitter_set(touch.world, *emitter, &def));
        }
    };
}

// The same for each kilogram in reach, or a stray drop would take what was meant for a block.
Stroke heat(double sign) {
    return [sign, heater = std::make_shared<cpp::Heater>()](const Touch& touch) {
        constexpr double watts_a_kilogram = 250e3; // Melts ice in little over a second.
        const cpp::Shape shape = ball_of(touch);
        auto probe = cpp::defaults<scoria_sensor_def>();
        probe.region.shape = shape;
        probe.region.position = touch.point;
        auto inside = cpp::sized<scoria_reading>();
        cpp::check(scoria_sensor_read(touch.world, cpp::Sensor(touch.world, probe), &inside));

        const double pace = touch.specs->world.heat_time_scale;
        if (pace == 0) {
            throw std::runtime_error("no heat flows while world.heat_time_scale is 0");
        }
        auto def = cpp::defaults<scoria_heater_def>();
        def.name = stroke_name;
        def.region = probe.region;
        def.power =
            sign * touch.strength * watts_a_kilogram * (inside.mass + inside.solid_mass) / pace;
        if (heater->id() == 0) {
            *heater = cpp::Heater(touch.world, def);
        } else {
            cpp::check(scoria_heater_set(touch.world, *heater, &def));
        }
    };
}

Stroke ignite() {
    return [](const Touch& touch) {
        const cpp::Shape shape = ball_of(touch);
        const scoria_region region{shape, touch.point, {0, 0, 0, 1}, {}};
        cpp::check(scoria_world_ignite(touch.world, &region));
    };
}

// Each ball makes the body's shape anew, so the next waits until the cursor has moved on.
Stroke earthwork(decltype(&scoria_body_cut) edit) {
    return [edit, latest = std::optional<scoria_vec3>()](const Touch& touch) mutable {
        if (touch.ground.id == 0) {
            throw std::runtime_error("there is no fixed body under the cursor");
        }
        if (latest && length(touch.point - *latest) < touch.radius / 2) {
            return;
        }
        latest = touch.point;
        const cpp::Shape shape = ball_of(touch);
        const scoria_region region{shape, touch.point, {0, 0, 0, 1}, {}};
        cpp::check(edit(touch.world, touch.ground, &region));
    };
}

constexpr auto all_tools = std::to_array<Tool>({
    {"attract", "Attract", "Draws liquid and loose bodies to the cursor, which can then lift them",
     0x5CC8FF, [] { return pull(1); }},
    {"repel", "Repel", "Pushes liquid and loose bodies away from the cursor", 0xFF7A66,
     [] { return pull(-2); }},
    {"pour", "Pour", "Pours the chosen liquid from above the cursor", 0x7BE3A0, pour, spout_above},
    {"heat", "Heat", "Warms, melts and boils what is in reach", 0xFFB347, [] { return heat(1); }},
    {"chill", "Chill", "Cools and freezes what is in reach", 0xCFE8FF, [] { return heat(-1); }},
    {"ignite", "Ignite", "Sets fire to what it touches, if that can burn and is dry", 0xFF6A1F,
     ignite, nullptr, true},
    {"dig", "Dig", "Takes a ball out of the fixed body under the cursor", 0xD9A066,
     [] { return earthwork(scoria_body_cut); }, nullptr, false, true},
    {"build", "Build", "Adds a ball to the fixed body under the cursor", 0xB8B8C8,
     [] { return earthwork(scoria_body_add); }, nullptr, false, true},
});

} // namespace

std::span<const Tool> tools() {
    return all_tools;
}

void remove_strokes(scoria_world world) {
    if (const std::uint64_t id = scene::find_id(world, SCORIA_KIND_FORCE, stroke_name)) {
        cpp::check(scoria_force_destroy(world, {id}));
    }
    if (const std::uint64_t id = scene::find_id(world, SCORIA_KIND_EMITTER, stroke_name)) {
        cpp::check(scoria_emitter_destroy(world, {id}));
    }
    if (const std::uint64_t id = scene::find_id(world, SCORIA_KIND_HEATER, stroke_name)) {
        cpp::check(scoria_heater_destroy(world, {id}));
    }
}

} // namespace scoria::sandbox
