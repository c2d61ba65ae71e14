// What fire has done to a point of a solid. It needs solid.glsl and noise.glsl, and the shader
// declares `burns` first, as BurnGrid::append_to fills it.

struct Burn {
    float charred, glow, ash;
    float whole; // Under a half, there is a hole.
    float wet;
    float rag; // Noise around 0, in sizes from a patch's down.
};

uvec3 burn_words(uint first) {
    return uvec3(burns[first], burns[first + 1], burns[first + 2]);
}

// The lattice is read at a place that noise has moved, so that its squares never show.
Burn burn_here() {
    float width = uintBitsToFloat(burns[draw.burn + 6]);
    vec3 own = point.own_position / width;
    float pixel = max(length(dFdx(own)), length(dFdy(own)));
    vec3 drift = vec3(detail(own, 0.8, 0), detail(own.yzx + 9, 0.9, 0), detail(own.zxy - 9, 1, 0));
    float rag = 0.6 * detail(own + drift, 1.9, pixel) + 0.4 * detail(own, 4.7, pixel) +
                0.25 * detail(own, 12, pixel);
    drift -= point.own_normal * dot(drift, point.own_normal);

    ivec3 size = ivec3(burn_words(draw.burn + 3));
    vec3 place = own + drift - uintBitsToFloat(burn_words(draw.burn)) / width;
    place = clamp(place, vec3(0), vec3(size - 1));
    ivec3 first = min(ivec3(place), size - 2);
    vec4 marks = vec4(0);
    float wet = 0;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 node = first + ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
        vec3 shares = 1 - abs(place - vec3(node));
        uint word = draw.burn + 7 + 2 * ((node.z * size.y + node.y) * size.x + node.x);
        marks += unpackUnorm4x8(burns[word]) * (shares.x * shares.y * shares.z);
        wet += uintBitsToFloat(burns[word + 1]) * (shares.x * shares.y * shares.z);
    }
    return Burn(marks.x, marks.y, marks.z, marks.w + 0.75 * rag, wet, rag);
}

bool is_hole(Burn burn) {
    return burn.whole < 0.5;
}
