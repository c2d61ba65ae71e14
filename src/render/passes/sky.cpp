#include "render/passes/sky.h"

namespace scoria::render {

void Sky::bake(Gpu& gpu, Mood mood, bool has_floor) {
    if (baked_ == std::pair(mood, has_floor)) {
        return;
    }
    sharp_ = gpu.target(hdr_format, {512, 512});
    blurred_ = gpu.target(hdr_format, {64, 64}, 0, 6);
    gpu.for_pixels("sky.comp", sharp_.size, {sharp_});
    gpu.for_pixels("sky_blur.comp", blurred_.size, {sharp(gpu), blurred_}, {}, blurred_.layers);
    baked_ = {mood, has_floor};
}

} // namespace scoria::render
