// Reading the inside of a body.

#include "api/instance.h"
#include "body/cell_readings.h"

using namespace scoria;
using namespace scoria::api;

namespace {

scoria_cell_view map_cells(const Body& body, const Material& material, Views& views) {
    views.cell_place.clear();
    views.cell_temperature.clear();
    views.cell_fill.clear();
    if (!body.cells) {
        return {};
    }
    const HeatCurve curve = body.curve(material);
    const double size = body.cells->size();
    const double whole = material.density(Phase::solid) * size * size * size;
    for_each_cell(*body.cells, [&](const Brick& brick, std::size_t cell) {
        views.cell_place.push_back(place_of(brick, cell));
        views.cell_temperature.push_back(
            static_cast<float>(curve.temperature(brick.enthalpy[cell])));
        views.cell_fill.push_back(static_cast<float>(brick.kilograms[cell] / whole));
    });
    return {.struct_size = 0,
            .count = static_cast<uint32_t>(views.cell_place.size()),
            .size = size,
            .origin = to_c(body.cells->origin()),
            .place = reinterpret_cast<const int32_t*>(views.cell_place.data()),
            .temperature = views.cell_temperature.data(),
            .fill = views.cell_fill.data()};
}

scoria_material_point locate(const State& state, Handle origin, Vec3 local) {
    Handle found;
    double least = infinity;
    state.bodies.for_each([&](Handle handle, const Body& body) {
        if ((body.origin ? body.origin : handle) != origin) {
            return;
        }
        const Shape& shape = body.reshaped() ? body.shape() : *body.surface.shape;
        const Vec3 at = body.reshaped() ? body.position_of(local) : local;
        const double reach = length(shape.bounds().center() - at) + length(shape.bounds().size());
        const double distance = shape.contains(at) ? 0 : shape.nearest(at, reach).distance;
        if (!found || distance < least) {
            found = handle;
            least = distance;
        }
    });
    if (!found) {
        throw Error(Fault::not_found, "no piece of that body is left");
    }
    const Body& body = state.bodies.at(found);
    // A point that was on the surface is not lost to the rounding of its corners.
    const double slack = body.reshaped() ? body.cells->size() / 4 : 1e-6;
    return {.struct_size = 0,
            .body = {found.id},
            .inside = least <= slack,
            .position = to_c(body.motion.pose().to_world(body.position_of(local))),
            .temperature = body.inert
                               ? state.laws.air_temperature
                               : body.temperature_at(body.position_of(local), state.materials)};
}

} // namespace

scoria_status scoria_body_map_cells(scoria_world world, scoria_body body, scoria_cell_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        const std::size_t size = size_of("view", view, false);
        const Body& found = self.state().bodies.at({body.id});
        copy_out(view, map_cells(found, self.state().materials[found.material], instance.views),
                 size);
    });
}

scoria_status scoria_body_locate(scoria_world world, scoria_body origin, scoria_vec3 local,
                                 scoria_material_point* point) {
    return with_world(world, [&](World& self) {
        check_position("local", from_c(local));
        write_result("point", point, locate(self.state(), {origin.id}, from_c(local)));
    });
}
