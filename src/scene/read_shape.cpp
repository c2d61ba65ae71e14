// The keys of a shape, wherever one is needed.

#include "scene/error.h"
#include "scene/readers.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

template <class Asset>
std::shared_ptr<const Asset>
read_asset(const Field& field, Assets& assets,
           std::shared_ptr<const Asset> (Assets::*load)(const std::string&)) {
    std::string path;
    field.read(path);
    if (path.find_first_of("\b\t\n\f\r") != std::string::npos) {
        field.fail(concat("the path holds a tab, a line break or the like; ", backslash_advice));
    }
    try {
        return (assets.*load)(assets.path_from(field.value().place, path));
    } catch (const InputError& error) {
        field.fail(error.what());
    }
}

void read_parts(const Field& field, Reading reading, ShapeSpec& shape) {
    for (const Field& item : field.items("a list of shapes, as in [{ sphere = 0.1 }]")) {
        Table table(item);
        ShapeSpec& part = shape.parts.emplace_back(read_shape(table, reading));
        table["cut"].read(part.cut);
        table.finish();
    }
    if (std::ranges::all_of(shape.parts, &ShapeSpec::cut)) {
        field.fail("nothing is left; it needs at least one part that is not cut");
    }
}

// It stands on a face, with its centre of volume at the origin.
std::shared_ptr<const Mesh> tetrahedron(double edge) {
    const auto side = static_cast<float>(edge / 2), back = static_cast<float>(edge / std::sqrt(12)),
               below = static_cast<float>(edge / std::sqrt(24));
    Mesh mesh;
    mesh.vertices = {-side, -below, -back,    side, -below,    -back,
                     0,     -below, 2 * back, 0,    3 * below, 0};
    mesh.indices = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    return std::make_shared<const Mesh>(std::move(mesh));
}

void read_kind(Table& table, std::string_view key, Reading reading, ShapeSpec& shape) {
    const Field field = table[key];
    shape.where = field.where();
    if (key == "box") {
        field.read(shape.size, positive);
    } else if (key == "sphere") {
        shape.kind = SCORIA_SHAPE_SPHERE;
        field.read(shape.radius, positive);
    } else if (key == "cylinder") {
        shape.kind = SCORIA_SHAPE_CYLINDER;
        const std::vector<Field> sizes = field.items("two numbers, [radius, height]", 2);
        sizes[0].read(shape.radius, positive);
        sizes[1].read(shape.height, positive);
    } else if (key == "tetrahedron") {
        double edge = 0;
        field.read(edge, positive);
        shape.kind = SCORIA_SHAPE_MESH;
        shape.mesh = tetrahedron(edge);
    } else if (key == "heights") {
        shape.kind = SCORIA_SHAPE_HEIGHTS;
        table.require("size", "[10, 1, 10]").read(shape.size, positive);
        shape.heights = read_asset(field, reading.assets, &Assets::heights);
    } else if (key == "parts") {
        shape.kind = SCORIA_SHAPE_PARTS;
        read_parts(field, reading, shape);
    } else {
        shape.kind = SCORIA_SHAPE_MESH;
        shape.mesh =
            read_asset(field, reading.assets, key == "mesh" ? &Assets::mesh : &Assets::tets);
    }
}

void read_scale(const Field& field, scoria_vec3& scale) {
    if (field.is(Value::Type::array)) {
        field.read(scale, positive);
    } else {
        field.read(scale.x, positive);
        scale.y = scale.z = scale.x;
    }
}

// Few mesh formats state a unit, so a model in millimetres comes in a thousand times too large.
void warn_about_model(const ShapeSpec& shape, bool is_scaled, Specs& specs) {
    if (!shape.mesh->warning.empty()) {
        specs.warnings.push_back(concat(shape.where, ": ", shape.mesh->warning));
    }
    const scoria_vec3 size = shape.mesh->size();
    const double longest =
        std::max({size.x * shape.scale.x, size.y * shape.scale.y, size.z * shape.scale.z});
    constexpr double largest_likely = 50; // m
    if (longest > largest_likely && !is_scaled) {
        specs.warnings.push_back(concat(shape.where, ": the model is ", to_text(longest, 3),
                                        " m long; if it is in millimetres, add scale = 0.001 ",
                                        "(0.01 for centimetres, 1 to keep it as it is)"));
    } else if (longest < specs.world.particle_spacing) {
        specs.warnings.push_back(concat(shape.where, ": the model is ", to_text(longest, 3),
                                        " m long, less than one particle; check its scale"));
    }
}

} // namespace

std::vector<ShapeSpec> read_shapes(const Field& field, Reading reading) {
    std::vector<ShapeSpec> shapes;
    for (const Field& item : field.items("a list of shapes, as in [{ sphere = 0.1 }]")) {
        Table table(item);
        shapes.push_back(read_shape(table, reading));
        table.finish();
    }
    return shapes;
}

bool has_shape(Table& table) {
    return std::ranges::any_of(shape_keys,
                               [&](const char* key) { return static_cast<bool>(table[key]); });
}

ShapeSpec read_shape(Table& table, Reading reading) {
    const char* kind = nullptr;
    for (const char* key : shape_keys) {
        if (const Field field = table[key]) {
            if (kind != nullptr) {
                field.fail(concat("there is already a ", kind,
                                  "; give one shape, or join several in parts = [...]"));
            }
            kind = key;
        }
    }
    ShapeSpec shape;
    if (kind != nullptr) {
        read_kind(table, kind, reading, shape);
    } else {
        table.lacks(
            concat("it has no shape; add ", alternatives({shape_keys.begin(), shape_keys.end()})));
    }
    read_scale(table["scale"], shape.scale);
    shape.z_is_up = table["up"].choice("up axis", {"y", "z"}) == "z";
    table["rotation"].read(shape.pose.rotation);
    table["position"].read(shape.pose.position);
    table["thickness"].read(shape.thickness, positive);
    if (shape.mesh && !table["tetrahedron"]) {
        warn_about_model(shape, static_cast<bool>(table["scale"]), reading.specs);
    }
    return shape;
}

} // namespace scoria::scene
