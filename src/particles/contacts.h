#pragma once

#include "particles/substep.h"

namespace scoria {

struct TankContacts {
    std::array<Contact, 6> contacts{};
    std::size_t count = 0;
};

/// The sides of the tank in `tile.walls`. They are the same for all of its particles.
TankContacts tank_contacts(const Substep& substep, const Tile& tile);

} // namespace scoria
