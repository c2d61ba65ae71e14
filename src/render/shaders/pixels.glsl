// For a shader that runs once for each pixel.

#include "frame.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

#define this_pixel ivec2(gl_GlobalInvocationID.xy)
