// A few bytes of glTF can ask for any amount of memory or stack, and assimp would oblige.

#include "scene/formats/scanner.h"
#include "scene/limits.h"
#include "scene/text.h"

#include <nlohmann/json.hpp>

namespace scoria::scene {
namespace {

using Json = nlohmann::json;

std::string_view json_of_glb(const AssetFile& file) {
    Scanner scanner(file);
    if (scanner.bytes(4) != "glTF") {
        file.fail("it does not begin with \"glTF\", so it is not a GLB file");
    }
    scanner.raw<std::uint32_t>(); // The version.
    if (const auto size = scanner.raw<std::uint32_t>(); file.bytes.size() < size) {
        file.fail_cut_off(concat("it announces ", size, " bytes, and has ", file.bytes.size()));
    }
    const auto length = scanner.raw<std::uint32_t>();
    scanner.raw<std::uint32_t>(); // The chunk's type.
    return scanner.bytes(length);
}

const Json& list_at(const Json& object, const char* key) {
    static const Json none = Json::array();
    const auto found = object.find(key);
    return found != object.end() && found->is_array() ? *found : none;
}

// Climbing from each node also ends where they form a circle.
void check_depth(const AssetFile& file, const Json& nodes) {
    const std::size_t none = nodes.size();
    std::vector<std::size_t> parents(nodes.size(), none);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const Json& child : list_at(nodes[node], "children")) {
            if (child.is_number_unsigned() && child.get<std::size_t>() < nodes.size() &&
                std::exchange(parents[child.get<std::size_t>()], node) != none) {
                file.fail(concat("node ", child.get<std::size_t>(),
                                 " has two parents, which glTF forbids; export it again"));
            }
        }
    }
    for (std::size_t node : parents) {
        for (std::size_t depth = 0; node != none; node = parents[node]) {
            file.check_limit(++depth, deepest_nesting, "levels of nodes");
        }
    }
}

} // namespace

void check_json_size(const AssetFile& file, std::string_view json, std::size_t most_lists) {
    std::size_t depth = 0, lists = 0, values = 0;
    bool in_text = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (in_text) {
            at += letter == '\\' ? 1 : 0;
            in_text = letter != '"';
        } else if (letter == '[' || letter == '{') {
            file.check_limit(++depth, deepest_nesting, "levels of nesting");
            file.check_limit(++lists, most_lists, "lists, such as nodes or tets");
        } else {
            depth -= depth > 0 && (letter == ']' || letter == '}') ? 1 : 0;
            in_text = letter == '"';
            values += letter == ',' ? 1 : 0;
            if (values > 4 * most_lists) {
                file.check_limit(values, 4 * most_lists, "values");
            }
        }
    }
}

void check_gltf(const AssetFile& file) {
    const std::string_view json = file.extension == ".glb" ? json_of_glb(file) : file.bytes;
    check_json_size(file, json, most_values);
    // What is not JSON has nothing in it here, and assimp then says what is wrong.
    const Json document = Json::parse(json, nullptr, false);
    for (const Json& accessor : list_at(document, "accessors")) {
        if (const auto count = accessor.find("count");
            count != accessor.end() && count->is_number_unsigned()) {
            file.check_limit(count->get<std::uint64_t>() / 3, most_triangles, "triangles");
        }
    }
    check_depth(file, list_at(document, "nodes"));
}

} // namespace scoria::scene
