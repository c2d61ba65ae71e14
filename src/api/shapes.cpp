#include "api/arguments.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(SCORIA_SHAPE_MESH == static_cast<int>(ShapeKind::mesh) &&
              SCORIA_SHAPE_CALLBACK == static_cast<int>(ShapeKind::callback));

scoria_shape_def default_def() {
    scoria_shape_def def{};
    def.scale = {1, 1, 1};
    def.rotation = no_rotation;
    return def;
}

// Only the fields of its own kind are read, so stray values in the others do no harm.
ShapeSource source_of(const scoria_shape_def& def, const State& state, Vector<ShapePart>& parts) {
    check_range("kind", static_cast<std::uint32_t>(def.kind), 0,
                static_cast<int>(ShapeKind::callback));
    ShapeSource source;
    source.kind = static_cast<ShapeKind>(def.kind);
    source.scale = from_c(def.scale);
    source.pose = from_c(def.position, def.rotation);
    source.thickness = def.thickness;
    switch (source.kind) {
    case ShapeKind::box:
        source.size = from_c(def.size);
        break;
    case ShapeKind::sphere:
        source.radius = def.radius;
        break;
    case ShapeKind::cylinder:
        source.radius = def.radius;
        source.height = def.height;
        break;
    case ShapeKind::mesh:
        source.vertices = array_of("vertices", def.vertices, std::size_t{3} * def.vertex_count);
        source.indices = array_of("indices", def.indices, std::size_t{3} * def.triangle_count);
        break;
    case ShapeKind::heights:
        source.size = from_c(def.size);
        source.heights = array_of("heights", def.heights, std::size_t{def.columns} * def.rows);
        source.columns = def.columns;
        source.rows = def.rows;
        break;
    case ShapeKind::parts:
        for (const scoria_shape_part& part : array_of("parts", def.parts, def.part_count)) {
            check_entry("parts", parts.size(), [&] {
                parts.push_back({state.shapes.at({part.shape.id}).shared.shape, part.cut});
            });
        }
        source.parts = parts;
        break;
    case ShapeKind::callback:
        attach(source.callback, required("distance", def.distance), def.distance_context);
        source.callback.key = def.callback_key;
        source.callback.bounds = from_c(def.callback_bounds);
        break;
    case ShapeKind::fragment:
        break;
    }
    return source;
}

} // namespace

void scoria_shape_def_defaults(scoria_shape_def* def, size_t struct_size) {
    copy_out(def, default_def(), struct_size);
}

scoria_status scoria_shape_create(scoria_world world, const scoria_shape_def* def,
                                  scoria_shape* shape) {
    return with_input(world, std::tuple(def), [&](World& self) {
        scoria_shape& out = required("shape", shape);
        const scoria_shape_def given = read_def(def, default_def());
        Vector<ShapePart> parts(&self.memory());
        out = {self.add_shape({{}, given.user_data}, source_of(given, self.state(), parts)).id};
    });
}

scoria_status scoria_shape_destroy(scoria_world world, scoria_shape shape) {
    return with_input(world, std::tuple(shape),
                      [&](World& self) { self.remove_shape({shape.id}); });
}

scoria_status scoria_shape_get_info(scoria_world world, scoria_shape shape,
                                    scoria_shape_info* info) {
    return with_world(world, [&](World& self) {
        const Shape& found = *self.state().shapes.at({shape.id}).shared.shape;
        const Solidity solidity = found.solidity();
        write_result("info", info,
                     {0, to_c(found.bounds()), solidity.volume, to_c(solidity.center)});
    });
}
