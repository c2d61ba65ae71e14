#pragma once

// The rows of sensors.csv.

#include "scene/simulation.h"

namespace scoria::scene {

/// The names of a sensor's columns, and what they read now, in the same order. A sensor whose body
/// is not in the world reads zero.
std::vector<std::string_view> sensor_columns(const SensorSpec& sensor);
std::vector<double> read_sensor_now(const Simulation& simulation, const SensorSpec& sensor);

std::string sensor_header(const Specs& specs);
std::string sensor_row(const Simulation& simulation);

} // namespace scoria::scene
