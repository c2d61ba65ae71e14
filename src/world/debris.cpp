#include "world/world.h"

#include <map>

namespace scoria {

void World::clear_debris() {
    const std::uint32_t budget = state_.laws.debris_budget;
    if (!may_have_debris_ || budget == 0) {
        return;
    }
    const std::uint32_t pieces = state_.count_bodies().pieces;
    if (pieces <= budget) {
        may_have_debris_ = false;
        return;
    }
    std::pmr::map<std::uint64_t, const Body*> largest(&memory_);
    state_.bodies.for_each([&](Handle handle, const Body& body) {
        const Body*& known = largest[(body.origin ? body.origin : handle).id];
        known = known == nullptr || body.mass.low > known->mass.low ? &body : known;
    });
    // Sleepers first, then by age, and of one break the smallest.
    Vector<std::tuple<bool, double, Mass, std::uint64_t>> queue(&memory_);
    state_.bodies.for_each([&](Handle handle, const Body& body) {
        if (body.origin && largest.at(body.origin.id) != &body) {
            queue.emplace_back(body.is_awake(), body.frailty.broken_at, body.mass.low, handle.id);
        }
    });
    std::ranges::sort(queue);
    queue.resize(std::min<std::size_t>(queue.size(), pieces - budget));
    for (const auto& entry : queue) {
        const Handle handle{std::get<3>(entry)};
        state_.log.raise(event_about(handle, EventType::gone));
        state_.ledger.book(Cause::cleared, state_.bodies.at(handle).amount());
        erase_body(handle);
    }
    if (!queue.empty()) {
        state_.log.bite({.type = EventType::budget, .budget = Budget::debris, .count = budget},
                        state_.now());
    }
}

} // namespace scoria
