// Files as people and Windows save them give the clean file's world, or a message with the cause.

#include "scene/helpers.h"

#include <clocale>

namespace scoria::scene {
namespace {

constexpr std::string_view sample = R"(# Un cube qui fond
[materials.aluminium]
friction = 0.25

[[body]]
name = "cube"
material = "aluminium"
mesh = "modèles 3d/cube.obj"
position = [0, 0.01, 0]

[[body]]
material = "oak"
motion = "fixed"
tets = "modèles 3d/tet.ktet.json"
position = [1, 0, 0]

[[sensor]]
body = "cube"
)";

constexpr std::string_view corners = "v 0 0 0\nv 0.2 0 0\nv 0.2 0.2 0\nv 0 0.2 0\n"
                                     "v 0 0 0.2\nv 0.2 0 0.2\nv 0.2 0.2 0.2\nv 0 0.2 0.2\n";
constexpr std::string_view quads =
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
constexpr std::string_view tet = "{\"vertices\": [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0], [0, 0, "
                                 "0.1]],\n\"tets\": [[0, 1, 2, 3]]}\n";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result(text);
    for (auto at = result.find(from); at != std::string::npos;
         at = result.find(from, at + to.size())) {
        result.replace(at, from.size(), to);
    }
    return result;
}

std::string in_utf16(std::string_view text, bool is_big_endian) {
    std::string bytes;
    for (const char16_t unit :
         u"\uFEFF" + std::filesystem::path(std::u8string(text.begin(), text.end())).u16string()) {
        const auto high = static_cast<char>(unit >> 8U), low = static_cast<char>(unit);
        bytes += is_big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

std::vector<std::string> as_saved(std::string_view text) {
    const std::string windows = replaced(text, "\n", "\r\n");
    return {windows, "\xEF\xBB\xBF" + windows, replaced(text, "\n", "\r"), in_utf16(windows, false),
            in_utf16(text, true)};
}

class Variants : public ::testing::Test {
protected:
    Simulation run(std::string_view scene, std::string_view cube_text,
                   std::string_view tet_text = tet) {
        folder.write("modèles 3d/cube.obj", cube_text);
        folder.write("modèles 3d/tet.ktet.json", tet_text);
        Simulation simulation(Scene::load(folder.write("scène.toml", scene)), {.threads = 1});
        run_until(simulation, 0.1);
        return simulation;
    }

    ScratchFolder folder;
    std::string cube = concat(corners, quads);
    std::uint64_t clean = run(sample, cube).hash();
};

TEST_F(Variants, EncodingsAndLineEndingsChangeNothing) {
    for (const std::string& scene : as_saved(sample)) {
        EXPECT_EQ(run(scene, cube).hash(), clean);
    }
    for (const std::string& text : as_saved(cube)) {
        EXPECT_EQ(run(sample, text).hash(), clean);
    }
    for (const std::string& text : as_saved(tet)) {
        EXPECT_EQ(run(sample, cube, text).hash(), clean);
    }
    const std::string long_note = concat("#", replaced(std::string(5000, 'x'), "x", "🌋"), "\n");
    EXPECT_EQ(run(in_utf16(concat(long_note, sample), false), cube).hash(), clean);
    EXPECT_TRUE(contains(error_of(in_utf16(sample, false).substr(2)), "save it as UTF-8"));
}

TEST_F(Variants, PathsAndNamesMayBeSpeltAsOnWindowsOrInAmerica) {
    for (const auto& [from, to] : {std::pair("3d/", "3d\\\\"),
                                   {"3d/cube.obj", "3D\\\\Cube.OBJ"},
                                   {"\"aluminium", "\"Aluminum"},
                                   {"materials.aluminium", "materials.ALUMINUM"},
                                   {"\"fixed", "\"Fixed"},
                                   {"body = \"cube", "body = \"Cube"}}) {
        EXPECT_EQ(run(replaced(sample, from, to), cube).hash(), clean) << to;
    }
    folder.write("more scenes/mine.toml", R"(extends = '..\Scène.toml')");
    Simulation extended(Scene::load(folder.path() / "more scenes/mine.toml"), {.threads = 1});
    run_until(extended, 0.1);
    EXPECT_EQ(extended.hash(), clean);
    EXPECT_EQ(Scene::load("Water_Wheel").name(), "water-wheel");
}

TEST_F(Variants, ABodyIsFoundInAnyCaseByASettingAndByASceneThatExtends) {
    folder.write("other.toml", "extends = 'scène'\nbody = [{ name = 'Cube', material = 'oak' }]");
    const std::array settings{parse_setting("body.CUBE.material=oak")};
    for (const Scene& scene : {Scene::load(folder.path() / "other.toml"),
                               Scene::load(folder.path() / "scène.toml", settings)}) {
        EXPECT_EQ(scene.specs().bodies.size(), 2U);
        EXPECT_EQ(scene.specs().body("cube").matter.substance, "oak");
    }
    EXPECT_EQ(Scene::load("Melt-Aluminum").name(), "melt-aluminium");
}

TEST_F(Variants, AllThatNamesABodyMayDoSoInAnyCase) {
    constexpr std::string_view scene = R"(
        body = [{ name = "door", material = "oak", box = [0.3, 0.3, 0.1], position = [0, 1, 0] }]
        joint = [{ kind = "hinge", bodies = ["NAME"], point = [-0.15, 1, 0] }]
        emitter = [{ on = "NAME", position = [0, 1, 0] }]
        drain = [{ on = "NAME", sphere = 0.1, position = [1, 0, 0] }]
        sensor = [{ body = "NAME" }, { on = "NAME", point = [0, 1, 0] }]
        action = [{ do = "force", body = "NAME", force = [0, 0, 1] },
                  { do = "heat", on = "NAME", sphere = 0.1, power = 1 },
                  { do = "set", key = "body.NAME.velocity", value = [0, 0, 1] }]
    )";
    EXPECT_EQ(run(replaced(scene, "NAME", "Door"), cube).hash(),
              run(replaced(scene, "NAME", "door"), cube).hash());
}

TEST_F(Variants, ALoneBackslashInDoubleQuotesIsExplained) {
    for (const char* path : {"3d\\cube.obj", "3d\\Users.obj", "3d\\tab.obj", "3d\\new.obj"}) {
        EXPECT_TRUE(contains(error_from([&] { run(replaced(sample, "3d/cube.obj", path), cube); }),
                             "single quotes"));
    }
}

TEST_F(Variants, NoLineOfAnObjIsSkippedForItsLayout) {
    for (const std::string& text :
         {replaced(cube, "\nf 2", "\n  f 2"), "\t" + replaced(cube, "\n", "\n\t"),
          replaced(cube, "\n", " # 1 2\n\n"), concat(replaced(corners, "\n", " 1 0 0 1\n"), quads),
          replaced(cube, "f 5 6 ", "f 5 6 \\\n  ")}) {
        EXPECT_EQ(run(sample, text).hash(), clean) << text;
    }
}

TEST_F(Variants, TextModelsMayHaveBlankLinesAndCapitals) {
    const auto mass_of = [&](const std::string& name, std::string_view text) {
        folder.write(name, text);
        return state_of(
                   start(concat("body = [{ name = 'it', material = 'oak', mesh = '", name, "' }]"),
                         folder.path()),
                   "it")
            .mass;
    };
    const std::string ply =
        "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
        "property float z\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
        "0 0 0\n1 0 0\n0 1 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
    const double mass = mass_of("a.ply", ply);
    EXPECT_EQ(mass_of("a.ply", replaced(ply, " 0\n", " 0\n \n")), mass);
    EXPECT_EQ(mass_of("a.ply", replaced(ply, "\n3 ", "\n\n\t3 ")), mass);
    EXPECT_TRUE(contains(error_from([&] { mass_of("a.ply", replaced(ply, "1 0 0", "1 0\n0")); }),
                         "a.ply:11: this line has fewer numbers"));

    std::string stl = "\n\nSOLID PART\n";
    for (const char* face :
         {"0 0 0,0 1 0,1 0 0", "0 0 0,1 0 0,0 0 1", "0 0 0,0 0 1,0 1 0", "1 0 0,0 1 0,0 0 1"}) {
        stl += concat("FACET NORMAL 0 0 0\nOUTER LOOP\nVERTEX ", replaced(face, ",", "\nVERTEX "),
                      "\nENDLOOP\nENDFACET\n");
    }
    EXPECT_NEAR(mass_of("a.stl", stl + "ENDSOLID PART\n"), mass, 1e-6);
}

TEST_F(Variants, AGltfFindsItsBufferByAUriOrInAnotherCase) {
    const std::array<float, 9> triangle{0, 0, 0, 2, 0, 0, 0, 1, 0};
    folder.write("my model.bin", {reinterpret_cast<const char*>(triangle.data()), sizeof triangle});
    constexpr std::string_view gltf = R"({"asset": {"version": "2.0"}, "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "my%20model.bin", "byteLength": 36}]}
    )";
    std::vector<std::string> texts = as_saved(gltf);
    texts.push_back(replaced(gltf, "my%20model.bin", "My Model.BIN"));
    for (const std::string& text : texts) {
        folder.write("my model.gltf", text);
        EXPECT_TRUE(near(Assets(folder.path()).mesh("my model.gltf")->size(), {2, 1, 0}));
    }
}

TEST_F(Variants, WhatCouldMeanTwoThingsIsRefused) {
    folder.write("modèles 3d/CUBE.obj", cube);
    EXPECT_TRUE(contains(error_from([&] { run(replaced(sample, "cube.obj", "Cube.obj"), cube); }),
                         "only in letter case"));
    EXPECT_TRUE(
        contains(error_of("materials = { Aluminum = {}, aluminium = {} }"), "same material"));
    EXPECT_TRUE(
        contains(error_from([&] { run(sample, cube, replaced(tet, "{", "{\"tets\": [],")); }),
                 "\"tets\" twice"));
}

TEST_F(Variants, ALocaleWithADecimalCommaChangesNothing) {
    const std::string before = std::setlocale(LC_ALL, nullptr);
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) {
        GTEST_SKIP() << "this machine has no locale de_DE.UTF-8";
    }
    const Simulation simulation = run(sample, cube);
    const std::string row = sensor_row(simulation);
    std::setlocale(LC_ALL, before.c_str());
    EXPECT_EQ(simulation.hash(), clean);
    EXPECT_EQ(row, sensor_row(simulation));
}

TEST_F(Variants, AMeshIsTheSameSolidHoweverItsFacesAreWritten) {
    const scoria_body_state whole = state_of(run(sample, cube), "cube");
    for (const std::string& text :
         {concat("mtllib missing.mtl\nusemtl wood\n", cube), replaced(cube, "0.2", ".2"),
          concat(corners, "f -8 -5 -6 -7\nf -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\n",
                 "f -6 -5 -1 -2\nf -5 -8 -4 -1\n"),
          concat(corners, "f 2 3 4 1\nf 8 7 6 5\nf 5 6 2 1\nf 6 7 3 2\nf 7 8 4 3\nf 8 5 1 4\n"),
          replaced(replaced(cube, "f 5 6 7 8", "f 8 7 6 5"), "f 1 2 6 5", "f 5 6 2 1")}) {
        const scoria_body_state found = state_of(run(sample, text), "cube");
        EXPECT_NEAR(found.mass, whole.mass, 1e-6) << text;
        EXPECT_TRUE(near(found.center_of_mass, whole.center_of_mass, 1e-4)) << text;
    }
}

TEST(Accents, OutsideQuotesAreRefusedAndInsideThemKept) {
    EXPECT_TRUE(contains(error_of("é = 1"), "test.toml:1:1: not valid TOML"));
    EXPECT_TRUE(contains(error_of("description = é"), "test.toml:1:15: not valid TOML"));
    EXPECT_EQ(start("description = \"\"\"caf\\\n  é\"\"\"").specs().description, "café");
}

TEST(EmptyScene, RunsWithAWarning) {
    const ScratchFolder folder;
    EXPECT_TRUE(
        contains(Scene::load(folder.write("a.toml", "")).specs().warnings.at(0), "is empty"));
}

TEST(SensorNames, StayTextInASpreadsheet) {
    const Simulation simulation =
        start(R"(sensor = [{ name = "=1+1", from = [0, 0, 0], to = [0, 1, 0] },
        { name = '@a,"b"', point = [0, 0, 0] }, { name = "a-b", point = [0, 0, 0] }])");
    EXPECT_EQ(sensor_header(simulation.specs()),
              R"(time,'=1+1.wet,'=1+1.reach,"'@a,""b"".pressure","'@a,""b"".temperature",)"
              "a-b.pressure,a-b.temperature\n");
}

} // namespace
} // namespace scoria::scene
