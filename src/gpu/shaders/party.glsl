// The passes by which parties answer the liquid; see particles/reaction.h.

// The sweep leaves here each particle's change of move at a party, and the piece that made it.
#define strikes_of Vectors(pressing)

// Whether the pass after this part of the substep is still to be made.
bool is_due(uint part) {
    uint halt = status.halt;
    if (part == shear_begins || part == shear_goes_on) {
        return halt == halt_for_viscosity;
    }
    return part <= after_pressure ||
           (halt == 0 && (part == shear_ends ? status.thick : status.strikes) != 0);
}

float along(Line a, Line b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

Line line_of(vec3 direction, vec3 offset) {
    return Line(direction, cross(offset, direction));
}

// Where a particle that has moved lies against the party that struck it.
Line line_of_strike(uint particle, vec3 change, uint piece) {
    vec3 offset =
        between(params.pieces.at[piece].origin, ticks_of(particle)) - params.pieces.at[piece].pivot;
    return line_of(unit_or(change, vec3(0)), offset);
}
