#pragma once

#include "render/footprint.h"
#include "render/vulkan/gpu.h"

namespace scoria::render {

constexpr VkFormat hdr_format = VK_FORMAT_R16G16B16A16_SFLOAT;

/// What the passes hand on to each other, in the order that they fill it.
struct Targets {
    /// Makes them anew if the frame has another size.
    void fit(Gpu& gpu, const Frame& frame);

    Footprint in_shadow_map, in_view; ///< Outside these, the two depth images are clear.
    Texture shadow_map, glass_shade;
    Texture solid_nearness, albedo_metallic, normal_roughness;
    Buffer depths; ///< Of all that is opaque, in metres.
    Buffer occlusion;
    Texture ice_sums, ice_nearness;
    Texture lit;   ///< What surfaces emit, and then all that lies behind the clear liquid.
    Texture scene; ///< With the clear liquid.
    Texture mean;  ///< Of the samples.
};

} // namespace scoria::render
