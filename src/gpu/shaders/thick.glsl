// The viscous solve; see particles/viscosity.cpp. While it goes on, `pressing` has each particle's
// position and viscosity, and the plane of viscous accelerations has the changes in its move.

#define directions params.spares[0] // And the inverse mass.
#define residuals params.spares[1]
#define shears params.spares[2]

bool is_solving() {
    return status.halt == halt_for_viscosity;
}

vec3 move_of(uint particle) {
    return uintBitsToFloat(params.velocities.at[particle].xyz) +
           between(params.positions.at[particle].xyz, settled.at[particle].xyz);
}

vec3 move_at(Line line, vec3 offset) {
    return line.linear + cross(line.angular, offset);
}

// Of a contact's wall, with what pressure has added to its party's.
vec3 wall_move_of(uint contact) {
    uint party = params.contacts.at[contact].party;
    return params.contacts.at[contact].move +
           (party != no_party ? move_at(params.parties.at[party].pressed_correction,
                                        params.contacts.at[contact].offset)
                              : vec3(0));
}
