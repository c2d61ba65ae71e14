#include "cli/program.h"

#include <nlohmann/json.hpp>

#include <csignal>
#include <cstring>
#include <thread>

namespace scoria::cli {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;
using Outputs = Program;

TEST_F(Outputs, TheReportHasEveryKeyAndItsLedgerCloses) {
    folder.write("a.toml", busy_scene);
    const Outcome outcome =
        scoria({"run", "a.toml", "--duration", "0.6", "--threads", "2", "--out", "deep/out"});
    ASSERT_EQ(outcome.status, 0);
    EXPECT_FALSE(contains(outcome.error, "\r")) << "a progress bar is only for a terminal";
    EXPECT_EQ(names_in("deep/out"), (Names{"events.jsonl", "report.json", "sensors.csv"}));

    const Json report = Json::parse(folder.read("deep/out/report.json"));
    for (
        const std::string& key : split(
            "/time /simd /stage_ms /warnings /step_ms/mean /step_ms/median /step_ms/p99 "
            "/step_ms/max /particles/count /particles/awake /particles/max_speed /water/mass "
            "/water/awake_cells /materials/oil/solid /materials/oil/liquid /materials/oil/boiled "
            "/materials/oil/burnt /materials/oil/temperature /bodies/rock/mass "
            "/bodies/rock/position/2 /bodies/rock/velocity/2 /bodies/rock/min/2 /bodies/rock/max/2 "
            "/bodies/rock/temperature /bodies/rock/pieces /bodies/rock/asleep /bodies/rock/burning "
            "/memory/bytes /memory/allocations /memory/last_allocating_step",
            ' ')) {
        EXPECT_TRUE(report.contains(Json::json_pointer(key))) << key;
    }
    EXPECT_EQ(report["steps"], 36);
    EXPECT_EQ(report["hash"], outcome.hash());
    EXPECT_EQ(report["device"], "cpu");
    EXPECT_EQ(report["threads"], 2);
    EXPECT_EQ(report["materials"]["basalt"]["solid"], report["bodies"]["rock"]["mass"]);
    for (const char* name : {"mass", "heat"}) {
        const auto entry = [&](const char* key) { return report[name].at(key).get<double>(); };
        EXPECT_NE(entry("added"), 0);
        EXPECT_NEAR(entry("initial") + entry("added") - entry("removed"), entry("now"),
                    1e-6 * std::abs(entry("now")));
    }

    int entries = 0;
    for (const std::string& line : split(folder.read("deep/out/events.jsonl"), '\n')) {
        const Json event = Json::parse(line);
        EXPECT_GT(event.at("time"), 0);
        entries += event.at("type") == "enter" && event.at("sensor") == "oil" ? 1 : 0;
    }
    EXPECT_EQ(entries, 1);
}

TEST_F(Outputs, SensorsHaveARowAStepAndKeepMicronsFiftyKilometresOut) {
    folder.write("a.toml", R"(
        world = { rate = 10, duration = 0.2 }
        body = [{ sphere = 1, position = [50000, 2, 0], velocity = [0.00001, 0, 0] }]
        sensor = [{ name = "s", body = "body1" }])");
    hash_of({"run", "a.toml", "--out", "out"});
    const Names rows = split(folder.read("out/sensors.csv"), '\n');
    ASSERT_EQ(rows.size(), 4U);
    EXPECT_EQ(rows[0], "time,s.x,s.y,s.z,s.mass,s.temperature,s.tilt,s.burning");
    EXPECT_TRUE(rows[1].starts_with("0,50000,2,0,")) << rows[1];
    EXPECT_TRUE(rows[3].starts_with("0.2,50000.000002,2,0,")) << rows[3];
}

TEST_F(Outputs, FramesAreBinaryPlyAtTheStartEachIntervalAndTheEnd) {
    folder.write("a.toml", R"(
        world = { duration = 0.25, gravity = [0, 0, 0] }
        liquid = [{ box = [0.02, 0.02, 0.02], position = [1, 2, 3], velocity = [4, 0, 0], temperature = 30 }]
        body = [{ box = [1, 1, 1] }])");
    hash_of({"run", "a.toml", "--out", "out", "--export"});
    EXPECT_EQ(names_in("out/frames").size(), 3U * 4);

    const std::string header =
        "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty float x\n"
        "property float y\nproperty float z\nproperty float vx\nproperty float vy\n"
        "property float vz\nproperty float temperature\nproperty uchar material\nend_header\n";
    const std::string last = folder.read("out/frames/particles_0003.ply");
    ASSERT_TRUE(last.starts_with(header));
    ASSERT_EQ(last.size(), header.size() + 29);
    std::array<float, 7> found{};
    std::memcpy(found.data(), &last[header.size()], sizeof found);
    const std::array<float, 7> expected{2, 2, 3, 4, 0, 0, 30};
    for (std::size_t i = 0; i < found.size(); ++i) {
        EXPECT_NEAR(found[i], expected[i], 0.01) << i;
    }
    EXPECT_TRUE(contains(folder.read("out/frames/bodies_0000.ply"), "element face 12\n"));
    EXPECT_TRUE(contains(folder.read("out/frames/water_0000.ply"), "element face 0\n"));

    // A shorter run leaves none of the longer one's frames, and spares what is not a frame.
    folder.write("out/frames/mine.ply", "");
    hash_of({"run", "a.toml", "--out", "out", "--export", "--every", "0.25"});
    EXPECT_EQ(names_in("out/frames").size(), 3U * 2 + 1);
    EXPECT_TRUE(folder.has("out/frames/mine.ply"));
}

TEST_F(Outputs, GridWaterIsExportedAsOneClosedMesh) {
    folder.write("a.toml", R"(
        world = { duration = 0.05, gravity = [0, 0, 0], floor = false }
        liquid = [{ solver = "grid", sphere = 1 }])");
    hash_of({"run", "a.toml", "--out", "out", "--export"});
    const std::string file = folder.read("out/frames/water_0000.ply");
    const auto count_of = [&](const std::string& element) {
        return std::stoi(file.substr(file.find(element) + element.size(), 10));
    };
    EXPECT_GT(count_of("element face "), 300);
    EXPECT_EQ(count_of("element vertex ") - count_of("element face ") / 2, 2); // Euler's formula.
    EXPECT_TRUE(contains(scoria({"check", "a.toml"}).out, "water on the grid"));
}

TEST_F(Outputs, ATurnedBodyHasTightBounds) {
    folder.write("a.toml", "body = [{ name = 'ball', sphere = 0.5, rotation = [30, 40, 50] }]");
    ASSERT_EQ(scoria({"run", "a.toml", "--duration", "0.1", "--out", "out"}).status, 0);
    const Json ball = Json::parse(folder.read("out/report.json"))["bodies"]["ball"];
    EXPECT_NEAR(ball["min"][1].get<double>(), -0.5, 0.005);
    EXPECT_NEAR(ball["max"][0].get<double>(), 0.5, 0.005);
}

TEST_F(Outputs, AFailureLeavesWhatWasThere) {
    const Names old{"out/frames/water_0000.ply", "out/report.json", "out/sensors.csv", "save"};
    for (const std::string& name : old) {
        folder.write(name, "old");
    }
    folder.write("huge.toml", "liquid = [{ box = [20, 40, 20] }]");
    folder.write("endless.toml", "world.duration = 1e6");
    EXPECT_EQ(scoria({"run", "huge.toml", "--out", "out", "--export", "--save", "save"}).status, 2);

    // These would never end if the output were tried only after the run.
    EXPECT_EQ(scoria({"run", "endless.toml", "--out", "save/out"}).status, 1);
    const Outcome outcome =
        scoria({"run", "endless.toml", "--out", "out", "--export", "--save", "absent/save"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.error, "absent/save: cannot write"));

    for (const std::string& name : old) {
        EXPECT_EQ(folder.read(name), "old") << name;
    }
    EXPECT_EQ(names_in("out"), (Names{"frames", "report.json", "sensors.csv"}));
    EXPECT_EQ(names_in("out/frames"), Names{"water_0000.ply"});
}

TEST_F(Outputs, ASaveTakesThePlaceOfNoInputOrOtherOutput) {
    folder.write("base.toml", "world.duration = 0");
    folder.write("a.toml", "extends = 'base.toml'");
    for (const char* name : {"./a.toml", "base.toml", "out/report.json", "a.wav"}) {
        const Outcome outcome =
            scoria({"run", "a.toml", "--out", "out", "--sound", "a.wav", "--save", name});
        EXPECT_EQ(outcome.status, 2) << name;
        EXPECT_TRUE(contains(outcome.error, "a name of its own"));
    }
    EXPECT_EQ(folder.read("base.toml"), "world.duration = 0");
}

TEST_F(Outputs, AnInterruptedRunLeavesThemWhole) {
    folder.write("a.toml", "world.duration = 1e6\nliquid = [{ sphere = 0.1 }]");
    const pid_t process = launch({"run", "a.toml", "--out", "out", "--save", "save"});
    for (int tries = 0; tries < 3000 && !folder.has("out"); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    kill(process, SIGINT);
    const Outcome outcome = wait_for(process);
    ASSERT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.error, "interrupted"));

    const Json report = Json::parse(folder.read("out/report.json"));
    EXPECT_EQ(split(folder.read("out/sensors.csv"), '\n').size(),
              report["steps"].get<std::size_t>() + 2);
    EXPECT_EQ(hash_of({"run", "a.toml", "--resume", "save", "--duration", report["time"].dump()}),
              report["hash"].get<std::string>());
}

} // namespace
} // namespace scoria::cli
