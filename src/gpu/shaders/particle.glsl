// How a particle lies in the planes, and what follows from its matter.
//
//               x, y and z                         w
// positions     The low words of its ticks         Pressure in Pa; negated while it sleeps
// velocities    m/s                                Its tag
// matters       Enthalpy, two shares, low mass     High mass, material, layer, calm checks, fate
// identities    Its id, and then the high bits of its ticks, 21 of each
//
// From the sort to the move, an awake particle has its predicted position and move there, and each
// w is two halves: carried pressure and tension, and viscosity and mass.

const int cell_bits = 20, tile_bits = 23;
const float ticks_per_radius = float(1 << cell_bits) / search_radius;
const float radii_per_tick = 1 / ticks_per_radius;
const uint sign_bit = 0x80000000u, trapped_bit = 1u << 29;

float radius_in_metres() {
    return params.metres_apart / spacing;
}

// From m/s to a move.
float speed_unit() {
    return params.seconds / radius_in_metres();
}

i64vec3 joined(uvec3 low, uvec4 identity) {
    ivec3 high = ivec3(identity.z, identity.z >> 21 | identity.w << 11, identity.w >> 10) << 11;
    return i64vec3(high >> 11) << 32 | i64vec3(u64vec3(low));
}

uvec2 high_bits(i64vec3 ticks) {
    uvec3 high = uvec3(ticks >> 32) & 0x1FFFFFu;
    return uvec2(high.x | high.y << 21, high.y >> 11 | high.z << 10);
}

i64vec3 ticks_of(uint particle) {
    return joined(params.positions.at[particle].xyz, params.identities.at[particle]);
}

ivec3 whole_ticks(vec3 move) {
    return ivec3(roundEven(move * ticks_per_radius));
}

vec3 between(uvec3 from, uvec3 to) {
    return vec3(ivec3(to - from)) * radii_per_tick;
}

vec3 between(i64vec3 from, i64vec3 to) {
    return vec3(to - from) * radii_per_tick;
}

bool lies_in(Box box, i64vec3 ticks) {
    return all(greaterThanEqual(ticks, box.low)) && all(lessThanEqual(ticks, box.high));
}

uint64_t id_of(uint particle) {
    return packUint2x32(params.identities.at[particle].xy);
}

bool is_sleeper(uint position_w) {
    return position_w >= sign_bit;
}

float enthalpy_of(uvec4 matter) {
    return uintBitsToFloat(matter.x);
}

float fresh_of(uvec4 matter) {
    return float(matter.y & 0xFFFFu) / 65535.0;
}

float flowing_of(uvec4 matter) {
    return float(matter.y >> 16) / 65535.0;
}

uint64_t quanta_of(uvec4 matter) {
    return packUint2x32(uvec2(matter.z, matter.w & 0xFFFu));
}

float mass_of(uvec4 matter) {
    return (float(matter.z) + 4294967296.0 * float(matter.w & 0xFFFu)) * params.mass_of_a_quantum;
}

uint material_of(uvec4 matter) {
    return bitfieldExtract(matter.w, 12, 8);
}

uint layer_of(uvec4 matter) {
    return bitfieldExtract(matter.w, 20, 5);
}

uint calm_checks_of(uvec4 matter) {
    return bitfieldExtract(matter.w, 25, 4);
}

uvec4 with_calm_checks(uvec4 matter, uint checks) {
    return uvec4(matter.xyz, bitfieldInsert(matter.w, min(checks, 15u), 25, 4));
}

#define row_of(matter) params.materials.at[material_of(matter)]

float temperature_of(uint material, float enthalpy) {
    MaterialRow row = params.materials.at[material];
    return temperature_on(enthalpy, row.plateau, row.solid_until, row.liquid_from, row.boils_from,
                          row.cold_slope, row.hot_slope);
}

float solid_share_of(uvec4 matter) {
    return row_of(matter).changes != 0
               ? solid_share_on(enthalpy_of(matter), row_of(matter).solid_until,
                                row_of(matter).liquid_from)
               : 0;
}

// m/s²
vec3 pull_of_points(i64vec3 ticks) {
    vec3 pull = vec3(0);
    for (uint index = 0; index < params.attractor_count; ++index) {
        Attractor source = params.attractors.at[index];
        vec3 toward = between(ticks, source.position) / source.radius;
        float distance = max(length(toward), 1);
        pull += toward * (source.strength / (distance * distance * distance));
    }
    return pull;
}

vec3 gravity_at(i64vec3 ticks) {
    return params.gravity + pull_of_points(ticks);
}

vec3 gravity_on(uint particle) {
    return params.attractor_count == 0 ? params.gravity : gravity_at(ticks_of(particle));
}

float capillary_of(uvec4 matter) {
    return row_of(matter).surface_tension /
           (mass_of(matter) * reference_density * params.metres_apart * params.metres_apart);
}

uint pack_halves(float first, float second) {
    uvec2 halves = (floatBitsToUint(vec2(first, second)) + 0x8000u) >> 16;
    return halves.x << 16 | halves.y;
}

float second_half(uint word) {
    return uintBitsToFloat(word << 16);
}

// What an explicit step takes of its viscosity, and the rest.
vec2 viscosities_of(uvec4 matter, float gravity) {
    float mass = mass_of(matter);
    float calming =
        calming_of(gravity, capillary_of(matter), mass * reference_density, params.metres_apart);
    float celsius = temperature_of(material_of(matter), enthalpy_of(matter));
    float liquid =
        row_of(matter).viscosity * thickening(row_of(matter).quoted_temperature, celsius);
    float real = slushy_viscosity(liquid, solid_share_of(matter), calming);
    float unit = speed_unit() / (reference_density * radius_in_metres());
    float most_thin = explicit_viscosity * mass;
    return vec2(min(max(real, calming) * unit, most_thin),
                clamp(real * unit - most_thin, 0, 1e4 * mass));
}

float longest_allowed() {
    return min(longest_move, speed_limit * speed_unit());
}

// Returns whether it had to.
bool restrain(inout vec3 move, float limit) {
    float squared = dot(move, move);
    if (squared <= limit * limit) {
        return false;
    }
    move = isnan(squared) || isinf(squared) ? vec3(0) : move * (limit * inversesqrt(squared));
    return true;
}

// Under gravity alone. It is held loosely, so that the end of the substep reports it.
vec3 free_move(uvec4 velocity) {
    vec3 move = (uintBitsToFloat(velocity.xyz) + params.gravity * params.seconds) * speed_unit();
    restrain(move, 2 * longest_allowed());
    return move;
}
