#include "api/arguments.h"

namespace scoria::api {

static_assert(usual_temperature == SCORIA_USUAL_TEMPERATURE);
static_assert(max_particles == SCORIA_MAX_PARTICLES);

LiquidKind liquid_kind_of(const State& state, scoria_material material, double temperature,
                          std::uint32_t layer) {
    return {material.id != 0 ? state.materials.row_of({material.id}) : MaterialTable::water,
            temperature, layer};
}

Handle read_carrier(const State& state, scoria_body on, Handle before) {
    const Handle handle{on.id};
    if (handle && handle != before && !state.bodies.holds(handle)) {
        refuse_handle(handle, Kind::body);
    }
    return handle;
}

Mount read_mount(const State& state, const scoria_region& region, std::uint32_t mask,
                 const Mount& before) {
    const Handle shape{region.shape.id};
    return {
        shape, shape && shape == before.shape_handle ? before.shape : state.shapes.at(shape).shared,
        from_c(region.position, region.rotation), read_carrier(state, region.on, before.on), mask};
}

Region read_region(const State& state, const scoria_region& region, std::uint32_t mask) {
    const Mount mount = read_mount(state, region, mask);
    check_pose(mount.pose);
    const Pose frame = mount.on ? state.bodies.at(mount.on).motion.pose() : Pose{};
    return {mount.shape.shape.get(), frame.to_world(mount.pose), mask};
}

water::Site read_site(const State& state, const scoria_region& region) {
    return {state.shapes.at({region.shape.id}).shared, read_region(state, region).pose};
}

bool read_solver(scoria_solver solver) {
    check_range("solver", static_cast<std::uint32_t>(solver), 0, SCORIA_SOLVER_GRID);
    return solver == SCORIA_SOLVER_GRID;
}

void find_distance(const scoria_host_def& host, std::uint64_t key, scoria_distance_fn& distance,
                   void*& context) {
    distance = nullptr;
    context = nullptr;
    if (host.find_callback == nullptr ||
        !host.find_callback(host.find_callback_context, key, &distance, &context) ||
        distance == nullptr) {
        throw Error(Fault::not_found, "there is a callback shape with the key " +
                                          std::to_string(key) +
                                          "; the host's find_callback must give its function");
    }
}

void attach(DistanceCallback& callback, scoria_distance_fn distance, void* context) {
    callback.function = reinterpret_cast<void (*)()>(distance);
    callback.context = context;
    callback.call = [](void (*function)(), void* host_context, Vec3 point) {
        return reinterpret_cast<scoria_distance_fn>(function)(host_context, to_c(point));
    };
}

} // namespace scoria::api
