#include "sound/analyser.h"
#include "sound/foley.h"
#include "sound/mixer.h"

#include <gtest/gtest.h>
#include <scoria/scoria.hpp>

namespace scoria::sound {
namespace {

using Frames = std::vector<Frame>;

constexpr Listener listener{.position = {0, 0, 5}};

Frames mix(Mixer& mixer, double seconds) {
    Frames frames(static_cast<std::size_t>(seconds * sample_rate));
    mixer.mix(frames);
    return frames;
}

Frames play(const std::vector<Sound>& sounds, double seconds, const Listener& from = listener) {
    Mixer mixer(1);
    for (const Sound& sound : sounds) {
        mixer.play(sound, from);
    }
    return mix(mixer, seconds);
}

double loudness(std::span<const Frame> frames, float Frame::* ear = &Frame::left) {
    double sum = 0;
    for (const Frame& frame : frames) {
        sum += frame.*ear * frame.*ear;
    }
    return std::sqrt(sum / static_cast<double>(frames.size()));
}

double largest_jump(const Frames& frames) {
    double jump = 0, before = 0;
    for (const Frame& frame : frames) {
        jump = std::max(jump, std::abs(frame.left - std::exchange(before, frame.left)));
    }
    return jump;
}

// The root mean square of its pitches, from how fast the samples change.
double brightness(const Frames& frames) {
    Frames changes;
    for (float before = 0; const Frame& frame : frames) {
        changes.push_back({frame.left - std::exchange(before, frame.left), 0});
    }
    return loudness(changes) / loudness(frames) / radians_a_frame(1);
}

bool are_same(const Frames& one, const Frames& other) {
    return std::ranges::equal(
        one, other, [](Frame a, Frame b) { return a.left == b.left && a.right == b.right; });
}

Sound hum(double level, double pitch = 100, scoria_vec3 position = {}) {
    return {.position = position, .tones = {{pitch, level, 10}}};
}

class Sounds : public ::testing::Test {
protected:
    std::uint64_t add(const char* material, scoria_vec3 size, scoria_quat turn = {0, 0, 0, 1}) {
        auto box = cpp::defaults<scoria_shape_def>();
        box.size = size;
        const cpp::Shape shape(world, box);
        auto def = cpp::defaults<scoria_body_def>();
        def.shape = shape;
        def.motion = SCORIA_MOTION_DYNAMIC;
        def.position = {0, 0.5, 0};
        def.rotation = turn;
        cpp::check(scoria_material_find(world, material, &def.material, nullptr));
        return cpp::Body(world, def).release().id;
    }

    static scoria_event event(scoria_event_type type, std::uint64_t subject,
                              const scoria_event_detail& detail) {
        return {type, SCORIA_BUDGET_NONE, 0, subject, 0, 0, {}, {.detail = detail}};
    }

    // 2 kg that stop at this speed.
    static scoria_event blow(std::uint64_t subject, std::uint64_t other = 0, double speed = 3) {
        return event(SCORIA_EVENT_IMPACT, subject, {other, subject, 2 * speed, speed, {}, 0});
    }

    std::vector<Sound> hear(const std::vector<scoria_event>& events) {
        return foley.hear(world, events, listener);
    }

    double first_pitch(std::uint64_t body) { return hear({blow(body)}).at(0).tones.at(0).pitch; }

    static scoria_host_def one_thread() {
        auto host = cpp::defaults<scoria_host_def>();
        host.threads = 1;
        return host;
    }

    static constexpr scoria_vec3 tile{0.3, 0.04, 0.2};
    cpp::World world{cpp::defaults<scoria_world_def>(), one_thread()};
    Foley foley{1};
};

TEST_F(Sounds, ABarRingsAtThePitchOfBeamTheoryHoweverItIsTurned) {
    const auto theory = [](double modulus, double density, double length) {
        return 1.028 * std::sqrt(modulus / density) * 0.01 / (length * length);
    };
    // 3% allows for the table's rounding and for the detuning of each blow.
    const auto expect_pitch = [&](std::uint64_t body, double expected) {
        EXPECT_NEAR(first_pitch(body), expected, 0.03 * expected);
    };
    expect_pitch(add("steel", {0.4, 0.01, 0.03}), theory(2e11, 7850, 0.4));
    expect_pitch(add("steel", {0.2, 0.01, 0.03}, {1, 2, 3, 4}), theory(2e11, 7850, 0.2));
    expect_pitch(add("ice", {0.03, 0.2, 0.01}), theory(9e9, 917, 0.2));
}

TEST_F(Sounds, SteelRingsWoodKnocksAndRubberThuds) {
    const auto strike = [&](const char* material) {
        return play(hear({blow(add(material, tile))}), 0.3);
    };
    const auto lasting = [](std::span<const Frame> frames) {
        return loudness(frames.last(frames.size() / 3)) / loudness(frames);
    };
    const Frames steel = strike("steel"), wood = strike("wood"), rubber = strike("rubber");
    EXPECT_GT(lasting(steel), 0.2); // Ten times what the others may have.
    EXPECT_LT(lasting(wood), 0.02);
    EXPECT_LT(lasting(strike("stone")), 0.02);
    EXPECT_GT(brightness(steel), brightness(wood));
    EXPECT_GT(brightness(wood), 2 * brightness(rubber));
}

TEST_F(Sounds, ASoftMalletIsDullerAndAHarderBlowIsLouder) {
    const std::uint64_t plate = add("steel", tile);
    const auto strike = [&](const char* mallet, double speed) {
        return play(hear({blow(plate, add(mallet, {0.1, 0.1, 0.1}), speed)}), 0.05);
    };
    const Frames hard = strike("steel", 3);
    EXPECT_GT(brightness(hard), 2 * brightness(strike("rubber", 3)));
    EXPECT_GT(loudness(hard), 2 * loudness(strike("steel", 0.5)));
    EXPECT_LT(loudness(hard), loudness(strike("steel", 18)) / 2);
}

TEST_F(Sounds, ALandingIsHeardWhenItHappens) {
    add("stone", tile);
    int steps = 0;
    for (bool is_heard = false; !is_heard && steps < 60; ++steps) {
        world.step();
        is_heard = !foley.hear(world, world.events(), listener).empty();
    }
    EXPECT_NEAR(steps, 60 * std::sqrt(2 * 0.48 / 9.81), 1.5);
}

TEST_F(Sounds, ManyPiecesAreOneCrashAndAFewTinkles) {
    const auto shatter = [&](const char* material, double energy) {
        const std::uint64_t whole = add(material, tile), piece = add(material, {0.08, 0.01, 0.03});
        return hear(std::vector(
            200, event(SCORIA_EVENT_BREAK, piece, {whole, whole, 0, 0, {}, energy / 200})));
    };
    const std::vector<Sound> glass = shatter("glass", 5);
    EXPECT_EQ(glass.size(), 1 + Foley::most_tinkles);
    EXPECT_EQ(std::ranges::count_if(glass, [](const Sound& one) { return !one.bursts.empty(); }),
              1);
    const Frames frames = play(glass, 0.1);
    EXPECT_GT(brightness(frames), 1.5 * brightness(play(shatter("stone", 5), 0.1)));

    const double melted_apart = loudness(play(shatter("glass", 0), 0.1));
    EXPECT_GT(melted_apart, 0);
    EXPECT_LT(melted_apart, loudness(frames) / 5);
}

TEST_F(Sounds, WhatIsGoneIsStillHeard) {
    const std::uint64_t heard = add("steel", tile), unheard = add("steel", tile);
    const double pitch = first_pitch(heard);
    cpp::check(scoria_body_destroy(world, {heard}));
    cpp::check(scoria_body_destroy(world, {unheard}));
    EXPECT_NEAR(first_pitch(heard), pitch, 0.011 * pitch);

    const scoria_event joint = event(SCORIA_EVENT_BREAK, 12345, {});
    const scoria_event piece = event(SCORIA_EVENT_BREAK, unheard, {unheard, unheard, 0, 0, {}, 1});
    for (const scoria_event& gone : {blow(unheard, unheard), joint, piece}) {
        EXPECT_GT(loudness(play(hear({gone}), 0.02)), 1e-3);
    }
}

TEST_F(Sounds, OnlyTheLoudestBlowsOfAStepAreHeard) {
    std::vector<scoria_event> events(50, blow(add("stone", tile)));
    events[40].position = {0, 0, 4};
    const std::vector<Sound> sounds = hear(events);
    ASSERT_EQ(sounds.size(), Foley::most_impacts);
    EXPECT_EQ(sounds[0].position.z, 4);
}

TEST_F(Sounds, TheSeedDecidesTheSamplesAndTheSizeOfBlocksDoesNot) {
    const std::vector events{blow(add("glass", tile))};
    const auto run = [&](std::uint64_t seed, std::size_t block) {
        Mixer mixer(seed);
        mixer.mood = Mood::day;
        mixer.play(Foley(seed).hear(world, events, listener).at(0), listener);
        Frames frames(2400);
        for (std::size_t first = 0; first < frames.size(); first += block) {
            mixer.mix(std::span(frames).subspan(first, block));
        }
        return frames;
    };
    EXPECT_TRUE(are_same(run(1, 2400), run(1, 3)));
    EXPECT_FALSE(are_same(run(1, 2400), run(2, 2400)));
}

TEST(Mixing, ASoundComesFromItsSideAndFadesWithDistance) {
    const Frames right = play({hum(1, 100, {3, 0, 1})}, 0.05), ahead = play({hum(1)}, 0.05);
    EXPECT_GT(loudness(right, &Frame::right), 4 * loudness(right));
    EXPECT_NEAR(loudness(ahead, &Frame::right), loudness(ahead), 1e-6);
    EXPECT_NEAR(loudness(play({hum(1, 100, {0, 0, -5})}, 0.05)), loudness(ahead) / 2, 1e-6);

    const Frames turned = play({hum(1, 100, {3, 0, 1})}, 0.05, {{0, 0, 5}, {-1, 0, 0}});
    EXPECT_NEAR(loudness(turned), loudness(right, &Frame::right), 1e-6);
}

TEST(Mixing, SlowMotionLowersThePitch) {
    EXPECT_NEAR(brightness(play({hum(1, 1000)}, 0.05, {.position = {0, 0, 5}, .pace = 0.5})), 500,
                5);
}

TEST(Mixing, AtTheLimitTheQuietestVoiceGivesWay) {
    const std::vector<Sound> full(Mixer::most_voices - 1, hum(0.02));
    std::vector<Sound> crowd = full, best = full;
    crowd.insert(crowd.begin() + 5, hum(0.01, 3000));
    crowd.insert(crowd.end(), {hum(0.03, 500), hum(0.015, 7000)});
    best.push_back(hum(0.03, 500));
    EXPECT_TRUE(are_same(play(crowd, 0.02), play(best, 0.02)));
}

TEST(Mixing, NothingClicksOrPassesTheCeiling) {
    Mixer mixer(1);
    mixer.play(hum(2), listener);
    Frames frames = mix(mixer, 0.0125); // To a crest.
    mixer.stop_all();
    std::ranges::copy(mix(mixer, 0.01), std::back_inserter(frames));
    EXPECT_EQ(frames.back().left, 0);
    // The hum's own steepest slope, which its rise doubles. A click would be 76 times that slope.
    EXPECT_LT(largest_jump(frames), 2.0 * 2 / 5 * std::sqrt(0.5) * radians_a_frame(100));

    for (const Frame& frame : play({hum(1000)}, 0.05)) {
        ASSERT_LE(std::abs(frame.left), Mixer::ceiling);
    }
    EXPECT_GT(loudness(play({hum(1000)}, 0.05)), 0.5);
}

TEST_F(Sounds, AFireIsHeardFromWhereItBurnsAndLouderAsItGrows) {
    const auto light = [&](double radius) {
        auto ball = cpp::defaults<scoria_shape_def>();
        ball.kind = SCORIA_SHAPE_SPHERE;
        ball.radius = radius;
        const cpp::Shape shape(world, ball);
        const scoria_region region{shape, {0, 1, 0}, {0, 0, 0, 1}, {}};
        cpp::check(scoria_world_ignite(world, &region));
        for (int step = 0; step < 30; ++step) {
            cpp::check(scoria_world_step(world));
        }
    };
    const auto heard_from = [&](scoria_vec3 position) {
        Mixer mixer(1);
        mixer.blaze = hear_blaze(world, {.position = position});
        return mix(mixer, 2);
    };
    add("pine", {1, 1, 1});
    EXPECT_EQ(loudness(heard_from({0, 1, 3})), 0);
    light(0.1);
    const double small = loudness(heard_from({0, 1, 3}));
    EXPECT_GT(small, 0);
    light(2);
    const double large = loudness(heard_from({0, 1, 3}));
    EXPECT_GT(large, 2 * small);
    EXPECT_LT(loudness(heard_from({0, 1, 12})), large / 3);
    const Frames aside = heard_from({2, 1, 3});
    EXPECT_GT(loudness(aside), 2 * loudness(aside, &Frame::right));
}

TEST(Mixing, AFireRoarsLowCracklesSharplyHissesHighAndDiesAway) {
    const auto heard = [](const Blaze& blaze) {
        Mixer mixer(1);
        mixer.blaze = blaze;
        return mix(mixer, 2);
    };
    const Frames roar = heard({.roar = {0.05, 0.05}});
    EXPECT_NEAR(loudness(roar), 0.05, 0.02);
    EXPECT_LT(brightness(roar), 1500);
    EXPECT_GT(brightness(heard({.hiss = {0.05, 0.05}})), 5000);
    const Frames crackle = heard({.crackle = {0.1, 0.1}, .crackles_a_second = 20});
    EXPECT_GT(largest_jump(crackle), 10 * loudness(crackle));

    const Blaze all{{0.05, 0.05}, {0.1, 0.1}, {0.01, 0.01}, 20};
    Mixer mixer(1);
    mixer.blaze = all;
    Frames in_parts(2 * std::size_t{sample_rate});
    mixer.mix(std::span(in_parts).first(777));
    mixer.mix(std::span(in_parts).subspan(777));
    EXPECT_TRUE(are_same(in_parts, heard(all)));
    mixer.stop_all();
    mix(mixer, 5);
    EXPECT_EQ(loudness(mix(mixer, 0.1)), 0);
}

TEST(Mixing, EachMoodHasAQuietAmbienceOfItsOwn) {
    std::vector<double> pitches;
    for (const Mood mood : {Mood::studio, Mood::day, Mood::dusk}) {
        Mixer mixer(1);
        mixer.mood = mood;
        const Frames frames = mix(mixer, 0.75);
        EXPECT_GT(loudness(frames), 3e-4);
        EXPECT_LT(loudness(frames), 5e-3);
        pitches.push_back(brightness(frames));
        mixer.mood.reset();
        EXPECT_EQ(mix(mixer, 0.31).back().left, 0);
    }
    EXPECT_LT(1.2 * pitches[0], std::min(pitches[1], pitches[2]));
    EXPECT_NE(pitches[1], pitches[2]);
}

TEST(Mixing, TheAnalyserFindsATonesBandAndLevel) {
    Analyser analyser;
    analyser.take(play({hum(1, Levels::pitch_of(11))}, 0.05));
    const Levels& levels = analyser.levels();
    EXPECT_EQ(std::ranges::max_element(levels.bands) - levels.bands.begin(), 11);
    EXPECT_NEAR(levels.left, std::sqrt(0.5) / 5, 0.002);
    EXPECT_NEAR(levels.bands[11], levels.left, 0.002);
}

} // namespace
} // namespace scoria::sound
