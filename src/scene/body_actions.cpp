#include "scene/body_actions.h"

#include "scene/error.h"
#include "scene/pieces.h"
#include "scene/world_builder.h"

namespace scoria::scene {

void move_body(scoria_world world, const ActionSpec& action, scoria_body origin) {
    const std::optional<Pose> frame = frame_of(world, action.on);
    if (!frame) {
        return;
    }
    const std::vector<Piece> pieces = pieces_of(world, origin);
    const scoria_vec3 from = whole_of(pieces).position, to = frame->to_world(action.position);
    for (const auto& [body, state] : pieces) {
        check(scoria_body_teleport(world, body, to + (state.position - from), state.rotation),
              action.where);
    }
}

void remove_body(scoria_world world, scoria_body origin) {
    for (const Piece& piece : pieces_of(world, origin)) {
        check(scoria_body_destroy(world, piece.body));
    }
}

void load_body(scoria_world world, const Specs& specs, const ActionSpec& action,
               scoria_body origin) {
    const std::optional<Pose> frame = frame_of(world, action.on);
    if (!frame) {
        return;
    }
    const auto push = [&](const Piece& piece, double share, scoria_vec3 point) {
        check(scoria_body_apply_force(world, piece.body,
                                      rotate(frame->rotation, action.force) * share, point),
              action.where);
    };
    const std::vector<Piece> pieces = pieces_of(world, origin);
    const double mass = whole_of(pieces).mass;
    if (action.point) {
        // A press stops once its work has broken, or it would shoot a shard away.
        constexpr double least_share = 0.75;
        const scoria_vec3 local =
            starting_pose(specs, specs.body(action.body)).to_local(*action.point);
        if (const std::optional<Spot> spot = locate(world, origin, local);
            spot && !spot->has_melted && spot->piece.state.mass >= least_share * mass) {
            push(spot->piece, 1, spot->position);
        }
        return;
    }
    for (const Piece& piece : pieces) {
        push(piece, mass > 0 ? piece.state.mass / mass : 0, piece.state.center_of_mass);
    }
}

} // namespace scoria::scene
