#pragma once

#include "particles/backend.h"

namespace scoria {

/// The liquid moves first, and leaves room for each dynamic body where it expects it to end. A
/// contact or a joint may then take the body elsewhere, onto liquid that must make way for it.
class Detours {
public:
    explicit Detours(Memory& memory) : expected_(&memory) {}

    /// Notes where a body that has moved was expected. Its proxy must not have been advanced yet.
    void expect(const Proxy& body, const Surroundings& surroundings, double duration);

    /// Clears the liquid from the bodies that ended too far from there, and forgets them all.
    void make_way(ParticleBackend& liquid, std::span<const Shove> shoves,
                  const Surroundings& surroundings, double spacing);

private:
    struct Expected {
        std::uint32_t proxy;
        Pose pose;
    };

    Vector<Expected> expected_; // In order of proxy.
};

} // namespace scoria
