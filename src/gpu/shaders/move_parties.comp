#version 460
// Turns each party's sums into a move.

#include "common.glsl"

#include "particle.glsl"

#include "party.glsl"

#define party params.parties.at[thread_index()]
#define lower(row, column) matrix[(row) * ((row) + 1) / 2 + (column)]

float matrix[21];

// As Resistance does it.
void factor() {
    float least = 1e-6 * (lower(3, 3) + lower(4, 4) + lower(5, 5)) + 1e-20;
    [[unroll]] for (int row = 0; row < 6; ++row) {
        [[unroll]] for (int column = 0; column <= row; ++column) {
            float rest = lower(row, column);
            [[unroll]] for (int earlier = 0; earlier < column; ++earlier) {
                rest -= lower(row, earlier) * lower(column, earlier);
            }
            lower(row, column) = column < row ? rest / lower(column, column)
                                              : sqrt(max(rest, row < 3 ? 1e-20 : least));
        }
    }
}

Line move_for(Line push) {
    float move[6] = {push.linear.x,  push.linear.y,  push.linear.z,
                     push.angular.x, push.angular.y, push.angular.z};
    [[unroll]] for (int row = 0; row < 6; ++row) {
        [[unroll]] for (int earlier = 0; earlier < row; ++earlier) {
            move[row] -= lower(row, earlier) * move[earlier];
        }
        move[row] /= lower(row, row);
    }
    [[unroll]] for (int row = 5; row >= 0; --row) {
        [[unroll]] for (int later = row + 1; later < 6; ++later) {
            move[row] -= lower(later, row) * move[later];
        }
        move[row] /= lower(row, row);
    }
    return Line(vec3(move[0], move[1], move[2]), vec3(move[3], move[4], move[5]));
}

Line plus(Line a, Line b, float times) {
    return Line(a.linear + b.linear * times, a.angular + b.angular * times);
}

Line with_seeps(Line move) {
    for (uint index = 0; index < party.seep_count; ++index) {
        SeepOnDevice seep = party.seeps[index];
        Line unit_move = move_for(seep.line);
        float lack = seep.least_move - along(seep.line, party.correction) - along(seep.line, move);
        float push = clamp(seep.push + lack / along(seep.line, unit_move), 0, seep.most_push);
        move = plus(move, unit_move, push - seep.push);
        party.seeps[index].push = push;
    }
    return move;
}

void main() {
    uint mode = given.mode;
    if (thread_index() >= params.party_count || !is_due(mode)) {
        return;
    }
    Line push;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        push.linear[axis] = float(party.pushes[axis]) / finest_steps;
        push.angular[axis] = float(party.pushes[axis + 3]) / finest_steps;
        party.pushes[axis] = party.pushes[axis + 3] = 0;
    }
    [[unroll]] for (int index = 0; index < 21; ++index) {
        float added = float(party.resistance[index]) / (16 * coarse_steps);
        party.resistance[index] = 0;
        matrix[index] =
            party.own[index] +
            (mode == shear_goes_on || mode == shear_ends ? party.viscous[index] : added);
        if (mode == shear_begins) {
            party.viscous[index] = added;
        } else if (mode == after_pressure) {
            party.added[index] = added;
        }
    }
    if (party.asleep != 0) { // Whether it stays so is for the host to say.
        party.load =
            mode == after_pressure ? push : plus(party.load, push, float(mode >= shear_ends));
        party.was_struck = uint(mode == after_strikes && along(push, push) > 0);
        return;
    }
    factor();
    Line move = move_for(push);
    if (mode <= after_pressure) {
        move = with_seeps(move);
        party.pressed_correction = plus(party.correction, move, 1);
    }
    if (mode <= after_pressure || mode == shear_ends) {
        party.correction = plus(party.correction, move, 1);
    } else if (mode == after_strikes) {
        party.struck = move;
        party.was_struck = uint(along(push, push) > 0);
    }
    party.latest = move;
}
