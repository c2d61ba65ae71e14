#version 460

#include "textured.glsl"
