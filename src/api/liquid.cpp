#include "api/arguments.h"
#include "world/waters.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(sizeof(Vec3f) == 3 * sizeof(float) && sizeof(Vec3) == sizeof(scoria_vec3));

scoria_liquid_def default_def() {
    scoria_liquid_def def{};
    def.temperature = SCORIA_USUAL_TEMPERATURE;
    return def;
}

struct Pouring {
    LiquidKind liquid;
    Vec3 velocity;
    bool on_grid;
};

Pouring read_pouring(const State& state, const scoria_liquid_def* given) {
    const scoria_liquid_def def = given != nullptr ? read_def(given, default_def()) : default_def();
    return {liquid_kind_of(state, def.material, def.temperature, def.layer), from_c(def.velocity),
            read_solver(def.solver)};
}

Vector<Vec3> read_vectors(const char* field, const scoria_vec3* vectors, uint32_t count,
                          Memory& memory) {
    const std::span<const scoria_vec3> given = array_of(field, vectors, count);
    Vector<Vec3> copy(given.size(), &memory);
    std::ranges::transform(given, copy.begin(), [](scoria_vec3 vector) { return from_c(vector); });
    return copy;
}

template <class T>
std::span<T> sized(Vector<T>& array, bool wanted, std::size_t count) {
    if (!wanted) {
        return {};
    }
    make_room(array, count);
    array.resize(count);
    return array;
}

// Positions go to `host_positions`, unless it is null.
scoria_particle_view map_particles(World& world, Views& views, uint32_t fields, Vec3 origin,
                                   float* host_positions) {
    if (fields >= 2 * SCORIA_PARTICLE_SOLID_SHARE) {
        refuse("fields is " + std::to_string(fields) +
               "; it must be scoria_particle_field values joined with |");
    }
    check_position("origin", origin);
    const uint32_t count = world.particles().count();
    using Position = decltype(views.position)::value_type;
    const auto has = [&](uint32_t field) { return (fields & field) != 0; };
    const bool needs_heat = has(SCORIA_PARTICLE_TEMPERATURE | SCORIA_PARTICLE_SOLID_SHARE);
    const std::span<float> solid_shares =
        sized(views.solid_share, has(SCORIA_PARTICLE_SOLID_SHARE), count);
    const ParticleArrays arrays{
        .origin = origin,
        .position = host_positions != nullptr
                        ? std::span(reinterpret_cast<Position*>(host_positions), count)
                        : sized(views.position, has(SCORIA_PARTICLE_POSITION), count),
        .world_position = sized(views.world_position, has(SCORIA_PARTICLE_WORLD_POSITION), count),
        .velocity = sized(views.velocity, has(SCORIA_PARTICLE_VELOCITY), count),
        .id = sized(views.id, has(SCORIA_PARTICLE_ID), count),
        .material = sized(views.material, has(SCORIA_PARTICLE_MATERIAL) || needs_heat, count),
        .enthalpy = sized(views.temperature, needs_heat, count),
        .mass = sized(views.mass, has(SCORIA_PARTICLE_MASS), count),
        .pressure = sized(views.pressure, has(SCORIA_PARTICLE_PRESSURE), count)};
    world.read_particles(arrays);
    world.to_temperatures(arrays.enthalpy, arrays.material, solid_shares);
    return {.struct_size = 0,
            .count = count,
            .origin = to_c(origin),
            .position = reinterpret_cast<const float*>(arrays.position.data()),
            .world_position = reinterpret_cast<const scoria_vec3*>(arrays.world_position.data()),
            .velocity = reinterpret_cast<const float*>(arrays.velocity.data()),
            .id = arrays.id.data(),
            .material = has(SCORIA_PARTICLE_MATERIAL) ? arrays.material.data() : nullptr,
            .temperature = has(SCORIA_PARTICLE_TEMPERATURE) ? arrays.enthalpy.data() : nullptr,
            .mass = arrays.mass.data(),
            .pressure = arrays.pressure.data(),
            .solid_share = solid_shares.data()};
}

scoria_spray_view map_spray(World& world, SprayViews& views, Vec3 origin) {
    const uint32_t count = world.particles().spray_count();
    const auto ready = [&](auto& array) {
        make_room(array, world.state().spray_budget()); // So that a frame allocates nothing.
        return sized(array, true, count);
    };
    const SprayArrays arrays{.origin = origin,
                             .position = ready(views.position),
                             .velocity = ready(views.velocity),
                             .age = ready(views.age),
                             .lifetime = ready(views.lifetime),
                             .kind = ready(views.kind),
                             .material = ready(views.material),
                             .seed = ready(views.seed)};
    world.read_spray(arrays);
    return {.struct_size = 0,
            .count = count,
            .origin = to_c(origin),
            .position = reinterpret_cast<const float*>(arrays.position.data()),
            .velocity = reinterpret_cast<const float*>(arrays.velocity.data()),
            .age = arrays.age.data(),
            .lifetime = arrays.lifetime.data(),
            .kind = arrays.kind.data(),
            .material = arrays.material.data(),
            .seed = arrays.seed.data()};
}

} // namespace

void scoria_liquid_def_defaults(scoria_liquid_def* def, size_t struct_size) {
    copy_out(def, default_def(), struct_size);
}

scoria_status scoria_liquid_fill(scoria_world world, const scoria_liquid_def* def,
                                 const scoria_region* region, const scoria_region* dry,
                                 uint32_t dry_count, uint32_t* added) {
    return with_input(world, std::tuple(def, region, Many{dry, dry_count}), [&](World& self) {
        const Pouring pouring = read_pouring(self.state(), def);
        const Region wet = read_region(self.state(), required("region", region));
        Vector<Region> holes(&self.memory());
        for (const scoria_region& hole : array_of("dry", dry, dry_count)) {
            check_entry("dry", holes.size(),
                        [&] { holes.push_back(read_region(self.state(), hole)); });
        }
        if (pouring.on_grid) {
            Vector<water::Site> sites(&self.memory());
            for (const scoria_region& hole : array_of("dry", dry, dry_count)) {
                sites.push_back(read_site(self.state(), hole));
            }
            self.waters().fill(pouring.liquid, pouring.velocity, read_site(self.state(), *region),
                               sites);
            give_if_wanted(added, 0U);
            return;
        }
        give_if_wanted(added, self.fill(pouring.liquid, pouring.velocity, wet, holes));
    });
}

scoria_status scoria_liquid_spawn(scoria_world world, const scoria_liquid_def* def,
                                  const scoria_vec3* positions, uint32_t count, uint32_t* added) {
    return with_input(world, std::tuple(def, Many{positions, count}), [&](World& self) {
        const Pouring pouring = read_pouring(self.state(), def);
        const Vector<Vec3> points = read_vectors("positions", positions, count, self.memory());
        give_if_wanted(added, self.spawn(pouring.liquid, pouring.velocity, points));
    });
}

scoria_status scoria_liquid_insert(scoria_world world, const scoria_liquid_def* def,
                                   const scoria_vec3* positions, uint32_t count,
                                   uint64_t* first_id) {
    return with_input(world, std::tuple(def, Many{positions, count}), [&](World& self) {
        const Pouring pouring = read_pouring(self.state(), def);
        const Vector<Vec3> points = read_vectors("positions", positions, count, self.memory());
        const std::uint64_t first = self.particles().next_id();
        self.insert(pouring.liquid, pouring.velocity, points);
        give_if_wanted(first_id, first);
    });
}

scoria_status scoria_liquid_edit(scoria_world world, const uint64_t* ids,
                                 const scoria_vec3* positions, const scoria_vec3* velocities,
                                 uint32_t count) {
    return with_input(
        world, std::tuple(Many{ids, count}, Many{positions, count}, Many{velocities, count}),
        [&](World& self) {
            const auto read = [&](const char* field, const scoria_vec3* vectors) {
                return read_vectors(field, vectors, vectors != nullptr ? count : 0, self.memory());
            };
            self.edit_liquid({array_of("ids", ids, count), read("positions", positions),
                              read("velocities", velocities)});
        });
}

scoria_status scoria_liquid_remove(scoria_world world, const scoria_region* region, uint32_t mask,
                                   uint32_t* removed) {
    return with_input(world, std::tuple(region, mask), [&](World& self) {
        const Region where = region != nullptr ? read_region(self.state(), *region, mask)
                                               : Region{nullptr, {}, mask};
        give_if_wanted(removed, self.remove_liquid(where));
    });
}

scoria_status scoria_liquid_remove_ids(scoria_world world, const uint64_t* ids, uint32_t count,
                                       uint32_t* removed) {
    return with_input(world, std::tuple(Many{ids, count}), [&](World& self) {
        give_if_wanted(removed, self.remove_liquid(array_of("ids", ids, count)));
    });
}

scoria_status scoria_particles_map(scoria_world world, uint32_t fields, scoria_vec3 origin,
                                   scoria_particle_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        const std::size_t size = size_of("view", view, false);
        copy_out(view, map_particles(self, instance.views, fields, from_c(origin), nullptr), size);
    });
}

scoria_status scoria_particles_map_into(scoria_world world, uint32_t fields, scoria_vec3 origin,
                                        float* position, uint32_t capacity,
                                        scoria_particle_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        const std::size_t size = size_of("view", view, false);
        const uint32_t count = self.particles().count();
        if (count > capacity) {
            refuse("capacity is " + std::to_string(capacity) + ", but there are " +
                   std::to_string(count) + " particles");
        }
        if (position == nullptr && count > 0) {
            refuse("position is NULL");
        }
        copy_out(view, map_particles(self, instance.views, fields, from_c(origin), position), size);
    });
}

scoria_status scoria_spray_map(scoria_world world, scoria_vec3 origin, scoria_spray_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        check_position("origin", from_c(origin));
        const std::size_t size = size_of("view", view, false);
        copy_out(view, map_spray(self, instance.views.spray, from_c(origin)), size);
    });
}
