#pragma once

#include "particles/substep.h"

namespace scoria {

struct TankContacts {
    std::array<WallContact, 6> contacts{};
    std::size_t count = 0;
};

/// The sides of the tank in `tile.walls`. They are the same for all of its particles.
TankContacts tank_contacts(const Substep& substep, const Tile& tile);

/// A plane stands for more liquid than a body of a few particles' size can take the place of.
float fullness_of(const Obstacle& obstacle, double spacing);

} // namespace scoria
