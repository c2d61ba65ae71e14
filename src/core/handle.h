#pragma once

#include <cstdint>

namespace scoria {

/// The first eleven match scoria_kind.
enum class Kind : std::uint8_t {
    material = 1,
    shape,
    body,
    emitter,
    drain,
    force,
    gravity,
    sensor,
    heater,
    joint,
    pipe,
    snapshot = 254,
    world = 255
};

/// From the top: 8 bits of kind, 32 of generation and 24 of index. Zero is null.
struct Handle {
    static constexpr std::uint32_t index_limit = 1U << 24U;

    std::uint64_t id = 0;

    static constexpr Handle make(Kind kind, std::uint32_t generation, std::uint32_t index) {
        return {static_cast<std::uint64_t>(kind) << 56U | std::uint64_t{generation} << 24U | index};
    }
    constexpr Kind kind() const { return static_cast<Kind>(id >> 56U); }
    constexpr std::uint32_t generation() const { return static_cast<std::uint32_t>(id >> 24U); }
    constexpr std::uint32_t index() const { return static_cast<std::uint32_t>(id % index_limit); }
    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr bool operator==(Handle, Handle) = default;
};

/// "body", "emitter" and so on; null for a number that is no kind.
const char* kind_name(Kind kind);

/// Throws Fault::stale_handle, saying why `handle` is no living thing of the kind `wanted`.
[[noreturn]] void refuse_handle(Handle handle, Kind wanted);

} // namespace scoria
