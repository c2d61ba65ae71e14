// A particle's walls. Their word is a count and the index of the first contact; or, with a count of
// 0, a bit for each side of the tank that it is near. A `way` is from its predicted position.

struct Wall {
    vec3 normal;
    float distance;
    vec3 move;
    float share;
};

uint contact_count(uint walls) {
    return walls & 3u;
}

uint first_contact(uint walls) {
    return walls >> 2;
}

uint wall_count(uint walls) {
    return contact_count(walls) > 0 ? contact_count(walls) : bitCount(walls);
}

Wall side_of_tank(int side, uvec3 predicted) {
    vec3 axis = vec3(equal(ivec3(side / 2), ivec3(0, 1, 2)));
    vec3 normal = side % 2 == 0 ? axis : -axis;
    uvec3 corner = uvec3(side % 2 == 0 ? params.tank.low : params.tank.high);
    return Wall(normal, dot(normal, between(corner, predicted)), vec3(0), 1);
}

uint sides_near(i64vec3 ticks) {
    const int64_t reach = int64_t(1.2 * ticks_per_radius);
    uvec3 low = uvec3(lessThan(ticks, params.tank.low + reach));
    uvec3 high = uvec3(greaterThan(ticks, params.tank.high - reach));
    uvec3 both = (low | high << 1) << uvec3(2, 4, 6);
    return both.x | both.y | both.z;
}

Wall wall_at(uint walls, uint index, uvec3 predicted) {
    if (has_pieces && contact_count(walls) > 0) {
        uint at = first_contact(walls) + index;
        return Wall(params.contacts.at[at].normal, params.contacts.at[at].distance,
                    params.contacts.at[at].move, params.contacts.at[at].share);
    }
    for (; index > 0; --index) {
        walls &= walls - 1;
    }
    return side_of_tank(findLSB(walls) - 2, predicted);
}

float gap_to(Wall wall, vec3 way) {
    return max(wall.distance + dot(wall.normal, way), clearance);
}

// The density that a wall stands for, and how steeply that falls.
vec2 mirror_of(Wall wall, vec3 way) {
    float gap = gap_to(wall, way), t = max(1 - 4 * gap * gap, 0);
    return t * t * t * t * wall.share * wall_scale * vec2(t, 40 * gap);
}

float wall_grip(Wall wall, vec3 way) {
    float gap = gap_to(wall, way);
    return wall.share * clamp(2.5 - gap * (2 / spacing), 0, 1) / (gap * spacing);
}

// The density in w, and its gradient.
vec4 wall_density(uint walls, uvec3 predicted, vec3 way) {
    vec4 sum = vec4(0);
    for (uint index = 0; index < wall_count(walls); ++index) {
        Wall wall = wall_at(walls, index, predicted);
        vec2 mirror = mirror_of(wall, way);
        sum = vec4(sum.xyz * (1 - mirror.x) - wall.normal * (mirror.y * (1 - sum.w)),
                   sum.w + mirror.x * (1 - sum.w));
    }
    return sum;
}

vec4 wall_density_at(uint particle, uint walls, uvec3 point) {
    if (walls == 0) {
        return vec4(0);
    }
    uvec3 predicted = params.positions.at[particle].xyz;
    return wall_density(walls, predicted, between(predicted, point));
}

float unrelieved(uvec4 note, float density_of_walls) {
    return 1 - 2 * float(bitfieldExtract(note.w, 6, 10)) / 1023 * max(1 - 20 * density_of_walls, 0);
}

// Adds to `shift` whatever keeps it clear of the walls, and notes the pushes for the parties.
// `pressed` is the multiplier, over mass, with which it has the walls' gradient in it.
vec3 keep_clear(uint walls, uvec3 predicted, vec3 way, vec3 shift, float pressed) {
    for (uint index = 0; index < wall_count(walls); ++index) {
        Wall wall = wall_at(walls, index, predicted);
        float clearing = max(clearance - wall.distance - dot(wall.normal, way + shift), 0);
        shift += wall.normal * clearing;
        if (has_parties && contact_count(walls) > 0) {
            float steepness = mirror_of(wall, way).y;
            for (uint other = 0; other < contact_count(walls); ++other) {
                steepness *=
                    other != index ? 1 - mirror_of(wall_at(walls, other, predicted), way).x : 1;
            }
            params.contacts.at[first_contact(walls) + index].push += steepness * pressed + clearing;
        }
    }
    return shift;
}
