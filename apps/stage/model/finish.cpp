#include "stage/model/finish.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>

#include <algorithm>
#include <cmath>

namespace scoria::stage {
namespace {

using Wrap = render::Model::Wrap;

// assimp turns KHR_texture_transform into its own terms, about the image's centre and with v up.
// That loses the order of scale and rotation, so we go back to the extension's numbers.
Finish::Mapping from_gltf(const aiUVTransform& given) {
    const float cosine = std::cos(-given.mRotation), sine = std::sin(-given.mRotation);
    const float wide = given.mScaling.x, tall = given.mScaling.y;
    const float right = given.mTranslation.x - wide / 2 * (1 + sine - cosine);
    const float down = tall / 2 * (sine + cosine - 1) + 1 - tall - given.mTranslation.y;
    return {0,
            {{{cosine * wide, -sine * tall, sine * tall + right},
              {-sine * wide, -cosine * tall, cosine * tall + down}}}};
}

class FinishReader {
public:
    FinishReader(const aiMaterial& material, bool is_gltf, Textures& textures)
        : material_(material), is_gltf_(is_gltf), textures_(textures) {}

    Finish read() {
        render::Model::Patch& patch = finish_.patch;
        patch.color_map = read_map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        patch.emission_map = read_map({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
        patch.normal_map = read_map({aiTextureType_NORMALS});
        if (is_gltf_) {
            read_gltf_factors(patch);
        } else {
            read_older_factors(patch);
        }
        // A lost map would otherwise count as white, and set the whole surface alight.
        if (has(aiTextureType_EMISSIVE) && !patch.emission_map) {
            patch.emission = {};
        }
        return finish_;
    }

private:
    bool has(aiTextureType type) const { return material_.GetTextureCount(type) > 0; }

    template <class Value>
    Value get(Value value, const char* key, unsigned type, unsigned index) const {
        material_.Get(key, type, index, value);
        return value;
    }

    Finish::Mapping mapping_of(aiTextureType type) const {
        const aiUVTransform given = get(aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0));
        Finish::Mapping mapping{0,
                                {{{given.mScaling.x, 0, given.mTranslation.x},
                                  {0, -given.mScaling.y, 1 - given.mTranslation.y}}}};
        mapping = is_gltf_ ? from_gltf(given) : mapping;
        mapping.set = static_cast<unsigned>(get(0, AI_MATKEY_UVWSRC(type, 0)));
        return mapping;
    }

    // The renderer has one way for both axes. Clamping is the one that can be spared.
    Wrap wrap_of(aiTextureType type) const {
        const std::array modes{get(0, AI_MATKEY_MAPPINGMODE_U(type, 0)),
                               get(0, AI_MATKEY_MAPPINGMODE_V(type, 0))};
        if (std::ranges::count(modes, aiTextureMapMode_Mirror) > 0) {
            return Wrap::mirror;
        }
        return std::ranges::count(modes, aiTextureMapMode_Wrap) > 0 ? Wrap::repeat : Wrap::clamp;
    }

    // The first map decides where all of them lie.
    std::shared_ptr<const render::Image> read_map(std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString name;
            if (material_.GetTexture(type, 0, &name) != aiReturn_SUCCESS || name.length == 0) {
                continue;
            }
            if (has_map_ && mapping_of(type) != finish_.mapping) {
                textures_.leave_out(name.C_Str(),
                                    "it has other coordinates than the rest of its material");
                return nullptr;
            }
            std::shared_ptr<const render::Image> image = textures_.find(name.C_Str());
            if (image && !has_map_) {
                has_map_ = true;
                finish_.mapping = mapping_of(type);
                finish_.patch.wrap = wrap_of(type);
            }
            return image;
        }
        return nullptr;
    }

    void read_gltf_factors(render::Model::Patch& patch) {
        const aiColor4D color = get(aiColor4D(1), AI_MATKEY_COLOR_DIFFUSE);
        patch.color = {color.r, color.g, color.b, color.a};
        patch.metallic_roughness_map = read_map({aiTextureType_METALNESS});
        if (patch.metallic_roughness_map || !has(aiTextureType_METALNESS)) {
            patch.metallic = get(0.0F, AI_MATKEY_METALLIC_FACTOR);
            patch.roughness = get(patch.roughness, AI_MATKEY_ROUGHNESS_FACTOR);
        }
        const aiColor3D glow =
            get(aiColor3D(), AI_MATKEY_COLOR_EMISSIVE) * get(1.0F, AI_MATKEY_EMISSIVE_INTENSITY);
        patch.emission = {glow.r, glow.g, glow.b};

        // What should blend is cut out instead, but never so that all of it vanishes.
        const aiString mode = get(aiString(), AI_MATKEY_GLTF_ALPHAMODE);
        if (mode == aiString("MASK")) {
            patch.alpha_cutoff = get(0.5F, AI_MATKEY_GLTF_ALPHACUTOFF);
        } else if (mode == aiString("BLEND")) {
            patch.alpha_cutoff = color.a / 4;
        }
        finish_.is_chosen = get(aiString(), AI_MATKEY_NAME) != aiString(AI_DEFAULT_MATERIAL_NAME);
    }

    void read_older_factors(render::Model::Patch& patch) {
        // Here a map stands in place of its colour, and is not multiplied by it.
        const aiColor3D color = get(aiColor3D(1), AI_MATKEY_COLOR_DIFFUSE);
        if (!patch.color_map) {
            patch.color = {from_srgb(color.r), from_srgb(color.g), from_srgb(color.b), 1};
        }
        const aiColor3D glow =
            patch.emission_map ? aiColor3D(1) : get(aiColor3D(), AI_MATKEY_COLOR_EMISSIVE);
        patch.emission = {from_srgb(glow.r), from_srgb(glow.g), from_srgb(glow.b)};
        patch.metallic = get(0.0F, AI_MATKEY_METALLIC_FACTOR);
        if (const float shininess = get(0.0F, AI_MATKEY_SHININESS); shininess > 0) {
            patch.roughness = std::pow(2 / (shininess + 2), 0.25F); // Phong's exponent, as GGX.
        }
        patch.alpha_cutoff = has(aiTextureType_OPACITY) ? 0.5F : 0;

        // These are the greys of assimp, of Blender and of PLY, for a surface that has no colour.
        const bool is_stock_grey =
            std::ranges::any_of(std::array{0.6F, 0.64F, 0.8F, 1.0F}, [&](float grey) {
                return std::abs(color.r - grey) + std::abs(color.g - grey) +
                           std::abs(color.b - grey) <
                       1e-3F;
            });
        finish_.is_chosen = has_map_ || !is_stock_grey || !glow.IsBlack();
    }

    const aiMaterial& material_;
    bool is_gltf_, has_map_ = false;
    Textures& textures_;
    Finish finish_;
};

} // namespace

Finish read_finish(const aiMaterial& material, bool is_gltf, Textures& textures) {
    return FinishReader(material, is_gltf, textures).read();
}

} // namespace scoria::stage
