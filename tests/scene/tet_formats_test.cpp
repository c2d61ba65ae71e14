// Each format holds two tets of opposite handedness that share a face: 4.5 litres in 6 triangles.

#include "scene/formats/formats.h"
#include "scene/helpers.h"

namespace scoria::scene {
namespace {

constexpr std::string_view numbered_nodes =
    "1 0 0 0\n2 0.3 0 0\n3 0 0 0.3\n4 0.1 0.2 0.1\n7 0.1 -0.1 0.1\n";
constexpr std::string_view elements = "2 4 1\n1 1 2 3 4 9 # a comment\n2 1 2 3 7 9\n";

std::string gmsh_2() {
    return concat("$MeshFormat\r\n2.2 0 8\r\n$EndMeshFormat\r\n$Nodes\r\n5\r\n", numbered_nodes,
                  "$EndNodes\n$Elements\n3\n1 2 0 1 2 3\n2 4 2 0 1 1 2 3 4\n3 4 0 1 2 3 7\n",
                  "$EndElements");
}

std::string gmsh_4() {
    return "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Entities\n0 0 0 0\n$EndEntities\n$Nodes\n"
           "2 5 1 7\n1 1 1 1\n1\n0 0 0 0.5\n3 1 0 4\n2\n3\n4\n7\n0.3 0 0\n0 0 0.3\n0.1 0.2 0.1\n"
           "0.1 -0.1 0.1\n$EndNodes\n$Elements\n2 3 1 3\n1 1 1 1\n1 1 2\n3 1 4 2\n2 1 2 3 4\n"
           "3 1 2 3 7\n$EndElements";
}

std::string binary_gmsh_2() {
    return concat("$MeshFormat\n2.2 1 8\n", raw(1), "\n$EndMeshFormat\n$Nodes\n5\n",
                  raw(1, 0., 0., 0., 2, .3, 0., 0., 3, 0., 0., .3, 4, .1, .2, .1, 7, .1, -.1, .1),
                  "\n$EndNodes\n$Elements\n2\n", raw(4, 2, 1, 1, 9, 1, 2, 3, 4, 2, 9, 1, 2, 3, 7),
                  "\n$EndElements");
}

std::string binary_gmsh_4() {
    const auto sizes = [](auto... numbers) { return raw(static_cast<std::uint64_t>(numbers)...); };
    return concat("$MeshFormat\n4.1 1 8\n", raw(1), "\n$EndMeshFormat\n$Nodes\n", sizes(1, 5, 1, 7),
                  raw(3, 1, 0), sizes(5, 1, 2, 3, 4, 7),
                  raw(0., 0., 0., .3, 0., 0., 0., 0., .3, .1, .2, .1, .1, -.1, .1),
                  "\n$EndNodes\n$Elements\n", sizes(1, 2, 1, 2), raw(3, 1, 4),
                  sizes(2, 1, 1, 2, 3, 4, 2, 1, 2, 3, 7), "\n$EndElements");
}

// With a repeated vertex, an unknown key and a flat tet, all of which the format lets through.
constexpr std::string_view ktet = R"({"note": 1, "vertices": [[0, 0, 0], [0.3, 0, 0], [0, 0, 0.3],
    [0.1, 0.2, 0.1], [0.1, -1e-1, 0.1], [0, 0, 0]], "tets": [[0, 1, 2, 3], [5, 1, 2, 4], [0, 0, 1, 2]]})";

std::vector<std::pair<std::string, std::string>> single_files() {
    return {{"2.msh", gmsh_2()},
            {"4.MSH", gmsh_4()},
            {"b2.msh", binary_gmsh_2()},
            {"b4.msh", binary_gmsh_4()},
            {"a.ktet.json", std::string(ktet)}};
}

TEST(TetFormats, AllGiveTheSameOutwardBoundary) {
    const ScratchFolder folder;
    folder.write("a.ele", elements);
    auto files = single_files();
    files.emplace_back("a.node", concat("# a comment\n5 3 0 0\n", numbered_nodes));
    for (const auto& [name, bytes] : files) {
        const Mesh mesh = read_tet_file(folder.write(name, bytes));
        EXPECT_EQ(mesh.indices.size(), 18U) << name;
        EXPECT_NEAR(signed_volume(mesh), 0.0045, 1e-8) << name;
    }
}

TEST(TetFormats, AFileThatIsCutOffAnywhereIsRefused) {
    const ScratchFolder folder;
    for (const auto& [name, bytes] : single_files()) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const auto path = folder.write(name, bytes.substr(0, size));
            EXPECT_TRUE(contains(error_from([&] { read_tet_file(path); }), name)) << size;
        }
    }
}

TEST(TetFormats, FaultsNameTheirFileAndLine) {
    const ScratchFolder folder;
    const auto error = [&](const std::string& name, std::string_view bytes) {
        return error_from([&] { read_tet_file(folder.write(name, bytes)); });
    };
    EXPECT_TRUE(contains(error("a.node", concat("5 3 0 0\n", numbered_nodes)), "a.ele: cannot"));
    EXPECT_TRUE(contains(error("a.ele", "1 4 0\n1 1 2 3 5\n"), "a.ele:2: an element uses node 5"));
    EXPECT_TRUE(contains(error("a.ele", "1000000 4 0\n1 1 2 3 4\n"), "cut off"));
    EXPECT_TRUE(contains(error("a.node", "1 3 0 0\n1 0 nan 0\n"), "a.node:2: found \"nan\""));
    EXPECT_TRUE(contains(error("a.msh", "$MeshFormat\n4 0 8\n"), "2.2 or 4.1"));
    EXPECT_TRUE(contains(error("a.json", R"({"vertices": [[0, 0, 0]], "tets": [[0, 0, 0, 1]]})"),
                         "tets[0] has the index 1"));
    EXPECT_TRUE(contains(error("a.json", R"({"vertices": [[0, 0]], "tets": []})"), "vertices[0]"));
}

} // namespace
} // namespace scoria::scene
