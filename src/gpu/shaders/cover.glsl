// How a particle's neighbours cover it; see coupling/drops.cpp. Lengths are in spacings.

vec3 spacings_to(uint other, uvec3 own) {
    return between(own, params.positions.at[other].xyz) / spacing;
}

float link_weight(vec3 offset) {
    return SCORIA_LINK_WEIGHT(min(dot(offset, offset), link_reach_squared));
}

// Its columns are Cover's `toward`, `squares` and `products`.
mat3 cover_of(uint particle) {
    uvec3 own = params.positions.at[particle].xyz;
    mat3 cover = mat3(0);
    FOR_NEIGHBOURS(particle, notes.at[particle], {
        vec3 offset = spacings_to(other, own);
        vec3 pull = offset * link_weight(offset);
        cover += mat3(pull, pull * offset, pull.yzx * offset.zxy);
    })
    return cover;
}
