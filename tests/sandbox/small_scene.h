#pragma once

#include "sandbox/session.h"

#include <scoria/scoria.hpp>

namespace scoria::sandbox {

/// A puddle in a tank, with a control of each kind. The last one restarts it.
constexpr std::string_view small_scene = R"(
world = { gravity = [0, -10, 0], walls = { min = [-0.2, 0, -0.2], max = [0.2, 0.4, 0.2] } }
liquid = [{ box = [0.4, 0.04, 0.4], position = [0, 0.02, 0] }]
view = { target = [0, 0.02, 0], distance = 1, pitch = 40 }
control = [{ label = "Gravity", key = "world.gravity.1", min = -20, max = 0, step = 1 },
           { label = "Sleep", key = "particles.sleep", toggle = true },
           { label = "Liquid", key = "liquid.0.material", choices = ["water", "oil"] }]
)";

/// As the engine has it.
inline double gravity_of(const Session& session) {
    auto def = cpp::defaults<scoria_world_def>();
    cpp::check(scoria_world_get(session.simulation().world(), &def));
    return def.gravity.y;
}

} // namespace scoria::sandbox
