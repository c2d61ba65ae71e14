#include "api/instance.h"

using namespace scoria;
using namespace scoria::api;

scoria_status scoria_world_hash(scoria_world world, uint64_t* hash) {
    return with_world(world, [&](World& self) { required("hash", hash) = hash_of(self); });
}

scoria_status scoria_world_hash_parts(scoria_world world, scoria_part_hash* parts,
                                      uint32_t capacity, uint32_t* count) {
    return with_world(world, [&](World& self) {
        uint32_t& total = required("count", count);
        array_of("parts", parts, capacity);
        total = 0;
        for (const auto [name, hash] : part_hashes_of(self)) {
            if (total++ < capacity) {
                parts[total - 1] = {name, hash};
            }
        }
    });
}

scoria_status scoria_snapshot_take(scoria_world world, scoria_snapshot* snapshot) {
    return with_world(world, [&](World& self, Instance& instance) {
        uint64_t& id = required("snapshot", snapshot).id;
        if (id != 0) {
            instance.snapshots.at({id}).take(self);
            return;
        }
        Snapshot fresh(instance.memory);
        fresh.take(self);
        id = instance.snapshots.insert({}, std::move(fresh)).id;
    });
}

scoria_status scoria_snapshot_restore(scoria_world world, scoria_snapshot snapshot) {
    return with_world(world, [&](World& self, Instance& instance) {
        instance.snapshots.at({snapshot.id}).restore(self);
        instance.mirror_marks.clear();
        instance.inputs.cut_to(0);
    });
}

scoria_status scoria_snapshot_destroy(scoria_world world, scoria_snapshot snapshot) {
    return with_world(world,
                      [&](World&, Instance& instance) { instance.snapshots.erase({snapshot.id}); });
}

scoria_status scoria_world_save(scoria_world world,
                                bool (*write)(void* context, const void* bytes, size_t size),
                                void* context) {
    return with_world(world, [&](World& self) { save(self, {required("write", write), context}); });
}
