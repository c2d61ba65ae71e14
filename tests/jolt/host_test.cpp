// A game that has registered Jolt, and runs a system of its own.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <gtest/gtest.h>
#include <scoria/scoria.hpp>

namespace scoria::cpp {
namespace {

scoria_vec3 to_scoria(JPH::Vec3 vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

JPH::Vec3 to_jolt(scoria_vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
}

scoria_shape box(const World& world, scoria_vec3 size) {
    auto def = defaults<scoria_shape_def>();
    def.size = size;
    return Shape(world, def).release();
}

TEST(JoltHost, ItsOwnRaftRightsItselfAndFloatsOnScoriasSea) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory* const factory = JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    layers.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    const JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    const JPH::ObjectLayerPairFilter pair_filter;
    JPH::PhysicsSystem system;
    system.Init(8, 0, 8, 8, layers, broad_filter, pair_filter);
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    auto* shape = new JPH::BoxShape({1, 0.2F, 1});
    shape->SetDensity(510);
    JPH::BodyInterface& bodies = system.GetBodyInterface();
    const JPH::BodyID raft =
        bodies.CreateAndAddBody({shape,
                                 {0, 0.5F, 0},
                                 JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), 0.3F),
                                 JPH::EMotionType::Dynamic,
                                 0},
                                JPH::EActivation::Activate);

    auto laws = defaults<scoria_world_def>();
    laws.floor_height = -10;
    World world(laws);
    auto water = defaults<scoria_water_def>();
    const scoria_vec3 far_off{5000, 0, 0};
    water.viewers = &far_off;
    water.viewer_count = 1;
    check(scoria_water_set(world, &water));
    auto sea = defaults<scoria_liquid_def>();
    sea.solver = SCORIA_SOLVER_GRID;
    const scoria_region all{box(world, {2000, 10, 2000}), {0, -5, 0}, {0, 0, 0, 1}, {}};
    check(scoria_liquid_fill(world, &sea, &all, nullptr, 0, nullptr));
    auto def = defaults<scoria_body_def>();
    def.shape = box(world, {2, 0.4, 2});
    def.motion = SCORIA_MOTION_DYNAMIC;
    def.can = 0;
    check(scoria_material_find(world, "pine", &def.material, nullptr));
    const Body mirror(world, def);

    for (int step = 0; step < 600; ++step) {
        const JPH::Quat turn = bodies.GetRotation(raft);
        check(scoria_body_mirror(world, mirror, to_scoria(bodies.GetPosition(raft)),
                                 {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()},
                                 to_scoria(bodies.GetLinearVelocity(raft)),
                                 to_scoria(bodies.GetAngularVelocity(raft))));
        world.step();
        auto load = sized<scoria_body_load>();
        check(scoria_body_get_load(world, mirror, &load));
        bodies.AddForceAndTorque(raft, to_jolt(load.force), to_jolt(load.torque));
        system.Update(1.0F / 60, 1, &scratch, &jobs);
    }
    EXPECT_NEAR(bodies.GetPosition(raft).GetY(), 0.2 - 0.4 * 510 / 998, 0.005);
    EXPECT_NEAR(bodies.GetRotation(raft).GetZ(), 0, 0.005);
    EXPECT_EQ(JPH::Factory::sInstance, factory);
}

} // namespace
} // namespace scoria::cpp
