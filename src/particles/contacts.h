#pragma once

#include "particles/substep.h"

namespace scoria {

struct TankContacts {
    std::array<Contact, 6> contacts{};
    std::size_t count = 0;
};

/// The sides of the tank in `tile.walls`. They are the same for all of its particles.
TankContacts tank_contacts(const Substep& substep, const Tile& tile);

/// `body` from one share of the step to another.
Obstacle make_obstacle(const Proxy& body, double from, double to);

/// Whether the obstacle's surface or inside may come within `bounds` at its first pose or later.
bool may_touch(const Obstacle& obstacle, const Bounds& bounds);

} // namespace scoria
