// The last word on where a particle may go. It goes in steps no longer than its distance from the
// surface, so it can cross none, however thin.

// Centres keep half a spacing from a floor, so a drain that is flush with it must reach that far.
const float drain_reach = 0.55 * spacing;
const int most_strides = 40;

// Makes `way` slide along a piece that it would cross, and takes from `velocity`, which is a move
// too, what goes into that. `amends` is how a party's end differs from what was predicted.
bool stop_at(uint piece, i64vec3 from, inout vec3 way, inout vec3 velocity, Line amends,
             float skin) {
    vec3 relative = between(piece_at(piece).origin, from);
    vec3 start = unturned(piece_at(piece).turn, relative);
    vec3 amended = amends.linear + cross(amends.angular, relative + way - piece_at(piece).pivot);
    vec3 carried = carried_by(piece, start) + amended;
    vec4 turn = piece_at(piece).end_turn;
    vec3 rest = unturned(turn, way - carried), taken = vec3(0);
    bool stopped = false;
    int stride = 0;
    for (; stride < most_strides; ++stride) {
        float left = length(rest);
        vec4 surface = nearest_on(piece, start + taken, left + skin);
        if (surface.w >= left + skin || left < 1e-6 || (surface.w <= 0 && stride == 0)) {
            break;
        }
        if (surface.w < skin && dot(rest, surface.xyz) < 0) {
            rest -= surface.xyz * dot(rest, surface.xyz);
            vec3 normal = turned(turn, surface.xyz);
            velocity -= normal * min(dot(velocity - carried, normal), 0);
            stopped = true;
        }
        float closing = -dot(rest, surface.xyz);
        float share = min(0.9 * max(surface.w, 0) / max(length(rest), 1e-20), 1);
        share = closing > 1e-6 ? min(share, max(surface.w - 0.7 * skin, 0) / closing) : share;
        taken += rest * share;
        rest -= rest * share;
    }
    stopped = stopped || stride == most_strides;
    if (stopped) {
        way = turned(turn, stride == most_strides ? taken : taken + rest) + carried;
    }
    return stopped;
}

bool enters_a_drain(i64vec3 from, vec3 way, uint layer) {
    vec3 point = from_origin(from);
    for (uint piece = params.body_end;
         find_piece(piece, params.drain_end, point, length(way) + drain_reach, layer); ++piece) {
        vec3 back = -unturned(piece_at(piece).turn, way), local = to_local(piece, from) - back;
        for (int stride = 0; stride < most_strides; ++stride) {
            float left = length(back);
            vec4 surface = nearest_on(piece, local, left + drain_reach);
            if (surface.w < (stride == 0 ? drain_reach : 0.1 * drain_reach) ||
                (stride == 0 && holds(piece, local, surface))) {
                return true;
            }
            if (surface.w >= left) {
                break;
            }
            local += back * (surface.w / left);
            back -= back * (surface.w / left);
        }
    }
    return false;
}

// Holds the end of `way` this far inside the tank, and takes from `velocity` what went beyond.
// Returns how far it was put back.
float keep_in_tank(i64vec3 from, inout vec3 way, inout vec3 velocity, float margin) {
    vec3 low = between(from, params.tank.low), high = between(from, params.tank.high);
    vec3 inset = min(vec3(margin), (high - low) / 2);
    vec3 back = clamp(way, low + inset, high - inset) - way;
    velocity += clamp(back, min(-velocity, 0), max(-velocity, 0));
    way += back;
    return length(back);
}
