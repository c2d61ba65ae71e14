// The kinds of array that shaders reach by address.

#define ARRAY(Name, Item, alignment)                                                   \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer Name { \
        Item at[];                                                                     \
    }

// These mirror Particle and Speck, so that the host need not convert them.
struct Record {
    i64vec3 position;
    vec3 velocity;
    float pressure;
    vec3 viscous_acceleration;
    float enthalpy;
    uint64_t id, mass;
    uint bytes, shares;
};

struct Speck {
    i64vec3 position;
    vec3 velocity;
    float age, lifetime, room;
    uint seed, bytes;
};

ARRAY(Words, uvec4, 16);
ARRAY(Vectors, vec4, 16);
ARRAY(Pairs, uvec2, 8);
ARRAY(Counts, uint, 4);
ARRAY(Numbers, float, 4);
ARRAY(Triples, vec3, 4);
ARRAY(Nodes, Node, 8);
ARRAY(Pieces, Piece, 8);
ARRAY(Contacts, Contact, 16);
ARRAY(Parties, PartyOnDevice, 8);
ARRAY(Touches, TouchOnDevice, 16);
ARRAY(Materials, MaterialRow, 8);
ARRAY(Attractors, Attractor, 8);
ARRAY(Tiles, TileSums, 8);
ARRAY(Sums, MatterSums, 8);
ARRAY(Boxes, Box, 8);
ARRAY(Edits, Edit, 8);
ARRAY(Rings, Ring, 8);
ARRAY(ViewRequests, ViewRequest, 8);
ARRAY(Records, Record, 16);
ARRAY(Specks, Speck, 8);

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer StatusAt {
    Status it;
};
