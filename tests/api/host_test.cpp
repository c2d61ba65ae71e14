// What a host can bring: memory, jobs, threads, colliders and data of its own.

#include "api/heap.h"
#include "api/rigid_world.h"

#include <array>
#include <atomic>
#include <cstdlib>
#include <functional>
#include <thread>

namespace {
std::atomic<std::uint64_t> heap_allocations = 0;
}

// Counts what strings and standard containers take from the global heap.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++heap_allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    void* block = operator new(size, std::nothrow);
    return block != nullptr ? block : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

namespace scoria::test {
namespace {

TEST(HostAllocator, HoldsWhatTheStatsSayAndGetsItAllBack) {
    Heap heap;
    {
        TestWorld world(small_tank(), heap.host());
        furnish(world);
        world.run(3);
        cpp::Snapshot(world).release();
        EXPECT_EQ(world.stats().bytes, heap.bytes);
        EXPECT_EQ(world.stats().allocations, heap.requests);
    }
    EXPECT_TRUE(heap.blocks.empty());
}

// Runs `life` again and again, each time refusing a later one of its allocations.
void fail_each_allocation(void (*life)(const scoria_host_def&)) {
    for (uint64_t fails_at = 1;; ++fails_at) {
        Heap heap;
        heap.fails_at = fails_at;
        try {
            life(heap.host());
        } catch (const cpp::Error& error) {
            ASSERT_EQ(error.status(), SCORIA_OUT_OF_MEMORY) << error.what();
        }
        ASSERT_TRUE(heap.blocks.empty()) << fails_at;
        if (heap.requests < fails_at) {
            EXPECT_GT(fails_at, 20U);
            break;
        }
    }
}

TEST(HostAllocator, MayFailAnywhereInAWorldsLifeWithoutALeak) {
    fail_each_allocation([](const scoria_host_def& host) {
        TestWorld world(small_tank(), host);
        furnish(world);
        world.run(1);
        const TestWorld copy(world.save(), host);
    });
}

TEST(HostAllocator, MayFailWhilePartsAreJoined) {
    fail_each_allocation([](const scoria_host_def& host) {
        TestWorld world(empty_space(), host);
        add_tube(world);
    });
}

TEST(HostAllocator, ACallThatRunsOutOfMemoryChangesNothing) {
    Heap heap;
    TestWorld world(small_tank(), heap.host());
    furnish(world);
    scoria_body_def block = world.block({0.06, 0.06, 0.06}, {0.07, 0.04, 0.07});
    block.name = "block";
    block.material = world.material("oak");
    const scoria_region region = world.cube(0.2, {0, 0.45, 0});
    auto sensor = world.over<scoria_sensor_def>(region);
    sensor.name = "sensor";
    scoria_world_def raised = world.laws();
    raised.floor_height = 0.02;
    scoria_body body{};
    scoria_sensor made{};
    scoria_snapshot snapshot{};
    const std::vector<std::function<scoria_status()>> calls{
        [&] { return scoria_snapshot_take(world, &snapshot); },
        [&] { return scoria_body_create(world, &block, &body); },
        [&] { return scoria_body_teleport(world, body, {-0.07, 0.04, -0.07}, upright); },
        [&] { return scoria_world_set(world, &raised); },
        [&] { return scoria_liquid_fill(world, nullptr, &region, nullptr, 0, nullptr); },
        [&] { return scoria_sensor_create(world, &sensor, &made); },
        [&] { return scoria_snapshot_restore(world, snapshot); }};
    for (size_t index = 0; index < calls.size(); ++index) {
        const uint64_t before = world.hash();
        for (uint64_t attempt = 1;; ++attempt) {
            heap.fails_at = heap.requests + attempt;
            const scoria_status status = calls[index]();
            if (status == SCORIA_OK) {
                EXPECT_GT(attempt, 1U) << "call " << index << " needs no memory, so tests nothing";
                break;
            }
            ASSERT_EQ(status, SCORIA_OUT_OF_MEMORY) << scoria_last_error();
            ASSERT_EQ(world.hash(), before) << "call " << index << ", attempt " << attempt;
        }
    }
}

TEST(HostAllocator, AStepThatRunsOutOfMemoryLosesNoMatter) {
    for (uint64_t attempt = 1;; ++attempt) {
        Heap heap;
        TestWorld world(small_tank(), heap.host());
        furnish(world);
        heap.fails_at = heap.requests + attempt;
        if (scoria_world_step(world) == SCORIA_OK) {
            EXPECT_GT(attempt, 1U);
            break;
        }
        world.run(2);
        const scoria_account mass = world.ledger().mass;
        ASSERT_NEAR(mass.initial + mass.added - mass.removed, mass.now, 1e-12) << attempt;
    }
}

TEST(HostAllocator, RunningOutAmongDynamicBodiesLosesNothing) {
    for (uint64_t attempt = 1;; ++attempt) {
        Heap heap;
        RigidWorld world(defaults<scoria_world_def>(), heap.host());
        const scoria_body_def crate = world.loose(world.box({0.2, 0.2, 0.2}), {0, 0.3, 0});
        world.join(RigidWorld::joint(SCORIA_JOINT_SLIDER, world.crate({0, 0.1, 0}), {}));
        const uint64_t before = world.hash();
        heap.fails_at = heap.requests + attempt;
        scoria_body top{};
        if (scoria_body_create(world, &crate, &top) != SCORIA_OK) {
            ASSERT_EQ(world.hash(), before) << attempt;
        } else if (scoria_world_step(world) == SCORIA_OK) {
            EXPECT_GT(attempt, 1U);
            break;
        } else {
            world.run(5);
            ASSERT_NEAR(world.at(top).y, 0.3, 0.002) << attempt;
        }
    }
}

TEST(HostAllocator, AWarmFrameAllocatesNothing) {
    scoria_world_def def = small_tank();
    def.particle_budget = 700;
    def.spray = true;
    scoria_host_def host = one_thread();
    host.threads = 2;
    TestWorld world(def, host);
    furnish(world);
    auto geyser = world.over<scoria_force_def>(world.cube(0.1, {-0.1, 0, -0.1}));
    geyser.acceleration = {0, 60, 0};
    world.add(geyser);
    scoria_snapshot snapshot{};
    const auto play = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            check(scoria_snapshot_take(world, &snapshot));
            world.step();
            check(scoria_snapshot_restore(world, snapshot));
            world.step();
            world.events();
            world.particles(SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_TEMPERATURE);
            world.spray();
            world.hash();
        }
    };
    play(120);
    const uint64_t from_world = world.stats().allocations;
    const uint64_t from_heap = heap_allocations;
    play(120);
    EXPECT_EQ(heap_allocations, from_heap);
    EXPECT_EQ(world.stats().allocations, from_world);
    EXPECT_GT(world.spray().count, 0U);
}

uint64_t furnished_hash(const scoria_host_def& host) {
    TestWorld world(small_tank(), host);
    furnish(world);
    world.run(15);
    return world.hash();
}

TEST(HostJobs, MayRunInAnyOrder) {
    int batches = 0;
    scoria_host_def host = one_thread();
    host.threads = 4;
    host.jobs.context = &batches;
    host.jobs.run = [](void* context, void (*task)(void*, uint32_t), void* task_context,
                       uint32_t count) {
        ++*static_cast<int*>(context);
        EXPECT_LE(count, 4U);
        while (count > 0) {
            task(task_context, --count);
        }
    };
    EXPECT_EQ(furnished_hash(host), furnished_hash(one_thread()));
    EXPECT_GT(batches, 0);
}

TEST(HostThreads, TwoWorldsStepAtOnce) {
    uint64_t theirs = 0;
    std::thread other([&] { theirs = furnished_hash(one_thread()); });
    const uint64_t ours = furnished_hash(one_thread());
    other.join();
    EXPECT_EQ(ours, theirs);
}

/// The host's ground, at y = 0, which tries to call back into its world.
struct Ground {
    static double distance(void* context, scoria_vec3 point) {
        Ground& ground = *static_cast<Ground*>(context);
        if (ground.world.id != 0) {
            ground.answer = scoria_world_destroy(ground.world);
        }
        return point.y;
    }

    void lay_in(TestWorld& in) {
        auto def = defaults<scoria_shape_def>();
        def.kind = SCORIA_SHAPE_CALLBACK;
        def.distance = distance;
        def.distance_context = this;
        def.callback_key = 42;
        def.callback_bounds = {{-2, -1, -2}, {2, 0.1, 2}};
        auto body = defaults<scoria_body_def>();
        body.shape = in.add(def);
        in.add(body);
        in.fill(in.cube(0.08, {0, 0.06, 0}));
    }

    scoria_world world{};
    scoria_status answer = SCORIA_OK;
};

scoria_world_def no_floor() {
    auto def = defaults<scoria_world_def>();
    def.has_floor = false;
    return def;
}

TEST(HostCollider, HoldsLiquidAndIsFoundAgainByItsKey) {
    Ground ground;
    TestWorld world(no_floor());
    ground.lay_in(world);
    world.run(10);
    const std::vector<std::byte> saved = world.save();
    scoria_world unmade{};
    EXPECT_TRUE(refused(scoria_world_load(saved.data(), saved.size(), nullptr, &unmade),
                        SCORIA_NOT_FOUND, "key 42"));

    scoria_host_def host = one_thread();
    host.find_callback_context = &ground;
    host.find_callback = [](void* context, uint64_t key, scoria_distance_fn* function,
                            void** function_context) {
        *function = Ground::distance;
        *function_context = context;
        return key == 42;
    };
    TestWorld loaded(saved, host);
    world.run(10);
    loaded.run(10);
    EXPECT_EQ(loaded.hash(), world.hash());
    ASSERT_EQ(loaded.count(), 64U);
    for (const scoria_vec3 position : loaded.positions()) {
        EXPECT_GT(position.y, 0);
    }
}

TEST(HostCollider, CannotCallIntoTheWorldThatIsStepping) {
    Ground ground;
    TestWorld world(no_floor());
    ground.lay_in(world);
    ground.world = world;
    world.run(5);
    EXPECT_TRUE(refused(ground.answer, SCORIA_BAD_ARGUMENT, "busy"));
}

TEST(HostCollider, AMeshFromMemoryStopsOnlyTheLayersInItsMask) {
    TestWorld world(no_floor());
    auto def = defaults<scoria_body_def>();
    def.shape = world.add(sheet());
    def.mask = 1U << 3U;
    const scoria_body body = world.add(def);
    auto liquid = defaults<scoria_liquid_def>();
    world.fill(world.cube(0.04, {-0.3, 0.05, 0}), liquid);
    liquid.layer = 3;
    world.fill(world.cube(0.04, {0.3, 0.05, 0}), liquid);
    world.run(20);
    ASSERT_EQ(world.count(), 16U);
    for (const scoria_vec3 position : world.positions()) {
        EXPECT_EQ(position.y > 0, position.x > 0);
    }
    check(scoria_body_set_mask(world, body, 0));
    world.run(20);
    for (const scoria_vec3 position : world.positions()) {
        EXPECT_LT(position.y, 0);
    }

    auto mesh = sized<scoria_mesh_view>();
    check(scoria_body_get_mesh(world, body, &mesh));
    EXPECT_EQ(mesh.triangle_count, 2U);
}

TEST(HostData, IsSavedButNotHashed) {
    TestWorld world;
    scoria_body_def def = world.block({1, 1, 1});
    def.name = "crate";
    def.user_data = 7;
    const scoria_body body = world.add(def);
    const uint64_t before = world.hash();
    const std::array<uint64_t, 3> others{0, def.shape.id, world.material("oak").id};
    for (const uint64_t id : others) {
        check(scoria_set_user_data(world, id, id + 1));
    }
    EXPECT_EQ(world.hash(), before);

    const TestWorld loaded(world.save());
    uint64_t value = 0;
    for (const uint64_t id : others) {
        check(scoria_get_user_data(loaded, id, &value));
        EXPECT_EQ(value, id + 1);
    }
    check(scoria_get_user_data(loaded, body.id, &value));
    EXPECT_EQ(value, 7U);
    check(scoria_find(loaded, SCORIA_KIND_BODY, "crate", &value));
    EXPECT_EQ(value, body.id);
    const char* name = nullptr;
    check(scoria_get_name(loaded, def.shape.id, &name));
    EXPECT_STREQ(name, "");
}

TEST(Owners, DestroyOnceAndMayOutliveTheirWorld) {
    cpp::Gravity survivor;
    TestWorld world;
    auto def = defaults<scoria_gravity_def>();
    scoria_gravity handle{};
    {
        cpp::Gravity first(world, def);
        handle = first;
        survivor = std::move(first);
    }
    EXPECT_EQ(scoria_gravity_get(world, handle, &def), SCORIA_OK);
    survivor = cpp::Gravity(world, def);
    EXPECT_EQ(scoria_gravity_get(world, handle, &def), SCORIA_STALE_HANDLE);
    def.radius = -1;
    EXPECT_THROW(cpp::Gravity(world, def), cpp::Error);
}

} // namespace
} // namespace scoria::test
