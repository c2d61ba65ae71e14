// TetGen's pair of files: a .node with the points, and an .ele with the tets.

#include "scene/formats/node_numbers.h"

namespace scoria::scene {
namespace {

// The file of the pair that has this extension, in either letter case.
AssetFile open_partner(std::filesystem::path path, const char* lower, const char* upper) {
    const std::string extension = path.extension().string();
    if (lower_case(extension) != lower) {
        std::error_code ignored;
        if (!std::filesystem::exists(path.replace_extension(upper), ignored)) {
            path.replace_extension(lower);
        }
    }
    return AssetFile(path);
}

} // namespace

// Attributes, markers and the middle nodes of quadratic tets come last on their lines.
TetMesh read_tetgen(const std::filesystem::path& path) {
    TetMesh mesh;
    NodeNumbers numbers;

    const AssetFile node_file = open_partner(path, ".node", ".NODE");
    Scanner nodes(node_file, '#');
    const std::uint64_t node_count = nodes.count();
    if (const std::uint64_t dimensions = nodes.count(); dimensions != 3) {
        nodes.fail(concat("its nodes have ", dimensions, " dimensions; they must have 3"));
    }
    nodes.line();
    for (std::uint64_t i = 0; i < node_count; ++i) {
        numbers.add(nodes.count(), nodes);
        mesh.vertices.push_back({nodes.number(), nodes.number(), nodes.number()});
        nodes.line();
    }

    const AssetFile element_file = open_partner(path, ".ele", ".ELE");
    Scanner elements(element_file, '#');
    const std::uint64_t tet_count = elements.count();
    if (const std::uint64_t corners = elements.count(); corners != 4 && corners != 10) {
        elements.fail(concat("its elements have ", corners, " nodes; tets have 4 or 10"));
    }
    elements.line();
    for (std::uint64_t i = 0; i < tet_count; ++i) {
        elements.count();
        for (std::uint32_t& corner : mesh.tets.emplace_back()) {
            corner = numbers.index(elements.count(), elements);
        }
        elements.line();
    }
    return mesh;
}

} // namespace scoria::scene
