#include "cli/program.h"

namespace scoria::cli {
namespace {

using Commands = Program;
using SameBits = Program;

TEST_F(Commands, ListAndDescribe) {
    EXPECT_TRUE(scoria({"--version"}).out.starts_with("scoria 0."));
    EXPECT_TRUE(contains(scoria({"--help"}).out, "\n  scoria run pour\n"));
    EXPECT_TRUE(contains(scoria({"scenes"}).out, "\noil-and-water "));
    EXPECT_TRUE(contains(scoria({"materials", "--set", "materials.oil.density=777"}).out, " 777 "));
    const Outcome checked = scoria({"check", "dam-46"});
    EXPECT_EQ(checked.status, 0);
    EXPECT_TRUE(contains(checked.out, "97336 particles"));
    EXPECT_TRUE(contains(checked.out, "240 steps"));
}

TEST_F(Commands, SimdListNeedsNoSceneOrCommand) {
    const Outcome alone = scoria({"--simd", "list"});
    EXPECT_EQ(alone.status, 0);
    EXPECT_FALSE(alone.out.empty());
    EXPECT_EQ(scoria({"run", "--simd", "list"}).out, alone.out);
    EXPECT_EQ(scoria({"run", "pour", "--simd", "list"}).out, alone.out);
}

TEST_F(Commands, BadInputExitsWithTwoAndSaysWhy) {
    folder.write("bad.toml", "[world]\nrate = nan");
    const std::vector<std::pair<std::vector<std::string>, const char*>> mistakes{
        {{}, "Examples"},
        {{"run"}, "SCENE"},
        {{"run", "puor"}, "did you mean \"pour\"?"},
        {{"run", "absent.toml"}, "absent.toml: cannot read"},
        {{"check", "bad.toml"}, "bad.toml:2:8: world.rate"},
        {{"run", "pour", "--fast"}, "--fast"},
        {{"run", "pour", "--threads", "0"}, "--threads"},
        {{"run", "pour", "--duration", "-1"}, "--duration -1"},
        {{"run", "pour", "--device", "abacus"}, "--device"},
        {{"run", "pour", "--simd", "MMX"}, "--simd MMX"},
        {{"run", "pour", "--export"}, "--out"},
        {{"run", "pour", "--out", "o", "--export", "--every", "0"}, "--every"},
        {{"run", "pour", "--set", "world.rate"}, "KEY=VALUE"},
        {{"run", "pour", "--set", "world.rat=30"}, "did you mean \"rate\"?"},
        {{"run", "pour", "--set", "body.jog.material=oak"}, "did you mean \"jug\"?"},
        {{"bench", "slep"}, "sleep"}};
    for (const auto& [arguments, cause] : mistakes) {
        const Outcome outcome = scoria(arguments);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(contains(outcome.error, cause));
    }
}

TEST_F(Commands, SetIsTheSameAsEditingTheFile) {
    folder.write("a.toml", "liquid = [{ sphere = 0.1 }]");
    folder.write("b.toml", "world = { rate = 30, duration = 0.1 }\n"
                           "liquid = [{ sphere = 0.1, material = 'oil' }]");
    EXPECT_EQ(hash_of({"run", "--set", "world.rate=30", "a.toml", "--duration", ".1", "--set",
                       "liquid.0.material=\"oil\""}),
              hash_of({"run", "b.toml"}));
}

TEST_F(Commands, BenchTimesTheSameWorkAsRun) {
    folder.write("a.toml", "world.duration = 0.1\nliquid = [{ sphere = 0.1 }]");
    const Outcome outcome = scoria({"bench", "a.toml", "bowl", "--duration", "0.1", "--json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.out, hash_of({"run", "a.toml"})));
    EXPECT_TRUE(contains(outcome.out, "\"bowl\": {"));
}

TEST_F(SameBits, OnAnyThreadsAndEverySimdTarget) {
    folder.write("a.toml", busy_scene);
    const std::string hash = hash_of({"run", "a.toml", "--threads", "1"});
    for (const char* threads : {"2", "5"}) {
        EXPECT_EQ(hash_of({"run", "a.toml", "--threads", threads}), hash) << threads;
    }
    for (const std::string& target : split(scoria({"--simd", "list"}).out, '\n')) {
        const Outcome outcome = scoria({"run", "a.toml", "--simd", target});
        EXPECT_EQ(outcome.hash(), hash) << target;
        EXPECT_TRUE(contains(outcome.out, target + ","));
    }
    EXPECT_EQ(hash_of({"run", "a.toml", "--out", "out", "--export"}), hash);
    EXPECT_NE(hash_of({"run", "a.toml", "--set", "emitter.tap.flow=0.0011"}), hash);
}

// The saves fall before all actions, on the very step of some, and in the midst of others.
TEST_F(SameBits, AfterAChainOfSavesAndResumesInNewProcesses) {
    folder.write("a.toml", busy_scene);
    const std::string unbroken = hash_of({"run", "a.toml", "--out", "whole"});
    hash_of({"run", "a.toml", "--duration", "0", "--save", "s"});
    for (const char* time : {"0.2", "0.25", "0.5", "0.7", "0.75"}) {
        hash_of({"run", "a.toml", "--resume", "s", "--duration", time, "--save", "s"});
    }
    EXPECT_EQ(hash_of({"run", "a.toml", "--resume", "s", "--threads", "3", "--out", "rest"}),
              unbroken);
    const std::string rows = folder.read("rest/sensors.csv");
    EXPECT_TRUE(folder.read("whole/sensors.csv").ends_with(rows.substr(rows.find("\n0.75,"))));
}

TEST_F(Commands, ASaveThatIsDamagedOrFromAnotherSceneIsRefused) {
    folder.write("a.toml", busy_scene);
    hash_of({"run", "a.toml", "--duration", "0.1", "--save", "good"});
    std::string bytes = folder.read("good");
    folder.write("short", bytes.substr(0, bytes.size() / 2));
    bytes[bytes.size() / 2] ^= 1;
    folder.write("flipped", bytes);
    for (const std::string name : {"short", "flipped", "absent", "a.toml"}) {
        const Outcome outcome = scoria({"run", "a.toml", "--resume", name});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(outcome.error.starts_with(name + ": ")) << outcome.error;
    }
    const Outcome other = scoria({"run", "a.toml", "--resume", "good", "--set", "world.seed=2"});
    EXPECT_EQ(other.status, 2);
    EXPECT_TRUE(contains(other.error, "another scene"));
    EXPECT_TRUE(contains(scoria({"run", "a.toml", "--resume", "good", "--duration", "0"}).error,
                         "past the duration"));
}

} // namespace
} // namespace scoria::cli
