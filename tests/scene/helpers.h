#pragma once

#include "scene/error.h"
#include "scene/output/sensor_table.h"
#include "scene/scratch_folder.h"
#include "scene/simulation.h"
#include "scene/text.h"
#include "scene/world_builder.h"
#include "support/device.h"

#include <gtest/gtest.h>

namespace scoria::scene {

using scoria::testing::ScratchFolder;

inline Simulation start(std::string_view text, const std::filesystem::path& folder = {}) {
    return Simulation(Scene(text, "test.toml", {}, Assets(folder)),
                      {.threads = 1, .device = scoria::testing::chosen_device()});
}

/// What cuts a built-in scene down to a size that tests can afford.
inline std::vector<std::string> affordable(std::string_view built_in) {
    return built_in == "flood" ? std::vector<std::string>{"particles.spacing=0.45"}
                               : std::vector<std::string>{};
}

inline void run_until(Simulation& simulation, double time) {
    while (simulation.steps() < simulation.specs().step_at(time)) {
        simulation.step();
    }
}

/// The message of the InputError that the call throws.
template <class Call>
std::string error_from(Call call) {
    try {
        call();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

inline std::string error_of(std::string_view text) {
    return error_from([&] { start(text); });
}

inline ::testing::AssertionResult contains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "no <" << part << "> in <" << text << ">";
}

inline ::testing::AssertionResult near(scoria_vec3 found, scoria_vec3 wanted, double slack = 1e-6) {
    if (length(found - wanted) <= slack) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << "found " << found.x << ", " << found.y << ", " << found.z;
}

/// Throws if the body is not in the world.
inline scoria_body_state state_of(const Simulation& simulation, const std::string& body) {
    return body_state(simulation.world(), body).value();
}

inline std::vector<double> sensor_values(const Simulation& simulation, std::size_t index) {
    return read_sensor_now(simulation, simulation.specs().sensors.at(index));
}

inline scoria_ledger ledger_of(const Simulation& simulation) {
    SCORIA_SIZED(scoria_ledger, ledger);
    check(scoria_world_ledger(simulation.world(), &ledger));
    return ledger;
}

inline std::span<const scoria_vec3> positions_of(const Simulation& simulation) {
    SCORIA_SIZED(scoria_particle_view, view);
    check(scoria_particles_map(simulation.world(), SCORIA_PARTICLE_WORLD_POSITION, {}, &view));
    return {view.world_position, view.count};
}

inline scoria_vec3 vertex_of(const Mesh& mesh, std::size_t corner) {
    const float* point = &mesh.vertices[std::size_t{3} * mesh.indices[corner]];
    return {point[0], point[1], point[2]};
}

/// Positive for a closed surface that faces outward.
inline double signed_volume(const Mesh& mesh) {
    double volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        volume +=
            dot(vertex_of(mesh, i), cross(vertex_of(mesh, i + 1), vertex_of(mesh, i + 2))) / 6;
    }
    return volume;
}

template <class... Numbers>
std::string raw(Numbers... numbers) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
    return bytes;
}

} // namespace scoria::scene
