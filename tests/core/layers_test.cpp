// Includes point one way, and what is outside the engine sees only its public headers.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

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
            {"gpu", {"core", "material", "geometry", "body", "particles", "api", "scoria"}},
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

// Two types of one name would share the code of their vectors and spans, whatever their sizes.
TEST(Layers, NoTwoHeadersDefineOneType) {
    std::map<std::string, fs::path> homes;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root() / "src")) {
        std::ifstream file(entry.path());
        std::string space;
        for (std::string line; entry.path().extension() == ".h" && std::getline(file, line);) {
            std::istringstream words(line);
            std::string kind;
            std::string name;
            words >> kind >> name;
            space = line.starts_with("namespace scoria") ? name : space;
            if ((line.starts_with("struct ") || line.starts_with("class ")) &&
                line.ends_with('{') && !name.starts_with("alignas")) {
                const auto [home, is_new] = homes.emplace((space + ' ').append(name), entry.path());
                EXPECT_TRUE(is_new) << name << " is in " << home->second << " and " << entry.path();
            }
        }
    }
    EXPECT_GT(homes.size(), 100U);
}

TEST(Layers, ProgramsUseOnlyThePublicApi) {
    EXPECT_GT(check_includes(root() / "include", {"scoria"}), 0);
    EXPECT_GT(check_includes(root() / "examples", {"scoria", "scene"}), 0);
    if (fs::exists(root() / "apps")) {
        EXPECT_GT(check_includes(root() / "apps", {"scoria", "scene", "render", "sound"}), 0);
    }
}

} // namespace
