#include "world/snapshot.h"

#include "core/archives.h"

#include <cassert>

namespace scoria {
namespace {

using Bytes = Vector<std::byte>;

template <class Base>
class Trusted : public Base {
public:
    using Base::Base;
    bool trusted() const final { return true; }
};

std::shared_ptr<const Bytes> bytes_of(const Archive::Part& part, Memory& memory) {
    Trusted<SizeArchive> measure;
    part(measure);
    auto bytes =
        std::allocate_shared<Bytes>(std::pmr::polymorphic_allocator<>(&memory), measure.size());
    Trusted<BufferArchive> archive(*bytes);
    part(archive);
    return bytes;
}

/// Finds or makes the shared bytes of each part that has rested, and measures all else.
class Measure final : public Trusted<SizeArchive> {
public:
    explicit Measure(Snapshot::Parts& parts) : parts_(parts) {}

private:
    void visit_part(Imprint& imprint, const Part& part) override {
        std::shared_ptr<const Bytes> shared = imprint.bytes.lock();
        assert(!shared || *shared == *bytes_of(part, *std::pmr::new_delete_resource()));
        if (!shared && imprint.has_rested) {
            imprint.bytes = shared = bytes_of(part, *parts_.get_allocator().resource());
        } else if (!shared) {
            part(*this);
        }
        parts_.push_back(std::move(shared));
    }

    Snapshot::Parts& parts_;
};

class Writer final : public Trusted<BufferArchive> {
public:
    Writer(Bytes& room, const Snapshot::Parts& parts) : Trusted(room), next_(parts.begin()) {}

private:
    void visit_part(Imprint& imprint, const Part& part) override {
        if (!*next_++) {
            part(*this);
            imprint.has_rested = true;
        }
    }

    Snapshot::Parts::const_iterator next_;
};

class Reader final : public Trusted<InputArchive> {
public:
    Reader(const Bytes& data, const Snapshot::Parts& parts) : Trusted(data), next_(parts.begin()) {}

    // What is shared lies elsewhere, so the rest of the data says nothing of how many there can be.
    std::size_t count(std::size_t items, std::size_t /*item_size*/) override {
        std::uint64_t wide = items;
        value(wide);
        return wide;
    }

private:
    void visit_part(Imprint& imprint, const Part& part) override {
        const std::shared_ptr<const Bytes>& shared = *next_++;
        if (shared && shared == imprint.bytes.lock()) {
            return;
        }
        imprint.spoil();
        if (shared) {
            Trusted<InputArchive> archive(*shared);
            part(archive);
        } else {
            part(*this);
        }
        imprint = {shared, true};
    }

    Snapshot::Parts::const_iterator next_;
};

} // namespace

void Snapshot::take(World& world) {
    const Tentative always([this] { next_parts_.clear(); });
    Measure measure(next_parts_);
    ShapeReferences tally;
    world.write(measure, tally);
    make_room(bytes_, measure.size());
    make_room(parts_, next_parts_.size());
    make_room(shapes_, tally.count());

    bytes_.resize(std::max(bytes_.size(), measure.size()));
    parts_.assign(next_parts_.begin(), next_parts_.end());
    shapes_.resize(tally.count());
    Writer archive(bytes_, parts_);
    ShapeReferences references(shapes_);
    world.write(archive, references);
}

void Snapshot::restore(World& world) {
    Reader archive(bytes_, parts_);
    ShapeReferences references(shapes_);
    world.restore(archive, references);
}

} // namespace scoria
