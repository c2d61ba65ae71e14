// Bending, denting and breaking.

#include "api/arguments.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(SCORIA_PATTERN_SPLINTERS == static_cast<int>(Pattern::splinters));

HostModel model_of(const scoria_model_def& def) {
    const std::size_t numbers = 3 * std::size_t{def.vertex_count};
    return {array_of("vertices", def.vertices, numbers),
            array_of("normals", def.normals, def.normals != nullptr ? numbers : 0),
            array_of("indices", def.indices, 3 * std::size_t{def.triangle_count})};
}

const float* numbers_in(const Vector<Vec3f>& vectors) {
    return reinterpret_cast<const float*>(vectors.data());
}

} // namespace

void scoria_model_def_defaults(scoria_model_def* def, size_t struct_size) {
    copy_out(def, scoria_model_def{}, struct_size);
}

scoria_status scoria_body_get_surface(scoria_world world, scoria_body body,
                                      const scoria_model_def* model, scoria_surface_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        const HostModel given =
            model != nullptr ? model_of(read_def(model, scoria_model_def{})) : HostModel{};
        CarriedSurface& surface = instance.views.surface;
        carry(self.state().bodies.at({body.id}), model != nullptr ? &given : nullptr, surface);
        write_result("view", view,
                     {0, static_cast<uint32_t>(surface.source.size()), numbers_in(surface.position),
                      numbers_in(surface.normal), numbers_in(surface.rest),
                      numbers_in(surface.weights), surface.source.data()});
    });
}

scoria_status scoria_body_apply_force(scoria_world world, scoria_body body, scoria_vec3 force,
                                      scoria_vec3 point) {
    return with_input(world, std::tuple(body, force, point), [&](World& self) {
        self.apply_force({body.id}, from_c(force), from_c(point));
    });
}

scoria_status scoria_body_reset(scoria_world world, scoria_body body) {
    return with_input(world, std::tuple(body), [&](World& self) { self.reset_body({body.id}); });
}

scoria_status scoria_world_blast(scoria_world world, scoria_vec3 position, double energy) {
    return with_input(world, std::tuple(position, energy),
                      [&](World& self) { self.add_blast({from_c(position), energy}); });
}
