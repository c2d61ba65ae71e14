#include "rigid/solver.h"

#include "core/check.h"
#include "core/trigonometry.h"
#include "rigid/jolt/colliders.h"
#include "rigid/jolt/constraints.h"
#include "rigid/jolt/contacts.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>

namespace scoria {
namespace {

constexpr JPH::uint joint_iterations = 30;
constexpr std::uint32_t sides = 6; // Of the tank. They take Jolt's first ids.
constexpr JPH::EStateRecorderState remembered = JPH::EStateRecorderState(
    JPH::uint8(JPH::EStateRecorderState::Global) | JPH::uint8(JPH::EStateRecorderState::Contacts));

// Jolt's globals are set once, unless the host has set them, and are never undone.
bool register_jolt() {
    if (!JPH::VerifyJoltVersionID()) {
        return false;
    }
    if (JPH::Factory::sInstance == nullptr) {
        if (JPH::Allocate == nullptr) {
            JPH::RegisterDefaultAllocator();
        }
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
    return true;
}

class Recorder final : public JPH::StateRecorder {
public:
    explicit Recorder(std::span<const std::byte> input = {}) : input_(input) {}

    std::span<const std::byte> output() const { return {output_.data(), written_}; }
    void rewind() { written_ = 0; }

    void WriteBytes(const void* data, std::size_t size) override {
        if (written_ + size > output_.size()) {
            output_.resize(2 * (written_ + size) + 64);
        }
        std::memcpy(output_.data() + written_, data, size);
        written_ += size;
    }
    void ReadBytes(void* data, std::size_t size) override {
        std::memset(data, 0, size);
        const std::size_t there = std::min(size, input_.size());
        std::copy_n(input_.begin(), there, static_cast<std::byte*>(data));
        input_ = input_.subspan(there);
    }
    bool IsEOF() const override { return false; }
    bool IsFailed() const override { return false; }

private:
    std::span<const std::byte> input_;
    JPH::Array<std::byte> output_;
    std::size_t written_ = 0;
};

class OneLayer final : public JPH::BroadPhaseLayerInterface {
public:
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
        return JPH::BroadPhaseLayer(0);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override {
        return "all";
    }
#endif
};

constexpr JPH::ObjectLayer shower_layer = 1;

class NotWithinAShower final : public JPH::ObjectLayerPairFilter {
public:
    bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer other) const override {
        return one != shower_layer || other != shower_layer;
    }
};

/// One of Jolt's systems, with all that it needs. Its capacities never change a result: when one is
/// reached, the zone is solved again in a larger system.
struct Machine {
    JPH_OVERRIDE_NEW_DELETE

    Machine(std::uint32_t body_ids, std::uint32_t contact_room)
        : ids(body_ids), contacts(contact_room), scratch(1200 * contact_room + (1U << 18U)) {
        // Jolt aborts if its tree runs out of nodes, and ours are replaced in every step.
        system.Init(std::min(4 * ids, JPH::PhysicsSystem::cMaxBodiesLimit), 1, 2 * contacts,
                    contacts, layer, any_layer, pairs);
        system.SaveState(blank, remembered);
    }

    std::uint32_t ids, contacts;
    OneLayer layer;
    JPH::ObjectVsBroadPhaseLayerFilter any_layer;
    NotWithinAShower pairs;
    JPH::TempAllocatorImplWithMallocFallback scratch;
    JPH::JobSystemSingleThreaded jobs{256};
    JPH::PhysicsSystem system;
    Recorder blank;
};

JPH::PhysicsSettings settings_for(const Zone& zone, double least_bounce) {
    JPH::PhysicsSettings settings;
    const bool driven = std::ranges::count(zone.actors, Role::driven, &Actor::role) > 0;
    double travel = 0;
    for (const Actor& actor : zone.actors) {
        const double turn = length(actor.twist.spin) * actor.radius * zone.duration;
        travel = std::max(travel, driven ? actor.travel : turn);
    }
    settings.mSpeculativeContactDistance = to_jolt(moving_gap + 2 * travel / zone.substeps);
    settings.mPenetrationSlop = 0.001F;
    // Crust that has grown round a body may overlap it for good, and must not shake it about.
    const bool has_cells =
        std::ranges::any_of(zone.actors, [](const Actor& actor) { return actor.body->reshaped(); });
    settings.mMaxPenetrationDistance = has_cells ? 0.004F : 0.05F;
    settings.mLinearCastThreshold = 0.02F;
    settings.mLinearCastMaxPenetration = 100; // So that the slop decides, even for thin hulls.
    settings.mBodyPairCacheMaxDeltaPositionSq = JPH::Square(0.0005F);
    settings.mBodyPairCacheCosMaxDeltaRotationDiv2 = 0.999999F; // A sixth of a degree.
    settings.mMinVelocityForRestitution = to_jolt(least_bounce);
    settings.mMaxInFlightBodyPairs = 1024;
    settings.mUseLargeIslandSplitter = false;
    settings.mAllowSleeping = false;
    return settings;
}

// Jolt lets a body rise for the whole substep in which it bounces, and takes no speed for that.
void pay_for_rise(JPH::Body& body, JPH::Vec3Arg fall) {
    const JPH::Vec3 slower = body.GetLinearVelocity() + fall;
    if (slower.Dot(fall) < 0) {
        body.SetLinearVelocityClamped(slower);
    }
}

class JoltSolver final : public Solver {
public:
    explicit JoltSolver(Memory& memory)
        : colliders_(memory), shapes_(&memory), zones_(&memory),
          plane_(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0), nullptr, 1e6F)) {}

    void prepare(const ShapeRef& shape) override { colliders_.prepare(shape); }
    void forget(Handle body) override { colliders_.forget(body); }

    bool solve(const Zone& zone, const ContactMemory& before, ContactMemory& after,
               Vector<Touch>& touches) override {
        shapes_.clear();
        zones_.clear();
        std::uint32_t ids = 64;
        for (const Actor& actor : zone.actors) {
            shapes_.push_back(colliders_.of(actor, zone.actors));
            ids = std::max(ids, actor.handle.index() + sides + 1);
            const ContactMemory::Visitor* visitor = before.find_body(actor.handle);
            if (visitor != nullptr && actor.dynamic() &&
                std::ranges::find(zones_, visitor->zone) == zones_.end()) {
                zones_.push_back(visitor->zone);
            }
        }
        if (ids > JPH::PhysicsSystem::cMaxBodiesLimit / 4) {
            throw Error(Fault::over_budget, "only the first 2 million bodies can collide");
        }
        if (!machine_ || ids > machine_->ids) {
            renew(std::bit_ceil(ids), machine_ ? machine_->contacts : 256);
        }
        bool had_room = attempt(zone, before);
        while (!had_room && machine_->contacts < most_contacts) {
            renew(machine_->ids, 4 * machine_->contacts);
            had_room = attempt(zone, before);
        }

        for (const Actor& actor : zone.actors) {
            after.visitors.push_back(
                {actor.handle, actor.body->form_key(), after.zone_ends.size()});
        }
        after.links.insert(after.links.end(), links_.begin(), links_.end());
        after.bytes.insert(after.bytes.end(), learnt_.output().begin(), learnt_.output().end());
        after.zone_ends.push_back(after.bytes.size());
        touches.insert(touches.end(), contacts_.touches().begin(), contacts_.touches().end());
        return had_room;
    }

private:
    void renew(std::uint32_t ids, std::uint32_t contacts) {
        machine_.reset();
        machine_ = std::make_unique<Machine>(ids, contacts);
        contacts_.attach(machine_->system);
    }

    JPH::BodyInterface& bodies() { return machine_->system.GetBodyInterfaceNoLock(); }

    /// False if Jolt ran out of room. It leaves Jolt empty, and never throws.
    bool attempt(const Zone& zone, const ContactMemory& before) {
        JPH::PhysicsSystem& system = machine_->system;
        contacts_.begin(zone);
        system.SetPhysicsSettings(settings_for(zone, contacts_.least_bounce()));
        bool had_room = recall_contacts(before);
        system.SetGravity(to_jolt(zone.gravity));
        load_bodies(zone, before);
        load_joints(zone, before);
        for (std::uint32_t substep = 0; substep < zone.substeps; ++substep) {
            had_room = advance(zone, substep) && had_room;
        }
        read_results(zone);

        for (const JPH::Ref<JPH::TwoBodyConstraint>& constraint : constraints_) {
            system.RemoveConstraint(constraint);
        }
        constraints_.clear();
        bodies().RemoveBodies(ids_.data(), static_cast<int>(ids_.size()));
        bodies().DestroyBodies(ids_.data(), static_cast<int>(ids_.size()));
        return had_room;
    }

    bool recall_contacts(const ContactMemory& before) {
        bool had_room = true;
        for (std::size_t part = 0; part <= zones_.size(); ++part) {
            Recorder recorder(part == 0 ? machine_->blank.output() : before.zone(zones_[part - 1]));
            recorder.SetIsLastPart(part == zones_.size());
            had_room = machine_->system.RestoreState(recorder) && had_room;
        }
        if (!had_room) {
            // Jolt gives up before it puts the contacts in their place.
            Recorder recorder(machine_->blank.output());
            machine_->system.RestoreState(recorder);
        }
        return had_room;
    }

    void load_bodies(const Zone& zone, const ContactMemory& before) {
        players_.clear();
        players_.resize(zone.actors.size() + sides);
        ids_.clear();
        Bounds reach;
        for (std::size_t index = 0; index < zone.actors.size(); ++index) {
            Actor& actor = zone.actors[index];
            players_[index].actor = &actor;
            load_actor(zone, shapes_[index], players_[index]);
            reach.include(actor.dynamic() ? actor.reach : Bounds{});
        }
        for (std::uint32_t side = 0; side < sides; ++side) {
            load_side(zone, side, reach, players_[zone.actors.size() + side]);
        }
        const int count = static_cast<int>(ids_.size());
        bodies().AddBodiesFinalize(ids_.data(), count,
                                   bodies().AddBodiesPrepare(ids_.data(), count),
                                   JPH::EActivation::DontActivate);
        for (const Player& player : std::span(players_.data(), zone.actors.size())) {
            const Actor& actor = *player.actor;
            if (actor.role == Role::awake || actor.role == Role::driven) {
                bodies().ActivateBody(player.body->GetID());
            }
            // Jolt would reuse what it found last, if only the bodies have not moved since.
            const ContactMemory::Visitor* visitor = before.find_body(actor.handle);
            if (visitor == nullptr || visitor->form_key != actor.body->form_key() ||
                actor.travel > resting_gap * zone.substeps) {
                bodies().InvalidateContactCache(player.body->GetID());
            }
        }
    }

    void create(JPH::BodyID id, JPH::BodyCreationSettings& settings, Player& player) {
        settings.mUserData = std::bit_cast<std::uintptr_t>(&player);
        player.body = bodies().CreateBodyWithID(id, settings);
        player.start = player.body->GetCenterOfMassPosition();
        ids_.push_back(id);
    }

    void load_actor(const Zone& zone, const Collider& collider, Player& player) {
        const Actor& actor = *player.actor;
        JoltShape shape = collider.shape;
        player.center = collider.pose.to_world(from_jolt(shape->GetCenterOfMass()));
        if (actor.dynamic() && player.center != actor.center) {
            const Vec3 offset = collider.pose.to_local(actor.center);
            shape =
                new JPH::OffsetCenterOfMassShape(shape, to_jolt(offset) - shape->GetCenterOfMass());
            player.center = actor.center;
        }
        const JPH::AABox box = shape->GetLocalBounds();
        player.radius = JPH::Vec3::sMax(box.mMax, -box.mMin).Length();

        const Pose pose = actor.pose.to_world(collider.pose);
        JPH::BodyCreationSettings settings(shape, to_jolt(pose.position - zone.origin),
                                           to_jolt(pose.rotation), JPH::EMotionType::Static, 0);
        if (actor.role != Role::fixed) {
            settings.mMotionType =
                actor.dynamic() ? JPH::EMotionType::Dynamic : JPH::EMotionType::Kinematic;
        }
        settings.mObjectLayer = actor.in_shower ? shower_layer : 0;
        settings.mFriction = to_jolt(actor.friction);
        settings.mRestitution = to_jolt(actor.restitution);
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mMaxLinearVelocity = to_jolt(max_speed);
        settings.mMaxAngularVelocity = to_jolt(max_spin);
        settings.mApplyGyroscopicForce = true;
        settings.mMotionQuality =
            actor.swept ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
        settings.mEnhancedInternalEdgeRemoval = Colliders::is_vast(actor);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
        const auto turn = static_cast<JPH::uint8>(actor.handle.generation() / 2);
        create(JPH::BodyID(actor.handle.index() + sides, turn), settings, player);
        if (actor.dynamic()) {
            // Jolt's own way to set these takes a small body for a ball a metre in radius.
            JPH::MotionProperties& motion = *player.body->GetMotionProperties();
            motion.SetInverseMass(to_jolt(1 / actor.mass));
            motion.SetInverseInertia(
                to_jolt(over({1, 1, 1}, actor.principal.moments)),
                to_jolt(collider.pose.rotation.inverse() * actor.principal.axes));
            motion.SetLinearVelocityClamped(to_jolt(actor.twist.velocity));
            motion.SetAngularVelocityClamped(to_jolt(actor.twist.spin));
        }
    }

    void load_side(const Zone& zone, std::uint32_t side, const Bounds& reach, Player& player) {
        const int axis = static_cast<int>(side / 2);
        const bool low = side % 2 == 0;
        if (low ? reach.min[axis] > zone.tank.min[axis] : reach.max[axis] < zone.tank.max[axis]) {
            return;
        }
        Vec3 inward;
        inward[axis] = low ? 1 : -1;
        Vec3 position;
        position[axis] = (low ? zone.tank.min : zone.tank.max)[axis] - zone.origin[axis];
        JPH::BodyCreationSettings settings(plane_, to_jolt(position),
                                           JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(inward)),
                                           JPH::EMotionType::Static, 0);
        settings.mFriction = settings.mRestitution = -1;
        create(JPH::BodyID(side, 0), settings, player);
    }

    void load_joints(const Zone& zone, const ContactMemory& before) {
        for (Tie& tie : zone.ties) {
            std::array<JPH::Body*, 2> ends{&JPH::Body::sFixedToWorld, &JPH::Body::sFixedToWorld};
            std::array<Pose, 2> frames = tie.frames;
            const ContactMemory::Link* link = before.find_joint(tie.handle);
            for (std::size_t end = 0; end < 2; ++end) {
                if (tie.actors[end] == Tie::to_world) {
                    frames[end].position -= zone.origin;
                    continue;
                }
                const Player& player = players_[tie.actors[end]];
                const Quat undo = shapes_[tie.actors[end]].pose.rotation.inverse();
                ends[end] = player.body;
                frames[end] = {undo.rotate(frames[end].position - player.center),
                               undo * frames[end].rotation};
                if (link == nullptr) {
                    bodies().InvalidateContactCache(player.body->GetID());
                }
            }
            constraints_.push_back(make_constraint(*tie.joint, ends, frames));
            if (link != nullptr) {
                Recorder recorder(link->bytes);
                constraints_.back()->RestoreState(recorder);
            }
            constraints_.back()->SetNumVelocityStepsOverride(joint_iterations);
            start_motor(*tie.joint, *constraints_.back());
            machine_->system.AddConstraint(constraints_.back());
            tie.load = 0;
        }
    }

    bool advance(const Zone& zone, std::uint32_t substep) {
        const double seconds = zone.duration / zone.substeps;
        for (const Player& player : std::span(players_.data(), zone.actors.size())) {
            const Actor& actor = *player.actor;
            if (actor.role == Role::driven) {
                const auto frame_at = [&](double done) {
                    const Pose pose = interpolate(actor.pose, actor.end, done / zone.substeps);
                    return Pose{pose.to_world(player.center), pose.rotation};
                };
                const Twist twist =
                    Twist::between(frame_at(substep), frame_at(substep + 1), 1 / seconds);
                player.body->SetLinearVelocityClamped(to_jolt(twist.velocity));
                player.body->SetAngularVelocityClamped(to_jolt(twist.spin));
            } else if (actor.dynamic() && player.body->IsActive()) {
                player.body->AddForce(
                    to_jolt((actor.field - zone.gravity + actor.push) * actor.mass));
                player.body->AddTorque(to_jolt(actor.torque));
            }
        }
        contacts_.begin_substep();
        const JPH::EPhysicsUpdateError error =
            machine_->system.Update(to_jolt(seconds), 1, &machine_->scratch, &machine_->jobs);
        for (Player& player : players_) {
            if (std::exchange(player.bounced, false) && player.body->IsDynamic()) {
                pay_for_rise(*player.body, to_jolt(player.actor->field * seconds));
            }
        }
        for (std::size_t index = 0; index < zone.ties.size(); ++index) {
            Tie& tie = zone.ties[index];
            tie.load =
                std::max(tie.load, impulse_through(*tie.joint, *constraints_[index]) / seconds);
        }
        return error == JPH::EPhysicsUpdateError::None;
    }

    void read_results(const Zone& zone) {
        for (std::size_t index = 0; index < zone.actors.size(); ++index) {
            Actor& actor = zone.actors[index];
            const JPH::Body& body = *players_[index].body;
            if (!actor.dynamic() || !body.IsActive()) {
                continue;
            }
            // Only the change is taken from Jolt, so the position keeps its precision.
            const Vec3 center = actor.world_center() + from_jolt(body.GetCenterOfMassPosition()) -
                                from_jolt(players_[index].start);
            const Quat rotation =
                normalized(from_jolt(body.GetRotation()) * shapes_[index].pose.rotation.inverse());
            actor.end = {center - rotation.rotate(actor.center), rotation};
            actor.end_twist = {from_jolt(body.GetLinearVelocity()),
                               from_jolt(body.GetAngularVelocity())};
            actor.woken = actor.role == Role::asleep;
        }
        links_.clear();
        for (std::size_t index = 0; index < zone.ties.size(); ++index) {
            Recorder recorder;
            constraints_[index]->SaveState(recorder);
            ContactMemory::Link link{zone.ties[index].handle};
            if (recorder.output().size() <= link.bytes.size()) {
                std::ranges::copy(recorder.output(), link.bytes.begin());
                links_.push_back(link);
            }
        }
        learnt_.rewind();
        machine_->system.SaveState(learnt_, remembered);
    }

    Colliders colliders_;
    Vector<Collider> shapes_;     // By actor.
    Vector<std::uint64_t> zones_; // Of the step before, that these actors were in.
    JoltShape plane_;
    Contacts contacts_;
    std::unique_ptr<Machine> machine_;

    // These are filled while Jolt holds bodies, so they are on its heap, which does not fail.
    JPH::Array<Player> players_;
    JPH::Array<JPH::BodyID> ids_;
    JPH::Array<JPH::Ref<JPH::TwoBodyConstraint>> constraints_;
    JPH::Array<ContactMemory::Link> links_;
    Recorder learnt_;
};

} // namespace

std::shared_ptr<Solver> make_solver(Memory& memory) {
    static const bool registered = register_jolt();
    if (!registered) {
        throw Error(Fault::unsupported, "dynamic bodies need Jolt, and the one that is linked was "
                                        "built with another version or other options than Scoria");
    }
    return std::allocate_shared<JoltSolver>(std::pmr::polymorphic_allocator<>(&memory), memory);
}

std::uint64_t jolt_version() {
    using JPH::uint64;
    return JPH_VERSION_ID;
}

} // namespace scoria
