// A small software rasteriser. Its camera always looks along -z.
#ifndef ICE_DOOR_CANVAS_H
#define ICE_DOOR_CANVAS_H

#include "common.h"

#define CANVAS_WIDTH 640
#define CANVAS_HEIGHT 360

typedef struct Canvas {
    double middle_x;
    float color[CANVAS_HEIGHT][CANVAS_WIDTH][3];
    float z[CANVAS_HEIGHT][CANVAS_WIDTH]; ///< Of the nearest opaque surface.
} Canvas;

/// All of it is blended across a triangle.
typedef struct Corner {
    Vec position;
    Vec local; ///< In the body's own frame, for its texture.
    double charred, glow;
} Corner;

typedef struct Paint {
    Vec color;
    double cover; ///< The share of what is behind that it hides. With 0 it only adds light.
} Paint;

typedef Paint (*Shader)(const void* context, const Corner* point, Vec normal);

/// Half of the width that is in sight at z = 0.
double canvas_reach(void);
void canvas_clear(Canvas* canvas, double middle_x);

/// Only if its corners run anticlockwise, as the camera sees them.
void canvas_triangle(Canvas* canvas, const Corner corners[3], Shader shader, const void* context);

/// An upright ellipse that fades toward its rim.
void canvas_puff(Canvas* canvas, Vec center, double half_width, double half_height, Paint paint);

/// An opaque capsule, lit from the upper left.
void canvas_limb(Canvas* canvas, Vec from, Vec to, double radius, Vec color);

/// Writes three bytes of sRGB for each pixel.
void canvas_develop(const Canvas* canvas, uint8_t* pixels, int pitch);

#endif
