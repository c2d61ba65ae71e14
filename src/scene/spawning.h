#pragma once

// What [spawn] puts into a world that is running. See Simulation::spawn_body.

#include "scene/specs.h"

#include <span>

namespace scoria::scene {

/// Bodies, joints and materials on their way into another scene's world.
struct Guest {
    std::string name;
    Specs specs;
};

Guest body_to_spawn(const Specs& host);
Guest scene_to_spawn(const Specs& host);

/// Moves a guest to the nearest place where only debris is in its way, and clears that away.
/// @param awaited  The indices of the host's bodies that are still to appear.
/// @throws InputError if there is none, and then changes nothing.
void make_room(scoria_world world, const Specs& host, std::span<const std::size_t> awaited,
               Specs& guest);

/// Adds a guest's entries to `cast`, under names of their own and with their times counted from
/// `now`. Its materials go into the world; its bodies and joints are left to the caller.
void admit(scoria_world world, Guest guest, double now, Specs& cast);

/// Takes out all that is loose, and all that `host` has no part in.
void clear_world(scoria_world world, const Specs& host, const Specs& cast);

} // namespace scoria::scene
