#version 460

#include "patterned.glsl"
