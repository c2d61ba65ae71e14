#include "api/arguments.h"

#include <thread>

using namespace scoria;
using namespace scoria::api;

namespace {

constexpr std::uint32_t max_threads = 256;

scoria_world_def to_def(const Laws& laws) {
    return {.struct_size = sizeof(scoria_world_def),
            .rate = laws.rate,
            .seed = laws.seed,
            .gravity = to_c(laws.gravity),
            .air_temperature = laws.air_temperature,
            .has_floor = laws.has_floor,
            .has_walls = laws.has_walls,
            .has_bounds = laws.has_bounds,
            .floor_height = laws.floor_height,
            .walls = to_c(laws.walls),
            .bounds = to_c(laws.bounds),
            .particle_spacing = laws.particle_spacing,
            .particle_budget = laws.particle_budget,
            .substeps = laws.substeps,
            .iterations = laws.iterations,
            .vorticity = laws.vorticity,
            .can_sleep = laws.can_sleep,
            .user_data = laws.user_data,
            .spray = laws.spray.on,
            .spray_budget = laws.spray.budget,
            .spray_lifetime = laws.spray.lifetime,
            .heat_time_scale = laws.heat_time_scale,
            .air_cooling = laws.air_cooling,
            .wind = to_c(laws.wind),
            .debris_budget = laws.debris_budget,
            .particle_stride = laws.particle_stride,
            .follows_breaks = laws.follows_breaks};
}

Laws read_laws(const scoria_world_def* given, const Laws& defaults) {
    const scoria_world_def def = read_def(given, to_def(defaults));
    return {.rate = def.rate,
            .seed = def.seed,
            .gravity = from_c(def.gravity),
            .air_temperature = def.air_temperature,
            .has_floor = def.has_floor,
            .has_walls = def.has_walls,
            .has_bounds = def.has_bounds,
            .floor_height = def.floor_height,
            .walls = from_c(def.walls),
            .bounds = from_c(def.bounds),
            .particle_spacing = def.particle_spacing,
            .particle_budget = def.particle_budget,
            .substeps = def.substeps,
            .iterations = def.iterations,
            .vorticity = def.vorticity,
            .can_sleep = def.can_sleep,
            .user_data = def.user_data,
            .spray = {def.spray, def.spray_budget, def.spray_lifetime},
            .heat_time_scale = def.heat_time_scale,
            .air_cooling = def.air_cooling,
            .wind = from_c(def.wind),
            .debris_budget = def.debris_budget,
            .particle_stride = def.particle_stride,
            .follows_breaks = def.follows_breaks};
}

scoria_host_def read_host(const scoria_host_def* given) {
    const scoria_host_def host = given != nullptr ? read_def(given, {}, "host") : scoria_host_def{};
    check_range("threads", host.threads, 0, max_threads);
    if ((host.allocator.allocate == nullptr) != (host.allocator.free == nullptr)) {
        refuse("allocator has only one of allocate and free; it needs both or neither");
    }
    return host;
}

ParticleDevice* particles_of(const scoria_device* device) {
    return device != nullptr ? device->particles.get() : nullptr;
}

Platform platform_of(const scoria_host_def& host) {
    return {.threads = host.threads != 0
                           ? host.threads
                           : std::clamp(std::thread::hardware_concurrency(), 1U, max_threads),
            .jobs = {host.jobs.run, host.jobs.context},
            .simd = find_simd_target(from_c(host.simd)),
            .device = particles_of(host.device),
            .profiler = {host.profiler.begin, host.profiler.end, host.profiler.context}};
}

InstanceOwner instance_for(const scoria_host_def& host) {
    InstanceOwner instance =
        make_instance({host.allocator.allocate, host.allocator.free, host.allocator.context});
    instance->host = host;
    return instance;
}

void find_callback(const void* context, DistanceCallback& callback) {
    const auto& host = *static_cast<const scoria_host_def*>(context);
    scoria_distance_fn distance = nullptr;
    void* distance_context = nullptr;
    find_distance(host, callback.key, distance, distance_context);
    attach(callback, distance, distance_context);
}

const Registry& registry_for(const State& state, scoria_kind kind) {
    static_assert(SCORIA_KIND_MATERIAL == static_cast<int>(Kind::material) &&
                  SCORIA_KIND_PIPE == static_cast<int>(Kind::pipe));
    check_range("kind", static_cast<std::uint32_t>(kind), 1, static_cast<int>(Kind::pipe));
    return *state.registry(static_cast<Kind>(kind));
}

} // namespace

void scoria_host_def_defaults(scoria_host_def* def, size_t struct_size) {
    copy_out(def, {}, struct_size);
}

void scoria_world_def_defaults(scoria_world_def* def, size_t struct_size) {
    copy_out(def, to_def({}), struct_size);
}

scoria_status scoria_world_create(const scoria_world_def* def, const scoria_host_def* host,
                                  scoria_world* world) {
    return guarded([&] {
        scoria_world& out = required("world", world);
        const Laws laws = def != nullptr ? read_laws(def, {}) : Laws{};
        laws.check();
        const scoria_host_def hosting = read_host(host);
        const Platform platform = platform_of(hosting);
        InstanceOwner instance = instance_for(hosting);
        {
            State state(instance->memory);
            state.laws = laws;
            state.materials.add_built_in();
            instance->world.emplace(std::move(state), instance->memory, platform);
        }
        out = publish(std::move(instance));
    });
}

scoria_status scoria_world_load(const void* bytes, size_t size, const scoria_host_def* host,
                                scoria_world* world) {
    return guarded([&] {
        scoria_world& out = required("world", world);
        const auto saved = array_of("bytes", static_cast<const std::byte*>(bytes), size);
        const scoria_host_def hosting = read_host(host);
        const Platform platform = platform_of(hosting);
        InstanceOwner instance = instance_for(hosting);
        load(instance->world, saved, instance->memory, platform, {find_callback, &hosting});
        out = publish(std::move(instance));
    });
}

scoria_status scoria_world_destroy(scoria_world world) {
    return guarded([&] { Lease(world).withdraw(); });
}

scoria_status scoria_world_get(scoria_world world, scoria_world_def* def) {
    return with_world(world, [&](World& self) { write_def(def, to_def(self.state().laws)); });
}

scoria_status scoria_world_set(scoria_world world, const scoria_world_def* def) {
    return with_input(world, std::tuple(def),
                      [&](World& self) { self.set_laws(read_laws(def, self.state().laws)); });
}

scoria_status scoria_world_set_device(scoria_world world, const scoria_device* device) {
    return with_world(world, [&](World& self) { self.set_device(particles_of(device)); });
}

scoria_status scoria_world_step(scoria_world world) {
    return with_input(world, std::tuple(), [](World& self) { self.step(); });
}

scoria_status scoria_world_step_for(scoria_world world, double seconds) {
    return with_input(world, std::tuple(seconds), [&](World& self) { self.step_for(seconds); });
}

scoria_status scoria_set_user_data(scoria_world world, uint64_t id, uint64_t user_data) {
    return with_input(world, std::tuple(id, user_data),
                      [&](World& self) { self.set_user_data({id}, user_data); });
}

scoria_status scoria_get_user_data(scoria_world world, uint64_t id, uint64_t* user_data) {
    return with_world(world, [&](World& self) {
        const State& state = self.state();
        required("user_data", user_data) =
            id == 0 ? state.laws.user_data : state.registry_of({id}).label({id}).user_data;
    });
}

scoria_status scoria_find(scoria_world world, scoria_kind kind, const char* name, uint64_t* id) {
    return with_world(world, [&](World& self) {
        uint64_t& out = required("id", id);
        const Handle found = registry_for(self.state(), kind).named(&required("name", name));
        if (!found) {
            throw Error(Fault::not_found, std::string("no ") + kind_name(static_cast<Kind>(kind)) +
                                              " is named " + in_quotes(name));
        }
        out = found.id;
    });
}

scoria_status scoria_world_list(scoria_world world, scoria_kind kind, uint64_t* ids,
                                uint32_t capacity, uint32_t* count) {
    return with_world(world, [&](World& self) {
        uint32_t& total = required("count", count);
        const Registry& registry = registry_for(self.state(), kind);
        array_of("ids", ids, capacity);
        total = 0;
        for (std::uint32_t index = 0; index < registry.slot_count(); ++index) {
            if (registry.lives(index) && total++ < capacity) {
                ids[total - 1] = registry.handle_at(index).id;
            }
        }
    });
}

scoria_status scoria_get_name(scoria_world world, uint64_t id, const char** name) {
    return with_world(world, [&](World& self) {
        required("name", name) = self.state().registry_of({id}).label({id}).name.data();
    });
}
