// The time scrubber.

#include "sandbox/actions.h"
#include "sandbox/game.h"
#include "sandbox/panel.h"
#include "scene/scratch_folder.h"

#include <gtest/gtest.h>
#include <scoria/scoria.hpp>

namespace scoria::sandbox {
namespace {

// With cues of its own, which must come again after a rewind.
constexpr std::string_view busy_scene = R"(
world = { gravity = [0, -10, 0], walls = { min = [-0.1, 0, -0.1], max = [0.1, 0.4, 0.1] } }
liquid = [{ box = [0.2, 0.04, 0.2], position = [0, 0.02, 0] }]
body = [{ name = "late", material = "pine", box = [0.06, 0.04, 0.06], position = [0, 0.1, 0], start = 0.3 }]
action = [{ time = 0.5, do = "set", key = "world.air_temperature", value = 30 }]
view = { target = [0, 0.02, 0], distance = 1, pitch = 40 }
control = [{ label = "Gravity", key = "world.gravity.1", min = -20, max = 0, step = 1 }]
)";

class Scrubber : public ::testing::Test {
protected:
    // Notes the hash after each step.
    void run(int steps, bool uses_tool = false) {
        for (int step = 0; step < steps; ++step) {
            game.settle(uses_tool);
            ASSERT_TRUE(session.step());
            hashes[now().steps()] = now().hash();
        }
    }

    void pour(int steps) {
        while (game.cursor.tool().name != "pour") {
            game.cursor.cycle_tool(1);
        }
        run(steps, true);
    }

    void set_gravity(double value) {
        session.set(scene::ControlSpec(now().specs().controls.at(0)), scene::Value::of(value));
    }

    void scrub_to(std::size_t moment) {
        game.scrub_to(moment);
        game.settle(false);
        EXPECT_TRUE(game.notices.shown().empty()) << game.notices.shown().front().text;
    }

    std::uint32_t emitters() const {
        std::uint32_t count = 0;
        cpp::check(scoria_world_list(now().world(), SCORIA_KIND_EMITTER, nullptr, 0, &count));
        return count;
    }

    const scene::Simulation& now() const { return session.simulation(); }

    testing::ScratchFolder folder;
    Game game{{folder.write("busy.toml", busy_scene), {}, {.threads = 1}, {}},
              folder.path() / "bindings.toml"};
    Session& session = game.session;
    std::map<std::uint64_t, std::uint64_t> hashes{{0, now().hash()}};
};

TEST_F(Scrubber, BackAndForwardGiveTheHashesOfTheRunWithWhatTheUserDid) {
    run(5);
    pour(15);
    set_gravity(-4);
    run(20);
    for (const std::size_t step : {39U, 3U, 12U, 14U, 31U, 30U, 0U, 21U, 20U, 40U}) {
        scrub_to(step);
        EXPECT_EQ(now().steps(), step);
        EXPECT_EQ(now().hash(), hashes.at(step)) << step;
        EXPECT_EQ(now().specs().world.gravity.y, step > 20 ? -4 : -10) << step;
        EXPECT_EQ(now().pieces("late").size(), step > 18 ? 1U : 0U) << step;
    }
    EXPECT_TRUE(session.is_paused);
}

TEST_F(Scrubber, GoingOnRepeatsTheScenesCuesAndDropsWhatTheUserDidLater) {
    run(40);
    const std::uint64_t undisturbed = now().hash();
    scrub_to(10);
    set_gravity(-4);
    run(30);
    ASSERT_NE(now().hash(), undisturbed);

    scrub_to(7);
    run(1);
    EXPECT_EQ(session.history()->last(), 8U);
    run(32);
    EXPECT_EQ(now().hash(), undisturbed);
    session.restart();
    EXPECT_EQ(now().specs().world.gravity.y, -10);
}

TEST_F(Scrubber, AChangeInAPauseIsAMomentOfItsOwn) {
    run(4);
    set_gravity(-4);
    const std::uint64_t changed = now().hash();
    scrub_to(2);
    scrub_to(session.history()->last());
    EXPECT_EQ(now().hash(), changed);
    EXPECT_EQ(now().steps(), 4U);
}

TEST_F(Scrubber, AToolThatWasInUseThenStopsOnGoingOn) {
    pour(10);
    scrub_to(5);
    EXPECT_EQ(emitters(), 1U);
    run(1);
    EXPECT_EQ(emitters(), 0U);
    scrub_to(3);
    pour(2);
    EXPECT_EQ(emitters(), 1U);
    scrub_to(4);
    EXPECT_EQ(now().hash(), hashes.at(4));
}

TEST_F(Scrubber, WhatWasSpawnedGoesAndComesBack) {
    session.open("physics");
    const std::size_t own = now().cast().bodies.size();
    run(3);
    session.work(*session.control_with(scene::ControlSpec::Input::spawn_body));
    run(3);
    const std::string spawned = now().cast().bodies.at(own).name;
    scrub_to(2);
    EXPECT_EQ(now().cast().bodies.size(), own);
    scrub_to(5);
    EXPECT_EQ(now().hash(), hashes.at(5));
    EXPECT_EQ(now().pieces(spawned).size(), 1U);
}

TEST_F(Scrubber, KeysAndThePanelsSliderMoveIt) {
    run(20);
    game.action_of({Hand::keyboard, "Z"})->on_press(game);
    EXPECT_EQ(now().hash(), hashes.at(19));
    Panel panel(game);
    const auto row = [&] {
        const std::vector<Row> rows = panel.rows();
        return rows.at(
            static_cast<std::size_t>(std::ranges::find(rows, "Time", &Row::label) - rows.begin()));
    };
    row().slide(0.5);
    EXPECT_EQ(now().hash(), hashes.at(10));
    row().nudge(-1);
    EXPECT_EQ(now().hash(), hashes.at(4));
    row().nudge(-1);
    game.action_of({Hand::keyboard, "X"})->on_press(game);
    EXPECT_EQ(now().hash(), hashes.at(1));
}

TEST(History, KeepsWithinEitherLimitAndWhatIsLeftReplays) {
    constexpr std::size_t room = 400'000;
    for (const History::Limits limits : {History::Limits{.bytes = room}, {.moments = 50}}) {
        scene::Simulation simulation(scene::Scene(busy_scene, "busy"), {.threads = 1});
        History history(simulation, {}, limits);
        std::vector<std::uint64_t> hashes{simulation.hash()};
        for (int step = 0; step < 600; ++step) {
            simulation.step();
            history.record(simulation, {});
            history.drop_oldest(simulation.world());
            hashes.push_back(simulation.hash());
        }
        EXPECT_LE(history.bytes(), limits.bytes);
        EXPECT_LT(history.last(), limits.moments);
        EXPECT_GT(history.steps_at(0), 0U);
        history.go_to(simulation, 1);
        EXPECT_EQ(simulation.hash(), hashes.at(history.steps_at(1)));

        // By the world's own count.
        const std::uint64_t with_history = simulation.stats().bytes;
        const std::size_t counted = history.bytes();
        history.end(simulation.world());
        EXPECT_GT(with_history, simulation.stats().bytes);
        EXPECT_LE(with_history - simulation.stats().bytes, counted);
    }
}

} // namespace
} // namespace scoria::sandbox
