/// @file
/// The interface of brine 2.3.0, a small C liquid library, on Scoria's solver: a program that was
/// written for it builds unchanged. docs/brine.md says how the two differ.
///
/// Units are SI, and Y is up. A call that is given NULL for its Brine does nothing.
#ifndef BRINE_H
#define BRINE_H

#include <stddef.h>

#define BRINE_VERSION_MAJOR 2
#define BRINE_VERSION_MINOR 3
#define BRINE_VERSION_PATCH 0
#define BRINE_VERSION "2.3.0"

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/// A closed tank of one liquid.
typedef struct Brine Brine;

typedef enum { BRINE_SPRAY = 0, BRINE_FOAM = 1 } BrineSecondaryType;

/// A number that is not finite stands for its default.
typedef struct {
    float gravity;      ///< m/s², along -y. Default 9.81.
    float rest_density; ///< kg/m³. Default 1000.
    float h;            ///< The radius that densities are summed over. Default 0.16.
    /// Of a particle. At 0 (the default) or below, the first emit makes it rest_density times its
    /// spacing cubed.
    float mass;
    float epsilon;         ///< Not used. Default 100.
    float viscosity;       ///< 0 to 1. The default, 0.03, is about water.
    float restitution;     ///< The share of its speed that a wall gives back. Default 0.05.
    float damping;         ///< The share of its velocity that it loses a second. Default 0.01.
    float surface_tension; ///< The default, 0.1, is about water.
    float vorticity;       ///< Vorticity confinement, 0 to 1. Default 0.1.
    int iterations;        ///< Of pressure. Up to 4 (the default), the solver chooses.
    int secondary;         ///< Not zero for spray and foam. Default 0.
    float bounds_min[3];   ///< Default -1, 0, -1.
    float bounds_max[3];   ///< Default 1, 2, 1.
} BrineParams;

BrineParams brine_default_params(void);

/// @param params  Copied. May be NULL for the defaults.
/// @return NULL if there is no memory.
Brine* brine_new(const BrineParams* params);
void brine_free(Brine* brine);

/// Removes all liquid, spray and foam. The mass of a particle stays as it is.
void brine_clear(Brine* brine);

/// Fills a box with particles at rest, at lo + (i + 0.5) * spacing: x runs fastest, then y, then z.
/// @return How many; -1 if the spacing or a side is not above zero, or there is no memory.
int brine_emit_box(Brine* brine, const float lo[3], const float hi[3], float spacing);

/// Adds `n` particles at rest.
/// @return `n`; -1 if that is 0, the spacing is not above zero, or there is no memory.
int brine_emit(Brine* brine, const float* xyz, size_t n, float spacing);

size_t brine_count(const Brine* brine);

/// BRINE_VERSION.
const char* brine_version(void);

/// Advances by `dt` seconds, up to 1. It does nothing unless that is above zero.
void brine_step(Brine* brine, float dt);

/// x, y, z for each particle, in the order of their emission. Steps keep these two arrays up to
/// date, and only an emit moves them. What a program writes in them, the next step starts from.
const float* brine_positions(const Brine* brine);
const float* brine_velocities(const Brine* brine);

/// At particle `i`: rest_density until it has taken a step, and 0 if there is no such particle.
float brine_density(const Brine* brine, size_t i);

/// The sum of the particles' masses over the poly6 kernel of radius h.
float brine_density_at(const Brine* brine, const float p[3]);

/// Adds f * dt * (1 - d²/r²) to the velocity of each particle at a distance d under `r` from `p`.
void brine_apply_force(Brine* brine, float dt, const float p[3], float r, const float f[3]);

/// Spray and foam, of which there is never more than liquid. The order changes from step to step,
/// and only an emit moves the arrays.
size_t brine_secondary_count(const Brine* brine);
const float* brine_secondary_positions(const Brine* brine);     ///< x, y, z.
const float* brine_secondary_ages(const Brine* brine);          ///< Seconds.
const unsigned char* brine_secondary_types(const Brine* brine); ///< BrineSecondaryType values.

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
