#include "looks.h"

double noise(int a, int b) {
    uint32_t bits = (uint32_t)a * 0x9E3779B1U ^ (uint32_t)b * 0x85EBCA77U;
    bits = (bits ^ bits >> 15U) * 0xC2B2AE3DU;
    return (bits >> 8U) / 16777216.0;
}

// The offset spares a call of floor for negative numbers.
static int cell_of(double value) {
    return (int)(value + 1024);
}

static double within_cell(double value) {
    return value + 1024 - cell_of(value);
}

static Vec lit(const Lighting* lighting, Vec position, Vec normal, Vec color) {
    const double reach = 4.5;
    Vec sum = scale(vec(0.16, 0.2, 0.3), 1 + 0.6 * normal.y);
    for (size_t i = 0; i < lighting->count; ++i) {
        const Vec way = subtract(lighting->lights[i].position, position);
        const double fade = 1 - dot(way, way) / (reach * reach);
        if (fade <= 0) {
            continue;
        }
        const double falloff = fade / (dot(way, way) + 0.8);
        const double facing = clamp(0.8 * dot(way, normal), 0, 1);
        sum = add(sum, scale(lighting->lights[i].color, (0.25 + facing) * falloff));
    }
    return vec(sum.x * color.x, sum.y * color.y, sum.z * color.z);
}

// The brightness of courses of blocks, laid on the plane that the normal is nearest to.
static double masonry(Vec position, Vec normal, double length, double height) {
    const double v = (fabs(normal.y) > 0.7 ? position.z : position.y) / height;
    const double u = (fabs(normal.x) > 0.7 ? position.z : position.x) / length + 0.5 * cell_of(v);
    if (within_cell(v) * height < 0.025 || within_cell(u) * length < 0.025) {
        return 0.4;
    }
    const double grain = noise(cell_of(u * length * 22), cell_of(v * height * 22));
    return 0.6 + 0.35 * noise(cell_of(u), cell_of(v)) + 0.12 * grain + 0.15 * within_cell(v);
}

Paint shade_wall(const void* lighting, const Corner* point, Vec normal) {
    const Vec color = scale(vec(0.2, 0.2, 0.22), masonry(point->position, normal, 0.6, 0.3));
    return (Paint){lit(lighting, point->position, normal, color), 1};
}

static Paint shade_stone(const void* lighting, const Corner* point, Vec normal) {
    const Vec position = point->position;
    Vec color = scale(vec(0.42, 0.4, 0.37), masonry(position, normal, 1, 0.5));
    if (normal.z > 0.7) { // The cut through the rock fades with depth.
        color = scale(color, clamp(0.1 + 0.15 * position.y * position.y, 0, 0.6));
    } else if (fabs(position.x - GRATE_X) < 0.3 && fabs(position.z) < 0.6 && normal.y > 0.7) {
        color = within_cell(position.x * 10) < 0.5 ? vec(0.01, 0.01, 0.01) : vec(0.2, 0.2, 0.22);
    }
    return (Paint){lit(lighting, position, normal, color), 1};
}

static Paint shade_ice(const void* lighting, const Corner* point, Vec normal) {
    const Vec at = point->local;
    const double streak = noise(cell_of(9 * (at.y + 0.7 * at.z + at.x)), 0);
    const Vec color = scale(vec(0.3, 0.62, 0.85), 0.8 + 0.4 * streak);
    return (Paint){add(lit(lighting, point->position, normal, color), vec(0.03, 0.14, 0.26)), 0.7};
}

static Paint shade_wood(const Lighting* lighting, const Corner* point, Vec normal, double across,
                        double tint) {
    const Vec at = point->local;
    const double grain = noise(cell_of(across * 5), cell_of(4 * at.x));
    const double board = within_cell(across) < 0.12 ? 0.3 : 0.75 + 0.25 * grain;
    const double fleck = noise(cell_of(24 * (at.x + at.z)), cell_of(24 * (at.y - at.z)));
    const Vec color = mix(scale(vec(0.6, 0.33, 0.12), board * tint), vec(0.015, 0.012, 0.01),
                          clamp(point->charred * (1 + 2 * fleck), 0, 1));
    const Vec glow = scale(vec(1.6, 0.22, 0.01), point->glow * fleck * fleck * fleck);
    return (Paint){add(lit(lighting, point->position, normal, color), glow), 1};
}

static Paint shade_crate(const void* lighting, const Corner* point, Vec normal) {
    const Vec at = point->local;
    const int edges = (fabs(at.x) > 0.27) + (fabs(at.y) > 0.27) + (fabs(at.z) > 0.27);
    const bool is_batten = edges > 1 || fabs(at.x - at.y) < 0.05;
    return shade_wood(lighting, point, normal, is_batten ? 0.5 : 7.4 * at.y, is_batten ? 1.2 : 0.7);
}

static Paint shade_raft(const void* lighting, const Corner* point, Vec normal) {
    return shade_wood(lighting, point, normal, 4 * point->local.x + 0.06, 1.2);
}

Shader shader_of(Look look) {
    static const Shader shaders[] = {shade_stone, shade_ice, shade_crate, shade_raft};
    return shaders[look];
}

// `local` holds the surface's own smooth normal.
Paint shade_water(const void* lighting, const Corner* point, Vec normal) {
    const Vec smooth = unit(point->local);
    const double top = clamp(smooth.y, 0, 1), tilt = clamp(3 * fabs(smooth.x) * top, 0, 1);
    const Vec color = mix(vec(0.02, 0.17, 0.3), vec(0.3, 0.55, 0.65), 0.3 * top + 0.7 * tilt);
    return (Paint){add(lit(lighting, point->position, normal, color), vec(0, 0.015, 0.035)),
                   0.55 + 0.2 * top};
}
