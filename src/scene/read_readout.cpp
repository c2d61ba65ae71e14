// [[readout]]. Its keys say what it shows.

#include "scene/output/sensor_table.h"
#include "scene/readers.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

void read_column(const Field& field, const Specs& specs, ReadoutSpec& readout) {
    std::vector<std::string> names;
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (std::size_t sensor = 0; sensor < specs.sensors.size(); ++sensor) {
        const std::vector<std::string_view> columns = sensor_columns(specs.sensors[sensor]);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            names.push_back(concat(specs.sensors[sensor].name, ".", columns[column]));
            places.emplace_back(sensor, column);
        }
    }
    readout.label = field.choice("sensor's column", names);
    const auto index = std::ranges::find(names, readout.label) - names.begin();
    std::tie(readout.sensor, readout.column) = places[static_cast<std::size_t>(index)];
}

void read_counter(const Field& field, ReadoutSpec& readout) {
    const std::vector<std::string> names{"bodies", "pieces", "awake_pieces", "particles",
                                         "awake_particles"};
    constexpr std::array counters{&scoria_stats::bodies, &scoria_stats::pieces,
                                  &scoria_stats::awake_pieces, &scoria_stats::particles,
                                  &scoria_stats::awake_particles};
    readout.label = field.choice("count", names);
    readout.counter = counters.at(
        static_cast<std::size_t>(std::ranges::find(names, readout.label) - names.begin()));
}

} // namespace

ReadoutSpec read_readout(Table& table, Reading reading) {
    ReadoutSpec readout;
    const Field text = table["text"], sensor = table["sensor"];
    const Field left = table["left"], falling = table["falling"], count = table["count"];
    if (std::ranges::count(std::array{!text, !sensor, !left, !falling, !count}, false) != 1) {
        table.lacks(R"(give it one of: text, sensor = "NAME.COLUMN", left = "BODY", )"
                    R"(falling = "BODY" or count = "pieces")");
    }
    text.read(readout.text);
    if (sensor) {
        readout.kind = ReadoutSpec::Kind::sensor;
        read_column(sensor, reading.specs, readout);
        table["unit"].read(readout.unit);
    } else if (count) {
        readout.kind = ReadoutSpec::Kind::count;
        read_counter(count, readout);
    } else if (left || falling) {
        readout.kind = left ? ReadoutSpec::Kind::share_left : ReadoutSpec::Kind::falling;
        readout.body = read_body_name(left ? left : falling, reading.specs);
        readout.label = concat(readout.body, left ? " left" : " is falling");
    }
    if (!text) {
        table["label"].read(readout.label);
    }
    return readout;
}

} // namespace scoria::scene
