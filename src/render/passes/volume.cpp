#include "render/passes/volume.h"

namespace scoria::render {

void Volume::measure(Gpu& gpu, const Frame& frame, LensIndex lens, const Particles& particles,
                     Particles::Choice choice, const Texture& solid_nearness) {
    constexpr std::size_t sums_a_texel = 7; // As in volume.glsl.
    const Size size = frame.lenses[lens].size;
    if (absorbed_thickness_.size != size) {
        absorbed_thickness_ = gpu.target(hdr_format, size);
        haze_ripple_front_ = gpu.target(hdr_format, size);
    }
    const std::size_t bytes = (1 + sums_a_texel * size.width * size.height) * sizeof(std::int32_t);
    gpu.reserve(sums_, bytes);
    gpu.zero(sums_, bytes);

    const struct {
        Particles::Choice choice;
        LensIndex lens;
    } pass{choice, lens};
    gpu.for_groups("volume.comp", particles.groups(),
                   {particles.positions, particles.materials, particles.finishes, sums_,
                    gpu.exact(solid_nearness)},
                   bytes_of(pass));
    gpu.for_pixels("volume_blur.comp", size,
                   {particles.positions, particles.materials, particles.finishes, sums_,
                    absorbed_thickness_, haze_ripple_front_},
                   bytes_of(pass));
    gpu.lap("thickness");
}

} // namespace scoria::render
