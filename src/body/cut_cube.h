#pragma once

#include "geometry/form.h"

namespace scoria {

/// How much of a cube lies behind a plane, by the plane's height over the cube's centre. The two
/// shorter spreads along the normal are taken as one, which needs no cube root. That is exact if
/// the normal lies along a face, and otherwise within a percent of the cube.
class CutCube {
public:
    CutCube(Vec3f normal, float side) {
        const float most =
            std::max(std::max(std::abs(normal.x), std::abs(normal.y)), std::abs(normal.z));
        const float rest = std::sqrt(std::max(1 - most * most, 1e-10F));
        long_ = std::max(most, rest) * side;
        short_ = std::min(most, rest) * side;
    }

    /// Above this height the plane leaves the whole cube behind it.
    float top() const { return (long_ + short_) / 2; }

    float share(float height) const {
        const float depth = std::max(top() - std::abs(height), 0.0F);
        const float lesser =
            depth < short_ ? depth * depth / (2 * long_ * short_) : (depth - short_ / 2) / long_;
        return height < 0 ? lesser : 1 - lesser;
    }

    float height(float share) const {
        const float lesser = std::max(std::min(share, 1 - share), 0.0F);
        const float depth = 2 * lesser * long_ < short_ ? std::sqrt(2 * lesser * long_ * short_)
                                                        : lesser * long_ + short_ / 2;
        return share < 0.5F ? depth - top() : top() - depth;
    }

private:
    float long_, short_;
};

} // namespace scoria
