#pragma once

#include <cstdint>

namespace scoria {

/// For its lifetime, this thread rounds to nearest, flushes denormals and traps nothing, whatever
/// the host had set. Every call into the library and every task holds one.
class FloatMode {
public:
    FloatMode();
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;
    ~FloatMode();

private:
    std::uint64_t saved_;
};

} // namespace scoria
