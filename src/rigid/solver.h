#pragma once

// Jolt, behind plain structs. It holds no state: each step loads it with the awake bodies that are
// near something, and with what they are near. So a step after a restore is like any other.

#include "body/body.h"
#include "body/flight.h"
#include "body/joint.h"
#include "body/zone.h"
#include "rigid/contact_memory.h"

namespace scoria {

inline constexpr std::uint32_t most_contacts = 1U << 18U; // In one zone.

class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// Finds the hulls of a dynamic body's shape now, so that no step has to.
    virtual void prepare(const ShapeRef& shape) = 0;
    virtual void forget(Handle body) = 0;

    /// Fills in the ends of the actors and the loads of the ties; adds to `after` and `touches`.
    /// @return False if there were more contacts than it could hold.
    virtual bool solve(const Zone& zone, const ContactMemory& before, ContactMemory& after,
                       Vector<Touch>& touches) = 0;
};

/// Throws Fault::unsupported if Jolt was built in a way that does not match its headers.
std::shared_ptr<Solver> make_solver(Memory& memory);

std::uint64_t jolt_version();

} // namespace scoria
