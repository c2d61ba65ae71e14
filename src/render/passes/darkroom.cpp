#include "render/passes/darkroom.h"

namespace scoria::render {

void Darkroom::fit(Gpu& gpu, Size size) {
    if (picture_.size == size) {
        return;
    }
    jagged_ = gpu.target(VK_FORMAT_R8G8B8A8_UNORM, size);
    picture_ = gpu.target(VK_FORMAT_R8G8B8A8_UNORM, size, VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    // Down to one coarseness, so that bloom is as wide in a picture of any size.
    constexpr std::uint32_t coarsest_height = 24;
    blooms_.clear();
    do {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        blooms_.push_back(gpu.target(hdr_format, size));
    } while (size.height > coarsest_height);
}

void Darkroom::develop(Gpu& gpu, const Texture& light, bool smooths_edges) {
    fit(gpu, light.size);
    for (std::size_t level = 0; level < blooms_.size(); ++level) {
        const std::uint32_t is_first = level == 0 ? 1 : 0;
        gpu.for_pixels("bloom_down.comp", blooms_[level].size,
                       {gpu.smooth(level == 0 ? light : blooms_[level - 1]), blooms_[level]},
                       bytes_of(is_first));
    }
    for (std::size_t level = blooms_.size() - 1; level > 0; --level) {
        gpu.for_pixels("bloom_up.comp", blooms_[level - 1].size,
                       {gpu.smooth(blooms_[level]), blooms_[level - 1]});
    }
    gpu.for_pixels(
        "tone.comp", light.size,
        {gpu.exact(light), gpu.smooth(blooms_.front()), smooths_edges ? jagged_ : picture_});
    if (smooths_edges) {
        gpu.for_pixels("antialias.comp", light.size, {gpu.smooth(jagged_), picture_});
    }
    gpu.lap("bloom and tone");
}

} // namespace scoria::render
