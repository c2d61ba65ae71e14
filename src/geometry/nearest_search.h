#pragma once

#include "geometry/nearest_kernel.h"

namespace scoria {

/// Finds the triangle of a tree that is nearest to a point, to within the tree's rounding.
class NearestSearch {
public:
    NearestSearch(const TriangleTree& tree, SimdTarget simd);

    /// @return Its index, or `no_triangle` if none is within reach.
    std::uint32_t find(Vec3 point, double reach) const {
        // Keeps the reach below the distance to an unused child, which is infinite.
        constexpr double longest_reach = 1e18;
        const double limit = std::min(std::max(reach, 0.0) * 1.000001 + rounding_, longest_reach);
        if (!(squared_distance(bounds_, point) <= limit * limit)) {
            return no_triangle;
        }
        return kernel_(nodes_.data(), leaves_.data(), (point - bounds_.center()).as<float>(),
                       static_cast<float>(limit * limit));
    }

private:
    Bounds bounds_;
    double rounding_;
    Vector<SearchNode> nodes_;
    Vector<SearchLeaf> leaves_;
    NearestKernel kernel_;
};

} // namespace scoria
