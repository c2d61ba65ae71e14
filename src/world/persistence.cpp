#include "world/persistence.h"

#include "core/host_memory.h"

namespace scoria {

std::uint64_t hash_of(World& world) {
    HashArchive archive;
    ShapeDigests digests;
    world.write(archive, digests);
    return archive.hash();
}

void Snapshot::take(World& world) {
    SizeArchive measure;
    ShapeReferences tally;
    world.write(measure, tally);
    make_room(bytes_, measure.size());
    make_room(shapes_, tally.count());

    bytes_.resize(std::max(bytes_.size(), measure.size()));
    shapes_.resize(tally.count());
    BufferArchive archive(bytes_);
    ShapeReferences references(shapes_);
    world.write(archive, references);
}

void Snapshot::restore(World& world) {
    InputArchive archive(bytes_);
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
        if (error.fault() == Fault::not_found) {
            throw; // The save is sound; it is the host that lacks something.
        }
        throw Error(Fault::bad_save, std::string("the save cannot be used: ") + error.what());
    }
}

} // namespace scoria
