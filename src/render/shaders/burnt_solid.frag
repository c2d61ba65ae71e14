#version 460
// A shader of its own, so that only what has burnt pays for it.

#define BURNT
#include "patterned.glsl"
