// TetGen's pair of files: a .node with the points, and an .ele with the tets.

#include "scene/formats/node_numbers.h"

namespace scoria::scene {

// Attributes, markers and the middle nodes of quadratic tets come last on their lines.
TetMesh read_tetgen(const AssetFile& node_file, const AssetFile& element_file) {
    TetMesh mesh;
    NodeNumbers numbers;

    Scanner nodes(node_file, '#');
    const std::uint64_t node_count = nodes.total("nodes");
    if (const std::uint64_t dimensions = nodes.count(); dimensions != 3) {
        nodes.fail(concat("its nodes have ", dimensions, " dimensions; they must have 3"));
    }
    nodes.line();
    for (std::uint64_t i = 0; i < node_count; ++i) {
        numbers.add(nodes.count(), nodes);
        mesh.vertices.push_back({nodes.number(), nodes.number(), nodes.number()});
        nodes.line();
    }

    Scanner elements(element_file, '#');
    const std::uint64_t tet_count = elements.total("tets");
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
