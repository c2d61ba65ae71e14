#pragma once

#include "geometry/form.h"

namespace scoria {

/// A straight path, set up for testing against many triangles.
class Path {
public:
    /// @param slack  How far outside a triangle's edges the path still hits it.
    Path(Vec3 from, Vec3 to, double slack = 0);

    Bounds bounds() const { return Bounds{min(from_, to_), max(from_, to_)}.grown(slack_); }

    /// Whether it may meet the box before `first`.
    bool may_reach(const Bounds& box, const std::optional<Hit>& first) const;

    /// Hits either side, and cannot pass between triangles that share an edge or a vertex.
    std::optional<Hit> hit(const Triangle& triangle) const;

private:
    bool aims_at(const Triangle& triangle) const;

    Vec3 from_, to_;
    double slack_;
    Vec3 across_, up_; // They project along the path onto a plane.
};

} // namespace scoria
