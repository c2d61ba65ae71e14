#include "world/persistence.h"

#include "core/host_memory.h"

namespace scoria {
namespace {

struct HashedPart {
    const char* name;
    std::string_view tags; // Of its chunks.
};

constexpr std::array<HashedPart, hashed_part_count> hashed_parts{
    {{"laws", "LAWS"},
     {"clock", "CLCK"},
     {"ledger", "LEDG"},
     {"events", "EVNT"},
     {"materials", "MATL"},
     {"shapes", "SHAP"},
     {"bodies", "BODY"},
     {"joints and contacts", "JOIN JOLT"},
     {"fixtures", "EMIT DRAN FORC GRAV SENS"},
     {"heat", "HEAT STEM"},
     {"solids", "SOLD"},
     {"fire", "FIRE"},
     {"water", "WATR"},
     {"particles", "PART"}}};

/// Some chunks' versions tell of other parts, so versions are left out.
class PartArchive final : public OutputArchive {
public:
    bool hashing() const override { return true; }
    void bytes(void* data, std::size_t size) override { hashes[part_].add(data, size); }
    std::uint32_t chunk(const char* tag, std::uint32_t version) override {
        for (std::size_t part = 0; part < hashed_parts.size(); ++part) {
            part_ = hashed_parts[part].tags.find(tag) != std::string_view::npos ? part : part_;
        }
        return version;
    }

    std::array<Hash, hashed_part_count> hashes;

private:
    std::size_t part_ = 0;
};

/// Sends what is aside to a second archive, unless the snapshot and the world agree on its edition.
template <class Base>
class WithAside final : public Base {
public:
    WithAside(std::uint64_t held, Archive& second, auto... arguments)
        : Base(arguments...), edition(held), second_(second) {}

    bool trusted() const override { return true; }
    Archive* aside(std::uint64_t& in_world) override {
        const bool agree = in_world == edition;
        this->loading() ? in_world = edition : edition = in_world;
        return agree ? nullptr : &second_;
    }

    std::uint64_t edition;

private:
    Archive& second_;
};

class TrustedInput final : public InputArchive {
public:
    using InputArchive::InputArchive;
    bool trusted() const override { return true; }
};

} // namespace

std::array<PartHash, hashed_part_count> part_hashes_of(World& world) {
    PartArchive archive;
    ShapeDigests digests;
    world.write(archive, digests);
    std::array<PartHash, hashed_part_count> parts;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part] = {hashed_parts[part].name, archive.hashes[part].value()};
    }
    return parts;
}

std::uint64_t hash_of(World& world) {
    HashArchive archive;
    ShapeDigests digests;
    world.write(archive, digests);
    return archive.hash();
}

void Snapshot::take(World& world) {
    SizeArchive aside_size;
    WithAside<SizeArchive> measure(edition_, aside_size);
    ShapeReferences tally;
    world.write(measure, tally);
    make_room(bytes_, measure.size());
    make_room(aside_, aside_size.size());
    make_room(shapes_, tally.count());

    bytes_.resize(std::max(bytes_.size(), measure.size()));
    aside_.resize(std::max(aside_.size(), aside_size.size()));
    shapes_.resize(tally.count());
    BufferArchive aside(aside_);
    WithAside<BufferArchive> archive(edition_, aside, std::span(bytes_));
    ShapeReferences references(shapes_);
    world.write(archive, references);
    edition_ = archive.edition;
}

void Snapshot::restore(World& world) {
    TrustedInput aside(aside_);
    WithAside<InputArchive> archive(edition_, aside, std::span(bytes_));
    ShapeReferences references(shapes_);
    world.restore(archive, references);
}

void save(World& world, SaveSink sink) {
    SizeArchive measure;
    ShapeWriter shapes(world.memory());
    world.write(measure, shapes);

    SaveArchive archive(sink, measure.size());
    shapes.rewind();
    world.write(archive, shapes);
    archive.finish();
}

void load(std::optional<World>& world, std::span<const std::byte> bytes, HostMemory& memory,
          const Platform& platform, CallbackFinder callbacks) {
    InputArchive archive(open_save(bytes));
    try {
        State state(memory);
        ShapeReader shapes(memory, platform.simd, callbacks);
        state.visit(archive, shapes);
        world.emplace(std::move(state), memory, platform).load_particles(archive);
        if (!archive.at_end()) {
            refuse("it goes on after its last part");
        }
    } catch (const Error& error) {
        if (error.fault() == Fault::not_found || error.fault() >= Fault::unsupported) {
            throw; // The save is sound; it is the host that lacks something.
        }
        throw Error(Fault::bad_save, std::string("the save cannot be used: ") + error.what());
    }
}

} // namespace scoria
