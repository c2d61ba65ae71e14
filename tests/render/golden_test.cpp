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

// A square in four colours, one of them cut out, with a glowing and a dented corner.
std::shared_ptr<const Model> sign() {
    const auto quarters = [](std::array<std::uint32_t, 4> colors) {
        auto image = std::make_shared<Image>(Image{{16, 16}, {}});
        for (std::size_t pixel = 0; pixel < 256; ++pixel) {
            for (const int shift : {24, 16, 8, 0}) {
                image->rgba.push_back(
                    static_cast<std::uint8_t>(colors[pixel / 128 * 2 + pixel / 8 % 2] >> shift));
            }
        }
        return image;
    };
    auto model = std::make_shared<Model>();
    for (const float v : {0.0F, 1.0F}) {
        for (const float u : {0.0F, 1.0F}) {
            model->vertices.push_back({{0.4F * u - 0.2F, 0.2F - 0.4F * v, 0}, {0, 0, 1}, {u, v}});
        }
    }
    model->indices = {0, 2, 1, 1, 2, 3};
    model->patches = {{.index_count = 6,
                       .emission = {2, 2, 2},
                       .alpha_cutoff = 0.5F,
                       .wrap = Model::Wrap::clamp,
                       .color_map = quarters({0xC02020FF, 0x20A02000, 0x2040C0FF, 0xC0C0C0FF}),
                       .emission_map = quarters({0, 0, 0x2040C0FF, 0}),
                       .metallic_roughness_map = nullptr,
                       .normal_map = quarters({0x8080FFFF, 0x8080FFFF, 0x8080FFFF, 0xDA80DAFF})}};
    return model;
}

// One test, since each new device builds its shaders again.
TEST(Golden, ScenesLookAsStoredAndValidationIsSilent) {
    const testing::ScratchFolder folder;
    testing::use_validation_layer(folder);
    {
        Studio studio;
        studio.models["sign"] = sign();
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

        // What melts is not stored, as it follows the physics. It too must pass validation.
        const auto thaw = [&](const char* smoothing) {
            const std::array settings{scene::parse_setting("world.duration=0.25"),
                                      scene::parse_setting("world.heat_time_scale=3000"),
                                      scene::parse_setting(smoothing)};
            return studio.picture(scene::Scene::load(golden / "heat.toml", settings));
        };
        EXPECT_FALSE(Difference(thaw("view.smoothing=1"), thaw("view.smoothing=0")).is_tolerable());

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
