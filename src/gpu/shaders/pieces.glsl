// Finding the pieces near a point, and their surfaces.

#define piece_at(index) params.pieces.at[index]

const float nowhere = 1e30;
const uint most_culled = 4096;

shared int group_low[3], group_high[3];
shared uint near_group[most_culled / 32];

vec3 from_origin(i64vec3 ticks) {
    return between(params.origin, ticks);
}

// Floats are coarse far from the origin.
float with_slack(vec3 point, float reach) {
    return reach + 0.01 + 4e-7 * length(point);
}

bool is_near(uint piece, vec3 low, vec3 high) {
    return all(lessThanEqual(piece_at(piece).low, high)) &&
           all(greaterThanEqual(piece_at(piece).high, low));
}

// Notes which pieces any thread of the group could be near. They must all call it.
void cull_pieces(bool takes_part, vec3 point, float reach) {
    uint thread = gl_LocalInvocationID.x;
    if (thread < 3) {
        group_low[thread] = 0x7FFFFFFF;
        group_high[thread] = -0x7FFFFFFF;
    }
    if (thread < most_culled / 32) {
        near_group[thread] = 0;
    }
    barrier();
    reach = with_slack(point, reach) + 1;
    ivec3 low = subgroupMin(ivec3(takes_part ? max(point - reach, -2e9) : vec3(2e9)));
    ivec3 high = subgroupMax(ivec3(takes_part ? min(point + reach, 2e9) : vec3(-2e9)));
    for (int axis = 0; axis < 3 && subgroupElect(); ++axis) {
        atomicMin(group_low[axis], low[axis]);
        atomicMax(group_high[axis], high[axis]);
    }
    barrier();
    for (uint piece = thread; piece < min(params.force_end, most_culled); piece += group_size) {
        if (is_near(piece, vec3(group_low[0], group_low[1], group_low[2]),
                    vec3(group_high[0], group_high[1], group_high[2]))) {
            atomicOr(near_group[piece / 32], 1u << (piece % 32));
        }
    }
    barrier();
}

// Moves `piece` on to the first from there that is near the point and meets the layer.
bool find_piece(inout uint piece, uint end, vec3 point, float reach, uint layer) {
    reach = with_slack(point, reach);
    while (piece < end) {
        uint rest = piece < most_culled ? near_group[piece / 32] >> (piece % 32) : 1;
        if (rest == 0) {
            piece = (piece | 31u) + 1;
            continue;
        }
        piece += findLSB(rest);
        if (piece < end && is_near(piece, point - reach, point + reach) &&
            (piece_at(piece).mask >> layer & 1u) != 0) {
            return true;
        }
        ++piece;
    }
    return false;
}

vec3 turned(vec4 turn, vec3 vector) {
    vec3 twice = 2 * cross(turn.xyz, vector);
    return vector + twice * turn.w + cross(turn.xyz, twice);
}

vec3 unturned(vec4 turn, vec3 vector) {
    return turned(vec4(-turn.xyz, turn.w), vector);
}

// In its frame, as it stands at the start.
vec3 to_local(uint piece, i64vec3 ticks) {
    return unturned(piece_at(piece).turn, between(piece_at(piece).origin, ticks));
}

// How far a point of it moves.
vec3 carried_by(uint piece, vec3 local) {
    return piece_at(piece).travel > 0
               ? piece_at(piece).shift + turned(piece_at(piece).end_turn, local) -
                     turned(piece_at(piece).turn, local)
               : vec3(0);
}

// The rest give a surface as its normal, and in w the distance from it.

vec4 nearest_on_box(vec3 point, vec3 half_size) {
    vec3 sides = mix(vec3(1), vec3(-1), lessThan(point, vec3(0)));
    vec3 beyond = abs(point) - half_size;
    float most = max(max(beyond.x, beyond.y), beyond.z);
    if (most > 0) {
        return vec4(normalize(max(beyond, 0) / most) * sides, length(max(beyond, 0)));
    }
    vec3 axis =
        beyond.x == most ? vec3(1, 0, 0) : (beyond.y == most ? vec3(0, 1, 0) : vec3(0, 0, 1));
    return vec4(axis * sides, most);
}

vec3 from_edge(vec3 offset, vec3 edge) {
    return offset - edge * clamp(dot(offset, edge) / max(dot(edge, edge), 1e-30), 0, 1);
}

// From the nearest point of a triangle, which has a corner at zero.
vec3 from_triangle(vec3 point, vec3 b, vec3 c, vec3 span) {
    if (dot(cross(b, point), span) > 0 && dot(cross(point, c), span) > 0 &&
        dot(cross(c - b, point - b), span) > 0) {
        return span * (dot(point, span) / dot(span, span));
    }
    vec3 best = from_edge(point, b), other = from_edge(point, c);
    best = dot(other, other) < dot(best, best) ? other : best;
    other = from_edge(point - b, c - b);
    return dot(other, other) < dot(best, best) ? other : best;
}

float squared_distance(Node node, vec3 point) {
    vec3 gap = max(max(node.low - point, point - node.high), 0);
    return dot(gap, gap);
}

// A bit of `trail` says that the node on that level has a sibling still to visit.
bool climb(inout uint node, inout uint trail) {
    if (trail == 0) {
        return false;
    }
    int levels = findLSB(trail);
    node = (node >> levels) ^ 1u;
    trail = (trail >> levels) ^ 1u;
    return true;
}

vec4 nearest_on_mesh(uint piece, vec3 point, float reach) {
    Nodes nodes = Nodes(piece_at(piece).nodes);
    Triples corners = Triples(piece_at(piece).corners);
    uint leaves = piece_at(piece).leaves;
    float least = reach * reach;
    vec3 way = vec3(0), face = vec3(0);
    for (uint node = 1, trail = 0;;) {
        bool is_open = squared_distance(nodes.at[node], point) < least;
        if (is_open && node < leaves) {
            node = 2 * node + uint(squared_distance(nodes.at[2 * node + 1], point) <
                                   squared_distance(nodes.at[2 * node], point));
            trail = trail << 1 | 1u;
            continue;
        }
        for (uint index = 0; is_open && index < triangles_in_a_leaf; ++index) {
            uint at = 3 * ((node - leaves) * triangles_in_a_leaf + index);
            vec3 a = corners.at[at], b = corners.at[at + 1] - a, c = corners.at[at + 2] - a;
            vec3 span =
                unit_or(cross(b / max(length(b), 1e-20), c / max(length(c), 1e-20)), vec3(0));
            vec3 offset = from_triangle(point - a, b, c, span);
            if (dot(offset, offset) < least) {
                least = dot(offset, offset);
                way = offset;
                face = span;
            }
        }
        if (!climb(node, trail)) {
            break;
        }
    }
    if (least >= reach * reach) {
        return vec4(0, 1, 0, nowhere);
    }
    vec4 found = vec4(unit_or(way, unit_or(face, vec3(0, 1, 0))), sqrt(least));
    // Only straight behind a face is it sure to be inside.
    return piece_at(piece).kind == piece_polyhedron && dot(found.xyz, face) < -0.999 ? -found
                                                                                     : found;
}

vec4 nearest_on(uint piece, vec3 point, float reach) {
    uint kind = piece_at(piece).kind;
    vec3 size = piece_at(piece).half_size;
    float half_thickness = piece_at(piece).half_thickness;
    vec4 found;
    if (has_meshes && kind >= piece_sheets) {
        float scale = piece_at(piece).scale;
        found = nearest_on_mesh(piece, point / scale, (reach + half_thickness) / scale);
        found.w *= scale;
    } else if (kind == piece_sphere) {
        found = vec4(unit_or(point, vec3(0, 1, 0)), length(point) - size.x);
    } else if (kind == piece_cylinder) {
        found = nearest_on_box(vec3(length(point.xz), point.y, 0), vec3(size.xy, nowhere));
        found.xyz =
            unit_or(vec3(point.x, 0, point.z), vec3(1, 0, 0)) * found.x + vec3(0, found.y, 0);
    } else {
        found = nearest_on_box(point, size);
    }
    return half_thickness > 0 ? (found.w < 0 ? -found : found) - vec4(0, 0, 0, half_thickness)
                              : found;
}

// How many more times a ray leaves a mesh than it enters.
int winding_along(uint piece, vec3 point, vec3 ray) {
    Nodes nodes = Nodes(piece_at(piece).nodes);
    Triples corners = Triples(piece_at(piece).corners);
    uint leaves = piece_at(piece).leaves;
    int winding = 0;
    for (uint node = 1, trail = 0;;) {
        vec3 low = (nodes.at[node].low - point) / ray, high = (nodes.at[node].high - point) / ray;
        vec3 enter = min(low, high), leave = max(low, high);
        bool is_open = nodes.at[node].low.x <= nodes.at[node].high.x &&
                       max(max(enter.x, enter.y), max(enter.z, 0)) <=
                           1.00001 * min(min(leave.x, leave.y), leave.z);
        if (is_open && node < leaves) {
            node *= 2;
            trail = trail << 1 | 1u;
            continue;
        }
        for (uint index = 0; is_open && index < triangles_in_a_leaf; ++index) {
            uint at = 3 * ((node - leaves) * triangles_in_a_leaf + index);
            vec3 a = corners.at[at] - point, b = corners.at[at + 1] - point,
                 c = corners.at[at + 2] - point;
            vec4 sides = vec4(ray * mat3(cross(a, b), cross(b, c), cross(c, a)),
                              dot(a, cross(b - a, c - a)));
            winding += int(all(greaterThan(sides, vec4(0)))) - int(all(lessThan(sides, vec4(0))));
        }
        if (!climb(node, trail)) {
            return winding;
        }
    }
}

// `surface` is the nearest to the point, within any reach.
bool holds(uint piece, vec3 point, vec4 surface) {
    if (!has_meshes || piece_at(piece).kind < piece_sheets || piece_at(piece).half_thickness > 0) {
        return surface.w <= 0;
    }
    // Three rays outvote a hole in the mesh.
    int votes = 0;
    vec3 ray = vec3(0.83, -0.49, 0.27);
    for (int turn = 0; turn < 3; ++turn, ray = -ray.yzx) {
        votes += int(winding_along(piece, point / piece_at(piece).scale, ray) != 0);
    }
    return votes >= 2;
}

bool contains(uint piece, i64vec3 ticks) {
    vec3 local = to_local(piece, ticks);
    return holds(piece, local, nearest_on(piece, local, 0));
}

// m/s²
vec3 pull_of_forces(i64vec3 ticks, uint layer) {
    vec3 pull = vec3(0);
    uint applied = no_key;
    for (uint piece = params.drain_end;
         find_piece(piece, params.force_end, from_origin(ticks), 0, layer); ++piece) {
        if (piece_at(piece).whole != applied && contains(piece, ticks)) {
            applied = piece_at(piece).whole;
            vec3 toward = piece_at(piece).pivot - between(piece_at(piece).origin, ticks);
            pull += piece_at(piece).acceleration +
                    toward * (piece_at(piece).attract / max(length(toward), spacing));
        }
    }
    return pull;
}
