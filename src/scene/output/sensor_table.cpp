#include "scene/output/sensor_table.h"

#include "scene/error.h"
#include "scene/text.h"
#include "scene/world_builder.h"

#include <numbers>

namespace scoria::scene {
namespace {

// Enough for a tenth of a micrometre at 50 km.
constexpr int digits = 12;

std::vector<double> read_body_now(const Simulation& simulation, const SensorSpec& sensor) {
    const std::vector<Piece> pieces = simulation.pieces(sensor.body);
    if (pieces.empty()) {
        return {};
    }
    const Pose start = starting_pose(simulation.specs(), simulation.specs().body(sensor.body));
    const scoria_body_state whole = whole_of(pieces);
    const std::optional<Spot> spot =
        sensor.point ? locate(simulation.world(), whole.origin, start.to_local(*sensor.point))
                     : std::nullopt;
    const scoria_vec3 point = spot ? spot->position : whole.center_of_mass;
    const scoria_quat rotation = spot ? spot->piece.state.rotation : whole.rotation;
    const scoria_vec3 up = rotate(rotation * inverse(start.rotation), {0, 1, 0});
    const double tilt = std::atan2(std::hypot(up.x, up.z), up.y) * 180 / std::numbers::pi;
    return {point.x, point.y, point.z, whole.mass, whole.temperature, tilt, whole.burning};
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

std::string csv_cell(std::string text) {
    // A spreadsheet would take it for a formula.
    if (text.find_first_of("=+-@") == text.find_first_not_of(' ')) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"") == std::string::npos) {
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
