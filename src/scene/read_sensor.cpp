// [[sensor]]. Its keys say which of the four kinds it is.

#include "scene/readers.h"

namespace scoria::scene {

SensorSpec read_sensor(Table& table, Reading reading) {
    SensorSpec sensor;
    const Value& keys = table.field().value();
    if (keys.find("body") != nullptr) {
        sensor.kind = SensorSpec::Kind::body;
        sensor.body = read_body_name(table["body"], reading.specs);
        table["point"].read(sensor.point);
        return sensor;
    }
    sensor.on = read_body_name(table["on"], reading.specs);
    if (keys.find("from") != nullptr || keys.find("to") != nullptr) {
        sensor.kind = SensorSpec::Kind::line;
        table.require("from", "[0, 0, 0]").read(sensor.from);
        table.require("to", "[0, 1, 0]").read(sensor.to);
    } else if (keys.find("point") != nullptr) {
        sensor.kind = SensorSpec::Kind::point;
        table["point"].read(sensor.point);
    } else {
        if (!has_shape(table)) {
            // Asking makes these keys known, so that a misspelt one is recognised.
            for (const char* key : {"from", "to", "point", "body"}) {
                table[key];
            }
            table.lacks("it measures nothing; add a shape, from and to, a point, or a body");
        }
        sensor.shape = read_shape(table, reading);
        sensor.mask = read_mask(table);
        if (const MaterialSpec* material = read_material_name(table["material"], reading.specs)) {
            sensor.substance = material->substance;
        }
    }
    return sensor;
}

} // namespace scoria::scene
