#include "geometry/callback.h"

#include "geometry/contour.h"
#include "geometry/primitives.h"
#include "geometry/tracing.h"

namespace scoria {
namespace {

class Callback final : public Form {
public:
    Callback(const DistanceCallback& callback, Memory& memory)
        : callback_(callback), box_(make_box(callback.bounds.size() / 2.0, memory)),
          // Long enough for a host that works in single precision.
          step_(std::max(1e-5 * -largest(-callback.bounds.size()),
                         2e-6 * largest(max(-callback.bounds.min, callback.bounds.max)))) {}

    double extent(Vec3 direction) const override { return extent_of(callback_.bounds, direction); }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        for (std::size_t i = 0; i < points.size(); ++i) {
            results[i] = nearest_to_one(points[i], reach);
        }
    }

    bool contains(Vec3 point) const override {
        return callback_.bounds.contains(point) && ask(point) < 0;
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override { return trace(*this, from, to); }

    void facet(Faceting faceting, Facets& facets) const override {
        facets.solid.add(contour(*this, faceting, 0, facets.solid.memory()));
    }

    std::size_t facet_cost(Faceting faceting) const override { return contour_cost(faceting); }

private:
    /// An answer that is not finite is taken as far from the surface, and NaN as outside, but not
    /// so far that a sweep would step over the rest.
    double ask(Vec3 point) const {
        const double distance = callback_(point);
        const double span = length(callback_.bounds.size());
        if (!std::isfinite(distance)) {
            return distance < 0 ? -span / 16 : span / 16;
        }
        return std::clamp(distance, -span, span);
    }

    /// By differences over the corners of a tetrahedron, which takes four calls instead of six.
    Vec3 normal_at(Vec3 point) const {
        Vec3 gradient;
        for (const Vec3 corner :
             {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
            gradient += corner * ask(point + corner * step_);
        }
        return normalized(gradient);
    }

    Nearest nearest_to_one(Vec3 point, double reach) const {
        const Bounds& bounds = callback_.bounds;
        const Nearest side = box_->nearest_to(point - bounds.center());
        if (!(side.distance <= reach)) {
            return {};
        }
        const Vec3 clamped = max(bounds.min, min(point, bounds.max));
        const double distance = ask(clamped);
        if (distance <= std::min(side.distance, 0.0)) {
            return side;
        }
        if (distance > reach) {
            return {};
        }
        if (side.distance <= 0) {
            return {distance, normal_at(point)};
        }
        // The solid lies beyond the side of the bounds, so the two distances are at least square
        // to each other.
        const Vec3 way = side.normal * side.distance + normal_at(clamped) * distance;
        return {std::sqrt(side.distance * side.distance + distance * distance), normalized(way)};
    }

    DistanceCallback callback_;
    FormRef box_;
    double step_;
};

} // namespace

FormRef make_callback(const DistanceCallback& callback, Memory& memory) {
    return make_in<Callback>(memory, callback, memory);
}

} // namespace scoria
