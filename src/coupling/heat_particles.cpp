// Heat between liquid and the bodies that it lies against.

#include "coupling/heat_flow.h"

namespace scoria {
namespace {

constexpr std::size_t batch_size = 64;

using heat_law::boiling_transfer, heat_law::dry_gap, heat_law::firm_gap, heat_law::wet_gap;

// A coarse cell's centre is too deep to say how its surface takes heat.
constexpr double deepest_cell = 2;

// Drops cover a surface unevenly, and what they miss is not open to the air.
constexpr double cover_margin = 1.3;

} // namespace

void HeatFlow::find_touches() {
    touches_.clear();
    for (const Solid& melting : solids_) {
        if (melting.body->melt.mass != MassTotal{}) {
            const Bounds film = melting.bounds.grown(2 * wet_gap * drops_.spacing());
            for (Solid& solid : solids_) {
                solid.wet = solid.wet || film.overlaps(solid.bounds);
            }
        }
    }
    for (std::uint32_t solid = 0; solid < solids_.size() && drops_.size() > 0; ++solid) {
        const std::uint32_t mask = solids_[solid].body->mask;
        drops_.for_each_within(solids_[solid].bounds.grown(wet_gap * drops_.spacing()),
                               [&](DropIndex drop) {
                                   if (drops_.bare_area(drop) > 0 && drops_.meets(drop, mask)) {
                                       touches_.push_back({.drop = drop, .solid = solid});
                                   }
                               });
    }
    const std::size_t batches = (touches_.size() + batch_size - 1) / batch_size;
    jobs_.parallel_for(batches, [&](std::size_t batch, std::uint32_t) {
        std::span<Wetting> rest = std::span(touches_).subspan(batch * batch_size);
        for (rest = rest.first(std::min(rest.size(), batch_size)); !rest.empty();) {
            const auto end = std::ranges::find_if(
                rest, [&](const Wetting& touch) { return touch.solid != rest.front().solid; });
            measure_touches({rest.begin(), end});
            rest = {end, rest.end()};
        }
    });
    std::erase_if(touches_, [](const Wetting& touch) { return touch.area <= 0; });
    for (const Wetting& touch : touches_) {
        if (!solids_[touch.solid].warm &&
            !calm_[drops_.material(touch.drop)].holds(drops_.enthalpy(touch.drop))) {
            warm(solids_[touch.solid]);
        }
    }
}

// They are all with one body. Those that turn out not to touch are left without area.
void HeatFlow::measure_touches(std::span<Wetting> touches) const {
    const Body& body = *solids_[touches.front().solid].body;
    const Pose& pose = body.motion.pose();
    const double spacing = drops_.spacing();
    const bool wet = solids_[touches.front().solid].wet;
    const double reach = (wet ? wet_gap : dry_gap) * spacing;
    std::array<Vec3, batch_size> points;
    std::array<Nearest, batch_size> answers;
    for (std::size_t index = 0; index < touches.size(); ++index) {
        points[index] = pose.to_local(drops_.position(touches[index].drop));
    }
    body.shape().nearest(std::span(points).first(touches.size()), reach,
                         std::span(answers).first(touches.size()));
    for (std::size_t index = 0; index < touches.size(); ++index) {
        const auto [gap, normal] = answers[index];
        if (!(gap < reach)) {
            continue;
        }
        Wetting& touch = touches[index];
        const double firmness =
            std::clamp((dry_gap - gap / spacing) / (dry_gap - firm_gap), 0.0, 1.0);
        const double share =
            firmness >= 1
                ? 1
                : drops_.openness(touch.drop, -pose.rotation.rotate(normal)) * (wet ? 1 : firmness);
        touch.point = points[index] - normal * gap;
        touch.normal = normal;
        touch.gap = gap;
        touch.area = share * spacing * spacing;
    }
}

void HeatFlow::link_touch(const Wetting& touch, const HeatRequest& request) {
    const DropIndex drop = touch.drop;
    bare_[drop] -= static_cast<float>(touch.area);
    if (!solids_[touch.solid].warm) {
        return;
    }
    const HeatedBody& body = heated_[solids_[touch.solid].heated];
    const double spacing = drops_.spacing();
    const double celsius = network_.temperatures()[drop];
    const double through_liquid = std::max(touch.gap, 0.4 * spacing) / conductivities_[drop];

    // The further off a wall their layer stands, the more drops crowd into it.
    const double area = touch.area * 0.5 / std::clamp(touch.gap / spacing, 0.5, 0.65);

    // A drop freezes from its cold side, so its latent heat has only that much solid to cross.
    const double frozen = curve_of(drop).solid_share(drops_.enthalpy(drop));
    const double through_crust =
        frozen > 0 && frozen < 1
            ? std::max(frozen, 0.15) * spacing /
                  request.materials[drops_.material(drop)].conductivity(Phase::solid)
            : through_liquid;
    spread_over(body, touch.point, spacing, [&](Node node, double share) {
        double outside = network_.temperatures()[node] < celsius ? through_crust : through_liquid;
        if (would_boil(drop, node)) {
            outside = std::min(outside, 1.0 / boiling_transfer);
        }
        const double inside =
            body.resistance(network_, node, celsius, outside, deepest_cell * spacing);
        network_.link(drop, node, static_cast<float>(share * area / (outside + inside)));
        bare_[node] -= static_cast<float>(cover_margin * share * touch.area);
    });
}

} // namespace scoria
