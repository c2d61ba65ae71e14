#pragma once

// What the physics tests read from a running scene, and how they print it.

#include "scene/helpers.h"
#include "validation/plot.h"

#include <algorithm>
#include <numbers>

namespace scoria::scene {

// Handbook values, written out so that a wrong default or a wrong material table fails too.
inline constexpr double g = 9.81;
inline constexpr double water_density = 998;
inline constexpr double default_spacing = 0.02;

inline constexpr double pi = std::numbers::pi;

/// Prints a measured figure on one line, and keeps it in GoogleTest's XML and JSON reports.
void report(const std::string& name, double value, std::string_view remark = {});

struct Drop {
    std::uint64_t id;
    scoria_vec3 position, velocity;
};

/// Every particle, oldest first.
std::vector<Drop> drops_of(const Simulation& simulation);

/// The mean of `value` over the drops; not a number if there are none.
template <class Value>
double mean_of(const std::vector<Drop>& drops, Value value) {
    double sum = 0;
    for (const Drop& drop : drops) {
        sum += value(drop);
    }
    return sum / static_cast<double>(drops.size());
}

scoria_vec3 center_of(const std::vector<Drop>& drops);

/// The height of the highest particle's centre.
double top_of(const Simulation& simulation);

scoria_point_sample sample_at(const Simulation& simulation, scoria_vec3 point);

/// From `from` to the last wet point on the way to `to`.
double reach_along(const Simulation& simulation, scoria_vec3 from, scoria_vec3 to);

/// The mean height of the surface over nine points: `foot` on the floor, and those `apart` from it.
double level_around(const Simulation& simulation, scoria_vec3 foot, double apart);

/// Runs to `time`, and returns the highest speed that any particle had after any step.
double fastest_until(Simulation& simulation, double time);

/// Runs until no particle is awake, and returns false if `time` comes first.
bool sleeps_by(Simulation& simulation, double time);

} // namespace scoria::scene
