#pragma once

// What the stages of one substep hand on to each other. None of it is state: all of it is rebuilt
// from the particles each time. Units are the kernel's; see kernel.h.

#include "core/arena.h"
#include "core/jobs.h"
#include "particles/backend.h"
#include "particles/obstacles.h"
#include "particles/particle.h"

#include <hwy/cache_control.h>

#include <array>
#include <cstdint>
#include <span>

namespace scoria {

/// Space is cut into tiles, and only those that hold particles exist. A tile is rows along x that
/// are one kernel radius square, each cut into slices half a radius long.
inline constexpr Vector3<int> tile_bits{3, 3, 3};
inline constexpr Vector3<int> tile_radii{1 << tile_bits.x, 1 << tile_bits.y, 1 << tile_bits.z};
inline constexpr std::size_t rows_per_tile = std::size_t{1} << (tile_bits.y + tile_bits.z);
inline constexpr std::size_t slices_per_row = std::size_t{2} << tile_bits.x;

/// A tile's members are its own particles, from index 1, then those around it that they can reach.
/// Member 0 is far from all, and pads neighbour lists. Only crushed liquid meets these limits.
inline constexpr std::uint32_t most_own_particles = 16384;
inline constexpr std::uint32_t most_members = 32767;
inline constexpr std::size_t most_neighbours = 48;

/// Arrays run this far past their last particle, so that the widest vector can be read there.
inline constexpr std::size_t widest_vector = 16;

inline constexpr std::uint32_t no_tile = ~0U;
inline constexpr std::uint32_t no_owner = ~0U;
inline constexpr std::size_t most_walls = 3;

/// Three numbers and one more that rides along: what a neighbour fetches with one load.
struct alignas(16) Record {
    float x, y, z, w;

    Vec3f xyz() const { return {x, y, z}; }
    void add(Vec3f more) { *this = {x + more.x, y + more.y, z + more.z, w}; }
};

/// The low bits of a position in ticks. They wrap, but differences between neighbours do not.
struct alignas(16) Point {
    std::uint32_t x, y, z;
    float w;
};

/// Particles that follow each other in sorted order.
struct Run {
    std::uint32_t first, count;
};

/// A wall near a particle, in its tile's frame at the end of the substep.
struct WallContact {
    Record plane; // The normal; w makes dot(normal, point) + w the distance from the wall.
    Record move;  // Of the wall; w is the share of it that no other contact stands for.
};

/// A particle that the sweep stopped at a dynamic body.
struct Strike {
    std::uint32_t particle, obstacle;
    Vec3f change; // In its velocity, in m/s.
};

/// How a tile's particles ended the substep.
struct TileMotion {
    Bounds bounds;
    Vec3 mean_velocity;
    double pressures = 0; // Pa, summed over its particles.
    double spread = 0;    // The root mean square of the velocities about their mean.
    std::uint32_t slowed = 0, leaving = 0, trapped = 0, strikes = 0;
};

struct Tile {
    Ticks place; // In tiles.
    std::uint32_t first = 0, count = 0;
    std::array<std::uint32_t, 27> around{}; // x runs fastest; no_tile where there is none.
    std::array<std::uint16_t, rows_per_tile + 1> row_starts{};
    std::span<Run> halo;    // The members that are not its own.
    Vec3 gravity;           // At its centre.
    float longest_move = 0; // Before any force between particles.
    double capillary = 0;   // The greatest of its particles' capillary accelerations.
    float shaping = 0;      // From 0 to 1, as surface tension comes to matter beside gravity.
    float lightest = 0, heaviest = 0; // As inverse masses.
    bool thick = false;               // Some of it is too viscous for an explicit step.
    std::uint8_t walls = 0;    // The sides of the tank that it is near: low x, high x, low y, ...
    std::uint8_t contacts = 0; // The most that any particle has in Substep::contacts.
    bool near_bodies = false;  // Then Substep::clearances is filled in.
    bool coupled = false;      // Some of its contacts are with dynamic bodies.
    double compression = 0;    // Summed over its particles.
    TileMotion motion;

    Ticks center() const {
        Ticks center;
        for (int axis = 0; axis < 3; ++axis) {
            center[axis] =
                (2 * place[axis] + 1) * (std::int64_t{tile_radii[axis]} << (radius_bits - 1));
        }
        return center;
    }
};

/// Where one worker lays out a tile's members.
struct Stagings {
    std::span<Record> positions; // About the tile's centre.
    std::span<Record> values;
};

/// Shares of the rest density, as the last pressure iteration found them.
struct Compression {
    double mean = 0;
    double worst = 0; // Of any tile; one with few particles counts for less.
};

struct Substep {
    const Scale& scale;
    const Surroundings& surroundings;
    Jobs& jobs;
    Arena& arena;
    SimdTarget simd;
    double duration = 0;
    std::uint32_t planned_iterations = 0;
    Obstacles& obstacles;
    std::span<const Particle> particles; // As the substep found them; none if they are on a GPU.

    std::span<Tile> tiles{};
    std::span<Stagings> stagings{}; // By worker.

    // By particle, in sorted order.
    std::span<std::uint32_t> source{}; // Its index in `particles`.
    std::span<Point> settled{};        // Its best position so far; w is its inverse mass.
    std::span<Point> shared{};         // A copy; w is what the next stage needs of neighbours.
    std::span<Record> flow{};          // Its move before any force; w is a packed Stickiness.
    std::span<Record> move{};          // Its best move so far; w is its pressure multiplier.
    std::span<Record> nudges{};        // From shrink_surface, if it had anything to do.
    std::span<float> rest_densities{}, reliefs{}, stiffnesses{};
    std::span<std::uint16_t> neighbours{}; // most_neighbours each: twice the member's index.
    std::span<std::uint8_t> neighbour_counts{};
    std::array<std::span<WallContact>, most_walls> contacts{};
    std::span<float> clearances{}; // In metres: no body was nearer at the start.

    // By contact and particle, in coupled tiles only.
    std::array<std::span<std::uint32_t>, most_walls> owners{}; // Obstacles that are dynamic.
    std::array<std::span<float>, most_walls> pushes{};         // Along the normal, so far.
    /// The move that drag and adhesion gave; w is how much of a change in the wall's move they
    /// would pass on. In the viscous solve, w is the wall's grip.
    std::array<std::span<Record>, most_walls> drags{};
    std::span<Strike> strikes{}; // Each tile's begin at its first particle.

    float ceiling = 0; // On pressure multipliers.
    Compression compression{};
    std::uint32_t iterations = 0; // Of pressure, as taken.

    /// From m/s to a move in one substep.
    float speed_unit() const { return static_cast<float>(duration / scale.radius); }

    /// From Pa s to the kernel's units.
    float viscosity_unit() const {
        return static_cast<float>(duration /
                                  (kernel::reference_density * scale.radius * scale.radius));
    }

    const Particle& particle(std::size_t sorted) const { return particles[source[sorted]]; }

    /// Asks for a particle that a loop from `sorted` to `end` will soon come to.
    void prefetch(std::size_t sorted, std::size_t end) const {
        const Particle& soon = particle(std::min(sorted + 16, end - 1));
        hwy::Prefetch(&soon);
        hwy::Prefetch(&soon.flowing);
    }

    /// Calls `work(tile, worker)` for each tile, in parallel.
    template <class Work>
    void for_each_tile(const Work& work) const {
        jobs.parallel_for(tiles.size(), [&](std::size_t tile, std::uint32_t worker) {
            work(tiles[tile], worker);
        });
    }
};

class Reaction;

// The stages, in their order.

/// Predicts where each particle is going, and sorts them by that into tiles.
void sort_into_tiles(Substep& substep);
void find_neighbours(Substep& substep);
void find_contacts(Substep& substep);
void confine_vorticity(Substep& substep, double strength);
void shrink_surface(Substep& substep);
/// Cohesion, and as much viscosity as an explicit step can take.
void apply_forces(Substep& substep);
/// @param may_go_on  Whether to take more iterations than planned while some tile is badly
/// squeezed.
void solve_pressure(Substep& substep, Reaction& reaction, bool may_go_on);
/// The rest of the viscosity. Returns what it added to each move, or nothing if no liquid is thick.
std::span<const Record> solve_viscosity(Substep& substep, Reaction& reaction);
/// Writes the particles, moved and in sorted order, to `moved`.
void move_particles(Substep& substep, std::span<const Record> viscous_moves,
                    std::span<Particle> moved);
/// Lets drops that are too small to push their way up change places with heavier particles.
void sort_by_weight(const Substep& substep, std::span<Particle> moved);

} // namespace scoria
