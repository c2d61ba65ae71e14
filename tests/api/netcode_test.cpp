// Rollback, lockstep over a log of inputs, and followers of breaks.

#include "api/ordeals.h"
#include "api/rigid_world.h"

#include <sys/wait.h>
#include <unistd.h>

#include <random>

namespace scoria::test {
namespace {

using Bytes = std::vector<std::byte>;

Bytes inputs_of(const TestWorld& world) {
    const void* bytes = nullptr;
    size_t size = 0;
    check(scoria_inputs_take(world, &bytes, &size));
    return {static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size};
}

scoria_status replay(TestWorld& world, const Bytes& inputs) {
    return scoria_inputs_replay(world, inputs.data(), inputs.size());
}

scoria_body_def made_of(TestWorld& world, const char* material, scoria_vec3 size,
                        scoria_vec3 place) {
    scoria_body_def def = world.block(size, place);
    def.material = world.material(material);
    def.motion = SCORIA_MOTION_DYNAMIC;
    return def;
}

scoria_world_def workshop() {
    auto def = defaults<scoria_world_def>();
    def.heat_time_scale = 300;
    return def;
}

/// A brick is to break, wax to melt, a board to catch fire, and a crate to fall asleep.
void make_trouble(TestWorld& world, int step) {
    if (step == 0) {
        world.add(made_of(world, "oak", {0.2, 0.2, 0.2}, {-2, 0.1, 0}));
        scoria_body_def wax = made_of(world, "wax", {0.06, 0.06, 0.06}, {2, 0.03, 0});
        wax.cell = 0.02;
        world.add(wax);
        auto heater = world.over<scoria_heater_def>(world.cube(0.1, {2, 0.05, 0}));
        heater.power = 150;
        cpp::Heater(world, heater).release();
        scoria_body_def board = world.block({0.004, 0.1, 0.1}, {0, 0.05, 2});
        board.material = world.material("pine");
        board.cell = 0.03;
        world.add(board);
    } else if (step == 20) {
        scoria_body_def brick = made_of(world, "brick", {0.4, 0.2, 0.2}, {0, 0.5, 0});
        brick.velocity = {0, -10, 0};
        brick.pieces = 5;
        world.add(brick);
    } else if (step == 50) {
        const scoria_region region = world.cube(0.1, {0, 0.05, 2});
        check(scoria_world_ignite(world, &region));
    }
}

struct Frame {
    uint64_t hash = 0;
    std::vector<uint64_t> bodies;
    std::vector<std::pair<scoria_event_type, uint64_t>> events;

    explicit Frame(const TestWorld& world)
        : hash(world.hash()), bodies(world.list(SCORIA_KIND_BODY)) {
        for (const scoria_event& event : world.events()) {
            events.emplace_back(event.type, event.subject);
        }
    }
    friend bool operator==(const Frame&, const Frame&) = default;
};

TEST(Rollback, EightStepsAHundredTimesGiveTheUnbrokenRunsHashesHandlesAndEvents) {
    constexpr size_t depth = 8, steps = depth + 100;
    TestWorld unbroken(workshop());
    check(scoria_inputs_record(unbroken, true));
    std::vector<Bytes> inputs;
    std::vector<Frame> frames;
    std::set<scoria_event_type> seen;
    for (size_t step = 0; step < steps; ++step) {
        make_trouble(unbroken, static_cast<int>(step));
        unbroken.step();
        inputs.push_back(inputs_of(unbroken));
        for (const auto& event : frames.emplace_back(unbroken).events) {
            seen.insert(event.first);
        }
    }
    for (const scoria_event_type type :
         {SCORIA_EVENT_BREAK, SCORIA_EVENT_MELT, SCORIA_EVENT_IGNITE, SCORIA_EVENT_SLEEP}) {
        EXPECT_TRUE(seen.contains(type)) << type;
    }
    for (const uint32_t threads : {1U, 4U}) {
        scoria_host_def host = one_thread();
        host.threads = threads;
        TestWorld world(workshop(), host);
        std::array<scoria_snapshot, depth + 1> history{};
        for (size_t now = 0; now < steps; ++now) {
            const size_t from = now < depth ? now : now - depth;
            if (from < now) {
                check(scoria_snapshot_restore(world, history[from % history.size()]));
            }
            for (size_t step = from; step <= now; ++step) {
                check(scoria_snapshot_take(world, &history[step % history.size()]));
                check(replay(world, inputs[step]));
                ASSERT_TRUE(Frame(world) == frames[step]) << step << " of " << now;
            }
        }
    }
}

TEST(Rollback, BringsBackSleepersHoweverItsSnapshotsAreReused) {
    TestWorld world(small_tank());
    world.fill(world.cube(0.08, {0, 0.04, 0}));
    for (int step = 0; step < 2000 && world.stats().awake_particles > 0; ++step) {
        world.step();
    }
    ASSERT_EQ(world.stats().awake_particles, 0U);
    std::array<scoria_snapshot, 2> snapshots{};
    std::array<uint64_t, 2> hashes{};
    std::mt19937 random(1); // NOLINT(*-msc*, bugprone-random-generator-seed)
    for (uint64_t turn = 1; turn < 60; ++turn) {
        const size_t slot = random() % 2;
        if (snapshots[slot].id == 0 || random() % 2 == 0) {
            check(scoria_snapshot_take(world, &snapshots[slot]));
            hashes[slot] = world.hash();
        } else {
            check(scoria_snapshot_restore(world, snapshots[slot]));
            ASSERT_EQ(world.hash(), hashes[slot]) << turn;
        }
        check(scoria_liquid_remove_ids(world, &turn, random() % 3 == 0 ? 1 : 0, nullptr));
    }
}

double ground_distance(void* /*context*/, scoria_vec3 point) {
    return point.y + 1;
}

TEST(Inputs, EveryKindOfCallIsReplayed) {
    scoria_host_def host = one_thread();
    host.find_callback = [](void*, uint64_t key, scoria_distance_fn* distance, void**) {
        *distance = ground_distance;
        return key == 7;
    };
    TestWorld world(small_tank(), host);
    TestWorld twin(small_tank(), host);
    check(scoria_inputs_record(world, true));
    const auto same_after = [&](scoria_status status) {
        check(status);
        check(replay(twin, inputs_of(world)));
        return twin.save() == world.save();
    };
    furnish(world);
    auto shape = defaults<scoria_shape_def>();
    shape.kind = SCORIA_SHAPE_CALLBACK;
    shape.distance = ground_distance;
    shape.callback_key = 7;
    shape.callback_bounds = {{-1, -2, -1}, {1, -1, 1}};
    world.add(shape);
    EXPECT_TRUE(same_after(scoria_shape_destroy(world, add_tube(world))));
    EXPECT_TRUE(same_after(scoria_world_step(world)));
    EXPECT_TRUE(same_after(scoria_world_step_for(world, 0.004)));

    scoria_body_def def = made_of(world, "oak", {0.04, 0.04, 0.04}, {0, 0.2, 0});
    def.name = "cube";
    const scoria_body body = world.add(def);
    const scoria_region corner = world.cube(0.02, {0.02, 0.22, 0});
    const scoria_vec3 point{0, 0.2, 0}, up{0, 0.5, 0};
    EXPECT_TRUE(same_after(scoria_body_cut(world, body, &corner)));
    EXPECT_TRUE(same_after(scoria_body_add(world, body, &corner)));
    EXPECT_TRUE(same_after(scoria_body_set_velocity(world, body, up, up)));
    EXPECT_TRUE(same_after(scoria_body_apply_impulse(world, body, {0.01, 0, 0}, point)));
    EXPECT_TRUE(same_after(scoria_body_apply_force(world, body, up, point)));
    EXPECT_TRUE(same_after(scoria_body_reset(world, body)));
    EXPECT_TRUE(same_after(scoria_body_mirror(world, body, point, upright, up, {})));
    EXPECT_TRUE(same_after(scoria_body_teleport(world, body, {0, 0.18, 0}, upright)));
    EXPECT_TRUE(same_after(scoria_body_set_mask(world, body, 3)));
    EXPECT_TRUE(same_after(scoria_set_user_data(world, body.id, 9)));
    scoria_fire_dials dials = def.fire;
    dials.fuel = 2;
    EXPECT_TRUE(same_after(scoria_body_set_fire(world, body, &dials)));
    EXPECT_TRUE(same_after(scoria_world_ignite(world, &corner)));
    EXPECT_TRUE(same_after(scoria_world_blast(world, point, 0.1)));
    const scoria_joint_def hinge = RigidWorld::joint(SCORIA_JOINT_HINGE, body, point);
    scoria_joint joint{};
    EXPECT_TRUE(same_after(scoria_joint_create(world, &hinge, &joint)));
    EXPECT_TRUE(same_after(scoria_joint_set_motor(world, joint, true, 1)));
    EXPECT_TRUE(same_after(scoria_joint_destroy(world, joint)));
    EXPECT_TRUE(same_after(scoria_body_destroy(world, body)));
    const scoria_body post = world.add(world.block({0.02, 0.02, 0.02}, point));
    EXPECT_TRUE(same_after(scoria_body_drive(world, post, up, up)));
    EXPECT_TRUE(same_after(scoria_body_drive_to(world, post, {0.01, 0.2, 0}, upright)));

    uint64_t id = 0;
    const scoria_vec3 free_point{0.05, 0.25, 0.03};
    EXPECT_TRUE(same_after(scoria_liquid_spawn(world, nullptr, &free_point, 1, nullptr)));
    EXPECT_TRUE(same_after(scoria_liquid_insert(world, nullptr, &point, 1, &id)));
    EXPECT_TRUE(same_after(scoria_liquid_edit(world, &id, nullptr, &up, 1)));
    EXPECT_TRUE(same_after(scoria_liquid_remove_ids(world, &id, 1, nullptr)));
    EXPECT_TRUE(same_after(scoria_liquid_remove(world, nullptr, 1, nullptr)));
    const scoria_region wet = world.cube(0.1, {0, 0.05, 0}), dry = world.cube(0.04, {0, 0.05, 0});
    EXPECT_TRUE(same_after(scoria_liquid_fill(world, nullptr, &wet, &dry, 1, nullptr)));

    auto material = defaults<scoria_material_def>();
    material.name = "ink";
    scoria_material ink{};
    EXPECT_TRUE(same_after(scoria_material_create(world, &material, &ink)));
    material.viscosity = 1;
    material.struct_size = offsetof(scoria_material_def, supercooling); // As an older program's.
    EXPECT_TRUE(same_after(scoria_material_set(world, ink, &material)));
    scoria_world_def laws = world.laws();
    laws.wind = up;
    EXPECT_TRUE(same_after(scoria_world_set(world, &laws)));
    auto water = defaults<scoria_water_def>();
    water.viewers = &point;
    water.viewer_count = 1;
    EXPECT_TRUE(same_after(scoria_water_set(world, &water)));
    auto pipe = defaults<scoria_pipe_def>();
    const scoria_pipe made = cpp::Pipe(world, pipe).release();
    pipe.area = 1;
    EXPECT_TRUE(same_after(scoria_pipe_set(world, made, &pipe)));
    EXPECT_TRUE(same_after(scoria_pipe_destroy(world, made)));

    EXPECT_EQ(scoria_pipe_destroy(world, made), SCORIA_STALE_HANDLE);
    EXPECT_TRUE(inputs_of(world).empty());
}

TEST(Inputs, ThatARestoreUndidAreNotGiven) {
    TestWorld world;
    check(scoria_inputs_record(world, true));
    const cpp::Snapshot start(world);
    world.step();
    check(scoria_snapshot_restore(world, start));
    EXPECT_TRUE(inputs_of(world).empty());
}

TEST(Inputs, DamagedOrCutOffChangeNothing) {
    TestWorld world;
    TestWorld twin;
    check(scoria_inputs_record(world, true));
    world.add(world.block({1, 1, 1}));
    Bytes inputs = inputs_of(world);
    const size_t first_batch = inputs.size();
    world.step();
    std::ranges::copy(inputs_of(world), std::back_inserter(inputs));
    const uint64_t before = twin.hash();
    for (size_t place = 1; place < inputs.size(); ++place) {
        Bytes damaged = inputs;
        damaged[place] ^= std::byte{4};
        ASSERT_EQ(replay(twin, damaged), SCORIA_BAD_SAVE) << place;
        ASSERT_TRUE(place == first_batch ||
                    scoria_inputs_replay(twin, inputs.data(), place) == SCORIA_BAD_SAVE);
    }
    EXPECT_EQ(twin.hash(), before);
    check(replay(twin, inputs));
    EXPECT_EQ(twin.hash(), world.hash());
}

bool send(int pipe, const Bytes& bytes) {
    const size_t size = bytes.size();
    return write(pipe, &size, sizeof size) == sizeof size &&
           write(pipe, bytes.data(), size) == static_cast<ssize_t>(size);
}

Bytes receive(int pipe) {
    size_t size = 0;
    Bytes bytes(read(pipe, &size, sizeof size) == sizeof size ? size : 0);
    ssize_t got = 1;
    for (size_t done = 0; done < bytes.size() && got > 0; done += static_cast<size_t>(got)) {
        got = read(pipe, &bytes[done], bytes.size() - done);
    }
    return bytes;
}

/// Two players take turns to meddle with dice of their own. Returns the hash after each step.
std::vector<uint64_t> play(unsigned player, int in, int out) {
    scoria_world_def def = workshop();
    def.debris_budget = 4;
    def.particle_budget = 30;
    def.has_bounds = true;
    def.bounds = {{-1, -1, -1}, {1, 2, 1}};
    TestWorld world(def);
    std::mt19937 random(player);
    const auto any = [&] { return static_cast<double>(random() % 1000) / 1000; };
    std::vector<uint64_t> hashes;
    for (unsigned step = 0; step < 10'000; ++step) {
        check(scoria_inputs_record(world, step % 2 == player));
        if (step % 2 == player) {
            const std::vector<uint64_t> bodies = world.list(SCORIA_KIND_BODY);
            const scoria_vec3 place{any() - 0.5, 0.2 + any() / 2, any() - 0.5};
            const auto choice = random() % 200;
            if (choice == 0) {
                scoria_body_def body =
                    made_of(world, any() < 0.5 ? "brick" : "oak", {0.2, 0.1, 0.1}, place);
                body.velocity = {0, -12 * any(), 0};
                body.pieces = 3;
                world.add(body);
            } else if (choice < 3) {
                check(scoria_liquid_remove(world, nullptr, SCORIA_ALL_LAYERS, nullptr));
                world.fill(world.cube(0.04, place));
            } else if (choice < 6 && !bodies.empty()) {
                check(scoria_body_set_velocity(world, {bodies[random() % bodies.size()]},
                                               {3 * any(), 2, 0}, place));
            }
            world.step();
            send(out, inputs_of(world));
        } else {
            check(replay(world, receive(in)));
        }
        hashes.push_back(world.hash());
    }
    return hashes;
}

TEST(Inputs, KeepTwoProcessesInStepForTenThousandSteps) {
    std::array<int, 2> down{}, up{};
    ASSERT_EQ(pipe(down.data()) | pipe(up.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
        close(down[1]);
        const std::vector<uint64_t> hashes = play(1, down[0], up[1]);
        const auto bytes = std::as_bytes(std::span(hashes));
        _exit(send(up[1], {bytes.begin(), bytes.end()}) ? 0 : 1);
    }
    close(up[1]);
    const std::vector<uint64_t> hashes = play(0, up[0], down[1]);
    EXPECT_TRUE(std::ranges::equal(receive(up[0]), std::as_bytes(std::span(hashes))));
    EXPECT_EQ(std::set(hashes.begin(), hashes.end()).size(), hashes.size());
    waitpid(child, nullptr, 0);
}

TEST(PartHashes, NameOnlyThePartThatDiffers) {
    const auto differing = [](auto change) {
        std::array<std::array<scoria_part_hash, 32>, 2> parts{};
        uint32_t count = 0;
        TestWorld world(small_tank());
        furnish(world);
        world.run(3);
        check(scoria_world_hash_parts(world, parts[0].data(), 32, &count));
        change(world);
        check(scoria_world_hash_parts(world, parts[1].data(), 32, &count));
        std::string names;
        for (uint32_t part = 0; part < count; ++part) {
            names += parts[0][part].hash != parts[1][part].hash ? parts[0][part].name : "";
        }
        return names;
    };
    EXPECT_EQ(differing([](TestWorld& world) {
                  const uint64_t id = world.particles(SCORIA_PARTICLE_ID).id[0];
                  const scoria_vec3 velocity{};
                  check(scoria_liquid_edit(world, &id, nullptr, &velocity, 1));
              }),
              "particles");
    EXPECT_EQ(differing([](TestWorld& world) { world.add(defaults<scoria_emitter_def>()); }),
              "fixtures");
    EXPECT_EQ(differing([](TestWorld& world) { check(scoria_world_blast(world, {}, 1)); }),
              "solids");
}

TEST(Follower, BuildsItsHostsPiecesWhateverItsHandlesSeedAndPoses) {
    for (const char* material : {"brick", "glass", "pine"}) {
        RigidWorld host;
        auto def = defaults<scoria_world_def>();
        def.seed = 5;
        def.follows_breaks = true;
        RigidWorld follower(def);
        follower.crate({5, 0.1, 0});
        std::map<uint64_t, scoria_body> twins;
        const auto drop = [&](TestWorld& world, double height) {
            scoria_body_def body = made_of(world, material, {0.8, 0.03, 0.3}, {0, height, 0});
            body.rotation = about_z(0.5);
            body.velocity = {0, -40, 0};
            body.pieces = 20;
            return world.add(body);
        };
        twins[drop(host, 1.2).id] = drop(follower, 0.4);
        for (int step = 0; step < 20; ++step) {
            host.step();
            follower.step();
            const scoria_break* breaks = nullptr;
            uint32_t count = 0;
            check(scoria_world_breaks(host, &breaks, &count));
            for (const scoria_break& broken : std::span(breaks, count)) {
                std::vector<scoria_body> pieces(broken.piece_count);
                uint32_t made = 0;
                const auto follow = [&](uint32_t size) {
                    return scoria_body_break(follower, twins.at(broken.body.id), broken.message,
                                             size, pieces.data(), broken.piece_count, &made);
                };
                EXPECT_TRUE(
                    refused(follow(broken.message_size - 1), SCORIA_BAD_ARGUMENT, "cut off"));
                check(follow(broken.message_size));
                ASSERT_EQ(made, broken.piece_count);
                EXPECT_TRUE(refused(follow(broken.message_size), SCORIA_BAD_ARGUMENT, "shape"));
                for (uint32_t piece = 0; piece < made; ++piece) {
                    twins[broken.pieces[piece].id] = pieces[piece];
                }
            }
        }
        EXPECT_GT(twins.size(), 2U) << material;
        EXPECT_EQ(follower.stats().pieces, host.stats().pieces);
        for (const auto& [own, twin] : twins) {
            EXPECT_EQ(follower.state(twin).mass, host.state({own}).mass);
            check(scoria_body_reset(host, {own}));
            check(scoria_body_reset(follower, twin));
            EXPECT_EQ(follower.state(twin).mesh_key, host.state({own}).mesh_key);
        }
        EXPECT_TRUE(TestWorld(follower.save()).laws().follows_breaks);
    }
}

} // namespace
} // namespace scoria::test
