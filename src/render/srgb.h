#pragma once

#include <cmath>

namespace scoria::render {

/// To linear light.
inline float from_srgb(float level) {
    return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
}

} // namespace scoria::render
