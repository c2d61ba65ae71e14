#pragma once

#include "render/passes/particles.h"

namespace scoria::render {

/// How much liquid, and of what kind, lies along each ray of the eye or of the light.
class Volume {
public:
    /// @param solid_nearness  The solids as the finer lens of the two sees them.
    void measure(Gpu& gpu, const Frame& frame, LensIndex lens, const Particles& particles,
                 Particles::Choice choice, const Texture& solid_nearness);

    Binding absorbed_thickness(const Gpu& gpu) const { return gpu.smooth(absorbed_thickness_); }
    Binding haze_ripple_front(const Gpu& gpu) const { return gpu.smooth(haze_ripple_front_); }

    const Buffer& sums() const { return sums_; }

private:
    Buffer sums_;
    Texture absorbed_thickness_, haze_ripple_front_;
};

} // namespace scoria::render
