// What all of the game's files need: errors and vectors.
#ifndef ICE_DOOR_COMMON_H
#define ICE_DOOR_COMMON_H

#include <scoria/scoria.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define STEP_SECONDS (1.0 / 60)
#define GRAVITY 9.81
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef scoria_vec3 Vec;

static inline void fail(const char* message) {
    fprintf(stderr, "ice-door: %s\n", message);
    exit(EXIT_FAILURE);
}

static inline void check(scoria_status status) {
    if (status != SCORIA_OK) {
        fail(scoria_last_error());
    }
}

static inline void* allocate(size_t count, size_t size) {
    void* memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        fail("out of memory");
    }
    return memory;
}

static inline double clamp(double value, double least, double most) {
    const double raised = value > least ? value : least;
    return raised < most ? raised : most;
}

static inline Vec vec(double x, double y, double z) {
    return (Vec){x, y, z};
}

static inline Vec vec_of(const float* xyz) {
    return vec(xyz[0], xyz[1], xyz[2]);
}

static inline Vec add(Vec a, Vec b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec subtract(Vec a, Vec b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec scale(Vec a, double factor) {
    return vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline Vec mix(Vec a, Vec b, double share) {
    return add(a, scale(subtract(b, a), share));
}

static inline double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec cross(Vec a, Vec b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline Vec unit(Vec a) {
    return scale(a, 1 / sqrt(dot(a, a) + 1e-30));
}

static inline Vec rotate(scoria_quat rotation, Vec a) {
    const Vec axis = vec(rotation.x, rotation.y, rotation.z), twice = scale(cross(axis, a), 2);
    return add(add(a, scale(twice, rotation.w)), cross(axis, twice));
}

#endif
