#include "scene/output/sensor_table.h"

#include "scene/error.h"
#include "scene/text.h"
#include "scene/world_builder.h"

#include <algorithm>
#include <numbers>

namespace scoria::scene {
namespace {

// Enough for a tenth of a micrometre at 50 km.
constexpr int digits = 12;

// A `share` of the way from one rotation to another, by the shorter turn.
scoria_quat turn_between(scoria_quat from, scoria_quat to, double share) {
    const scoria_quat turn = to * inverse(from);
    const scoria_vec3 axis = scoria_vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    const double half_angle = share * std::atan2(length(axis), std::abs(turn.w));
    const scoria_vec3 part = length(axis) > 0 ? axis * (std::sin(half_angle) / length(axis)) : axis;
    return scoria_quat{part.x, part.y, part.z, std::cos(half_angle)} * from;
}

// From the scene and not from the world, which after a resume no longer knows.
Pose starting_pose(const Specs& specs, const BodySpec& body) {
    if (body.path.empty()) {
        return body.shape.pose;
    }
    const double time = static_cast<double>(specs.step_at(body.start)) / specs.world.rate;
    const auto next = std::ranges::upper_bound(body.path, time, {}, &scoria_path_key::time);
    const scoria_path_key& from = next == body.path.begin() ? *next : *(next - 1);
    const scoria_path_key& to = next == body.path.end() ? from : *next;
    const double share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
    return {from.position + (to.position - from.position) * share,
            turn_between(from.rotation, to.rotation, share)};
}

std::vector<double> read_body_now(const Simulation& simulation, const SensorSpec& sensor) {
    const std::optional<scoria_body_state> state = body_state(simulation.world(), sensor.body);
    if (!state) {
        return {};
    }
    const Pose start = starting_pose(simulation.specs(), simulation.specs().body(sensor.body));
    const Pose now{state->position, state->rotation};
    const scoria_vec3 point =
        sensor.point ? now.to_world(start.to_local(*sensor.point)) : state->center_of_mass;
    const scoria_vec3 up = rotate(now.rotation * inverse(start.rotation), {0, 1, 0});
    const double tilt = std::atan2(std::hypot(up.x, up.z), up.y) * 180 / std::numbers::pi;
    const double burning = 0;
    return {point.x, point.y, point.z, state->mass, state->temperature, tilt, burning};
}

std::vector<double> read_in_frame(const Simulation& simulation, const SensorSpec& sensor,
                                  const Pose& frame) {
    const scoria_world world = simulation.world();
    switch (sensor.kind) {
    case SensorSpec::Kind::region: {
        SCORIA_SIZED(scoria_reading, reading);
        check(
            scoria_sensor_read(world, {find_id(world, SCORIA_KIND_SENSOR, sensor.name)}, &reading));
        return {reading.mass, reading.temperature, reading.speed, reading.solid_mass};
    }
    case SensorSpec::Kind::line: {
        SCORIA_SIZED(scoria_line_sample, line);
        check(
            scoria_query_line(world, frame.to_world(sensor.from), frame.to_world(sensor.to), &line),
            sensor.where);
        return {line.wet, line.reach};
    }
    case SensorSpec::Kind::point: {
        SCORIA_SIZED(scoria_point_sample, sample);
        check(scoria_query_point(world, frame.to_world(sensor.point.value_or(scoria_vec3{})),
                                 &sample),
              sensor.where);
        return {sample.pressure, sample.temperature};
    }
    case SensorSpec::Kind::body:
        break;
    }
    return read_body_now(simulation, sensor);
}

std::string csv_cell(const std::string& text) {
    if (text.find_first_of(",\"") == std::string::npos) {
        return text;
    }
    std::string doubled;
    for (const char letter : text) {
        doubled.append(letter == '"' ? 2 : 1, letter);
    }
    return in_quotes(doubled);
}

} // namespace

std::vector<std::string_view> sensor_columns(const SensorSpec& sensor) {
    switch (sensor.kind) {
    case SensorSpec::Kind::region:
        return {"mass", "temperature", "speed", "solid_mass"};
    case SensorSpec::Kind::line:
        return {"wet", "reach"};
    case SensorSpec::Kind::point:
        return {"pressure", "temperature"};
    case SensorSpec::Kind::body:
        break;
    }
    return {"x", "y", "z", "mass", "temperature", "tilt", "burning"};
}

std::vector<double> read_sensor_now(const Simulation& simulation, const SensorSpec& sensor) {
    std::vector<double> values;
    if (const std::optional<Pose> frame = frame_of(simulation.world(), sensor.on)) {
        values = read_in_frame(simulation, sensor, *frame);
    }
    values.resize(sensor_columns(sensor).size());
    return values;
}

std::string sensor_header(const Specs& specs) {
    std::string line = "time";
    for (const SensorSpec& sensor : specs.sensors) {
        for (const std::string_view column : sensor_columns(sensor)) {
            line += concat(",", csv_cell(concat(sensor.name, ".", column)));
        }
    }
    return line + '\n';
}

std::string sensor_row(const Simulation& simulation) {
    std::string line = to_text(simulation.time(), digits);
    for (const SensorSpec& sensor : simulation.specs().sensors) {
        for (const double value : read_sensor_now(simulation, sensor)) {
            line += concat(",", to_text(value, digits));
        }
    }
    return line + '\n';
}

} // namespace scoria::scene
