#include "sound/solid.h"

#include "sound/signal.h"

namespace scoria::sound {
namespace {

constexpr double pi = std::numbers::pi;

// A free beam with some nodes along it, in the terms of Warburton 1954, "The vibration of
// rectangular plates". With no node it shifts, and with one it turns.
struct Beam {
    double g = 0, h = 0, j = 0;

    Beam(int nodes, double length) {
        const double waves = nodes - 0.5, square = length * length;
        if (nodes == 1) {
            j = 12 / (pi * pi * square);
        } else if (nodes > 1) {
            g = waves * waves / square;
            h = g * (1 - 2 / (waves * pi));
            j = g * (1 + 6 / (waves * pi));
        }
    }
};

double pitch_of(const Solid& solid, int nodes_along, int nodes_across) {
    // A solid ball rings above hearing, but people expect to hear it; so nothing is very thick.
    const double thickness = std::min(solid.thickness, solid.length / 6);
    // Wood is far softer across its grain than the modulus says.
    const double grain = solid.pattern == SCORIA_PATTERN_SPLINTERS ? 0.5 : 1;
    const double wave_speed = grain * std::sqrt(solid.youngs_modulus / solid.density);

    constexpr double poisson = 0.3;
    const Beam x(nodes_along, solid.length), y(nodes_across, solid.width);
    const double bending =
        pi / 2 * wave_speed * thickness / std::sqrt(12.0) *
        std::sqrt(x.g * x.g + y.g * y.g + 2 * (poisson * x.h * y.h + (1 - poisson) * x.j * y.j));
    // Short waves go no faster than those of shear.
    const double shear =
        0.3 * wave_speed * std::hypot(nodes_along / solid.length, nodes_across / solid.width);
    return 1 / std::hypot(1 / bending, 1 / shear);
}

// The table's damping is that of a thing in its mountings, which is most of what metal and glass
// have. Loose, they ring far longer, until the air and what they lie on stop them.
double life_of(const Solid& solid, double pitch) {
    constexpr double mounted = 0.01, longest = 0.35;
    const double damping = solid.damping * std::min(solid.damping / mounted, 1.0);
    return 1 / (2 * pi * pitch * damping + 1 / longest);
}

} // namespace

Solid Solid::with_mass(double kilograms) const {
    const double edge = std::cbrt(kilograms / density);
    return {density, youngs_modulus, damping, pattern, edge, edge, edge, kilograms};
}

std::vector<Tone> Solid::modes() const {
    constexpr int most_nodes = 7;
    constexpr std::size_t most_modes = 12;
    constexpr double lowest_pitch = 40, shrill = 4000;

    std::vector<double> pitches;
    for (int along = 0; along <= most_nodes; ++along) {
        for (int across = std::max(2 - along, 0); across <= most_nodes; ++across) {
            pitches.push_back(pitch_of(*this, along, across));
        }
    }
    std::ranges::sort(pitches);

    // What is small is brought down into hearing, and keeps its place above what is larger.
    const double lowering = std::min(std::pow(shrill / pitches.front(), 0.7), 1.0);
    std::vector<Tone> tones;
    for (const double real : pitches) {
        const double pitch = real * lowering;
        if (pitch >= lowest_pitch && pitch <= highest_pitch && tones.size() < most_modes) {
            tones.push_back({pitch, 1, life_of(*this, pitch)});
        }
    }
    return tones;
}

} // namespace scoria::sound
