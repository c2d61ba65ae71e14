// An ellipsoid as the eye sees it. Offsets count in pixels from its centre.
struct Splat {
    vec2 center;
    vec2 extent;
    vec3 outline; // It covers where x*dx*dx + y*dx*dy + z*dy*dy < 1.
    float depth;
    vec2 slope;  // Of the depth, on the plane through its outline.
    float bulge; // How far its front stands before that plane.
    uint owner;  // Twice the particle, plus its layer.
};
