/// @file
/// Thin C++ owners over scoria.h, which remains the reference. An owner converts to its C handle,
/// so it goes straight into any C function; check() turns that function's status into an exception.
///
///     scoria::cpp::World world;
///     auto def = scoria::cpp::defaults<scoria_emitter_def>();
///     def.position = {0, 1, 0};
///     scoria::cpp::Emitter spout(world, def);
///     world.step();
#ifndef SCORIA_SCORIA_HPP
#define SCORIA_SCORIA_HPP

#include <scoria/scoria.h>

#include <cstddef>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace scoria::cpp {

class Error : public std::runtime_error {
public:
    Error(scoria_status status, const char* message)
        : std::runtime_error(message), status_(status) {}
    scoria_status status() const { return status_; }

private:
    scoria_status status_;
};

/// Throws an Error with scoria_last_error() unless `status` is SCORIA_OK.
inline void check(scoria_status status) {
    if (status != SCORIA_OK) {
        throw Error(status, scoria_last_error());
    }
}

// clang-format off
inline void init(scoria_host_def& def) { scoria_host_def_init(&def); }
inline void init(scoria_world_def& def) { scoria_world_def_init(&def); }
inline void init(scoria_material_def& def) { scoria_material_def_init(&def); }
inline void init(scoria_shape_def& def) { scoria_shape_def_init(&def); }
inline void init(scoria_body_def& def) { scoria_body_def_init(&def); }
inline void init(scoria_liquid_def& def) { scoria_liquid_def_init(&def); }
inline void init(scoria_emitter_def& def) { scoria_emitter_def_init(&def); }
inline void init(scoria_drain_def& def) { scoria_drain_def_init(&def); }
inline void init(scoria_force_def& def) { scoria_force_def_init(&def); }
inline void init(scoria_gravity_def& def) { scoria_gravity_def_init(&def); }
inline void init(scoria_sensor_def& def) { scoria_sensor_def_init(&def); }
inline void init(scoria_heater_def& def) { scoria_heater_def_init(&def); }
inline void init(scoria_pipe_def& def) { scoria_pipe_def_init(&def); }
inline void init(scoria_water_def& def) { scoria_water_def_init(&def); }
inline void init(scoria_joint_def& def) { scoria_joint_def_init(&def); }
// clang-format on

template <class Def>
Def defaults() {
    Def def{};
    init(def);
    return def;
}

/// A result struct that knows its size, as from SCORIA_SIZED.
template <class Result>
Result sized() {
    Result result{};
    result.struct_size = sizeof result;
    return result;
}

/// The `id` of every handle of a kind.
inline std::vector<uint64_t> list(scoria_world world, scoria_kind kind) {
    uint32_t count = 0;
    check(scoria_world_list(world, kind, nullptr, 0, &count));
    std::vector<uint64_t> ids(count);
    check(scoria_world_list(world, kind, ids.data(), count, &count));
    return ids;
}

inline scoria_stats stats(scoria_world world) {
    auto result = sized<scoria_stats>();
    check(scoria_world_stats(world, &result));
    return result;
}

/// Owns a world. One that has been moved from holds the null handle.
class World {
public:
    explicit World(const scoria_world_def& def = defaults<scoria_world_def>(),
                   const scoria_host_def& host = defaults<scoria_host_def>()) {
        check(scoria_world_create(&def, &host, &handle_));
    }

    /// From what save() gave.
    explicit World(std::span<const std::byte> saved,
                   const scoria_host_def& host = defaults<scoria_host_def>()) {
        check(scoria_world_load(saved.data(), saved.size(), &host, &handle_));
    }

    World(World&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    World& operator=(World other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~World() {
        if (handle_.id != 0) {
            scoria_world_destroy(handle_);
        }
    }

    operator scoria_world() const { return handle_; }

    void step() { check(scoria_world_step(handle_)); }

    std::span<const scoria_event> events() const {
        const scoria_event* first = nullptr;
        uint32_t count = 0;
        check(scoria_world_events(handle_, &first, &count));
        return {first, count};
    }

    scoria_particle_view particles(uint32_t fields, scoria_vec3 origin = {}) const {
        auto view = sized<scoria_particle_view>();
        check(scoria_particles_map(handle_, fields, origin, &view));
        return view;
    }

    scoria_spray_view spray(scoria_vec3 origin = {}) const {
        auto view = sized<scoria_spray_view>();
        check(scoria_spray_map(handle_, origin, &view));
        return view;
    }

    scoria_steam_view steam(scoria_vec3 origin = {}) const {
        auto view = sized<scoria_steam_view>();
        check(scoria_steam_map(handle_, origin, &view));
        return view;
    }

    std::vector<uint64_t> list(scoria_kind kind) const { return cpp::list(handle_, kind); }
    scoria_stats stats() const { return cpp::stats(handle_); }

    uint64_t hash() const {
        uint64_t result = 0;
        check(scoria_world_hash(handle_, &result));
        return result;
    }

    std::vector<std::byte> save() const {
        std::vector<std::byte> saved;
        const auto append = [](void* context, const void* bytes, size_t size) {
            auto& all = *static_cast<std::vector<std::byte>*>(context);
            const auto* first = static_cast<const std::byte*>(bytes);
            all.insert(all.end(), first, first + size);
            return true;
        };
        check(scoria_world_save(handle_, append, &saved));
        return saved;
    }

private:
    scoria_world handle_{};
};

/// Owns something in a world. It may outlive the world. A restore to before the thing was made
/// frees its handle for the next thing, so release() an owner before rolling back past it.
template <class Handle, auto create, auto destroy>
class Owner {
public:
    Owner() = default;

    /// Takes the arguments of the C function that makes it, a def by reference.
    template <class... Def>
    explicit Owner(scoria_world world, const Def&... def) : world_(world) {
        check(create(world, &def..., &handle_));
    }

    Owner(Owner&& other) noexcept : world_(other.world_), handle_(other.release()) {}
    Owner& operator=(Owner other) noexcept {
        std::swap(world_, other.world_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owner() {
        if (handle_.id != 0) {
            destroy(world_, handle_);
        }
    }

    operator Handle() const { return handle_; }
    uint64_t id() const { return handle_.id; }

    /// Leaves the thing to the world, which destroys it with itself.
    Handle release() { return std::exchange(handle_, {}); }

private:
    scoria_world world_{};
    Handle handle_{};
};

using Shape = Owner<scoria_shape, scoria_shape_create, scoria_shape_destroy>;
using Body = Owner<scoria_body, scoria_body_create, scoria_body_destroy>;
using Emitter = Owner<scoria_emitter, scoria_emitter_create, scoria_emitter_destroy>;
using Drain = Owner<scoria_drain, scoria_drain_create, scoria_drain_destroy>;
using Force = Owner<scoria_force, scoria_force_create, scoria_force_destroy>;
using Gravity = Owner<scoria_gravity, scoria_gravity_create, scoria_gravity_destroy>;
using Sensor = Owner<scoria_sensor, scoria_sensor_create, scoria_sensor_destroy>;
using Heater = Owner<scoria_heater, scoria_heater_create, scoria_heater_destroy>;
using Pipe = Owner<scoria_pipe, scoria_pipe_create, scoria_pipe_destroy>;
using Joint = Owner<scoria_joint, scoria_joint_create, scoria_joint_destroy>;
using Snapshot = Owner<scoria_snapshot, scoria_snapshot_take, scoria_snapshot_destroy>;

} // namespace scoria::cpp

#endif
