#pragma once

// What the tests of bending and breaking read from a running scene.

#include "scene/pieces.h"
#include "validation/warmth.h"

namespace scoria::scene {

inline Simulation start_with(std::string_view text, const std::vector<std::string>& changes,
                             const std::filesystem::path& folder = {}) {
    std::vector<Setting> settings;
    std::ranges::transform(changes, std::back_inserter(settings),
                           [](const std::string& change) { return parse_setting(change); });
    return Simulation(Scene(text, "test.toml", settings, Assets(folder)),
                      {.threads = 1, .device = scoria::testing::chosen_device()});
}

inline Simulation start_built_in(const std::string& name,
                                 const std::vector<std::string>& changes = {},
                                 const Host& host = {.device = scoria::testing::chosen_device()}) {
    std::vector<Setting> settings;
    std::ranges::transform(changes, std::back_inserter(settings),
                           [](const std::string& change) { return parse_setting(change); });
    return Simulation(Scene::load(name, settings), host);
}

/// Where the material is that was at a point of a body's frame.
inline scoria_vec3 spot_of(const Simulation& simulation, const std::string& body,
                           scoria_vec3 local) {
    return locate(simulation.world(), simulation.pieces(body).at(0).state.origin, local)
        .value()
        .position;
}

inline std::size_t count_of(const Simulation& simulation, const std::string& body) {
    return simulation.pieces(body).size();
}

/// Runs until a body is in pieces, and returns false if `time` comes first.
inline bool breaks_by(Simulation& simulation, const std::string& body, double time) {
    while (simulation.time() < time && count_of(simulation, body) < 2) {
        simulation.step();
    }
    return count_of(simulation, body) > 1;
}

struct Corner {
    scoria_vec3 rest, position;
};

inline std::vector<Corner> surface_of(const Simulation& simulation, scoria_body body) {
    SCORIA_SIZED(scoria_surface_view, view);
    check(scoria_body_get_surface(simulation.world(), body, nullptr, &view));
    std::vector<Corner> corners;
    for (std::size_t at = 0; at < std::size_t{9} * view.triangle_count; at += 3) {
        corners.push_back(
            {{view.rest_position[at], view.rest_position[at + 1], view.rest_position[at + 2]},
             {view.position[at], view.position[at + 1], view.position[at + 2]}});
    }
    return corners;
}

/// The most that the distance between two points of its surface has shrunk by.
inline double dent_in(const Simulation& simulation, scoria_body body) {
    const std::vector<Corner> corners = surface_of(simulation, body);
    const std::size_t stride = 1 + corners.size() / 1500;
    double dent = 0;
    for (std::size_t one = 0; one < corners.size(); one += stride) {
        for (std::size_t other = 0; other < one; other += stride) {
            dent = std::max(dent, length(corners[one].rest - corners[other].rest) -
                                      length(corners[one].position - corners[other].position));
        }
    }
    return dent;
}

inline double dent_in(const Simulation& simulation, const std::string& body) {
    return dent_in(simulation, simulation.pieces(body).at(0).body);
}

/// Of motion and of height, over all bodies. Each one's inertia is found from its triangles.
inline double energy_of(const Simulation& simulation) {
    double energy = 0;
    for (const auto& [body, state] : all_pieces(simulation.world())) {
        energy +=
            state.mass * (dot(state.velocity, state.velocity) / 2 + g * state.center_of_mass.y) +
            state.strain_energy;
        const scoria_vec3 spin = rotate(inverse(state.rotation), state.spin);
        const scoria_vec3 center =
            rotate(inverse(state.rotation), state.center_of_mass - state.position);
        const std::vector<Corner> corners =
            length(spin) > 0 ? surface_of(simulation, body) : std::vector<Corner>();
        double volume = 0, moment = 0;
        for (std::size_t at = 0; at < corners.size(); at += 3) {
            const scoria_vec3 a = corners[at].position - center,
                              b = corners[at + 1].position - center,
                              c = corners[at + 2].position - center;
            const double part = dot(a, cross(b, c)) / 6;
            volume += part;
            for (const scoria_vec3 point : {a, b, c, a + b + c}) {
                moment += part / 20 * dot(cross(spin, point), cross(spin, point));
            }
        }
        const double fastest = length(spin) * length(state.bounds.max - state.bounds.min) / 2;
        energy +=
            volume > 0 ? state.mass * std::clamp(moment / volume, 0.0, fastest * fastest) / 2 : 0;
    }
    return energy;
}

class WithModels : public ::testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder)) {
            GTEST_SKIP() << "there is no " << folder;
        }
    }

    const std::filesystem::path folder = SCORIA_SOURCE_DIR "/../shared/meshes";
};

} // namespace scoria::scene
