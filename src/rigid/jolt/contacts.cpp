#include "rigid/jolt/contacts.h"

namespace scoria {
namespace {

constexpr double least_impact = 0.1;    // m/s
constexpr float deepest_graze = 0.005F; // m

Player& player_of(const JPH::Body& body) {
    return *std::bit_cast<Player*>(static_cast<std::uintptr_t>(body.GetUserData()));
}

Handle handle_of(const JPH::Body& body) {
    const Actor* actor = player_of(body).actor;
    return actor != nullptr ? actor->handle : Handle{};
}

std::pair<std::uint64_t, std::uint64_t> in_order(Handle first, Handle second) {
    return std::minmax(first.id, second.id);
}

/// What this substep's forces have added to its velocity.
Vec3 gain_of(const JPH::Body& body, float substep) {
    const Actor* actor = player_of(body).actor;
    return body.IsActive() ? (actor->field + actor->push) * double{substep} : Vec3{};
}

/// As it was before this substep's forces.
JPH::Vec3 velocity_at(const JPH::Body& body, JPH::Vec3Arg point, float substep) {
    if (!body.IsActive()) {
        return JPH::Vec3::sZero();
    }
    const Player& player = player_of(body);
    const JPH::Vec3 gained = to_jolt(gain_of(body, substep));
    // A swept body has not moved yet, and so may be far from the point where it will hit.
    const bool at_hand = (point - body.GetCenterOfMassPosition()).Length() <= 1.1F * player.radius;
    return (at_hand ? body.GetPointVelocity(point) : body.GetLinearVelocity()) - gained;
}

float inverse_mass_at(const JPH::Body& body, JPH::Vec3Arg point, JPH::Vec3Arg direction) {
    if (!body.IsDynamic()) {
        return 0;
    }
    const JPH::Vec3 lever = (point - body.GetCenterOfMassPosition()).Cross(direction);
    return body.GetMotionProperties()->GetInverseMass() +
           lever.Dot(body.GetInverseInertia().Multiply3x3(lever));
}

// Liquid moves a vessel before its supports can answer. To bounce from that would keep it rocking.
bool is_pressed_down(const JPH::Body& body) {
    const Actor* actor = player_of(body).actor;
    return body.IsDynamic() && actor->body->footing.is_borne() &&
           dot(actor->push, actor->field) > dot(actor->field, actor->field) / 4;
}

} // namespace

void Contacts::attach(JPH::PhysicsSystem& system) {
    system.SetContactListener(this);
    system.SetCombineFriction([](const JPH::Body& first, const JPH::SubShapeID&,
                                 const JPH::Body& second, const JPH::SubShapeID&) {
        const float low = std::min(first.GetFriction(), second.GetFriction());
        const float high = std::max(first.GetFriction(), second.GetFriction());
        return low < 0 ? high : std::sqrt(low * high);
    });
    system.SetSimCollideBodyVsBody(
        [this](const JPH::Body& first, const JPH::Body& second, JPH::Mat44Arg first_frame,
               JPH::Mat44Arg second_frame, JPH::CollideShapeSettings& settings,
               JPH::CollideShapeCollector& collector, const JPH::ShapeFilter& filter) {
            if (are_joined(first, second)) {
                return;
            }
            settings.mMaxSeparationDistance =
                std::min(settings.mMaxSeparationDistance, gap_for(first, second));
            manifolds_.begin(first, second, settings.mMaxSeparationDistance, substep_);
            JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(
                first, second, first_frame, second_frame, settings, manifolds_, filter);
            colliding_ = true;
            manifolds_.pass_on(collector);
            colliding_ = false;
        });
}

void Contacts::begin(const Zone& zone) {
    origin_ = zone.origin;
    substep_ = to_jolt(zone.duration / zone.substeps);
    least_bounce_ = 0.02;
    for (const Actor& actor : zone.actors) {
        least_bounce_ = std::max(least_bounce_, 3 * length(actor.field) * substep_);
    }
    touches_.clear();
    joined_.clear();
    for (const Tie& tie : zone.ties) {
        const auto& [first, second] = tie.joint->ends;
        if (tie.joint->kind != JointKind::rope && first.body && second.body) {
            joined_.push_back(in_order(first.body, second.body));
        }
    }
    std::sort(joined_.begin(), joined_.end());
}

bool Contacts::are_joined(const JPH::Body& first, const JPH::Body& second) const {
    return std::binary_search(joined_.begin(), joined_.end(),
                              in_order(handle_of(first), handle_of(second)));
}

float Contacts::gap_for(const JPH::Body& first, const JPH::Body& second) const {
    float gap = (first.GetLinearVelocity() - second.GetLinearVelocity()).Length() * substep_;
    // Nothing is swept against a driven body, and no turn is.
    if (!second.IsKinematic()) {
        gap = std::min(gap, to_jolt(moving_gap));
    }
    for (const JPH::Body* body : {&first, &second}) {
        if (body->GetShape()->GetSubType() != JPH::EShapeSubType::Sphere) {
            gap += body->GetAngularVelocity().Length() * player_of(*body).radius * substep_;
        }
    }
    return gap + to_jolt(resting_gap);
}

JPH::ValidateResult Contacts::OnContactValidate(const JPH::Body& first, const JPH::Body& second,
                                                JPH::RVec3Arg /*offset*/,
                                                const JPH::CollideShapeResult& result) {
    sweeping_ = !colliding_;
    if (!sweeping_) {
        return JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
    }
    // A sweep would meet a driven body where that has already moved to, perhaps from behind.
    if (second.IsKinematic() || are_joined(first, second)) {
        return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    }
    // A hit ends the body's move, so a mere graze would stop two that fall together in mid-air.
    const JPH::Vec3 closing = (first.GetLinearVelocity() - second.GetLinearVelocity()) * substep_;
    return closing.Dot(result.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero())) > deepest_graze
               ? JPH::ValidateResult::AcceptContact
               : JPH::ValidateResult::RejectContact;
}

void Contacts::OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                              const JPH::ContactManifold& manifold,
                              JPH::ContactSettings& settings) {
    Touch touch{.bodies = {handle_of(first), handle_of(second)},
                .position = {},
                .normal = -from_jolt(manifold.mWorldSpaceNormal)};
    measure_impact(first, second, manifold, touch);
    if (first.IsDynamic() && second.IsDynamic() &&
        (player_of(first).actor->crumbles || player_of(second).actor->crumbles)) {
        settings.mCombinedRestitution = 0;
    }
    if (first.IsDynamic() != second.IsDynamic() &&
        (is_pressed_down(first) || is_pressed_down(second))) {
        settings.mCombinedRestitution = 0;
    }
    if (touch.speed > 0 && settings.mCombinedRestitution > 0) {
        touch.impulse *= 1 + settings.mCombinedRestitution;
        if (sweeping_) {
            // It has a whole substep's gravity in its speed, though it hit before the end.
            const Vec3 gained = gain_of(second, substep_) - gain_of(first, substep_);
            const double unearned = std::max(dot(gained, touch.normal), 0.0);
            settings.mCombinedRestitution *= to_jolt(touch.speed / (touch.speed + unearned));
        } else {
            player_of(first).bounced = player_of(second).bounced = true;
        }
    }
    if (!first.IsDynamic()) {
        std::swap(touch.bodies[0], touch.bodies[1]);
        touch.normal = -touch.normal;
    }
    if (touch.speed > 0 || touches_.empty() || touches_.back().bodies != touch.bodies) {
        touches_.push_back(touch);
    }
}

void Contacts::measure_impact(const JPH::Body& first, const JPH::Body& second,
                              const JPH::ContactManifold& manifold, Touch& touch) const {
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const float least = to_jolt(std::max(least_impact, least_bounce_));
    JPH::Vec3 sum = JPH::Vec3::sZero();
    float count = 0;
    float speeds = 0;
    for (JPH::uint index = 0; index < manifold.mRelativeContactPointsOn1.size(); ++index) {
        const JPH::Vec3 here = manifold.GetWorldSpaceContactPointOn1(index);
        const JPH::Vec3 there = manifold.GetWorldSpaceContactPointOn2(index);
        const float speed =
            (velocity_at(first, here, substep_) - velocity_at(second, there, substep_)).Dot(normal);
        // A third of the least bounce is what gravity adds in a substep.
        if (speed > least && (speed + least / 3) * substep_ >= (there - here).Dot(normal)) {
            sum += first.IsDynamic() ? there : here;
            speeds += speed;
            ++count;
        }
    }
    if (count > 0) {
        const JPH::Vec3 point = sum / count;
        touch.position = origin_ + from_jolt(point);
        touch.speed = speeds / count;
        touch.impulse = touch.speed / (inverse_mass_at(first, point, normal) +
                                       inverse_mass_at(second, point, normal));
    }
}

} // namespace scoria
