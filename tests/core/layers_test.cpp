// Includes point one way, and what is outside the engine sees only its public headers.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

fs::path root() {
    return SCORIA_SOURCE_DIR;
}

// What each folder of src may include besides itself. "scoria" is the public headers.
std::map<std::string, Names> allowed() {
    return {{"core", {}},
            {"material", {"core"}},
            {"geometry", {"core"}},
            {"body", {"core", "material", "geometry"}},
            {"particles", {"core", "material", "geometry", "body"}},
            {"solid", {"core", "material", "geometry", "body"}},
            {"rigid", {"core", "material", "geometry", "body"}},
            {"heat", {"core", "material", "geometry", "body"}},
            {"fire", {"core", "material", "geometry", "body"}},
            {"water", {"core", "material", "geometry", "body"}},
            {"coupling",
             {"core", "material", "geometry", "body", "particles", "solid", "rigid", "heat", "fire",
              "water"}},
            {"world",
             {"core", "material", "geometry", "body", "particles", "solid", "rigid", "heat", "fire",
              "water", "coupling"}},
            {"api",
             {"core", "material", "geometry", "body", "particles", "solid", "rigid", "heat", "fire",
              "water", "coupling", "world", "scoria"}},
            {"brine", {"scoria"}},
            {"scene", {"scoria"}},
            {"render", {"scoria"}},
            {"sound", {"scoria"}}};
}

// Fails for each include under `folder` that reaches into a part of Scoria not among `permitted`.
int check_includes(const fs::path& folder, const Names& permitted) {
    int includes = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        std::ifstream file(entry.path());
        for (std::string line; entry.is_regular_file() && std::getline(file, line);) {
            if (!line.starts_with("#include")) {
                continue;
            }
            ++includes;
            const std::size_t start = line.find_first_of("\"<") + 1;
            const std::string part = line.substr(start, line.find('/', start) - start);
            const bool ours = part == "scoria" || part == ".." || allowed().contains(part);
            EXPECT_TRUE(!ours || permitted.contains(part)) << entry.path() << ": " << line;
        }
    }
    return includes;
}

TEST(Layers, EachIncludesOnlyThoseBelowIt) {
    for (const fs::directory_entry& entry : fs::directory_iterator(root() / "src")) {
        const std::string layer = entry.path().filename().string();
        if (entry.is_directory()) {
            ASSERT_TRUE(allowed().contains(layer)) << "give " << layer << " its place in this test";
            Names permitted = allowed().at(layer);
            permitted.insert(layer);
            EXPECT_GT(check_includes(entry.path(), permitted), 0) << layer;
        }
    }
}

TEST(Layers, ProgramsUseOnlyThePublicApi) {
    EXPECT_GT(check_includes(root() / "include", {"scoria"}), 0);
    EXPECT_GT(check_includes(root() / "examples", {"scoria"}), 0);
    if (fs::exists(root() / "apps")) {
        EXPECT_GT(check_includes(root() / "apps", {"scoria", "scene", "render", "sound"}), 0);
    }
}

} // namespace
