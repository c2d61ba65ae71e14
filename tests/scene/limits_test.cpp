// What is past a limit is refused, with the limit, before the work that it would take.

#include "scene/formats/formats.h"
#include "scene/helpers.h"

namespace scoria::scene {
namespace {

std::string repeated(std::string_view text, std::size_t count) {
    std::string result;
    for (; count > 0; --count) {
        result += text;
    }
    return result;
}

TEST(Limits, OfAScene) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {concat("a = [", repeated("1,", most_values), "]"), "1000000 values"},
             {repeated("[[body]]\n", most_entries + 1), "limit of 50000"},
             {concat("body = [", repeated("{ parts = [", 20), "{ sphere = 1 }", repeated("] }", 20),
                     "]"),
              "16"},
             {repeated("[[control]]\ndo = 'clear'\n", most_on_a_panel + 1), "limit of 1000"},
             {repeated("[[drain]]\nsphere = 1\n", most_drains + 1), "limit of 2000"},
             {repeated("[[liquid]]\nsolver = 'grid'\nsphere = 1\n", most_grid_fills + 1),
              "1001 fills"},
             // The first could not be made either, but that takes longer to find.
             {"liquid = [{ sphere = 100 }, { sphere = 0.1, velocity = [1001, 0, 0] }]", "1000 m/s"},
             {"world.duration = 1.1e6", "at most 1000000"},
             {"liquid = [{ box = [100, 100, 100], position = [0, 50, 0] }]", "50000000"},
             {"liquid = [{ box = [7, 7, 7], position = [0, 4, 0] }, { box = [7, 7, 7], position = "
              "[9, 4, 0] }]",
              "50000000"},
             {"water.budget = 1e9", "at most 100000000"},
             {"liquid = [{ sphere = 0.1, velocity = [1001, 0, 0] }]", "1000 m/s"}}) {
        EXPECT_TRUE(contains(error_of(text), cause));
    }
}

TEST(Limits, OfAModel) {
    const ScratchFolder folder;
    const auto error = [&](const std::string& name, std::string_view bytes) {
        return error_from([&] {
            (model_key(name) == "mesh" ? read_mesh_file : read_tet_file)(folder.write(name, bytes));
        });
    };
    std::string chain = R"({"nodes": [)";
    for (std::size_t node = 1; node < 300; ++node) {
        chain += concat(R"({"children": [)", node, "]},");
    }
    EXPECT_TRUE(contains(error("a.gltf", chain + "{}]}"), "200 levels of nodes"));
    EXPECT_TRUE(contains(error("a.gltf", R"({"nodes": [{"children": [0]}]})"), "levels of nodes"));
    EXPECT_TRUE(
        contains(error("a.gltf", R"({"nodes": [{"children": [1, 1]}, {}]})"), "two parents"));
    EXPECT_TRUE(
        contains(error("a.gltf", R"({"accessors": [{"count": 4000000000}]})"), "5000000 tri"));
    EXPECT_TRUE(contains(error("a.gltf", repeated("[", 1000)), "200 levels of nesting"));
    EXPECT_TRUE(contains(error("a.ktet.json", repeated("[", 1000)), "200 levels of nesting"));
    EXPECT_TRUE(
        contains(error("a.ply", "ply\nelement face 5000001\nend_header\n"), "5000000 faces"));
    const std::string fan = concat("\xFF", std::string(255, '\1'));
    EXPECT_TRUE(
        contains(error("a.ply", concat("ply\nformat binary_little_endian 1.0\nelement face 20000\n",
                                       "property list uchar uchar vertex_indices\nend_header\n",
                                       repeated(fan, 20000))),
                 "5000000 triangles"));
    folder.write("a.ele", "1 4 0\n");
    EXPECT_TRUE(contains(error("a.node", "5000001 3 0 0\n"), "5000000 nodes"));
    EXPECT_TRUE(
        contains(error("a.msh", "$MeshFormat\n4.1 0 8\n$Nodes\n1 5000001 1 1\n"), "5000000"));

    std::filesystem::resize_file(folder.write("a.stl", ""), largest_model + 1);
    EXPECT_TRUE(contains(error_from([&] { read_mesh_file(folder.path() / "a.stl"); }), "256 MiB"));
}

} // namespace
} // namespace scoria::scene
