// Each format holds the same tetrahedron, with legs of 1, 2 and 3 and so a volume of 1.

#include "scene/formats/formats.h"
#include "scene/helpers.h"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <png.h>

#include <algorithm>

namespace scoria::scene {
namespace {

constexpr std::array<std::array<float, 3>, 4> corners{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
constexpr std::array<std::array<std::uint32_t, 3>, 4> faces{
    {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};

constexpr std::string_view obj = "mtllib absent.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 2 0\n"
                                 "v 0 0 3\nf 1 3 2\nf 1 2 4\nf -4 -1 -2\nf 2 3 4\n";

std::string stl(bool is_binary) {
    std::string bytes = "solid tet\n";
    if (is_binary) {
        bytes.resize(80, ' ');
        bytes += raw(4U);
    }
    for (const auto& face : faces) {
        bytes += is_binary ? raw(0.F, 0.F, 0.F) : "facet normal 0 0 0\nouter loop\n";
        for (const std::uint32_t index : face) {
            const auto [x, y, z] = corners[index];
            bytes += is_binary ? raw(x, y, z) : concat("vertex ", x, " ", y, " ", z, "\n");
        }
        bytes += is_binary ? raw(std::uint16_t{0}) : "endloop\nendfacet\n";
    }
    return is_binary ? bytes : bytes + "endsolid";
}

std::string ply(bool is_binary) {
    std::string bytes = concat("ply\nformat ", is_binary ? "binary_little_endian" : "ascii",
                               " 1.0\ncomment a tet\nelement vertex 4\nproperty float x\n",
                               "property float y\nproperty float z\nelement face 4\n",
                               "property list uchar int vertex_indices\nend_header\n");
    for (const auto [x, y, z] : corners) {
        bytes += is_binary ? raw(x, y, z) : concat(x, " ", y, " ", z, "\n");
    }
    for (const auto [a, b, c] : faces) {
        bytes += is_binary ? raw('\3', a, b, c) : concat("3 ", a, " ", b, " ", c, "\n");
    }
    return bytes;
}

// The mesh is mirrored and doubled in x by its own node, and moved by that node's parent.
std::string gltf_json(std::string_view uri) {
    return concat(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [5, 0, 0], "children": [1]}, {"mesh": 0, "scale": [-2, 1, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5125, "count": 12, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48},
                        {"buffer": 0, "byteOffset": 48, "byteLength": 48}],
        "buffers": [{)",
                  uri, R"("byteLength": 96}]})");
}

std::string glb() {
    std::string json = gltf_json("");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    return concat("glTF", raw(2U, size + 124, size), "JSON", json, raw(96U, 0x4E4942U),
                  raw(corners, faces));
}

std::string fbx(const ScratchFolder& folder, const char* format) {
    Assimp::Importer importer;
    const aiScene* model = importer.ReadFileFromMemory(obj.data(), obj.size(), 0, "obj");
    EXPECT_EQ(Assimp::Exporter().Export(model, format, folder.path() / "made.fbx"), AI_SUCCESS);
    return folder.read("made.fbx");
}

std::string png(int bits, const std::vector<std::uint16_t>& samples) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = 3;
    image.height = 2;
    image.format = bits == 16 ? PNG_FORMAT_LINEAR_Y : PNG_FORMAT_GRAY;
    const std::vector<std::uint8_t> narrow(samples.begin(), samples.end());
    const void* pixels = bits == 16 ? static_cast<const void*>(samples.data()) : narrow.data();
    std::string bytes(1000, '\0');
    png_alloc_size_t size = bytes.size();
    EXPECT_NE(png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, nullptr), 0);
    return bytes.substr(0, size);
}

class MeshFormats : public ::testing::Test {
protected:
    Mesh read(const std::string& name, std::string_view bytes) {
        return read_mesh_file(folder.write(name, bytes));
    }

    std::string error(const std::string& name, std::string_view bytes) {
        return error_from([&] { read(name, bytes); });
    }

    ScratchFolder folder;
};

TEST_F(MeshFormats, AllGiveTheSameSolid) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.obj", std::string(obj)},
        {"lines.OBJ", concat("\xEF\xBB\xBF", obj, "l 1 2\np 3")},
        {"text.stl", stl(false)},
        {"binary.STL", stl(true)},
        {"padded.stl", stl(true) + "\r\n"},
        {"text.ply", ply(false)},
        {"binary.ply", ply(true)},
        {"binary.fbx", fbx(folder, "fbx")},
        {"text.fbx", fbx(folder, "fbxa")}};
    for (const auto& [name, bytes] : files) {
        const Mesh mesh = read(name, bytes);
        EXPECT_EQ(mesh.indices.size(), 12U) << name;
        EXPECT_NEAR(signed_volume(mesh), 1, 1e-6) << name;
        EXPECT_TRUE(near(mesh.size(), {1, 2, 3})) << name;
        EXPECT_EQ(mesh.warning, "") << name;
    }
}

TEST_F(MeshFormats, NodeTransformsApplyAndAMirrorStaysRightSideOut) {
    folder.write("tet.bin", raw(corners, faces));
    for (const Mesh& mesh :
         {read("a.gltf", gltf_json(R"("uri": "tet.bin",)")), read("a.GLB", glb())}) {
        EXPECT_NEAR(signed_volume(mesh), 2, 1e-6);
        EXPECT_EQ(std::ranges::max(mesh.vertices), 5);
    }
}

TEST_F(MeshFormats, AFileThatIsCutOffAnywhereIsRefused) {
    folder.write("tet.bin", raw(corners, faces));
    const std::vector<std::pair<std::string, std::string>> files{
        {"text.stl", stl(false)},  {"binary.stl", stl(true)},
        {"binary.ply", ply(true)}, {"text.ply", ply(false).substr(0, ply(false).size() - 1)},
        {"a.glb", glb()},          {"a.gltf", gltf_json(R"("uri": "tet.bin",)")}};
    for (const auto& [name, bytes] : files) {
        for (std::size_t size = bytes.size() - 1; size < bytes.size(); size -= 7) {
            EXPECT_TRUE(contains(error(name, bytes.substr(0, size)), name)) << size;
        }
    }
    for (const char* format : {"fbx", "fbxa"}) {
        const std::string bytes = fbx(folder, format);
        for (std::size_t tenths = 1; tenths < 10; ++tenths) {
            EXPECT_TRUE(
                contains(error("a.fbx", bytes.substr(0, bytes.size() * tenths / 10)), "fbx"));
        }
    }
    folder.write("tet.bin", raw(corners));
    EXPECT_TRUE(contains(error("a.gltf", gltf_json(R"("uri": "tet.bin",)")), "a.gltf"));
}

TEST_F(MeshFormats, AnObjIsRefusedWhereItsCutShows) {
    EXPECT_TRUE(contains(error("a.obj", ""), "empty"));
    EXPECT_TRUE(contains(error("a.obj", obj.substr(0, obj.size() - 3)), "cut off"));
    EXPECT_TRUE(contains(error("a.obj", obj.substr(0, obj.find("\nf 1 2 4"))), "cut off"));
    EXPECT_TRUE(contains(error("a.obj", obj.substr(0, obj.find("f 1"))), "cut off"));
    EXPECT_TRUE(contains(read("a.obj", obj.substr(0, obj.find("f 1 2 4"))).warning, "cut off"));
}

TEST_F(MeshFormats, DamageIsRefused) {
    EXPECT_TRUE(contains(error("a.obj", concat(obj, "f 1 2 9\n")), "damaged"));
    EXPECT_TRUE(contains(error("a.obj", concat(obj, "v nan 0 0\nf 1 2 5\n")), "finite"));
    EXPECT_TRUE(contains(error("a.blend", obj), ".obj, .stl"));
}

TEST_F(MeshFormats, PathsAreRelativeToTheSceneAndAHugeModelIsNoticed) {
    folder.write("models/a.obj", "v 0 0 0\nv 305 0 0\nv 0 1 0\nf 1 2 3\n");
    const auto warnings = [&](std::string_view more) {
        return Scene::load(
                   folder.write("a.toml", concat("[[body]]\nmesh = 'models\\a.obj'\n", more)))
            .specs()
            .warnings;
    };
    EXPECT_TRUE(contains(warnings("").at(0), "scale = 0.001"));
    EXPECT_TRUE(warnings("scale = 0.001").empty());
}

TEST_F(MeshFormats, HeightsKeepAllTheirBitsAndTakeNoGamma) {
    const HeightField fine =
        read_height_file(folder.write("a.png", png(16, {0, 1, 2, 3, 4, 65535})));
    EXPECT_EQ(std::pair(fine.columns, fine.rows), std::pair(3U, 2U));
    EXPECT_FLOAT_EQ(fine.samples[1], 1.F / 65535);
    EXPECT_FLOAT_EQ(fine.samples[5], 1);

    const std::string coarse = png(8, {0, 0, 0, 51, 51, 51});
    folder.write("a.png", coarse);
    const Simulation simulation =
        start("body = [{heights = 'a.png', size = [4, 5, 6]}]", folder.path());
    EXPECT_TRUE(near(state_of(simulation, "body1").bounds.max, {2, 1, 3}, 1e-5));

    const auto cut = folder.write("a.png", coarse.substr(0, coarse.size() - 20));
    EXPECT_TRUE(contains(error_from([&] { read_height_file(cut); }), "cut off"));
}

} // namespace
} // namespace scoria::scene
