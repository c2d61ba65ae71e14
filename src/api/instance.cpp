#include "api/instance.h"

#include <mutex>

namespace scoria::api {
namespace {

struct Slot {
    Instance* instance = nullptr;
    std::uint32_t generation = 0;
    std::atomic<bool> in_use = false;
};

constexpr std::uint32_t max_worlds = 65536;

// Static, so that the table needs no allocator and outlives every world. Pages of it that no world
// has used take up no memory.
std::mutex table_mutex;
std::array<Slot, max_worlds> table;

} // namespace

SprayViews::SprayViews(Memory& memory)
    : position(&memory), velocity(&memory), age(&memory), lifetime(&memory), kind(&memory),
      material(&memory), seed(&memory) {}

SteamViews::SteamViews(Memory& memory)
    : position(&memory), velocity(&memory), radius(&memory), density(&memory), age(&memory),
      material(&memory), seed(&memory) {}

Views::Views(Memory& memory)
    : position(&memory), velocity(&memory), world_position(&memory), id(&memory), material(&memory),
      temperature(&memory), mass(&memory), pressure(&memory), solid_share(&memory),
      cell_place(&memory), cell_temperature(&memory), cell_fill(&memory), spray(memory),
      steam(memory), smoke(memory), flames(&memory), embers(&memory), patch_point(&memory),
      patch_burn(&memory), events(&memory), surface(memory), mesh(memory), water_parts(&memory),
      bodies(memory), breaks(&memory) {}

void InstanceDeleter::operator()(Instance* instance) const {
    HostMemory memory(instance->memory.host());
    std::pmr::polymorphic_allocator<>(&memory).delete_object(instance);
}

InstanceOwner make_instance(HostAllocator allocator) {
    HostMemory memory(allocator);
    return InstanceOwner(
        std::pmr::polymorphic_allocator<>(&memory).new_object<Instance>(allocator));
}

scoria_world publish(InstanceOwner instance) {
    const std::scoped_lock lock(table_mutex);
    for (std::uint32_t index = 0; index < max_worlds; ++index) {
        Slot& slot = table[index];
        if (slot.instance == nullptr && !slot.in_use && slot.generation != UINT32_MAX) {
            slot.instance = instance.release();
            return {Handle::make(Kind::world, ++slot.generation, index).id};
        }
    }
    throw Error(Fault::over_budget,
                "the process holds its limit of " + std::to_string(max_worlds) + " worlds");
}

Lease::Lease(scoria_world world) : index_(Handle{world.id}.index() % max_worlds) {
    const std::scoped_lock lock(table_mutex);
    Slot& slot = table[index_];
    if (slot.instance == nullptr || !slot.instance->world ||
        Handle::make(Kind::world, slot.generation, index_).id != world.id) {
        refuse_handle({world.id}, Kind::world);
    }
    if (slot.in_use.exchange(true)) {
        refuse("the world is busy with another call; do not call it from one of its callbacks, or "
               "from two threads at once");
    }
    instance_ = slot.instance;
    world_ = &*slot.instance->world;
}

Lease::~Lease() {
    table[index_].in_use.store(false, std::memory_order_release);
}

InstanceOwner Lease::withdraw() {
    const std::scoped_lock lock(table_mutex);
    table[index_].instance = nullptr;
    world_ = nullptr;
    return InstanceOwner(std::exchange(instance_, nullptr));
}

} // namespace scoria::api
