#pragma once

#include "scene/specs.h"

#include <span>

namespace scoria::scene {

/// Which of a scene's bodies, or which casting, each body of the world is a piece of. That is its
/// tag, which is kept as its user data, so a save carries it and the hash does not see it.
class Lineage {
public:
    static std::uint64_t tag_of(const Specs& specs, const std::string& body) {
        return specs.body_indices.at(body) + 1;
    }

    /// A casting is named for the step that made it, as "casting-120" and "casting-120-2".
    static std::string name_for(const Specs& specs, std::uint64_t tag);

    /// Starts from the bodies that a world has now, and so forgets those that are gone.
    void read(scoria_world world);
    void add_origin(scoria_world world, scoria_body origin, std::uint64_t tag);

    /// Tags the bodies that a step made.
    void follow(scoria_world world, std::span<const scoria_event> events, std::uint64_t step);

    /// 0 for an id that is no body's. One that is gone is known until the next read().
    std::uint64_t tag(std::uint64_t id) const;

    /// Null before the body appears. It may have been destroyed since, with or without its pieces.
    scoria_body origin(std::uint64_t tag) const;
    std::size_t size() const { return tags_.size(); }

private:
    void add_piece(scoria_world world, std::uint64_t id, std::uint64_t tag);

    std::unordered_map<std::uint64_t, std::uint64_t> tags_;
    std::unordered_map<std::uint64_t, scoria_body> origins_;
};

} // namespace scoria::scene
