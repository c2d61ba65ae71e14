// Where light goes at a clear liquid's surface. The shader declares `depths` and `behind` first.

const float water_index_ratio = 0.75;

// Where the picture has what shows through the liquid. It has only what the eye sees directly, so
// the ray is bent for no more than a few spacings, and less where a solid in front is in the way.
vec2 refracted_place(vec3 point, vec3 direction, vec3 normal, float thickness) {
    float depth = dot(point, eye.forward);
    float path = (1.5 + 9 * (1 - exp(-thickness / 9))) * spacing;
    vec2 start = vec2(this_pixel) + 0.5;
    vec2 shift =
        project(eye, point + refract(direction, normal, water_index_ratio) * path).xy - start;
    // It goes at most half the way to such a solid or to the picture's edge, or many pixels would
    // show the same.
    vec2 to_edge = mix(start, eye.size - start, greaterThan(shift, vec2(0)));
    shift /= length(vec3(1, 2 * shift / to_edge));
    float reach = 0;
    for (float stride = 1; stride > 0.02 && reach < 1; stride /= 2) {
        ivec2 pixel = ivec2(start + shift * 2 * (reach + stride));
        reach += depths[clamped_index_of(pixel)] > depth ? stride : 0;
    }
    reach = depths[clamped_index_of(ivec2(start + shift * reach))] > depth ? reach : 0;
    return start + shift * reach;
}

vec3 refracted(vec3 point, vec3 direction, vec3 normal, float thickness) {
    return textureLod(behind, refracted_place(point, direction, normal, thickness) / eye.size, 0)
        .rgb;
}

// A drop or a stream bends a ray again as it leaves, so it shows what lies far to the side, the
// more so toward its rim. This gives splashes their dark and bright edges.
vec3 as_lens(vec3 straight_on, vec3 direction, vec3 normal, float gap_behind) {
    vec3 inside = refract(direction, normal, 0.68);
    vec3 leaving = 2 * dot(direction, inside) * inside - direction;
    float facing = -dot(direction, normal);
    float is_near = 1 - smoothstep(50, 500, gap_behind);
    return mix(mirrored(leaving), straight_on, is_near * smoothstep(0.2, 0.9, facing)) *
           mix(0.5, 1.1, smoothstep(0.1, 0.6, facing));
}

// The solids in the picture that a reflected ray meets, or else the surroundings.
vec3 reflection(vec3 point, vec3 direction) {
    const int steps = 14;
    float reach = 0.3 * eye.target_depth, before = 0, gap_before = 0;
    vec3 surroundings = mirrored(direction);
    for (int step = 1; step <= steps; ++step) {
        float along = reach * square(float(step) / steps);
        vec3 place = project(eye, point + direction * along);
        if (place.z < eye.near || !is_within(ivec2(place.xy), eye.size)) {
            break;
        }
        float gap = place.z - min(depths[index_of(ivec2(place.xy))], place.z + reach);
        if (gap > 0 && gap < 1.5 * (along - before) + spacing) {
            float hit = mix(before, along, saturate(gap_before / (gap_before - gap)));
            vec2 uv = project(eye, point + direction * hit).xy / eye.size;
            vec2 inset = smoothstep(0, 0.06, min(uv, 1 - uv));
            float trust = inset.x * inset.y * (1 - smoothstep(0.6, 1, hit / reach));
            return mix(surroundings, textureLod(behind, uv, 0).rgb, trust);
        }
        before = along;
        gap_before = min(gap, 0);
    }
    return surroundings;
}
