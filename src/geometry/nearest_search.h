#pragma once

#include "geometry/nearest_kernel.h"

namespace scoria {

/// Finds the triangle of a tree that is nearest to a point, to within the tree's rounding.
class NearestSearch {
public:
    NearestSearch(const TriangleTree& tree, SimdTarget simd);

    /// Calls `found(point_index, triangle_index)` for each point that has a triangle within reach.
    template <class Found>
    void find(std::span<const Vec3> points, double reach, const Found& found) const {
        // Keeps the reach below the distance to an unused child, which is infinite.
        constexpr double longest_reach = 1e18;
        const double limit = std::min(std::max(reach, 0.0) * 1.000001 + rounding_, longest_reach);
        std::array<SearchQuery, search_batch> queries;
        std::array<std::size_t, search_batch> askers;
        for (std::size_t next = 0; next < points.size();) {
            std::size_t count = 0;
            for (; next < points.size() && count < search_batch; ++next) {
                if (squared_distance(bounds_, points[next]) <= limit * limit) {
                    const Vec3f point = (points[next] - bounds_.center()).as<float>();
                    queries[count].point = {point.x, point.y, point.z};
                    askers[count++] = next;
                }
            }
            kernel_(nodes_.data(), leaves_.data(), {queries.data(), count},
                    static_cast<float>(limit * limit));
            for (std::size_t i = 0; i < count; ++i) {
                if (queries[i].triangle != no_triangle) {
                    found(askers[i], queries[i].triangle);
                }
            }
        }
    }

private:
    Bounds bounds_;
    double rounding_;
    Vector<SearchNode> nodes_;
    Vector<SearchLeaf> leaves_;
    NearestKernel kernel_;
};

} // namespace scoria
