// Each scene in golden/ against the picture beside it. scripts/renew-goldens draws them anew.

#include "render/studio.h"
#include "render/validation_layer.h"
#include "stage/png.h"

#include <gtest/gtest.h>

namespace scoria::render {
namespace {

namespace fs = std::filesystem;

const fs::path golden = fs::path(SCORIA_SOURCE_DIR) / "tests/render/golden";

void expect_as_stored(const Image& picture, const std::string& name) {
    const fs::path stored = golden / (name + ".png");
    if (std::getenv("SCORIA_RENEW_GOLDENS") != nullptr) {
        stage::write_png(stored, picture);
    }
    const Image expected = stage::read_png(stored);
    ASSERT_EQ(picture.size, expected.size) << name;
    if (const Difference difference(picture, expected); !difference.is_tolerable()) {
        const fs::path drawn = fs::absolute(name + "-drawn.png");
        stage::write_png(drawn, picture);
        ADD_FAILURE() << drawn << " differs from " << stored << " by " << difference
                      << ". If it is right, run scripts/renew-goldens";
    }
}

// One test, since each new device builds its shaders again.
TEST(Golden, ScenesLookAsStoredAndValidationIsSilent) {
    const testing::ScratchFolder folder;
    testing::use_validation_layer(folder);
    {
        Studio studio;
        int scenes = 0;
        for (const fs::path& file : fs::directory_iterator(golden)) {
            if (file.extension() == ".toml") {
                expect_as_stored(studio.picture(scene::Scene::load(file)), file.stem());
                ++scenes;
            }
        }
        EXPECT_GE(scenes, 4);
        const auto liquids = [] { return scene::Scene::load(golden / "liquids.toml"); };
        expect_as_stored(studio.picture(liquids(), LiquidStyle::material, 3), "liquids-raw");

        // The tolerance lets no real change pass, even of one small thing.
        const std::array darker{scene::parse_setting("materials.honey.color=\"#804000\"")};
        const Image changed = studio.picture(scene::Scene::load(golden / "liquids.toml", darker));
        EXPECT_FALSE(Difference(changed, stage::read_png(golden / "liquids.png")).is_tolerable());
    }
    EXPECT_TRUE(fs::exists(folder.path() / "validation.log")) << "the layer was not loaded";
    EXPECT_EQ(folder.read("validation.log"), "");
}

} // namespace
} // namespace scoria::render
