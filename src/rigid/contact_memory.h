#pragma once

#include "core/archive.h"
#include "core/handle.h"

#include <array>
#include <span>

namespace scoria {

/// What Jolt learnt in the latest step, which the next starts from. It only steadies stacks and
/// chains, so a save whose bytes come from another version of Jolt opens without it.
struct ContactMemory {
    struct Visitor {
        Handle body;
        std::uint64_t form_key = 0;
        std::uint64_t zone = 0;
    };
    struct Link {
        Handle joint;
        std::array<std::byte, 56> bytes{};
    };

    explicit ContactMemory(Memory& memory)
        : visitors(&memory), links(&memory), zone_ends(&memory), bytes(&memory), struck(&memory) {}

    Vector<Visitor> visitors;
    Vector<Link> links;
    Vector<std::uint64_t> zone_ends; // Where each zone's contacts end in `bytes`.
    Vector<std::byte> bytes;
    Vector<std::array<Handle, 2>> struck; // The pairs that had an impact.

    // These need sort(), and give null for what was not there.
    const Visitor* find_body(Handle body) const;
    const Link* find_joint(Handle joint) const;
    std::span<const std::byte> zone(std::uint64_t index) const;

    bool empty() const { return visitors.empty(); }
    void clear();
    void sort();
    void visit(Archive& archive);
};

} // namespace scoria
