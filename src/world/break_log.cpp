#include "world/break_log.h"

#include "core/check.h"
#include "core/hash.h"

#include <cstring>

namespace scoria {
namespace {

static_assert(sizeof(BreakOrder) == 256, "its layout is the message's first version");

std::uint64_t checksum_of(const BreakOrder& order) {
    Hash hash;
    hash.add(&order, sizeof order - sizeof order.checksum);
    return hash.value();
}

} // namespace

BreakOrder BreakOrder::of(std::uint64_t digest, std::uint64_t seed, const Temper& temper,
                          const Rupture& rupture) {
    BreakOrder order{.digest = digest,
                     .seed = seed,
                     .build = temper.build,
                     .fracture_energy = temper.fracture_energy,
                     .pieces = static_cast<std::uint16_t>(temper.pieces),
                     .pieces_at_once = static_cast<std::uint16_t>(temper.pieces_at_once),
                     .pattern = static_cast<std::uint32_t>(temper.pattern),
                     .rupture = rupture};
    order.rupture.body = order.rupture.projectile = {};
    order.checksum = checksum_of(order);
    return order;
}

BreakOrder BreakOrder::read(std::span<const std::byte> message) {
    BreakOrder order;
    if (message.size() == sizeof order) {
        std::memcpy(&order, message.data(), sizeof order);
    }
    if (message.size() != sizeof order || order.version != 1 ||
        order.checksum != checksum_of(order)) {
        refuse("message is damaged, cut off, or from a newer Scoria");
    }
    const auto& [length_of, width, thickness, volume, size, curve, depth] = order.build;
    for (const double measure : {length_of, width, thickness, volume, size, curve, depth}) {
        check_positive("a size in message", measure, 1e30, "");
    }
    const Rupture& rupture = order.rupture;
    for (const Vec3 vector : {rupture.spot.rest, rupture.spot.pull, rupture.hit, rupture.normal}) {
        check_position("a point in message", vector);
    }
    check_positive("the fracture energy in message", order.fracture_energy, infinity, "J/m²");
    check_finite("an amount in message",
                 order.fracture_energy + rupture.opening + rupture.energy + rupture.spent);
    check_range("the scatter in message", rupture.scatter, 0, 1e30, "J");
    check_range("the pieces in message", std::max(order.pieces, order.pieces_at_once), 0,
                most_pieces);
    check_range("the pattern in message", order.pattern, 0, static_cast<int>(Pattern::splinters));
    return order;
}

void BreakOrder::apply_to(Temper& temper) const {
    temper.build = build;
    temper.fracture_energy = fracture_energy;
    temper.pieces = pieces;
    temper.pieces_at_once = pieces_at_once;
    temper.pattern = static_cast<Pattern>(pattern);
}

void BreakLog::add(Handle body, const BreakOrder& order, std::span<const Event> events) {
    const std::size_t first = pieces_.size();
    pieces_.push_back(body);
    for (const Event& event : events) {
        if (event.type == EventType::broke && event.detail.other == body) {
            pieces_.push_back(event.subject);
        }
    }
    entries_.push_back({order, first, pieces_.size() - first});
}

} // namespace scoria
