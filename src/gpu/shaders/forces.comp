#version 460
// Cohesion, explicit viscosity and the carried pressure; see particles/forces.cpp. In `mode` 1
// there are nudges to add.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "walls.glsl"

vec3 wall_forces(uint walls, uvec4 own, uvec4 flow, float inverse_mass) {
    const float rest = spacing / 2, width = wall_reach - rest;
    float adhesion =
        second_half(own.w) * inverse_mass * (6 * wetting / (spacing * width * width * width));
    vec3 change = vec3(0);
    for (uint index = 0; index < wall_count(walls); ++index) {
        Wall wall = wall_at(walls, index, own.xyz);
        float gap = gap_to(wall, vec3(0));
        vec3 relative = uintBitsToFloat(flow.xyz) + change - wall.move;
        vec3 sliding = relative - wall.normal * dot(wall.normal, relative);
        float drag = wall_grip(wall, vec3(0)) * (uintBitsToFloat(flow.w) * inverse_mass +
                                                 length(sliding) * (wall_drag * rest));
        float held = drag / (1 + drag);
        float drawn = max(gap - rest, 0) * max(wall_reach - gap, 0) * adhesion * wall.share;
        vec3 more = -sliding * held - wall.normal * drawn;
        change += more;
        if (has_parties && contact_count(walls) > 0) {
            params.contacts.at[first_contact(walls) + index].drag = more;
            params.contacts.at[first_contact(walls) + index].yielding =
                min(drawn * (4 / width) + held, 1);
        }
    }
    return change;
}

void main() {
    uint particle = thread_index();
    if (particle >= params.count) {
        return;
    }
    uvec4 own = params.positions.at[particle], flow = params.velocities.at[particle],
          note = notes.at[particle];
    if (is_sleeper(own.w)) {
        return;
    }
    float carried = uintBitsToFloat(own.w);
    vec4 wall = wall_density(note.z, own.xyz, vec3(0));
    float own_share = carried * unrelieved(note, wall.w);
    float tension = second_half(own.w), viscosity = uintBitsToFloat(flow.w),
          mass = second_half(flow.w);
    vec3 force = vec3(0);
    FOR_NEIGHBOURS(particle, note, {
        const float pull = cohesion_scale / gradient_scale;
        uvec4 point = params.positions.at[other];
        uvec4 its = params.velocities.at[other];
        vec3 offset = ticks_from(point.xyz, own.xyz);
        float t = closeness_of(offset);
        float cohesion =
            min(tension, second_half(point.w)) * (t * pull - (1 - cohesion_squared) * pull);
        float approach = dot(uintBitsToFloat(its.xyz) - uintBitsToFloat(flow.xyz), offset);
        float eddies = min(abs(approach) * (eddy_viscosity * radii_per_tick), explicit_viscosity);
        float grip =
            max(eddies * min(mass, second_half(its.w)), min(viscosity, uintBitsToFloat(its.w))) *
                (approach * (radii_per_tick * shear_scale / gradient_scale)) +
            cohesion;
        force += offset *
                 (grip * t * t + slope(t, core_depth(t)) * (own_share + uintBitsToFloat(point.w)));
    })
    float inverse_mass = 1 / mass_of(params.matters.at[particle]);
    vec3 shift = (force * (radii_per_tick * gradient_scale) - wall.xyz * carried) * inverse_mass;
    if (given.mode == 1) {
        shift += nudges.at[particle].xyz;
    }
    if (note.z != 0) {
        shift = keep_clear(note.z, own.xyz, vec3(0),
                           shift + wall_forces(note.z, own, flow, inverse_mass),
                           carried * inverse_mass);
    }
    settled.at[particle] = uvec4(own.xyz + whole_ticks(shift), floatBitsToUint(inverse_mass));
}
