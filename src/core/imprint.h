#pragma once

#include "core/memory.h"

#include <cstddef>
#include <memory>

namespace scoria {

/// Leads to the bytes that snapshots share of a large part of the state, for as long as that part
/// stays as it is. Whoever changes the part must spoil this; builds with assertions check that.
struct Imprint {
    std::weak_ptr<const Vector<std::byte>> bytes;
    bool has_rested = false; // Since the latest snapshot. Only then are its bytes worth sharing.

    void spoil() {
        bytes.reset();
        has_rested = false;
    }
};

} // namespace scoria
