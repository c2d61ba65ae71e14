#pragma once

// Shapes never change, so state only refers to them: by digest in a hash, by reference in a
// snapshot, and by what they were made from, once each, in a save.

#include "core/archive.h"
#include "geometry/shape.h"

#include <unordered_map>

namespace scoria {

struct SharedShape {
    ShapeRef shape;
    std::uint64_t digest = 0; // Of its source.
};

SharedShape share(ShapeRef shape, Memory& memory);

/// How the shapes that state refers to pass through an Archive.
class ShapeLinks {
public:
    ShapeLinks() = default;
    ShapeLinks(const ShapeLinks&) = delete;
    ShapeLinks& operator=(const ShapeLinks&) = delete;
    virtual ~ShapeLinks() = default;

    virtual void link(Archive& archive, SharedShape& shared) = 0;
};

class ShapeDigests final : public ShapeLinks {
public:
    void link(Archive& archive, SharedShape& shared) override { archive.value(shared.digest); }
};

/// Keeps shapes beside the archive's bytes, in the order of the visit.
class ShapeReferences final : public ShapeLinks {
public:
    /// Without a list it only counts.
    explicit ShapeReferences(std::span<SharedShape> list = {}) : list_(list) {}
    void link(Archive& archive, SharedShape& shared) override;
    std::size_t count() const { return count_; }

private:
    std::span<SharedShape> list_;
    std::size_t count_ = 0;
};

/// Writes a number for each shape, and its source after the first mention.
class ShapeWriter final : public ShapeLinks {
public:
    explicit ShapeWriter(Memory& memory) : numbers_(&memory) {}
    void link(Archive& archive, SharedShape& shared) override { write(archive, *shared.shape); }
    void write(Archive& archive, const Shape& shape);

    /// Forgets what it has written, so as to write the same again without allocating.
    void rewind() { written_ = 0; }

private:
    std::pmr::unordered_map<const Shape*, std::uint32_t> numbers_;
    std::uint32_t written_ = 0;
};

/// Gives a callback that has only its key and bounds the host's function, or throws.
struct CallbackFinder {
    void (*find)(const void* context, DistanceCallback& callback) = nullptr;
    const void* context = nullptr;
};

/// Builds the shapes that a ShapeWriter wrote.
class ShapeReader final : public ShapeLinks {
public:
    ShapeReader(Memory& memory, SimdTarget simd, CallbackFinder callbacks)
        : memory_(memory), simd_(simd), callbacks_(callbacks), shapes_(&memory) {}
    void link(Archive& archive, SharedShape& shared) override { shared = read(archive, 0); }

private:
    SharedShape read(Archive& archive, std::uint32_t depth);
    ShapeRef read_source(Archive& archive, std::uint32_t depth);

    Memory& memory_;
    SimdTarget simd_;
    CallbackFinder callbacks_;
    Vector<SharedShape> shapes_; // By number; null while one's parts are still being read.
};

} // namespace scoria
