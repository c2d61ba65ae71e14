#include "geometry/validation.h"

#include "core/check.h"

#include <array>
#include <string>

namespace scoria {
namespace {

// Within these, squared distances neither overflow nor vanish in single precision.
constexpr double least_size = 1e-9;
constexpr double greatest_size = 1e12;

constexpr std::size_t most_triangles = 50'000'000;
constexpr std::size_t most_samples = std::size_t{16385} * 16385;
constexpr std::size_t most_parts = 10'000;
constexpr int deepest_nesting = 16;

std::string component(const std::string& field, std::size_t axis) {
    return field + '.' + "xyz"[axis];
}

void check_size(const std::string& field, double value) {
    if (!(value > 0) || value == infinity) {
        refuse(field + " is " + to_text(value) + "; it must be finite and greater than zero");
    }
    if (value < least_size || value > greatest_size) {
        refuse(field + " is " + to_text(value) + "; it must be from " + to_text(least_size) +
               " to " + to_text(greatest_size));
    }
}

void check_size(const std::string& field, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis) {
        check_size(component(field, static_cast<std::size_t>(axis)), value[axis]);
    }
}

bool is_coordinate(double value) {
    return std::abs(value) <= greatest_size;
}

[[noreturn]] void refuse_coordinate(const std::string& field, double value) {
    refuse(field + " is " + to_text(value) + "; it must be finite and within " +
           to_text(greatest_size) + " of zero");
}

void check_point(const std::string& field, Vec3 point) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!is_coordinate(point[axis])) {
            refuse_coordinate(component(field, static_cast<std::size_t>(axis)), point[axis]);
        }
    }
}

void check_mesh(const ShapeSource& source) {
    if (source.indices.empty()) {
        refuse("triangle_count is 0; a mesh needs at least one triangle");
    }
    if (source.indices.size() % 3 != 0 || source.vertices.size() % 3 != 0) {
        refuse("vertices and indices hold " + std::to_string(source.vertices.size()) + " and " +
               std::to_string(source.indices.size()) + " numbers; each must be a multiple of 3");
    }
    if (source.indices.size() / 3 > most_triangles) {
        refuse("triangle_count is " + std::to_string(source.indices.size() / 3) +
               "; a mesh may have at most " + std::to_string(most_triangles));
    }
    for (std::size_t i = 0; i < source.vertices.size(); ++i) {
        const double scaled = source.vertices[i] * source.scale[static_cast<int>(i % 3)];
        if (!is_coordinate(scaled)) {
            refuse_coordinate(component("vertices[" + std::to_string(i / 3) + "]", i % 3), scaled);
        }
    }
    const std::size_t vertex_count = source.vertices.size() / 3;
    for (std::size_t i = 0; i < source.indices.size(); ++i) {
        if (source.indices[i] >= vertex_count) {
            refuse("indices[" + std::to_string(i) + "] is " + std::to_string(source.indices[i]) +
                   "; it must be less than vertex_count, which is " + std::to_string(vertex_count));
        }
    }
}

void check_heights(const ShapeSource& source) {
    check_size("size", source.size);
    const std::size_t samples = std::size_t{source.columns} * source.rows;
    const std::string found = "columns and rows are " + std::to_string(source.columns) + " and " +
                              std::to_string(source.rows);
    if (source.columns < 2 || source.rows < 2) {
        refuse(found + "; a height field needs at least 2 by 2 samples");
    }
    if (samples > most_samples) {
        refuse(found + "; a height field may have at most " + std::to_string(most_samples) +
               " samples");
    }
    if (source.heights.size() != samples) {
        refuse("heights holds " + std::to_string(source.heights.size()) + " samples, but " + found +
               "; it must hold " + std::to_string(samples));
    }
    for (std::size_t i = 0; i < samples; ++i) {
        if (!is_coordinate(source.heights[i])) {
            refuse_coordinate("heights[" + std::to_string(i) + "]", source.heights[i]);
        }
    }
}

/// Counts a shared part each time that it is used, since that is what queries pay for.
void check_nesting(const ShapeSource& source, int depth, std::size_t& parts) {
    if (source.kind != ShapeKind::parts) {
        return;
    }
    if (depth > deepest_nesting) {
        refuse("parts are nested " + std::to_string(depth) + " deep; at most " +
               std::to_string(deepest_nesting) + " levels are allowed");
    }
    parts += source.parts.size();
    if (parts > most_parts) {
        refuse("parts, with those nested in them, number " + std::to_string(parts) +
               " or more; at most " + std::to_string(most_parts) + " are allowed");
    }
    for (const ShapePart& part : source.parts) {
        check_nesting(part.shape->source(), depth + 1, parts);
    }
}

void check_parts(const ShapeSource& source) {
    if (source.parts.empty()) {
        refuse("parts is empty; it needs at least one shape");
    }
    for (std::size_t i = 0; i < source.parts.size(); ++i) {
        if (!source.parts[i].shape) {
            refuse("parts[" + std::to_string(i) + "].shape is null; it must be a shape");
        }
    }
    if (std::ranges::all_of(source.parts, &ShapePart::cut)) {
        refuse("all parts are cut; at least one must not be, for the others to cut from");
    }
    std::size_t parts = 0;
    check_nesting(source, 1, parts);
}

void check_callback(const ShapeSource& source) {
    if (source.callback.call == nullptr) {
        refuse("distance is null; a callback shape needs a function");
    }
    check_point("callback_bounds.min", source.callback.bounds.min);
    check_point("callback_bounds.max", source.callback.bounds.max);
    check_size("the size of callback_bounds", source.callback.bounds.size());
    const Vec3 scale = source.scale;
    if (scale.x != scale.y || scale.x != scale.z) {
        refuse("scale is [" + to_text(scale.x) + ", " + to_text(scale.y) + ", " + to_text(scale.z) +
               "]; for a callback it must be the same along every axis");
    }
}

void check_placing(const ShapeSource& source) {
    check_size("scale", source.scale);
    check_point("position", source.pose.position);
    const Quat turn = source.pose.rotation;
    const double size =
        std::sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
    if (!(size > 1e-6 && size < 1e6)) {
        refuse("the length of rotation is " + to_text(size) + "; it must be a unit quaternion");
    }
    if (!(source.thickness >= 0)) {
        refuse("thickness is " + to_text(source.thickness) + "; it must be zero or greater");
    }
    if (source.thickness > 0) {
        check_size("thickness", source.thickness);
    }
}

} // namespace

void validate(const ShapeSource& source) {
    check_placing(source);
    switch (source.kind) {
    case ShapeKind::box:
        check_size("size", source.size);
        return;
    case ShapeKind::sphere:
        check_size("radius", source.radius);
        return;
    case ShapeKind::cylinder:
        check_size("radius", source.radius);
        check_size("height", source.height);
        return;
    case ShapeKind::mesh:
        check_mesh(source);
        return;
    case ShapeKind::heights:
        check_heights(source);
        return;
    case ShapeKind::parts:
        check_parts(source);
        return;
    case ShapeKind::callback:
        check_callback(source);
        return;
    case ShapeKind::fragment:
        if (source.parts.size() != 1 || source.parts[0].shape->source().kind == source.kind) {
            refuse("a piece is not of one whole shape");
        }
        return;
    }
    refuse("kind is " + std::to_string(static_cast<int>(source.kind)) +
           "; it must be one of scoria_shape_kind");
}

} // namespace scoria
