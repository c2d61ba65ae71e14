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
     {"bodies", "BODY DYNA"},
     {"joints and contacts", "JOIN JOLT"},
     {"fixtures", "FIXT"},
     {"heat", "HEAT STEM"},
     {"solids", "SOLD"},
     {"fire", "FIRE"},
     {"water", "WATR"},
     {"particles", "PART SPRY"}}};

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
