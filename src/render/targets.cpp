#include "render/targets.h"

namespace scoria::render {

void Targets::fit(Gpu& gpu, const Frame& frame) {
    const Size size = frame.size();
    if (mean.size == size) {
        return;
    }
    *this = {};
    constexpr VkImageUsageFlags drawn_into = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    shadow_map = gpu.target(VK_FORMAT_D32_SFLOAT, frame.lenses[light_lens].size);
    glass_shade = gpu.target(VK_FORMAT_R8G8B8A8_UNORM, {512, 512}, drawn_into);
    solid_nearness = gpu.target(VK_FORMAT_D32_SFLOAT, size);
    in_shadow_map = in_view = Footprint::everywhere();
    albedo_metallic = gpu.target(VK_FORMAT_R8G8B8A8_UNORM, size, drawn_into);
    normal_roughness = gpu.target(hdr_format, size, drawn_into);
    ice_sums = gpu.target(hdr_format, size, drawn_into);
    ice_nearness = gpu.target(VK_FORMAT_D32_SFLOAT, size);
    gpu.reserve(depths, frame.pixels() * sizeof(float));
    gpu.reserve(occlusion, frame.pixels() * sizeof(std::uint32_t));
    constexpr VkImageUsageFlags copied =
        VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    lit = gpu.target(hdr_format, size, drawn_into | copied);
    scene = gpu.target(hdr_format, size, drawn_into | copied);
    mean = gpu.target(hdr_format, size);
}

} // namespace scoria::render
