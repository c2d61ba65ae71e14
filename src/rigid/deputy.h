#pragma once

#include "body/zone.h"

namespace scoria {

/// Takes over the islands in which something bends, and looks over what happens in the others.
class Deputy {
public:
    enum class Claim : std::uint8_t {
        none,
        slight, // It would show in a small island.
        firm,
    };

    Deputy() = default;
    Deputy(const Deputy&) = delete;
    Deputy& operator=(const Deputy&) = delete;
    virtual ~Deputy() = default;

    /// On a dynamic body.
    virtual Claim claim(const Actor& actor, bool alone) const = 0;

    /// Forgets any earlier try at the same step.
    virtual void begin_attempt() = 0;
    /// As Solver::solve.
    virtual void solve(const Zone& zone, Vector<Touch>& touches) = 0;
    /// Looks over a zone that was solved as rigid. It may change its actors' ends, or add to
    /// `claimed` to have the step taken again.
    virtual void review(const Zone& zone, std::span<const Touch> touches,
                        Vector<Handle>& claimed) = 0;
};

} // namespace scoria
