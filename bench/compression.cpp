#include "bench/compression.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace scoria::bench {
namespace {

// Positions are in kernel radii, which are two spacings. Poly6 sums to 1.00978 on such a lattice.
constexpr double poly6_factor = 315 / (64 * std::numbers::pi) / 8 / 1.00978;

// Cells adjacent in z have adjacent keys, so the 27 cells around a particle are 9 runs.
constexpr std::int64_t step_y = std::int64_t{1} << 20, step_x = step_y << 20;

struct Particle {
    std::int64_t cell;
    std::array<double, 3> position;
};

std::vector<Particle> sort_by_cell(std::span<const float> positions, double radius) {
    std::vector<Particle> particles;
    particles.reserve(positions.size() / 3);
    for (std::size_t i = 0; i < positions.size(); i += 3) {
        const std::array point{positions[i] / radius, positions[i + 1] / radius,
                               positions[i + 2] / radius};
        const auto cell = [&](std::size_t axis) { return std::llround(std::floor(point[axis])); };
        particles.push_back({cell(0) * step_x + cell(1) * step_y + cell(2), point});
    }
    std::ranges::sort(particles, {}, &Particle::cell);
    return particles;
}

double poly6(const Particle& a, const Particle& b) {
    double gap = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        gap -= (a.position[axis] - b.position[axis]) * (a.position[axis] - b.position[axis]);
    }
    gap = std::max(gap, 0.0);
    return poly6_factor * gap * gap * gap;
}

} // namespace

double mean_compression(std::span<const float> positions, double spacing) {
    const std::vector<Particle> particles = sort_by_cell(positions, 2 * spacing);
    std::array<std::size_t, 9> run_starts{};
    double total = 0;
    for (const Particle& particle : particles) {
        double density = 0;
        for (std::int64_t run = 0; run < 9; ++run) {
            const std::int64_t middle =
                particle.cell + (run / 3 - 1) * step_x + (run % 3 - 1) * step_y;
            std::size_t& start = run_starts[static_cast<std::size_t>(run)];
            while (start < particles.size() && particles[start].cell < middle - 1) {
                ++start;
            }
            for (std::size_t j = start; j < particles.size() && particles[j].cell <= middle + 1;
                 ++j) {
                density += poly6(particle, particles[j]);
            }
        }
        total += std::max(density - 1, 0.0);
    }
    return particles.empty() ? 0 : total / static_cast<double>(particles.size());
}

} // namespace scoria::bench
