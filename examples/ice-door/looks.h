// What surfaces look like: shaders, whose context is a Lighting.
#ifndef ICE_DOOR_LOOKS_H
#define ICE_DOOR_LOOKS_H

#include "canvas.h"
#include "level.h"

typedef struct Light {
    Vec position, color;
} Light;

typedef struct Lighting {
    Light lights[8];
    size_t count;
} Lighting;

/// From 0 to 1, and the same for the same two numbers.
double noise(int a, int b);

Shader shader_of(Look look);
Paint shade_wall(const void* lighting, const Corner* point, Vec normal);
Paint shade_water(const void* lighting, const Corner* point, Vec normal);

#endif
