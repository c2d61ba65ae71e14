#version 460
// Readies each particle for heat, and finds those that the host must have: at a warm body, in one
// of the `count` hot spots at `first`, or about to change their form.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "pieces.glsl"

#include "cover.glsl"

#include "heat.glsl"

const uint body_is_inert = 0, body_is_warm = 2;

float bare_area(mat3 cover) {
    vec3 inward = unit_or(cover[0], vec3(0, 1, 0));
    float along = dot(cover[1], inward * inward) + 2 * dot(cover[2], inward.yzx * inward.zxy);
    float moment = cover[1].x + cover[1].y + cover[1].z, lopsidedness = length(cover[0]);
    return openness_of((along + lopsidedness) / 2) + openness_of((along - lopsidedness) / 2) +
           4 * openness_of((moment - along) / 4);
}

float sides_against(i64vec3 ticks) {
    const int64_t reach = int64_t(0.9 * spacing * ticks_per_radius);
    return dot(vec3(lessThan(ticks, params.tank.low + reach)) +
                   vec3(greaterThan(ticks, params.tank.high - reach)),
               vec3(1));
}

void main() {
    uint particle = min(thread_index(), params.count - 1);
    i64vec3 ticks = ticks_of(particle);
    if (has_pieces) {
        cull_pieces(true, from_origin(ticks), wet_gap * spacing);
    }
    if (particle != thread_index()) {
        return;
    }
    uvec4 matter = params.matters.at[particle];
    MaterialRow row = row_of(matter);
    float enthalpy = enthalpy_of(matter);
    mat3 cover = cover_of(particle);
    float bare = bare_area(cover) - sides_against(ticks);
    bool is_calm = enthalpy >= row.calm_low && enthalpy <= row.calm_high;
    bool changes = enthalpy < row.plain_low || enthalpy > row.plain_high, is_wanted = changes;
    for (uint spot = 0; spot < given.count; ++spot) {
        is_wanted = is_wanted || lies_in(Boxes(given.first).at[spot], ticks);
    }
    uint touched = no_key;
    for (uint piece = 0; has_pieces && !is_wanted &&
                         find_piece(piece, params.body_end, from_origin(ticks), wet_gap * spacing,
                                    layer_of(matter));
         ++piece) {
        uint warmth = piece_at(piece).warmth;
        float reach = warmth == body_is_warm ? wet_gap : dry_gap;
        float gap = nearest_on(piece, to_local(piece, ticks), reach * spacing).w / spacing;
        if (gap < reach && piece_at(piece).whole != touched) {
            touched = piece_at(piece).whole;
            is_wanted = warmth == body_is_warm || (warmth != body_is_inert && !is_calm);
            bare -= clamp((dry_gap - gap) / (dry_gap - firm_gap), 0, 1);
        }
    }
    float conductivity =
        solid_share_of(matter) >= 1 ? row.solid_conductivity : row.liquid_conductivity;
    lumps(0).at[particle] =
        vec4(temperature_of(material_of(matter), enthalpy),
             uintBitsToFloat(bitfieldInsert(floatBitsToUint(max(conductivity, 1e-9)),
                                            material_of(matter), 0, 8)),
             evenness_of(length(cover[0]), cover[1].x + cover[1].y + cover[1].z), float(changes));
    extras.at[particle] = vec4(max(bare, 0), 0, float(is_wanted), 0);
}
