// Grid water's laws and its surface, and the digging of its land.

#include "api/arguments.h"
#include "world/water_surface.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(sizeof(scoria_water_vertex) == sizeof(water::Sheet::Vertex));

scoria_water_def to_def(const WaterLaws& laws, std::span<const Vec3> viewers) {
    return {sizeof(scoria_water_def), laws.cell, laws.budget, static_cast<uint32_t>(viewers.size()),
            reinterpret_cast<const scoria_vec3*>(viewers.data())};
}

scoria_status edit(scoria_world world, scoria_body body, const scoria_region* region, bool cuts,
                   const Caller& caller = Caller::current()) {
    return with_input(
        world, std::tuple(body, region),
        [&](World& self) {
            const water::Site site = read_site(self.state(), required("region", region));
            self.edit_body({body.id}, site.shape.shape, site.pose, cuts);
        },
        caller);
}

} // namespace

void scoria_water_def_defaults(scoria_water_def* def, size_t struct_size) {
    copy_out(def, to_def({}, {}), struct_size);
}

scoria_status scoria_water_get(scoria_world world, scoria_water_def* def) {
    return with_world(world, [&](World& self) {
        write_def(def, to_def(self.state().waters.laws, self.state().waters.viewers));
    });
}

scoria_status scoria_water_set(scoria_world world, const scoria_water_def* def) {
    return with_input(world, std::tuple(def), [&](World& self) {
        const WaterState& state = self.state().waters;
        const scoria_water_def given = read_def(def, to_def(state.laws, state.viewers));
        Vector<Vec3> viewers(&self.memory());
        for (const scoria_vec3 viewer : array_of("viewers", given.viewers, given.viewer_count)) {
            viewers.push_back(from_c(viewer));
        }
        self.waters().set_laws({given.cell, given.budget}, viewers);
    });
}

scoria_status scoria_water_map(scoria_world world, scoria_vec3 eye, scoria_water_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        check_position("eye", from_c(eye));
        const std::size_t size = size_of("view", view, false);
        Views& views = instance.views;
        if (!views.water) {
            views.water = std::allocate_shared<WaterSurface>(
                std::pmr::polymorphic_allocator<>(&self.memory()), self.memory());
        }
        views.water_parts.clear();
        for (const auto& [key, material, sheet] :
             views.water->update(self.state(), self.waters(), from_c(eye))) {
            if (!sheet->indices.empty()) {
                views.water_parts.push_back(
                    {key, to_c(sheet->origin),
                     reinterpret_cast<const scoria_water_vertex*>(sheet->vertices.data()),
                     sheet->indices.data(), static_cast<uint32_t>(sheet->vertices.size()),
                     static_cast<uint32_t>(sheet->indices.size() / 3), material, 0});
            }
        }
        copy_out(view,
                 {0, views.water_parts.data(), static_cast<uint32_t>(views.water_parts.size())},
                 size);
    });
}

scoria_status scoria_pipe_get_flow(scoria_world world, scoria_pipe pipe, double* flow) {
    return with_world(world, [&](World& self) {
        required("flow", flow) = self.state().pipes.at({pipe.id}).passed;
    });
}

scoria_status scoria_body_cut(scoria_world world, scoria_body body, const scoria_region* region) {
    return edit(world, body, region, true);
}

scoria_status scoria_body_add(scoria_world world, scoria_body body, const scoria_region* region) {
    return edit(world, body, region, false);
}
