// What every shader knows of the frame. It mirrors frame.h. Positions have the world's axes and
// count from the eye.

const float pi = 3.14159265;
const float nowhere = 1e30; // The depth of the sky.

struct Lens {
    vec3 position;
    float focal_length; // In pixels.
    vec3 right;
    float near;
    vec3 up;
    float target_depth;
    vec3 forward;
    vec2 center;
    ivec2 size;
};

const uint eye_lens = 0, eye_volume_lens = 1, light_lens = 2, light_volume_lens = 3;

struct Lighting {
    vec3 key_direction;
    float key_softness;
    vec3 key_color;
    float clouds;
    vec3 fill_direction;
    float softboxes;
    vec3 fill_color;
    float haze_distance;
    vec3 zenith;
    float stars;
    vec3 horizon;
    float bloom;
    vec3 glow;
    float floor_roughness;
    vec3 floor_color;
    float horizon_height;
    bool has_flagstones;
};

layout(binding = 0) uniform Frame {
    Lens lenses[4];
    Lighting lighting;
    vec3 anchor; // Added to a position, it gives one for patterns that stay with the world.
    float spacing;
    vec3 tank_min;
    float floor_level;
    vec3 tank_max;
    float time;
    vec2 jitter;
    float noise_shift;
    float ripples;
    bool has_floor;
    bool has_tank;
    float view_scale; // About how much of the world is of interest.
    float smoothing;
    vec3 glow_color; // Of the light from all that glows, with a peak of 1.
    bool has_glow;
    uint liquid_style;
};

#define eye lenses[eye_lens]

// The place in the picture, and the depth.
vec3 project(Lens lens, vec3 point) {
    vec3 offset = point - lens.position;
    float depth = dot(offset, lens.forward);
    vec2 across = vec2(dot(offset, lens.right), -dot(offset, lens.up));
    return vec3(lens.center + across * (lens.focal_length / depth), depth);
}

// For the rasteriser, whose depth is the lens's `near` over the true one.
vec4 clip_position(Lens lens, vec3 point) {
    vec3 offset = point - lens.position;
    float depth = dot(offset, lens.forward);
    vec2 across = vec2(dot(offset, lens.right), -dot(offset, lens.up));
    vec2 place = across * lens.focal_length + lens.center * depth;
    return vec4(place * 2 / lens.size - depth, lens.near, depth);
}

// From the eye to what a pixel shows at a depth of 1.
vec3 ray_at(ivec2 pixel) {
    vec2 across = (vec2(pixel) + 0.5 - eye.center) / eye.focal_length;
    return eye.forward + eye.right * across.x - eye.up * across.y;
}

bool is_within(ivec2 pixel, ivec2 size) {
    return all(lessThan(uvec2(pixel), uvec2(size)));
}

// For buffers that have an entry for each pixel.
int index_of(ivec2 pixel) {
    return pixel.y * eye.size.x + pixel.x;
}

int clamped_index_of(ivec2 pixel) {
    return index_of(clamp(pixel, ivec2(0), eye.size - 1));
}

float saturate(float value) {
    return clamp(value, 0, 1);
}

float square(float value) {
    return value * value;
}

float brightness(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec2 heading(float angle) {
    return vec2(cos(angle), sin(angle));
}

vec2 turned(vec2 vector, vec2 turn) {
    return vec2(vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x);
}

vec3 tilted(vec3 normal, vec3 tilt) {
    return normalize(normal + tilt - normal * dot(tilt, normal));
}

// The turn by which a spiral of samples covers a disc most evenly.
const vec2 golden_turn = vec2(-0.7373689, 0.6754903);

#define group_index() (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
#define thread_index() (group_index() * gl_WorkGroupSize.x + gl_LocalInvocationID.x)
