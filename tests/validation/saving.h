#pragma once

#include "validation/measure.h"

#include <string>

namespace scoria::scene {

/// The bytes that a save of the world would hold.
inline std::string save_of(const Simulation& simulation) {
    std::string bytes;
    const auto append = [](void* context, const void* data, std::size_t size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
        return true;
    };
    check(scoria_world_save(simulation.world(), append, &bytes));
    return bytes;
}

} // namespace scoria::scene
