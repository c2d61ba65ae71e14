#include "scene/shape_builder.h"

#include "scene/error.h"

namespace scoria::scene {

ShapeBuilder::~ShapeBuilder() {
    for (const scoria_shape shape : shapes_) {
        scoria_shape_destroy(world_, shape);
    }
}

scoria_region ShapeBuilder::region(const ShapeSpec& spec, scoria_body on) {
    return {shape(spec), spec.pose.position, spec.pose.rotation, on};
}

scoria_region ShapeBuilder::centered_region(const ShapeSpec& spec, scoria_body on) {
    scoria_region result = region(spec, on);
    if (spec.mesh || spec.heights || !spec.parts.empty()) {
        SCORIA_SIZED(scoria_shape_info, info);
        check(scoria_shape_get_info(world_, result.shape, &info));
        result.shape = create(spec, {.position = info.center_of_volume * -1});
        result.position = spec.pose.to_world(info.center_of_volume);
    }
    return result;
}

scoria_shape ShapeBuilder::create(const ShapeSpec& spec, const Pose& pose) {
    scoria_shape_def def;
    scoria_shape_def_init(&def);
    def.kind = spec.kind;
    def.size = spec.size;
    def.radius = spec.radius;
    def.height = spec.height;
    if (spec.mesh) {
        def.vertices = spec.mesh->vertices.data();
        def.indices = spec.mesh->indices.data();
        def.vertex_count = static_cast<std::uint32_t>(spec.mesh->vertices.size() / 3);
        def.triangle_count = static_cast<std::uint32_t>(spec.mesh->indices.size() / 3);
    }
    if (spec.heights) {
        def.heights = spec.heights->samples.data();
        def.columns = spec.heights->columns;
        def.rows = spec.heights->rows;
    }
    std::vector<scoria_shape_part> parts;
    parts.reserve(spec.parts.size());
    for (const ShapeSpec& part : spec.parts) {
        parts.push_back({create(part, part.pose), part.cut});
    }
    def.parts = parts.data();
    def.part_count = static_cast<std::uint32_t>(parts.size());
    def.thickness = spec.thickness;
    def.scale = spec.scale;
    def.rotation =
        spec.z_is_up ? pose.rotation * rotation_from_degrees({-90, 0, 0}) : pose.rotation;
    def.position = pose.position;

    scoria_shape made{};
    check(scoria_shape_create(world_, &def, &made), spec.where);
    shapes_.push_back(made);
    return made;
}

} // namespace scoria::scene
