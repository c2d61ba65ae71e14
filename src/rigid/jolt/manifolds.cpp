#include "rigid/jolt/manifolds.h"

#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include <span>

namespace scoria {
namespace {

constexpr float same_direction = 0.996F; // The cosine of just over Jolt's 5 degrees.
constexpr float level_within = 0.0005F;  // m; a point this much further off counts for half.
constexpr std::size_t most_directions = 24;

// Jolt carries impulses from step to step by this name. Unlike the number of a hull, it lasts when
// a body is reshaped.
JPH::uint32 name_of(JPH::Vec3Arg normal) {
    JPH::uint32 name = 0;
    for (JPH::uint axis = 0; axis < 3; ++axis) {
        name = 16 * name + static_cast<JPH::uint32>(normal[axis] * 4 + 4.5F);
    }
    return name * most_directions;
}

} // namespace

void Manifolds::begin(const JPH::Body& first, const JPH::Body& second, float gap, float substep) {
    Reset();
    first_ = &first;
    second_ = &second;
    gap_ = gap;
    substep_ = substep;
    patches_.clear();
    points_.clear();
}

void Manifolds::AddHit(const JPH::CollideShapeResult& hit) {
    const JPH::Vec3 normal = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
    if (normal == JPH::Vec3::sZero()) {
        return;
    }
    JPH::ContactPoints heres;
    JPH::ContactPoints theres;
    JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis,
                                 gap_ + 2 * level_within, hit.mShape1Face, hit.mShape2Face, heres,
                                 theres JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    const std::size_t first = points_.size();
    const auto add = [&](JPH::Vec3 here, JPH::Vec3 there) {
        const JPH::Vec3 at = first_->GetCenterOfMassPosition() + here;
        const JPH::Vec3 parting = second_->GetPointVelocity(at) - first_->GetPointVelocity(at);
        points_.push_back({here, there, (there - here + parting * substep_).Dot(normal)});
    };
    for (JPH::uint index = 0; index < heres.size(); ++index) {
        // A face that lies aslant of the normal gives points far deeper than the shapes overlap.
        if ((heres[index] - theres[index]).Dot(normal) < hit.mPenetrationDepth + 2 * level_within) {
            add(heres[index], theres[index]);
        }
    }
    if (points_.size() == first) {
        add(hit.mContactPointOn1, hit.mContactPointOn2);
    }
    patches_.push_back({normal, hit.mPenetrationDepth, first, points_.size()});
}

void Manifolds::pass_on(JPH::CollideShapeCollector& collector) {
    std::sort(patches_.begin(), patches_.end(), [](const Patch& a, const Patch& b) {
        return a.depth != b.depth ? a.depth > b.depth : a.first < b.first;
    });
    JPH::StaticArray<JPH::uint32, most_directions> names;
    for (const Patch& lead : patches_) {
        if (lead.taken || names.size() == most_directions) {
            continue;
        }
        chosen_.clear();
        for (Patch& patch : patches_) {
            if (!patch.taken && patch.normal.Dot(lead.normal) > same_direction) {
                patch.taken = true;
                chosen_.insert(chosen_.end(), points_.data() + patch.first,
                               points_.data() + patch.end);
            }
        }
        choose_four(lead.normal);

        JPH::uint32 name = name_of(second_->GetRotation().InverseRotate(lead.normal));
        while (std::find(names.begin(), names.end(), name) != names.end()) {
            ++name;
        }
        names.push_back(name);
        JPH::SubShapeID id;
        id.SetValue(name);
        for (const Point& point : chosen_) {
            collector.AddHit({point.here, point.there, lead.normal, lead.depth, id, id, {}});
        }
    }
}

// The widest four-sided figure among the nearest points.
void Manifolds::choose_four(JPH::Vec3Arg normal) {
    if (chosen_.size() <= 4) {
        return;
    }
    float least = FLT_MAX;
    JPH::Vec3 middle = JPH::Vec3::sZero();
    for (const Point& point : chosen_) {
        least = std::min(least, point.gap);
        middle += point.here / static_cast<float>(chosen_.size());
    }
    const auto choose = [&](std::size_t place, const auto& measure) {
        const auto worth = [&](const Point& point) {
            return measure(point.here) / (1 + JPH::Square((point.gap - least) / level_within));
        };
        std::swap(chosen_[place],
                  *std::ranges::max_element(
                      std::span(chosen_.data(), chosen_.size()).subspan(place), {}, worth));
        return chosen_[place].here;
    };
    const JPH::Vec3 a = choose(0, [&](JPH::Vec3 at) { return (at - middle).Length() + 0.01F; });
    const JPH::Vec3 b = choose(1, [&](JPH::Vec3 at) { return (at - a).Length(); });
    const JPH::Vec3 across = normal.Cross(b - a);
    const JPH::Vec3 c = choose(2, [&](JPH::Vec3 at) { return std::abs((at - a).Dot(across)); });
    const JPH::Vec3 up = (c - a).Dot(across) > 0 ? normal : -normal;
    std::ignore = choose(3, [&](JPH::Vec3 at) {
        return std::max({(at - a).Dot((b - a).Cross(up)), (at - b).Dot((c - b).Cross(up)),
                         (at - c).Dot((a - c).Cross(up)), 0.0F});
    });
    chosen_.resize(4);
}

} // namespace scoria
