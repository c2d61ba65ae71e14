#pragma once

// A scene's body may be in several pieces, each a body of the world.

#include "scene/specs.h"

#include <span>

namespace scoria::scene {

struct Piece {
    scoria_body body;
    scoria_body_state state;
};

/// Every body of the world, castings too.
std::vector<Piece> all_pieces(scoria_world world);

/// Those that have this origin, which may be null.
std::vector<Piece> pieces_of(scoria_world world, scoria_body origin);

/// The heaviest piece's state, with the mass, centre of mass, velocity, temperature and bounds of
/// them all, and asleep if all are. With no pieces, all is zero.
scoria_body_state whole_of(std::span<const Piece> pieces);

/// Where a body stands when it appears. From the scene, as a world that has run no longer knows.
Pose starting_pose(const Specs& specs, const BodySpec& body);

/// The piece that holds a point of a body's material, and where that is.
struct Spot {
    Piece piece;
    scoria_vec3 position;
    bool has_melted;
};

/// @param local  In the body's own frame.
/// @return None if nothing is left of the body.
std::optional<Spot> locate(scoria_world world, scoria_body origin, scoria_vec3 local);

} // namespace scoria::scene
