#pragma once

#include "sound/solid.h"

#include <optional>
#include <unordered_map>

namespace scoria::sound {

/// Reads a world's bodies as solids, and remembers them: a mesh is costly to measure, and a body
/// may be gone by the time that its event is read.
class BodyReader {
public:
    /// The ground for 0 and for an inert body. Nothing for one that went before it was ever read.
    std::optional<Solid> find(scoria_world world, std::uint64_t body);

private:
    std::unordered_map<std::uint64_t, Solid> known_;
};

} // namespace scoria::sound
