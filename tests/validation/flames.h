#pragma once

// What the tests of fire read from a running scene.

#include "validation/solids.h"

namespace scoria::scene {

inline constexpr double crate_kilograms = 510 * 6 * 0.25 * 0.005;
inline constexpr std::string_view crate = R"(
    [[body]]
    name = "crate"
    material = "pine"
    box = [0.5, 0.5, 0.5]
    thickness = 0.005
    position = [0, 0.2525, 0]
    [[action]]
    name = "match"
    do = "ignite"
    box = [0.6, 0.05, 0.6]
    position = [0, 0.025, 0]
)";

/// m², over all of its pieces.
inline double burning_of(const Simulation& simulation, const std::string& body) {
    const std::vector<Piece> pieces = simulation.pieces(body);
    return pieces.empty() ? 0 : whole_of(pieces).burning;
}

inline double mass_of(const Simulation& simulation, const std::string& body) {
    const std::vector<Piece> pieces = simulation.pieces(body);
    return pieces.empty() ? 0 : whole_of(pieces).mass;
}

/// Runs until `is_so`, and returns the time; or infinity, if `limit` comes first.
template <class Condition>
double time_until(Simulation& simulation, double limit, Condition is_so) {
    while (simulation.time() < limit) {
        simulation.step();
        if (is_so()) {
            return simulation.time();
        }
    }
    return INFINITY;
}

inline double catches_at(Simulation& simulation, const std::string& body, double limit) {
    return time_until(simulation, limit, [&] { return burning_of(simulation, body) > 0; });
}

inline double goes_out_at(Simulation& simulation, const std::string& body, double limit) {
    catches_at(simulation, body, limit);
    return time_until(simulation, limit, [&] { return burning_of(simulation, body) == 0; });
}

struct Scorch {
    scoria_vec3 point; ///< In the body's frame as it was made.
    scoria_burn burn;
};

inline std::vector<Scorch> patches_of(const Simulation& simulation, const std::string& body) {
    std::vector<Scorch> patches;
    for (const Piece& piece : simulation.pieces(body)) {
        SCORIA_SIZED(scoria_patch_view, view);
        check(scoria_body_map_patches(simulation.world(), piece.body, &view));
        for (std::size_t index = 0; index < view.count; ++index) {
            const float* point = &view.point[3 * index];
            patches.push_back({{point[0], point[1], point[2]}, view.burn[index]});
        }
    }
    return patches;
}

/// Runs until a body glows beyond a plane of its own frame, and returns the time.
inline double front_passes_at(Simulation& simulation, const std::string& body, scoria_vec3 normal,
                              double offset, double limit) {
    return time_until(simulation, limit, [&] {
        return std::ranges::any_of(patches_of(simulation, body), [&](const Scorch& patch) {
            return patch.burn.glow > 0 && dot(patch.point, normal) > offset;
        });
    });
}

/// m/s between two such planes.
inline double front_speed(Simulation& simulation, const std::string& body, scoria_vec3 normal,
                          double from, double to, double limit) {
    const double start = front_passes_at(simulation, body, normal, from, limit);
    return (to - from) / (front_passes_at(simulation, body, normal, to, limit) - start);
}

} // namespace scoria::scene
