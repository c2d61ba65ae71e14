#pragma once

// What a scoria_world stands for, and the process-wide table that finds it.

#include "api/input_log.h"
#include "body/body_surface.h"
#include "core/host_memory.h"
#include "world/persistence.h"
#include "world/snapshot.h"

namespace scoria {
class WaterSurface;
}

/// Worlds share it, so that it lasts for as long as any of them does.
struct scoria_device {
    std::shared_ptr<scoria::ParticleDevice> particles;
};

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

struct BodyViews {
    explicit BodyViews(Memory& memory)
        : poses(&memory), former(&memory), changed(&memory), gone(&memory) {}

    Vector<scoria_body_pose> poses, former;
    Vector<std::uint32_t> changed;
    Vector<scoria_body> gone;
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
    BodyViews bodies;
    Vector<scoria_break> breaks;
};

/// How a body stood when it was last mirrored.
struct MirrorMark {
    Handle body;
    double time = 0;
    Vec3 velocity, angular_momentum;
    double enthalpy = 0;
};

struct Instance {
    explicit Instance(HostAllocator allocator)
        : memory(allocator), snapshots(Kind::snapshot, memory), views(memory), inputs(memory),
          mirror_marks(&memory) {}

    HostMemory memory;
    std::optional<World> world; // There from the moment that the instance has a handle.
    HandlePool<Snapshot> snapshots;
    Views views;
    InputLog inputs;
    Vector<MirrorMark> mirror_marks; // By slot.
    scoria_host_def host{};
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

/// As with_world(), for a call that changes the world. It goes into the log of inputs with these
/// arguments, which must be those that its entry in replay.cpp reads.
template <class Work, class... Arguments>
scoria_status with_input(scoria_world handle, const std::tuple<Arguments...>& arguments,
                         const Work& work, const Caller& caller = Caller::current()) {
    return with_world(
        handle,
        [&](World& world, Instance& instance) {
            InputLog& log = instance.inputs;
            Tentative entry([&log, size = log.size()] { log.cut_to(size); });
            if (log.is_on) {
                std::apply([&](const auto&... each) { log.add(caller, each...); }, arguments);
            }
            if constexpr (std::is_invocable_v<Work, World&>) {
                work(world);
            } else {
                work(world, instance);
            }
            entry.keep();
        },
        caller);
}

} // namespace scoria::api
