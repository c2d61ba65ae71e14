// Heat among particles; see coupling/heat_flow.cpp. Heat is in J for each kilogram of the kernel's
// unit of mass, and conductances are over that unit too.

// A particle's temperature; its conductivity, with its material in the last 8 bits; its evenness;
// and the longest step that it can take, negated if the host has it. Two planes take turns. At
// first the last says whether it is about to change its form.
#define lumps(turn) Vectors((turn) % 2 == 0 ? params.old_positions : params.old_velocities)

// Its bare area, its gain so far, and whether the host wants it for its own sake.
#define extras Vectors(params.old_identities)

// The air's temperature is `a`, and its convection `b`, which is negative if it takes no heat.
float air_conductance(uvec4 matter, float celsius, float bare) {
    float film = film_between(max(celsius - zero_kelvin, 0), given.a - zero_kelvin, given.b,
                              row_of(matter).emissivity);
    return given.b < 0 ? 0 : bare * film / (reference_density * params.metres_apart);
}

float capacity_of(uvec4 matter) {
    return mass_of(matter) / max(row_of(matter).cold_slope, row_of(matter).hot_slope);
}

float stirred_conductivity(vec4 own, vec4 other) {
    bool boils = other.x > params.materials.at[floatBitsToUint(own.y) & 255u].raises_bubbles;
    return boils ? max(own.y, boiling_transfer * params.metres_apart / 2) : own.y;
}

// It gives the same bits with the two swapped, so that one gains just what the other loses.
float conductance(vec4 own, vec4 other, vec3 offset) {
    vec2 both = vec2(own.y, other.y);
    if (((floatBitsToUint(own.y) ^ floatBitsToUint(other.y)) & 255u) != 0) {
        both = vec2(stirred_conductivity(own, other), stirred_conductivity(other, own));
    }
    precise float mean = (both.x * both.y) * (own.z + other.z) / (both.x + both.y);
    return mean * link_weight(offset) /
           (layer_weight * reference_density * params.metres_apart * params.metres_apart);
}
