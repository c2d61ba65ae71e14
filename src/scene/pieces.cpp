#include "scene/pieces.h"

#include "scene/error.h"

#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::scene {
namespace {

std::optional<Piece> find_piece(scoria_world world, scoria_body body) {
    SCORIA_SIZED(scoria_body_state, state);
    if (body.id == 0 || scoria_body_get_state(world, body, &state) != SCORIA_OK) {
        return std::nullopt;
    }
    return Piece{body, state};
}

// A `share` of the way from one rotation to another, by the shorter turn.
scoria_quat turn_between(scoria_quat from, scoria_quat to, double share) {
    const scoria_quat turn = to * inverse(from);
    const scoria_vec3 axis = scoria_vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    const double half_angle = share * std::atan2(length(axis), std::abs(turn.w));
    const scoria_vec3 part = length(axis) > 0 ? axis * (std::sin(half_angle) / length(axis)) : axis;
    return scoria_quat{part.x, part.y, part.z, std::cos(half_angle)} * from;
}

} // namespace

std::vector<Piece> all_pieces(scoria_world world) {
    std::vector<Piece> pieces;
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        SCORIA_SIZED(scoria_body_state, state);
        check(scoria_body_get_state(world, {id}, &state));
        pieces.push_back({{id}, state});
    }
    return pieces;
}

std::vector<Piece> pieces_of(scoria_world world, scoria_body origin) {
    // While nothing has come loose, there is no need to ask a thousand bodies.
    if (cpp::stats(world).debris == 0) {
        const std::optional<Piece> whole = find_piece(world, origin);
        return whole ? std::vector{*whole} : std::vector<Piece>();
    }
    std::vector<Piece> pieces = all_pieces(world);
    std::erase_if(pieces, [&](const Piece& piece) { return piece.state.origin.id != origin.id; });
    return pieces;
}

scoria_body_state whole_of(std::span<const Piece> pieces) {
    if (pieces.empty()) {
        return {};
    }
    const scoria_body_state& heaviest =
        std::ranges::max_element(pieces, {}, [](const Piece& piece) {
            return piece.state.mass;
        })->state;
    scoria_body_state whole = heaviest;
    whole.mass = whole.melt = whole.burning = 0;
    for (const Piece& piece : pieces) {
        whole.mass += piece.state.mass;
        whole.melt += piece.state.melt;
        whole.burning += piece.state.burning;
    }
    for (const auto& [body, state] : pieces) {
        const double share = whole.mass > 0 ? state.mass / whole.mass : 0;
        whole.center_of_mass =
            whole.center_of_mass + (state.center_of_mass - heaviest.center_of_mass) * share;
        whole.velocity = whole.velocity + (state.velocity - heaviest.velocity) * share;
        whole.temperature += (state.temperature - heaviest.temperature) * share;
        whole.bounds = {lowest(whole.bounds.min, state.bounds.min),
                        highest(whole.bounds.max, state.bounds.max)};
        whole.asleep = whole.asleep && state.asleep;
    }
    return whole;
}

Pose starting_pose(const Specs& specs, const BodySpec& body) {
    if (body.path.empty()) {
        return body.shape.pose;
    }
    const double time = static_cast<double>(specs.step_at(body.start)) / specs.world.rate;
    const auto next = std::ranges::upper_bound(body.path, time, {}, &scoria_path_key::time);
    const scoria_path_key& from = next == body.path.begin() ? *next : *(next - 1);
    const scoria_path_key& to = next == body.path.end() ? from : *next;
    const double share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
    return {from.position + (to.position - from.position) * share,
            turn_between(from.rotation, to.rotation, share)};
}

std::optional<Spot> locate(scoria_world world, scoria_body origin, scoria_vec3 local) {
    SCORIA_SIZED(scoria_material_point, point);
    if (scoria_body_locate(world, origin, local, &point) != SCORIA_OK) {
        return std::nullopt;
    }
    const std::optional<Piece> piece = find_piece(world, point.body);
    if (!piece) {
        return std::nullopt;
    }
    // A point need not be in the matter of a body that is whole: it may be the middle of a ring.
    return Spot{*piece, point.position, piece->state.reshaped && !point.inside};
}

} // namespace scoria::scene
