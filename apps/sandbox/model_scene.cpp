#include "sandbox/model_scene.h"

#include "sandbox/toml_string.h"
#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::sandbox {
namespace {

using scene::concat;

constexpr double model_size = 0.5; // Its longest side, in metres.

// What does not depend on the model. It stands on the floor, about the y axis.
constexpr std::string_view surroundings = R"(
[world]
bounds = { min = [-0.6, -1, -0.6], max = [0.6, 3, 0.6] }

[particles]
spacing = 0.008
budget = 40000

[[control]]
label = "Liquid"
key = "emitter.spout.material"
choices = ["water", "oil", "honey", "chocolate", "mud", "lava"]

[[control]]
label = "Flow"
key = "emitter.spout.flow"
min = 0
max = 0.004
unit = "m³/s"

[[control]]
label = "Spout's x"
key = "emitter.spout.position.0"
min = -0.3
max = 0.3
unit = "m"

[[control]]
label = "Spout's z"
key = "emitter.spout.position.2"
min = -0.3
max = 0.3
unit = "m"
)";

// The scene key for this kind of file; empty if it is no model.
std::string_view shape_key(const std::filesystem::path& path) {
    const std::string name = scene::lower_case(path.filename().string());
    const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::any_of(endings, [&](auto ending) { return name.ends_with(ending); });
    };
    if (ends_in({".obj", ".stl", ".ply", ".gltf", ".glb", ".fbx"})) {
        return "mesh";
    }
    return ends_in({".node", ".ele", ".msh", ".ktet.json"}) ? "tets" : "";
}

scoria_vec3 lowest_corner(const scene::Mesh& mesh) {
    scoria_vec3 low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (const std::size_t index : mesh.indices) {
        const float* vertex = &mesh.vertices[3 * index];
        low = {std::min<double>(low.x, vertex[0]), std::min<double>(low.y, vertex[1]),
               std::min<double>(low.z, vertex[2])};
    }
    return low;
}

std::string toml_vector(scoria_vec3 vector) {
    return concat("[", scene::to_text(vector.x, 12), ", ", scene::to_text(vector.y, 12), ", ",
                  scene::to_text(vector.z, 12), "]");
}

} // namespace

scene::Scene load_scene_or_model(const std::string& source,
                                 std::span<const scene::Setting> settings) {
    using scene::operator*, scene::operator+;
    const std::filesystem::path path(source);
    const std::string_view key = shape_key(path);
    if (key.empty()) {
        return scene::Scene::load(source, settings);
    }
    const std::string file = path.filename().string();
    scene::Assets assets(path.parent_path());
    const auto mesh = key == "mesh" ? assets.mesh(file) : assets.tets(file);
    const scoria_vec3 size = mesh->size();
    const double scale = model_size / std::max({size.x, size.y, size.z});
    if (!std::isfinite(scale) || scale <= 0) {
        throw scene::InputError(concat(source, ": the model has no size; check its export"));
    }
    const scoria_vec3 foot = lowest_corner(*mesh) + scoria_vec3{size.x / 2, 0, size.z / 2};
    const double top = size.y * scale;

    // clang-format off
    const std::string text = concat(
        "description = ", toml_string(concat("Water pours on ", file, ", scaled by ", scene::to_text(scale, 3))),
        "\n[[body]]\nname = \"model\"\n", key, " = ", toml_string(file),
        "\nscale = ", scene::to_text(scale, 12), "\nposition = ", toml_vector(foot * -scale),
        "\n[[emitter]]\nname = \"spout\"\nflow = 0.001\nvelocity = [0, -0.8, 0]",
        "\nposition = ", toml_vector({0, top + 0.2, 0}),
        "\n[view]\nyaw = 30\npitch = 22\ndistance = ", 1.3 + top,
        "\ntarget = ", toml_vector({0, top / 2 + 0.06, 0}), "\n", surroundings);
    // clang-format on
    return {text, source, settings, std::move(assets)};
}

} // namespace scoria::sandbox
