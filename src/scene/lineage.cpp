#include "scene/lineage.h"

#include "scene/error.h"
#include "scene/pieces.h"
#include "scene/text.h"
#include "scene/world_builder.h"

namespace scoria::scene {
namespace {

// A casting's tag has this bit, its step, and its number within that step.
constexpr std::uint64_t casting_bit = std::uint64_t{1} << 63;
constexpr std::uint64_t castings_a_step = std::uint64_t{1} << 20;

} // namespace

std::string Lineage::name_for(const Specs& specs, std::uint64_t tag) {
    if (tag > 0 && tag <= specs.bodies.size()) {
        return specs.bodies[tag - 1].name;
    }
    const std::uint64_t step = (tag & ~casting_bit) / castings_a_step,
                        number = tag % castings_a_step;
    std::string name = concat("casting-", step, number > 0 ? concat("-", number + 1) : "");
    while (specs.body_indices.contains(name)) {
        name += '_';
    }
    return name;
}

void Lineage::read(scoria_world world) {
    tags_.clear();
    origins_.clear();
    for (const Piece& piece : all_pieces(world)) {
        std::uint64_t found = 0;
        check(scoria_get_user_data(world, piece.body.id, &found));
        tags_[piece.body.id] = tags_[piece.state.origin.id] = found;
        origins_[found] = piece.state.origin;
    }
}

void Lineage::add_origin(scoria_world world, scoria_body origin, std::uint64_t tag) {
    origins_[tag] = origin;
    add_piece(world, origin.id, tag);
}

void Lineage::add_piece(scoria_world world, std::uint64_t id, std::uint64_t tag) {
    tags_[id] = tag;
    // This fails for a body that came and went within one step, which needs no tag in a save.
    scoria_set_user_data(world, id, tag);
}

void Lineage::follow(scoria_world world, std::span<const scoria_event> events, std::uint64_t step) {
    std::uint64_t next_casting = casting_bit | (step * castings_a_step);
    for (const scoria_event& event : events) {
        if (event.type == SCORIA_EVENT_FREEZE && !tags_.contains(event.subject)) {
            add_origin(world, {event.subject}, next_casting++);
        }
    }
    for (const scoria_event& event : events) {
        if (event.type == SCORIA_EVENT_BREAK && !is_joint(world, event.subject)) {
            add_piece(world, event.subject, tag(event.detail.origin));
        }
    }
}

std::uint64_t Lineage::tag(std::uint64_t id) const {
    const auto found = tags_.find(id);
    return found == tags_.end() ? 0 : found->second;
}

scoria_body Lineage::origin(std::uint64_t tag) const {
    const auto found = origins_.find(tag);
    return found == origins_.end() ? scoria_body{} : found->second;
}

} // namespace scoria::scene
