#pragma once

#include "render/targets.h"

namespace scoria::render {

/// From a picture of light to one for a screen: bloom, tone, and smoother edges.
class Darkroom {
public:
    void develop(Gpu& gpu, const Texture& light, bool smooths_edges);

    const Texture& picture() const { return picture_; }

private:
    void fit(Gpu& gpu, Size size);

    std::vector<Texture> blooms_; // Each half the size of the one before.
    Texture jagged_, picture_;
};

} // namespace scoria::render
