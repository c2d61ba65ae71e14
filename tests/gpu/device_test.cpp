// A world's life on a GPU: moving there and back, and all that can go wrong.

#include "gpu/rig.h"
#include "render/studio.h"
#include "render/validation_layer.h"
#include "scene/files.h"
#include "validation/warmth.h"

namespace scoria::scene {
namespace {

TEST(Gpu, ASaveMovesBetweenTheTwoAndNoStateChanges) {
    const Rig rig;
    Simulation simulation = rig.start(busy_scene);
    run_until(simulation, 0.2);
    EXPECT_STRNE(simulation.stats().device, "cpu");
    const std::uint64_t hash = simulation.hash();
    Simulation on_cpu(Scene(busy_scene, "test.toml"), {}, save_of(simulation), "save");
    EXPECT_EQ(on_cpu.hash(), hash);
    run_until(on_cpu, 0.3);
    Simulation back(Scene(busy_scene, "test.toml"), rig.host(), save_of(on_cpu), "save");
    EXPECT_EQ(back.hash(), on_cpu.hash());
    back.step();
    expect_ledger_closes(back);

    check(scoria_world_set_device(simulation.world(), nullptr));
    EXPECT_STREQ(simulation.stats().device, "cpu");
    EXPECT_EQ(simulation.stats().device_bytes, 0U);
    run_until(simulation, 0.3);
    EXPECT_EQ(simulation.hash(), on_cpu.hash());
}

TEST(Gpu, TwoRunsGiveOneHashHoweverTheyAreRead) {
    const Rig rig;
    Simulation left_alone = rig.start(busy_scene);
    Simulation watched = rig.start(busy_scene);
    scoria_vulkan_map_def wanted;
    scoria_vulkan_map_def_init(&wanted);
    while (watched.time() < 0.4) {
        left_alone.step();
        watched.step();
        SCORIA_SIZED(scoria_vulkan_view, view);
        check(scoria_vulkan_map(watched.world(), &wanted, &view));
        EXPECT_EQ(view.count, positions_of(watched).size());
    }
    EXPECT_EQ(watched.hash(), left_alone.hash());
    const scoria_ledger ledger = ledger_of(watched);
    EXPECT_GT(ledger.mass_drained, 0);
    EXPECT_GT(watched.stats().spray_particles, 0U);
    EXPECT_NEAR(ledger.mass.now, ledger.mass.initial + ledger.mass.added - ledger.mass.removed,
                1e-12);
    expect_ledger_closes(watched);
}

TEST(Gpu, ItsNeighboursAreAPlainSearchsAndItsStepsTheCpus) {
    const Rig rig([](scoria_vulkan_def& def) { def.check = true; });
    // The second pool is just so far off that the low words of its positions are the first's.
    Simulation simulation = rig.start(R"(
        particles = { substeps = 1, iterations = 3 }
        world.rate = 240
        liquid = [{ box = [0.16, 0.16, 0.16], position = [0, 0.08, 0] },
                  { box = [0.16, 0.16, 0.16], position = [154.0096, 0.08, 0] }]
        body = [{ sphere = 0.05, position = [0.14, 0, 0] }]
    )");
    run_until(simulation, 0.15);
    SCORIA_SIZED(scoria_vulkan_check, found);
    check(scoria_vulkan_get_check(simulation.world(), &found));
    EXPECT_EQ(found.steps, simulation.steps());
    EXPECT_GT(found.pairs, 15 * found.steps * simulation.stats().particles);
    EXPECT_EQ(found.missing_pairs + found.false_pairs + found.unmatched, 0U);
    EXPECT_GT(found.mean_gap, 0);
    EXPECT_LT(found.mean_gap, 1e-4);
    EXPECT_LT(found.worst_gap, 0.02);
}

TEST(Gpu, ACallbackIsRefusedByName) {
    const Rig rig;
    scoria_shape_def def;
    scoria_shape_def_init(&def);
    def.kind = SCORIA_SHAPE_CALLBACK;
    def.distance = [](void*, scoria_vec3 point) { return point.y; };
    def.callback_bounds = {{-1, -1, -1}, {1, 1, 1}};
    scoria_body_def body;
    scoria_body_def_init(&body);
    const Simulation simulation = rig.start(small_dam);
    EXPECT_EQ(scoria_shape_create(simulation.world(), &def, &body.shape), SCORIA_UNSUPPORTED);
    EXPECT_TRUE(contains(scoria_last_error(), "distance callback"));

    check(scoria_world_set_device(simulation.world(), nullptr));
    check(scoria_shape_create(simulation.world(), &def, &body.shape));
    EXPECT_EQ(scoria_world_set_device(simulation.world(), rig.host().device), SCORIA_UNSUPPORTED);
    scoria_body made{};
    check(scoria_body_create(simulation.world(), &body, &made));
    EXPECT_EQ(scoria_world_set_device(simulation.world(), rig.host().device), SCORIA_UNSUPPORTED);
    EXPECT_TRUE(contains(scoria_last_error(), "distance callback"));
    EXPECT_EQ(scoria_world_step(simulation.world()), SCORIA_OK);
}

TEST(Gpu, TooLittleMemoryAtAnyPointLosesNoMatter) {
    int refusals = 0;
    for (std::uint64_t limit = 100'000; limit < 12'000'000; limit += limit / 2) {
        const Rig rig([&](scoria_vulkan_def& def) { def.memory_limit = limit; });
        const Simulation simulation = start(busy_scene);
        scoria_status status = scoria_world_set_device(simulation.world(), rig.host().device);
        for (int step = 0; step < 3 && status == SCORIA_OK; ++step) {
            status = scoria_world_step(simulation.world());
        }
        if (status != SCORIA_OK) {
            ++refusals;
            ASSERT_EQ(status, SCORIA_OUT_OF_MEMORY) << scoria_last_error();
            EXPECT_TRUE(contains(scoria_last_error(), "memory_limit"));
        }
        ASSERT_EQ(scoria_world_set_device(simulation.world(), nullptr), SCORIA_OK)
            << limit << scoria_last_error();
        check(scoria_world_step(simulation.world()));
        expect_ledger_closes(simulation);
        EXPECT_LT(ledger_of(simulation).max_speed, 3);
    }
    EXPECT_GT(refusals, 3);
}

TEST(Gpu, AfterALostDeviceASnapshotGoesOnOnTheCpu) {
    render::find_bundled_drivers();
    const render::Device hosts;
    struct Queue {
        VkQueue handle;
        bool is_lost;
    } queue{hosts.queue(), false};
    const Rig rig([&](scoria_vulkan_def& def) {
        def.physical = hosts.physical();
        def.device = hosts;
        def.queue = hosts.queue();
        def.queue_family = hosts.queue_family();
        def.submit_context = &queue;
        def.submit = [](void* context, const VkSubmitInfo* info, VkFence fence) {
            const Queue& own = *static_cast<Queue*>(context);
            return own.is_lost ? VK_ERROR_DEVICE_LOST : vkQueueSubmit(own.handle, 1, info, fence);
        };
    });
    Simulation simulation = rig.start(small_dam);
    simulation.step();
    const std::uint64_t hash = simulation.hash();
    scoria_snapshot snapshot{};
    check(scoria_snapshot_take(simulation.world(), &snapshot));
    queue.is_lost = true;
    for (int attempt = 0; attempt < 2; ++attempt) {
        EXPECT_EQ(scoria_world_step(simulation.world()), SCORIA_DEVICE_LOST);
        EXPECT_TRUE(contains(scoria_last_error(), "was lost"));
    }
    check(scoria_snapshot_restore(simulation.world(), snapshot));
    check(scoria_world_set_device(simulation.world(), nullptr));
    EXPECT_EQ(simulation.hash(), hash);
    EXPECT_EQ(scoria_world_step(simulation.world()), SCORIA_OK);
}

TEST(Gpu, WithNoDriverTheStatusSaysSo) {
    setenv("VK_DRIVER_FILES", "none.json", 1);
    scoria_device* device = nullptr;
    EXPECT_EQ(scoria_vulkan_create(nullptr, &device), SCORIA_UNSUPPORTED);
    unsetenv("VK_DRIVER_FILES");
    EXPECT_TRUE(contains(scoria_last_error(), "no usable GPU"));
    EXPECT_EQ(device, nullptr);
}

TEST(Gpu, ItsBuffersDrawAsTheParticlesDoAndTheValidationLayerIsSilent) {
    const ScratchFolder folder;
    scoria::testing::use_validation_layer(folder);
    {
        const render::Device device;
        render::Renderer renderer(device);
        Simulation simulation(Scene(busy_scene, "test.toml"), {.device = device.simulator()});
        run_until(simulation, 0.3);
        std::vector<std::string> warnings;
        const render::Looks looks = stage::looks_of(simulation.specs(), warnings);
        const render::View view = stage::view_of(simulation, {256, 144});
        renderer.draw(simulation.world(), looks, view);
        const render::Image shared = renderer.read();
        renderer.draw(simulation.world(), looks, view); // It is in flight as the world leaves.
        check(scoria_world_set_device(simulation.world(), nullptr));
        renderer.draw(simulation.world(), looks, view);
        const render::Difference difference(shared, renderer.read());
        EXPECT_TRUE(difference.is_tolerable()) << difference;
    }
    EXPECT_EQ(read_file(folder.path() / "validation.log", 1U << 20U), "");
}

} // namespace
} // namespace scoria::scene
