#pragma once

// What a scoria_world stands for, and the process-wide table that finds it.

#include "api/boundary.h"
#include "body/body_surface.h"
#include "core/host_memory.h"
#include "world/persistence.h"

namespace scoria {
class WaterSurface;
}

namespace scoria::api {

struct SprayViews {
    explicit SprayViews(Memory& memory);

    Vector<Vec3f> position, velocity;
    Vector<float> age, lifetime;
    Vector<std::uint8_t> kind, material;
    Vector<std::uint32_t> seed;
};

struct SteamViews {
    explicit SteamViews(Memory& memory);

    Vector<Vec3f> position, velocity;
    Vector<float> radius, density, age;
    Vector<std::uint8_t> material;
    Vector<std::uint32_t> seed;
};

/// The arrays that the host is given to read. They are not state.
struct Views {
    explicit Views(Memory& memory);

    Vector<Vec3f> position, velocity;
    Vector<Vec3> world_position;
    Vector<std::uint64_t> id;
    Vector<std::uint8_t> material;
    Vector<float> temperature, mass, pressure, solid_share;
    Vector<Vector3<std::int32_t>> cell_place;
    Vector<float> cell_temperature, cell_fill;
    SprayViews spray;
    SteamViews steam, smoke;
    Vector<scoria_flame> flames;
    Vector<scoria_ember> embers;
    Vector<Vec3f> patch_point;
    Vector<scoria_burn> patch_burn;
    Vector<scoria_event> events;
    CarriedSurface surface;
    TriangleMesh mesh;
    ShapeRef meshed;                     // What `mesh` shows.
    std::shared_ptr<WaterSurface> water; // Made when it is first asked for.
    Vector<scoria_water_part> water_parts;
};

struct Instance {
    explicit Instance(HostAllocator allocator)
        : memory(allocator), snapshots(Kind::snapshot, memory), views(memory) {}

    HostMemory memory;
    std::optional<World> world; // There from the moment that the instance has a handle.
    HandlePool<Snapshot> snapshots;
    Views views;
};

struct InstanceDeleter {
    void operator()(Instance* instance) const;
};
using InstanceOwner = std::unique_ptr<Instance, InstanceDeleter>;

/// The instance itself lives in the host's memory too.
InstanceOwner make_instance(HostAllocator allocator);
scoria_world publish(InstanceOwner instance);

/// The sole use of a world, for the length of a call. It refuses a world that is in use, which is
/// how a callback that calls back in is caught.
class Lease {
public:
    explicit Lease(scoria_world world);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    Instance& instance() const { return *instance_; }
    World& world() const { return *world_; }

    /// Makes the world's handle stale, and hands the world over.
    InstanceOwner withdraw();

private:
    std::uint32_t index_;
    Instance* instance_ = nullptr;
    World* world_ = nullptr;
};

/// Runs `work(world)`, or `work(world, instance)`, as an entry point.
template <class Work>
scoria_status with_world(scoria_world handle, const Work& work,
                         const Caller& caller = Caller::current()) {
    return guarded(
        [&] {
            const Lease lease(handle);
            if constexpr (std::is_invocable_v<Work, World&>) {
                work(lease.world());
            } else {
                work(lease.world(), lease.instance());
            }
        },
        caller);
}

} // namespace scoria::api
