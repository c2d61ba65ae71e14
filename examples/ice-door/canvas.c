#include "canvas.h"

static const double eye_y = 4.4, eye_z = 7, pixels_a_metre = 60, horizon = 58;
static const double eye_lag = 2.5; // Left of the middle, so that what is ahead shows its face.

// x and y are in pixels, and z is pixels a metre at that depth.
static Vec project(const Canvas* canvas, Vec point) {
    const double zoom = pixels_a_metre * eye_z / (eye_z - point.z);
    return vec(CANVAS_WIDTH / 2.0 + (point.x - canvas->middle_x + eye_lag) * zoom -
                   eye_lag * pixels_a_metre,
               horizon - (point.y - eye_y) * zoom, zoom);
}

typedef struct Area {
    int left, right, top, bottom;
} Area;

static Area area_of(double left, double right, double top, double bottom) {
    return (Area){(int)clamp(left, 0, CANVAS_WIDTH), (int)clamp(right + 1, 0, CANVAS_WIDTH),
                  (int)clamp(top, 0, CANVAS_HEIGHT), (int)clamp(bottom + 1, 0, CANVAS_HEIGHT)};
}

static void blend(Canvas* canvas, int x, int y, double z, Paint paint) {
    float* pixel = canvas->color[y][x];
    const Vec color = add(scale(vec_of(pixel), 1 - paint.cover), paint.color);
    pixel[0] = (float)color.x;
    pixel[1] = (float)color.y;
    pixel[2] = (float)color.z;
    if (paint.cover == 1) {
        canvas->z[y][x] = (float)z;
    }
}

double canvas_reach(void) {
    return CANVAS_WIDTH / 2.0 / pixels_a_metre;
}

void canvas_clear(Canvas* canvas, double middle_x) {
    canvas->middle_x = middle_x;
    for (int y = 0; y < CANVAS_HEIGHT; ++y) {
        for (int x = 0; x < CANVAS_WIDTH; ++x) {
            blend(canvas, x, y, -eye_z, (Paint){{0.004, 0.005, 0.008}, 1});
        }
    }
}

static double twice_area(Vec a, Vec b, Vec c) {
    return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
}

static Vec weigh(Vec a, Vec b, Vec c, Vec weights) {
    return add(add(scale(a, weights.x), scale(b, weights.y)), scale(c, weights.z));
}

// Narrows a span to where start + slope * x is not negative.
static void keep_positive(double start, double slope, double* left, double* right) {
    if (slope > 0) {
        *left = clamp(-start / slope, *left, *right);
    } else if (slope < 0) {
        *right = clamp(-start / slope, *left, *right);
    } else if (start < 0) {
        *right = *left;
    }
}

void canvas_triangle(Canvas* canvas, const Corner corners[3], Shader shader, const void* context) {
    const Corner *p = &corners[0], *q = &corners[1], *r = &corners[2];
    const Vec a = project(canvas, p->position), b = project(canvas, q->position),
              c = project(canvas, r->position);
    if (twice_area(a, b, c) <= 0) {
        return;
    }
    const Vec normal =
        unit(cross(subtract(q->position, p->position), subtract(r->position, p->position)));
    const Area area = area_of(fmin(a.x, fmin(b.x, c.x)), fmax(a.x, fmax(b.x, c.x)),
                              fmin(a.y, fmin(b.y, c.y)), fmax(a.y, fmax(b.y, c.y)));
    const Vec slope = vec((c.y - b.y) * a.z, (a.y - c.y) * b.z, (b.y - a.y) * c.z);
    for (int y = area.top; y < area.bottom; ++y) {
        // Just off the pixel's centre, which edges at round numbers would pass through.
        const Vec pixel = vec(0.5013, y + 0.5007, 0);
        const Vec start = vec(twice_area(pixel, b, c) * a.z, twice_area(a, pixel, c) * b.z,
                              twice_area(a, b, pixel) * c.z);
        double left = area.left, right = area.right;
        keep_positive(start.x, slope.x, &left, &right);
        keep_positive(start.y, slope.y, &left, &right);
        keep_positive(start.z, slope.z, &left, &right);
        for (int x = (int)ceil(left); x < right; ++x) {
            Vec weights = add(start, scale(slope, x));
            weights = scale(weights, 1 / (weights.x + weights.y + weights.z));
            const Vec position = weigh(p->position, q->position, r->position, weights);
            if (position.z > canvas->z[y][x]) {
                const Corner point = {position, weigh(p->local, q->local, r->local, weights),
                                      dot(vec(p->charred, q->charred, r->charred), weights),
                                      dot(vec(p->glow, q->glow, r->glow), weights)};
                blend(canvas, x, y, position.z, shader(context, &point, normal));
            }
        }
    }
}

void canvas_puff(Canvas* canvas, Vec center, double half_width, double half_height, Paint paint) {
    const Vec middle = project(canvas, center);
    const double across = half_width * middle.z, up = half_height * middle.z;
    const Area area = area_of(middle.x - across, middle.x + across, middle.y - up, middle.y + up);
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const Vec offset = vec((x + 0.5 - middle.x) / across, (y + 0.5 - middle.y) / up, 0);
            const double inside = 1 - dot(offset, offset), share = inside * inside;
            if (inside > 0 && center.z + half_width > canvas->z[y][x]) {
                blend(canvas, x, y, center.z,
                      (Paint){scale(paint.color, share), paint.cover * share});
            }
        }
    }
}

void canvas_limb(Canvas* canvas, Vec from, Vec to, double radius, Vec color) {
    const Vec a = project(canvas, from), b = project(canvas, to);
    const Vec along = vec(b.x - a.x, b.y - a.y, 0);
    const double size = radius * a.z;
    const Area area = area_of(fmin(a.x, b.x) - size, fmax(a.x, b.x) + size, fmin(a.y, b.y) - size,
                              fmax(a.y, b.y) + size);
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const Vec pixel = vec(x + 0.5 - a.x, y + 0.5 - a.y, 0);
            const double share = clamp(dot(pixel, along) / (dot(along, along) + 1e-9), 0, 1);
            const Vec offset = scale(subtract(pixel, scale(along, share)), 1 / size);
            if (dot(offset, offset) >= 1) {
                continue;
            }
            const double bulge = sqrt(1 - dot(offset, offset));
            const double z = mix(from, to, share).z + bulge * radius;
            const double light = 0.35 + 0.55 * bulge - 0.25 * (offset.x + offset.y);
            if (z > canvas->z[y][x]) {
                blend(canvas, x, y, z, (Paint){scale(color, fmax(light, 0.1)), 1});
            }
        }
    }
}

void canvas_develop(const Canvas* canvas, uint8_t* pixels, int pitch) {
    for (int y = 0; y < CANVAS_HEIGHT; ++y) {
        for (int x = 0; x < CANVAS_WIDTH; ++x) {
            for (int channel = 0; channel < 3; ++channel) {
                const float light = canvas->color[y][x][channel];
                pixels[y * pitch + 3 * x + channel] =
                    (uint8_t)(255 * sqrtf(light / (light + 0.7F)));
            }
        }
    }
}
