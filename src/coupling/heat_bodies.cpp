// Heat between bodies that touch. The finer of the two asks how far each patch of its surface is
// from the other's.

#include "coupling/heat_flow.h"

#include <numeric>

namespace scoria {
namespace {

// In spacings: until a gap is this wide no drop fits in, and a melting body's own film fills it.
constexpr double widest_film = 1.2;

// In cells: how far short of a face lies the point of a patch that wraps its corner.
constexpr double wrapped_depth = 0.1;

// Sliver by sliver, a wide contact would otherwise conduct without limit.
constexpr double least_depth = 0.05;

} // namespace

// Bodies are swept in order along x, so that only those that overlap there are compared.
void HeatFlow::find_meetings() {
    meetings_.clear();
    if (std::ranges::none_of(solids_, &Solid::warm)) {
        return;
    }
    const std::span<std::uint32_t> order = arena_.take<std::uint32_t>(solids_.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t solid) {
        return std::pair(solids_[solid].bounds.min.x, solid);
    });
    const double margin = widest_film * drops_.spacing();
    for (std::size_t first = 0; first < order.size(); ++first) {
        const Solid& one = solids_[order[first]];
        const Bounds reach = one.bounds.grown(margin);
        for (const std::uint32_t next : order.subspan(first + 1)) {
            const Solid& other = solids_[next];
            if (other.bounds.min.x > reach.max.x) {
                break;
            }
            if ((one.warm || other.warm) && reach.overlaps(other.bounds)) {
                meetings_.push_back({order[first], next});
            }
        }
    }
    for (Meeting& meeting : meetings_) {
        warm(solids_[meeting.a]);
        warm(solids_[meeting.b]);
        const auto coarseness = [&](std::uint32_t index) {
            const Solid& solid = solids_[index];
            return std::pair(solid.warm ? solid.body->cells->size() : infinity,
                             solid.body->mass.low);
        };
        if (coarseness(meeting.b) < coarseness(meeting.a)) {
            std::swap(meeting.a, meeting.b);
        }
    }
}

void HeatFlow::link_meeting(const Solid& own, const Solid& other, double seconds) {
    const HeatedBody& body = heated_[own.heated];
    const HeatedBody* partner = other.warm ? &heated_[other.heated] : nullptr;
    const HeatedBody* melting = body.is_wet() ? &body : partner;
    const bool wet = melting != nullptr && melting->is_wet();
    const double reach = std::max(body.contact_gap(), wet ? widest_film * drops_.spacing() : 0);
    const Pose& pose = other.body->motion.pose();
    const Pose relative{pose.to_local(body.pose().position),
                        pose.rotation.inverse() * body.pose().rotation};
    const Shape& shape = other.body->shape();
    const bool held_apart = !own.body->motion.dynamic() && !other.body->motion.dynamic();
    const double size = body.cell_size();
    const Bounds near = shape.bounds().grown(reach + wrapped_depth * size);
    const Pose undo{relative.to_local({}), relative.rotation.inverse()};
    body.for_each_patch_near(undo.to_world(near), [&](Node node, const SurfacePatch& patch) {
        const Vec3 point = relative.to_world(patch.point.as<double>());
        if (bare_[node] <= 0 || !near.contains(point)) {
            return;
        }
        const double slack = patch.area > 2.5 * size * size ? wrapped_depth * size : 0;
        const Nearest nearest = shape.nearest(point, reach + slack);
        const Vec3 facing = relative.rotation.rotate(patch.normal.as<double>());
        const bool thin = patch.area > 1.9 * size * size;
        if (!(nearest.distance < reach + slack) ||
            (!thin && std::abs(dot(facing, nearest.normal)) < 0.3)) {
            return;
        }
        const double area = std::min<double>(bare_[node], size * size);
        bare_[node] -= static_cast<float>(area);
        if (partner == nullptr) {
            return;
        }
        const double film =
            wet ? std::max(nearest.distance, 0.0) / melting->material().conductivity(Phase::liquid)
                : 0;
        const double least = least_depth * size / body.material().conductivity(Phase::solid);
        spread_over(
            *partner, point - nearest.normal * nearest.distance, size, [&](Node far, double share) {
                const std::span<const float> celsius = network_.temperatures();
                const double theirs =
                    partner->resistance(network_, far, celsius[node], film + least, 2 * size);
                const double ours =
                    body.resistance(network_, node, celsius[far], film + theirs, size);
                double resistance = std::max(ours + film + theirs, least);
                if (held_apart) {
                    resistance =
                        body.with_growing_film(resistance, celsius[node], celsius[far], seconds);
                    resistance = partner->with_growing_film(resistance, celsius[far], celsius[node],
                                                            seconds);
                }
                network_.link(node, far, static_cast<float>(share * area / resistance));
                bare_[far] -= static_cast<float>(share * area);
            });
    });
}

} // namespace scoria
