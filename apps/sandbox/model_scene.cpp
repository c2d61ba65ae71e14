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
    const std::string_view key = scene::model_key(path);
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
    // A file does not say which way is up, so a control chooses between two ways to stand it.
    const scoria_vec3 low = lowest_corner(*mesh), middle = low + size * 0.5;
    const auto standing = [&](const char* up, scoria_vec3 foot) {
        return concat("[{ ", key, " = ", toml_string(file), ", up = \"", up,
                      "\", scale = ", scene::to_text(scale, 12),
                      ", position = ", toml_vector(foot * -scale), " }]");
    };
    const std::string y_up = standing("y", {middle.x, low.y, middle.z});
    const std::string z_up = standing("z", {middle.x, low.z, -middle.y});
    const double spout = std::max(size.y * scale + 0.2, size.z * scale + 0.05);

    // clang-format off
    const std::string text = concat(
        "description = ", toml_string(concat("Water pours on ", file, ", scaled by ", scene::to_text(scale, 3))),
        "\n[[body]]\nname = \"model\"\nparts = ", y_up,
        "\n[[emitter]]\nname = \"spout\"\nflow = 0.001\nvelocity = [0, -0.8, 0]",
        "\nposition = ", toml_vector({0, spout, 0}),
        "\n[view]\nyaw = 30\npitch = 22\ndistance = ", 1.1 + spout,
        "\ntarget = ", toml_vector({0, spout / 2 - 0.04, 0}),
        "\n[[control]]\nlabel = \"Model's up\"\nkey = \"body.model.parts\"",
        "\nchoices = [{ label = \"y\", value = ", y_up, " }, { label = \"z\", value = ", z_up, " }]\n",
        surroundings);
    // clang-format on
    return {text, source, settings, std::move(assets)};
}

} // namespace scoria::sandbox
