// Dynamic bodies, joints and heat, as a scene gives them and as the outputs tell of them.

#include "scene/helpers.h"
#include "scene/output/ply.h"
#include "scene/output/report.h"

#include <scoria/scoria.hpp>

namespace scoria::scene {
namespace {

std::string events_until(Simulation& simulation, double time) {
    std::string lines;
    while (simulation.steps() < simulation.specs().step_at(time)) {
        simulation.step();
        lines += event_lines(simulation);
    }
    return lines;
}

// Whether one line of events.jsonl has this type, and this too.
::testing::AssertionResult has_event(const std::string& lines, std::string_view type,
                                     std::string_view part) {
    const std::string mark = concat(R"("type":")", type, "\"");
    for (std::size_t at = lines.find(mark); at != std::string::npos;
         at = lines.find(mark, at + 1)) {
        if (contains(lines.substr(at, lines.find('\n', at) - at), part)) {
            return ::testing::AssertionSuccess();
        }
    }
    return ::testing::AssertionFailure() << "no " << type << " with " << part << " in " << lines;
}

// The report from its bodies on, without white space or the figures of memory.
std::string bodies_report(const Simulation& simulation) {
    std::string report = report_text(simulation, StepLog(simulation));
    std::erase_if(report, [](char letter) { return letter <= ' '; });
    const std::size_t first = report.rfind(R"("bodies":{)");
    return report.substr(first, report.find(R"("memory")") - first);
}

Simulation resumed(const Simulation& simulation, std::string_view text) {
    std::string save;
    const auto append = [](void* context, const void* bytes, std::size_t size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(bytes), size);
        return true;
    };
    check(scoria_world_save(simulation.world(), append, &save));
    return {Scene(text, "test.toml"), {.threads = 1}, save, "save"};
}

TEST(SceneHeat, KeysReachTheEngineAndGoBackAfterASet) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, wind = [1, 2, 3], debris_budget = 7 }
        materials.wax = { melting_point = 70, setting_point = 50, softening = 4, friction = 0.9, restitution = 0.1, can = ["melt", "bend"] }
        action = [{ until = 0.05, do = "set", key = "world.heat_time_scale", value = 30 }])");
    auto wax = cpp::defaults<scoria_material_def>();
    check(scoria_material_get(simulation.world(), find_substance(simulation.world(), "wax"), &wax));
    EXPECT_EQ(std::tuple(wax.supercooling, wax.softening, wax.friction, wax.restitution, wax.can),
              std::tuple(20, 4, 0.9, 0.1, std::uint32_t{SCORIA_CAN_MELT | SCORIA_CAN_BEND}));
    for (const auto& [time, scale] : {std::pair(0.05, 30), std::pair(0.1, 1)}) {
        run_until(simulation, time);
        auto laws = cpp::defaults<scoria_world_def>();
        check(scoria_world_get(simulation.world(), &laws));
        EXPECT_EQ(
            std::tuple(laws.heat_time_scale, laws.air_cooling, laws.wind.z, laws.debris_budget),
            std::tuple(scale, false, 3, 7U));
    }
}

TEST(SceneBodies, FallByDefaultUnlessPinnedOrOnAPath) {
    Simulation simulation = start(R"(body = [
        { name = "loose", material = "oak", sphere = 0.1, position = [0, 0.5, 0] },
        { name = "led", material = "oak", sphere = 0.1, position = [1, 1, 0], path = [{ time = 0 }] },
        { name = "beam", material = "oak", box = [1, 0.1, 0.1], position = [0, 1, 3], pin = [
            { box = [2, 2, 2], position = [-1.4, 1, 3] }] }])");
    EXPECT_TRUE(has_event(events_until(simulation, 0.5), "impact", R"("body":"loose")"));
    EXPECT_TRUE(near(state_of(simulation, "led").position, {1, 1, 0}));
    EXPECT_TRUE(near(state_of(simulation, "beam").position, {0, 1, 3}, 0.002));
}

TEST(SceneBodies, AForceGivesItsImpulseAtItsPoint) {
    Simulation simulation = start(R"(
        world = { floor = false, gravity = [0, 0, 0] }
        body = [{ name = "a", material = "steel", sphere = 0.1, position = [0, 5, 0] },
                { name = "b", material = "steel", sphere = 0.1 }]
        action = [{ time = 0.1, until = 0.2, do = "force", body = "a", point = [0, 5.05, 0], force = [20, 0, 0] },
                  { do = "force", body = "b", force = [0, 0, 10] },
                  { time = 0.4, do = "remove", body = "b" }])");
    run_until(simulation, 0.4);
    const scoria_body_state a = state_of(simulation, "a"), b = state_of(simulation, "b");
    EXPECT_TRUE(near(a.velocity * a.mass, {2, 0, 0}, 1e-3));
    EXPECT_TRUE(near(a.spin * (0.4 * a.mass * 0.1 * 0.1), {0, 0, -0.1}, 2e-3));
    EXPECT_TRUE(near(b.velocity * b.mass, {0, 0, 4}, 1e-3));
    run_until(simulation, 0.5);
    EXPECT_FALSE(contains(bodies_report(simulation), R"("b":)"));
}

TEST(SceneJoints, HoldDriveStopAndBreak) {
    Simulation simulation = start(R"(
        world.floor = false
        body = [{ name = "bob", material = "steel", sphere = 0.05, position = [1, 0, 0] },
                { name = "wheel", material = "oak", box = [0.4, 0.1, 0.1], position = [0, 0, 2] },
                { name = "flap", material = "oak", box = [0.4, 0.02, 0.2], position = [0.2, 0, 4] },
                { name = "late", material = "steel", sphere = 0.1, position = [0, 0, 6], start = 0.5 }]
        joint = [{ kind = "rope", bodies = ["bob"], point = [0, 0, 0] },
                 { name = "axle", kind = "hinge", bodies = "wheel", axis = [0, 0, 1], motor = 2 },
                 { kind = "hinge", bodies = ["flap"], point = [0, 0, 4], axis = [0, 0, 1], limits = [-30, 30] },
                 { name = "glue", bodies = ["late"], strength = 50 }]
        sensor = [{ body = "flap" }]
        action = [{ time = 0.5, do = "set", key = "joint.axle.motor", value = -1 }])");
    run_until(simulation, 0.5);
    EXPECT_NEAR(length(state_of(simulation, "bob").position), 1, 0.01);
    EXPECT_NEAR(state_of(simulation, "wheel").spin.z, 2, 0.01);
    EXPECT_TRUE(has_event(events_until(simulation, 1), "break", R"("body":"late","joint":"glue")"));
    EXPECT_NEAR(state_of(simulation, "wheel").spin.z, -1, 0.01);
    EXPECT_NEAR(sensor_values(simulation, 0)[5], 30, 1);
}

TEST(SceneJoints, MistakesAreNamedWithTheirPlace) {
    const std::string bodies =
        "body = [{ name = 'a', sphere = 1, material = 'oak' }, { name = 'b', sphere = 1 }]\n";
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"joint = [{ kind = 'hing', bodies = ['a'] }]", "\"hinge\"?"},
        {"joint = [{ kind = 'ball' }]", "\"bodies\" is missing"},
        {"joint = [{ bodies = ['a', 'a'] }]", "to itself"},
        {"joint = [{ bodies = ['b'] }]", "must be dynamic"},
        {"joint = [{ bodies = ['a'], motor = 1 }]", "a weld has no motor"},
        {"joint = [{ kind = 'rope', bodies = ['a'] }]", "\"point\" is missing"},
        {"joint = [{ kind = 'hinge', bodies = ['a'], axis = [0, 0, 0] }]", "no direction"},
        {"joint = [{ kind = 'hinge', bodies = ['a'], limits = [10, -10] }]", "at least 10"}};
    for (const auto& [text, cause] : mistakes) {
        const std::string message = error_of(bodies + text);
        EXPECT_TRUE(message.starts_with("test.toml:2:")) << message;
        EXPECT_TRUE(contains(message, cause));
    }
    EXPECT_TRUE(contains(error_of("body = [{ sphere = 1, pin = [{ sphere = 1 }] }]"),
                         "only a dynamic body"));
    EXPECT_TRUE(contains(error_of("body = [{ sphere = 1, material = 'oak', pin = [{ sphere = 1, "
                                  "position = [5, 0, 0] }] }]"),
                         "does not touch its body"));
}

// Neither end of the action falls on a step.
TEST(SceneHeat, AnActionGivesExactlyItsEnergyInItsBodysFrame) {
    Simulation simulation = start(R"(
        world = { floor = false, air_cooling = false, heat_time_scale = 10 }
        body = [{ name = "bar", material = "steel", box = [0.1, 0.1, 0.1], position = [9, 0, 0], cell = 0.025 }]
        action = [{ time = 0.105, until = 0.33, do = "heat", on = "bar", sphere = 0.1, power = 2000 }])");
    run_until(simulation, 0.5);
    const scoria_account heat = ledger_of(simulation).heat;
    EXPECT_NEAR(heat.now - heat.initial, 2000 * 0.225 * 10, 0.1);
}

// A heater cuts the bar in two, and the shorter end falls.
constexpr std::string_view cut_bar = R"(
    world = { air_cooling = false, heat_time_scale = 10, floor = -0.2 }
    particles.spacing = 0.01
    body = [{ name = "bar", material = "ice", motion = "fixed", box = [0.3, 0.02, 0.02], cell = 0.01 }]
    sensor = [{ body = "bar" }, { body = "bar", point = [0.13, 0, 0] }, { body = "bar", point = [-0.13, 0, 0] }]
    drain = [{ box = [1, 0.2, 1], position = [0, -0.15, 0] }]
    action = [{ until = 0.3, do = "heat", box = [0.04, 0.1, 0.1], position = [0.05, 0, 0], power = 3000 },
              { time = 1, do = "move", body = "bar", position = [0, 0, 0.3] },
              { time = 1.1, until = 1.5, do = "heat", sphere = 1, power = 30000 },
              { time = 1.9, do = "move", body = "bar", position = [0, 1, 0] },
              { time = 1.9, do = "force", body = "bar", point = [0, 0, 0], force = [1, 0, 0] }])";

TEST(SceneHeat, ABodysFiguresCoverItsPiecesUntilAllHasMelted) {
    Simulation simulation = start(cut_bar);
    const std::string events = events_until(simulation, 1);
    EXPECT_TRUE(has_event(events, "melt", R"("body":"bar")"));
    EXPECT_TRUE(has_event(events, "break", R"("body":"bar")"));
    EXPECT_TRUE(has_event(events, "impact", R"("body":"bar")"));
    const std::vector<Piece> pieces = simulation.pieces("bar");
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_TRUE(contains(bodies_report(simulation), R"("pieces":2)"));
    EXPECT_NEAR(sensor_values(simulation, 0)[3], pieces[0].state.mass + pieces[1].state.mass, 1e-9);
    EXPECT_LT(sensor_values(simulation, 1)[1], -0.15);
    EXPECT_EQ(sensor_values(simulation, 2)[1], 0);
    EXPECT_NEAR(signed_volume(bodies_mesh(simulation)) * 917 / whole_of(pieces).mass, 1, 0.25);

    simulation.step();
    EXPECT_NEAR(sensor_values(simulation, 1)[2], 0.3, 0.05);
    EXPECT_EQ(sensor_values(simulation, 2)[2], 0.3);

    run_until(simulation, 2);
    EXPECT_TRUE(contains(bodies_report(simulation), R"("bar":{"mass":0.0,)"));
    EXPECT_EQ(sensor_values(simulation, 1), std::vector<double>(7));
}

constexpr std::string_view freezing_puddle = R"(
    world = { air_cooling = false, heat_time_scale = 10 }
    liquid = [{ material = "wax", box = [0.06, 0.02, 0.06], position = [0, 0.01, 0] }]
    action = [{ until = 0.4, do = "heat", sphere = 1, power = -5000 }])";

TEST(SceneHeat, ACastingHasANameOfItsOwn) {
    Simulation simulation = start(freezing_puddle);
    EXPECT_TRUE(has_event(events_until(simulation, 0.6), "freeze", R"("body":"casting-)"));
    EXPECT_TRUE(contains(bodies_report(simulation), R"("bodies":{"casting-)"));
    EXPECT_TRUE(contains(bodies_report(simulation), R"("casting":"wax")"));
    EXPECT_GT(signed_volume(bodies_mesh(simulation)), 0);
}

TEST(SceneHeat, AResumeGoesOnToTheSameOutputs) {
    for (const std::string_view text : {cut_bar, freezing_puddle}) {
        for (const double saved_at : {0.2, 0.7}) {
            Simulation unbroken = start(text);
            run_until(unbroken, saved_at);
            Simulation again = resumed(unbroken, text);
            EXPECT_EQ(events_until(again, 1.15), events_until(unbroken, 1.15));
            EXPECT_EQ(sensor_row(again), sensor_row(unbroken));
            EXPECT_EQ(bodies_report(again), bodies_report(unbroken));
            EXPECT_EQ(again.hash(), unbroken.hash());
        }
    }
}

} // namespace
} // namespace scoria::scene
