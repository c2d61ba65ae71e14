#include "scene/helpers.h"
#include "stage/box.h"
#include "stage/png.h"
#include "stage/stage.h"

#include <cstdio>

#include <jpeglib.h>

namespace scoria::stage {
namespace {

using render::Model;
using scene::concat;
using scene::contains;
using scene::raw;

render::Image two_by_two() {
    return {{2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255}};
}

// Orange above blue, 32 pixels a side.
std::string jpeg_bytes() {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    std::string bytes(4096, '\0');
    auto* start = reinterpret_cast<unsigned char*>(bytes.data());
    unsigned long size = bytes.size();
    jpeg_mem_dest(&jpeg, &start, &size);
    jpeg.image_width = jpeg.image_height = 32;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < 32; ++y) {
        std::vector<std::uint32_t> pixels(32, y < 16 ? 0x2080F0 : 0xF04010);
        auto* row = reinterpret_cast<JSAMPROW>(pixels.data());
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    bytes.resize(size);
    return bytes;
}

// A tetrahedron in a node that moves it. A corner's u and v are its x and half its y. `held` is
// buffer view 3.
std::string glb(std::string_view material, std::string_view image, const std::string& held = "") {
    std::string data = raw(0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 2.F, 0.F, 0.F, 0.F, 3.F) +
                       raw(0.F, 0.F, 1.F, 0.F, 0.F, 1.F, 0.F, 0.F) +
                       raw(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3) + held;
    data.resize(data.size() / 4 * 4 + 4);
    std::string json = concat(
        R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "extensionsUsed": ["KHR_texture_transform"],
        "nodes": [{"mesh": 0, "translation": [0, 0, 1]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"},
                      {"bufferView": 2, "componentType": 5125, "count": 12, "type": "SCALAR"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2)",
        material.empty() ? "" : R"(, "material": 0)", R"(}]}], "materials": [)", material,
        R"(], "textures": [{"source": 0}], "images": [)", image, R"(],
        "bufferViews": [{"buffer": 0, "byteLength": 48},
                        {"buffer": 0, "byteOffset": 48, "byteLength": 32},
                        {"buffer": 0, "byteOffset": 80, "byteLength": 48},
                        {"buffer": 0, "byteOffset": 128, "byteLength": )",
        held.size(), R"(}], "buffers": [{"byteLength": )", data.size(), "}]}");
    json.resize(json.size() / 4 * 4 + 4, ' ');
    const auto count = [](std::size_t size) { return raw(static_cast<std::uint32_t>(size)); };
    return "glTF" + count(2) + count(28 + json.size() + data.size()) + count(json.size()) + "JSON" +
           json + count(data.size()) + std::string("BIN\0", 4) + data;
}

constexpr std::string_view textured = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
    "baseColorFactor": [0.5, 0.25, 1, 1], "metallicFactor": 0.75, "roughnessFactor": 0.125}})";
constexpr std::string_view held_inside = R"({"bufferView": 3, "mimeType": "image/png"})";

constexpr std::string_view obj = "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n"
                                 "vt 0 1\nvt 1 1\nvt 0 0\n"
                                 "f 1/1 3/3 2/2\nf 1/1 2/2 4/1\nf 1/1 4/1 3/3\nf 2/2 3/3 4/1\n";

scoria_vec3 widened(const std::array<float, 3>& vector) {
    return {vector[0], vector[1], vector[2]};
}

class LooksOf : public ::testing::Test {
protected:
    /// Of a body with these keys, which must lie where its collider does.
    std::shared_ptr<const Model> model_of(const std::string& keys,
                                          const std::filesystem::path& where = {}) {
        const scene::Simulation simulation =
            scene::start("[[body]]\nname = 'it'\n" + keys, where.empty() ? folder.path() : where);
        warnings.clear();
        std::shared_ptr<const Model> model = looks_of(simulation.specs(), warnings).models["it"];
        if (model) {
            Box box;
            for (const Model::Vertex& vertex : model->vertices) {
                box.add(widened(vertex.position));
            }
            const scoria_bounds bounds = scene::state_of(simulation, "it").bounds;
            EXPECT_TRUE(scene::near(box.min, bounds.min, 1e-4)) << keys;
            EXPECT_TRUE(scene::near(box.max, bounds.max, 1e-4)) << keys;
        }
        return model;
    }

    Model::Patch patch_of(const std::string& file, const std::string& bytes) {
        folder.write(file, bytes);
        const std::shared_ptr<const Model> model = model_of(concat("mesh = '", file, "'"));
        return model ? model->patches.at(0) : throw std::runtime_error("it has no model");
    }

    testing::ScratchFolder folder;
    std::vector<std::string> warnings;
};

TEST_F(LooksOf, AGltfHasItsMaterialAndItsImagesInsideOrBeside) {
    const Model::Patch inside =
        patch_of("a.glb", glb(textured, held_inside, encode_png(two_by_two())));
    EXPECT_EQ(inside.color, (std::array<float, 4>{0.5, 0.25, 1, 1}));
    EXPECT_EQ(inside.metallic, 0.75F);
    EXPECT_EQ(inside.roughness, 0.125F);
    EXPECT_EQ(inside.index_count, 12U);
    ASSERT_TRUE(inside.color_map);
    EXPECT_EQ(inside.color_map->rgba, two_by_two().rgba);

    folder.write("in/my maps/a.jpg", jpeg_bytes());
    const Model::Patch beside =
        patch_of("in/b.glb", glb(textured, R"({"uri": "my%20maps/a.jpg"})"));
    ASSERT_TRUE(beside.color_map);
    EXPECT_EQ(beside.color_map->size, (render::Size{32, 32}));
    EXPECT_NEAR(beside.color_map->rgba[0], 0xF0, 4);
    EXPECT_NEAR(beside.color_map->rgba[4 * 32 * 31 + 2], 0xF0, 4);
    EXPECT_TRUE(warnings.empty());
}

TEST_F(LooksOf, ImagesLieAsTheirFormatSays) {
    const auto expect_mapping = [&](const char* file, auto wanted) {
        const std::shared_ptr<const Model> model = model_of(concat("mesh = '", file, "'"));
        ASSERT_TRUE(model && model->patches.at(0).color_map) << file;
        for (const Model::Vertex& vertex : model->vertices) {
            const std::array<double, 2> uv = wanted(vertex.position[0], vertex.position[1] / 2);
            EXPECT_NEAR(vertex.uv[0], uv[0], 1e-5) << file;
            EXPECT_NEAR(vertex.uv[1], uv[1], 1e-5) << file;
        }
    };
    const auto unchanged = [](double u, double v) { return std::array{u, v}; };
    write_png(folder.path() / "a.png", two_by_two());
    folder.write("a.mtl", "newmtl paint\nmap_Kd C:\\artist\\a.png\n");
    folder.write("a.obj", obj);
    expect_mapping("a.obj", unchanged);
    folder.write("a.glb", glb(textured, R"({"uri": "a.png"})"));
    expect_mapping("a.glb", unchanged);

    folder.write("moved.glb", glb(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform":
                       {"offset": [0.1, 0.2], "rotation": 0.5, "scale": [2, 3]}}}}})",
                                  R"({"uri": "a.png"})"));
    expect_mapping("moved.glb", [](double u, double v) {
        const double cosine = std::cos(0.5), sine = std::sin(0.5);
        return std::array{0.1 + cosine * 2 * u + sine * 3 * v, 0.2 - sine * 2 * u + cosine * 3 * v};
    });
}

TEST_F(LooksOf, AModelIsScaledAndStoodUpLikeItsCollider) {
    folder.write("a.glb", glb(textured, held_inside, encode_png(two_by_two())));
    const std::shared_ptr<const Model> model =
        model_of("mesh = 'a.glb'\nscale = [0.1, 0.5, 0.2]\nup = 'z'");
    ASSERT_TRUE(model);
    for (std::size_t corner = 0; corner < model->indices.size(); corner += 3) {
        const auto point = [&](std::size_t next) {
            return widened(model->vertices[model->indices[corner + next]].position);
        };
        const scoria_vec3 area = scene::cross(point(1) - point(0), point(2) - point(0));
        EXPECT_TRUE(scene::near(widened(model->vertices[model->indices[corner]].normal),
                                area * (1 / scene::length(area)), 1e-5));
    }
    EXPECT_TRUE(model_of(R"(scale = 0.5
        parts = [{ mesh = 'a.glb', scale = 0.2, rotation = [0, 90, 0], position = [1, 0, 0] },
                 { mesh = 'a.glb', scale = 0.1, up = 'z' }])"));
    EXPECT_FALSE(model_of("parts = [{ mesh = 'a.glb', scale = 0.1 }, { sphere = 0.1 }]"));
}

TEST_F(LooksOf, AMissingOrDamagedImageIsOnlyAWarning) {
    const std::string png = encode_png(two_by_two()), jpeg = jpeg_bytes();
    folder.write("cut.jpg", jpeg.substr(0, jpeg.size() - 12));
    folder.write("words.png", "not a picture");
    const std::vector<std::pair<std::string, const char*>> faults{
        {glb(textured, R"({"uri": "absent.png"})"), "\"absent.png\" is left out: there is no such"},
        {glb(textured, R"({"uri": "cut.jpg"})"), "\"cut.jpg\" is left out: it is not a whole JPEG"},
        {glb(textured, R"({"uri": "words.png"})"), "neither a PNG nor a JPEG"},
        {glb(textured, held_inside, png.substr(0, png.size() - 24)), "it is not a whole PNG"}};
    for (const auto& [bytes, cause] : faults) {
        const Model::Patch patch = patch_of("a.glb", bytes);
        EXPECT_FALSE(patch.color_map);
        EXPECT_EQ(patch.color[0], 0.5F);
        ASSERT_EQ(warnings.size(), 1U) << cause;
        EXPECT_TRUE(contains(warnings[0], "a.glb: its texture "));
        EXPECT_TRUE(contains(warnings[0], cause));
    }
}

TEST_F(LooksOf, AMeshWithNoLookOfItsOwnIsLeftToItsMaterial) {
    folder.write("bare.glb", glb("", R"({"uri": "unused.png"})"));
    EXPECT_FALSE(model_of("mesh = 'bare.glb'"));
    EXPECT_TRUE(warnings.empty());

    folder.write("a.obj", obj);
    EXPECT_FALSE(model_of("mesh = 'a.obj'"));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(contains(warnings[0], "a.mtl"));

    folder.write("a.mtl", "newmtl paint\nKd 0.8 0.8 0.8\n");
    EXPECT_FALSE(model_of("mesh = 'a.obj'"));
    folder.write("a.mtl", "newmtl paint\nKd 1 0.5 0\n");
    EXPECT_NEAR(patch_of("a.obj", std::string(obj)).color[1], 0.214, 1e-3); // From sRGB.
}

TEST_F(LooksOf, ARealGameModelFindsItsTexture) {
    const std::filesystem::path meshes = SCORIA_SOURCE_DIR "/../shared/meshes";
    if (!std::filesystem::exists(meshes / "vehicle-truck-red.glb")) {
        GTEST_SKIP() << "there is no truck in " << meshes;
    }
    const std::shared_ptr<const Model> model = model_of("mesh = 'vehicle-truck-red.glb'", meshes);
    ASSERT_TRUE(model);
    EXPECT_TRUE(warnings.empty());
    EXPECT_EQ(model->indices.size(), 3U * 946);
    ASSERT_TRUE(model->patches.at(0).color_map);
    EXPECT_EQ(model->patches.back().color_map, model->patches[0].color_map);
}

TEST_F(LooksOf, ANewMaterialLooksLikeItsAncestor) {
    const scene::Scene scene("materials.syrup.base = 'honey'", "a.toml");
    EXPECT_EQ(looks_of(scene.specs(), warnings).like["syrup"], "honey");
}

} // namespace
} // namespace scoria::stage
