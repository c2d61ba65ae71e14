// Each kind of matter against each kind of collider, and against each other: docs/pairs.md.

#include "validation/flames.h"

#include <scoria/scoria.hpp>

namespace scoria::scene {
namespace {

using ::testing::Combine;
using ::testing::Values;

// The solids are all half as dense as water. The soft and the weak one are pulled at first; the
// second comes apart, and is then made strong.
constexpr std::string_view tank = R"(
    world = { heat_time_scale = 100, walls = { min = [-0.3, 0, -0.3], max = [0.3, 3, 0.3] } }
    particles = { spacing = 0.04 }
    water = { cell = 0.1 }
    [materials]
    rigid = { base = "pine", density = 500, can = [] }
    soft = { base = "rubber", density = 500, youngs_modulus = 5e4, restitution = 0, can = ["bend"] }
    broken = { base = "concrete", density = 500, toughness_scale = 2e-4, can = ["break"] }
    melting = { base = "wax", density = 500, fireproof = true, can = ["melt"] }
    burning = { base = "pine", density = 500, can = ["burn"] }
)";
constexpr double thickness = 0.12, depth = 0.24;

bool is_liquid(const std::string& kind) {
    return kind == "particles" || kind == "grid";
}

/// Water that is `depth` deep once it has spread, or a slab that becomes what `kind` says as it
/// falls, with its foot at `y`. Water that fell wall to wall would ride on the air under it.
std::string matter(const std::string& kind, const std::string& name, double y,
                   double width = 0.28) {
    if (is_liquid(kind)) {
        const double across = y > 0 ? 0.4 : 0.6, height = depth * 0.6 / across;
        return concat("[[liquid]]\nsolver = '", kind, "'\nbox = [", across, ", ", height,
                      ", 0.6]\n", "position = [0, ", y + height / 2, ", 0]\n");
    }
    const double middle = y + thickness / 2;
    std::string text = concat("[[body]]\nname = '", name, "'\nmaterial = '", kind, "'\nbox = [",
                              width, ", ", thickness, ", ", width, "]\nposition = [0, ", middle,
                              ", 0]\ncell = 0.04\npieces = 3\n");
    if (kind == "broken" || kind == "soft") {
        for (const double side : {-1, 1}) {
            text += concat("[[action]]\ndo = 'force'\nuntil = 0.03\nbody = '", name, "'\nforce = [",
                           side * 150 * width, ", 0, 0]\npoint = [", side * width / 2, ", ", middle,
                           ", 0]\n");
        }
    }
    if (kind == "broken") {
        text += "[[action]]\ndo = 'set'\ntime = 0.05\nkey = 'materials.broken.toughness_scale'\n"
                "value = 1\n";
    } else if (kind == "melting") {
        text +=
            concat("[[action]]\ndo = 'heat'\nuntil = 0.1\npower = 1e4\non = '", name,
                   "'\nbox = [0.08, 0.08, 0.08]\nposition = [", width / 2 - 0.04, ", 0.02, 0]\n");
    } else if (kind == "burning") {
        text += concat("[[action]]\ndo = 'ignite'\nuntil = 0.1\non = '", name, "'\nsphere = 0.4\n");
        text.insert(text.find("cell"), "spread_speed = 1\n");
    }
    return text;
}

/// Runs to `time`, and expects each named body to have been of its kind on the way.
void run_as(Simulation& simulation, double time, std::map<std::string, std::string> kinds) {
    std::erase_if(kinds, [](const auto& entry) { return is_liquid(entry.second); });
    while (simulation.time() < time) {
        simulation.step();
        std::erase_if(kinds, [&](const auto& entry) {
            const auto& [name, kind] = entry;
            const scoria_body_state state = whole_of(simulation.pieces(name));
            return (kind == "rigid" && !state.deformed) ||
                   (kind == "soft" && state.strain_energy > 0) ||
                   (kind == "broken" && count_of(simulation, name) > 1) ||
                   (kind == "melting" && state.reshaped) ||
                   (kind == "burning" && state.burning > 0.1);
        });
    }
    for (const auto& [name, kind] : kinds) {
        ADD_FAILURE() << name << " never was " << kind;
    }
    expect_ledger_closes(simulation);
}

template <class... Words>
std::string name_of(const ::testing::TestParamInfo<std::tuple<Words...>>& info) {
    return std::apply([](const auto&... words) { return (... + ("_" + words)).substr(1); },
                      info.param);
}

const auto solids = Values("rigid", "soft", "broken", "melting", "burning");
const auto liquids = Values("particles", "grid");

/// A platform that spans the tank, with its top at 0 in its own frame.
cpp::Shape platform(scoria_world world, const std::string& kind) {
    static constexpr std::array<float, 15> corners{-2, 0,  -2, 2, 0, -2,   2, 0,
                                                   2,  -2, 0,  2, 0, -0.5, 0};
    static constexpr std::array<std::uint32_t, 18> pyramid{0, 2, 1, 0, 3, 2, 0, 1, 4,
                                                           1, 2, 4, 2, 3, 4, 3, 0, 4};
    static constexpr std::array<float, 9> heights{1, 1, 1, 1, 1, 1, 1, 1, 1};
    auto def = cpp::defaults<scoria_shape_def>();
    def.size = {2, 0.4, 2};
    def.position = {0, -0.2, 0};
    if (kind == "parts") {
        const cpp::Shape block(world, def);
        def.size = {0.3, 0.2, 3};
        def.position = {0, -0.4, 0};
        const cpp::Shape groove(world, def);
        std::array<scoria_shape_part, 2> parts{};
        parts[0].shape = block;
        parts[1].shape = groove;
        parts[1].cut = true;
        def.kind = SCORIA_SHAPE_PARTS;
        def.parts = parts.data();
        def.part_count = 2;
        def.position = {};
        return cpp::Shape(world, def);
    }
    if (kind == "mesh" || kind == "sheet") {
        def.kind = SCORIA_SHAPE_MESH;
        def.vertices = corners.data();
        def.indices = pyramid.data();
        def.vertex_count = kind == "mesh" ? 5 : 4;
        def.triangle_count = kind == "mesh" ? 6 : 2;
        def.position = {};
    } else if (kind == "heights") {
        def.kind = SCORIA_SHAPE_HEIGHTS;
        def.heights = heights.data();
        def.columns = def.rows = 3;
        def.position = {0, -0.4, 0};
    } else if (kind == "callback") {
        def.kind = SCORIA_SHAPE_CALLBACK;
        def.distance = [](void*, scoria_vec3 point) { return std::abs(point.y + 0.2) - 0.2; };
        def.callback_bounds = {{-2, -0.5, -2}, {2, 0.1, 2}};
        def.position = {};
    }
    return cpp::Shape(world, def);
}

using MatterOnCollider =
    ::testing::TestWithParam<std::tuple<std::string, std::string, std::string>>;

TEST_P(MatterOnCollider, LandsOnItAndRidesIt) {
    const auto& [kind, collider, motion] = GetParam();
    constexpr double start_at = 1.03, seconds = 1.2;
    const double speed = motion == "driven" ? 0.3 : 0;
    const double top = start_at + speed * seconds;
    // Grid water is known only to the cell, and the rest sinks in by a millimetre or so.
    const double low = top - (kind == "grid" ? 0.1 : 0.01), high = top + 0.6;
    Simulation simulation =
        start(concat(tank, matter(kind, "it", start_at + 0.12), "[[sensor]]\nbox = [1, ",
                     high - low, ", 1]\nposition = [0, ", (high + low) / 2, ", 0]\n"));
    const cpp::Shape shape = platform(simulation.world(), collider);
    auto def = cpp::defaults<scoria_body_def>();
    def.shape = shape;
    def.position = {0, start_at, 0};
    def.motion = speed > 0 ? SCORIA_MOTION_DRIVEN : SCORIA_MOTION_FIXED;
    def.velocity = {0, speed, 0};
    const cpp::Body body(simulation.world(), def);

    run_as(simulation, seconds - 1e-9, {{"it", kind}});
    const std::vector<double> on_top = sensor_values(simulation, 0);
    EXPECT_NEAR((on_top[0] + on_top[3]) / ledger_of(simulation).mass.now, 1, 0.02);
    for (const scoria_vec3 position : positions_of(simulation)) {
        ASSERT_GT(position.y, top);
    }
    if (!is_liquid(kind)) {
        EXPECT_NEAR(whole_of(simulation.pieces("it")).center_of_mass.y, top + thickness / 2, 0.02);
    }
}

INSTANTIATE_TEST_SUITE_P(
    Pairs, MatterOnCollider,
    Combine(Values("particles", "grid", "rigid", "soft", "broken", "melting", "burning"),
            Values("primitive", "mesh", "sheet", "heights", "parts", "callback"),
            Values("fixed", "driven")),
    (name_of<std::string, std::string, std::string>));

using Pair = ::testing::TestWithParam<std::tuple<std::string, std::string>>;
using SolidOnSolid = Pair;
using SolidInLiquid = Pair;
using LiquidOnLiquid = Pair;

TEST_P(SolidOnSolid, IsBorneByIt) {
    const auto& [upper, lower] = GetParam();
    Simulation simulation =
        start(concat(tank, matter(lower, "lower", 0.02, 0.52), matter(upper, "upper", 0.22)));
    run_as(simulation, 0.8, {{"lower", lower}, {"upper", upper}});
    // What is soft gives a little, as does what melts or burns.
    EXPECT_NEAR(whole_of(simulation.pieces("upper")).center_of_mass.y, 1.5 * thickness, 0.03);
}

INSTANTIATE_TEST_SUITE_P(Pairs, SolidOnSolid, Combine(solids, solids),
                         (name_of<std::string, std::string>));

TEST_P(SolidInLiquid, FloatsHalfUnderAndIsQuenchedThere) {
    const auto& [solid, liquid] = GetParam();
    Simulation simulation =
        start(concat(tank, matter(liquid, "", 0), matter(solid, "it", depth + 0.08)));
    run_as(simulation, 2, {{"it", solid}});
    double height = 0;
    for (int step = 0; step < 60; ++step) {
        simulation.step();
        height += whole_of(simulation.pieces("it")).center_of_mass.y / 60;
    }
    // Half of it raises the level. On the bottom it would be 0.2 m lower, and on top 0.06 higher.
    EXPECT_NEAR(height, depth + 0.28 * 0.28 * thickness / 2 / 0.36, 0.03);
    if (solid == "burning") {
        EXPECT_LT(burning_of(simulation, "it"), 0.28 * 0.28 + 2 * 0.28 * thickness);
    }
}

INSTANTIATE_TEST_SUITE_P(Pairs, SolidInLiquid, Combine(solids, liquids),
                         (name_of<std::string, std::string>));

TEST_P(LiquidOnLiquid, JoinsItAndSharesItsHeat) {
    const auto& [upper, lower] = GetParam();
    Simulation simulation = start_with(
        concat(tank, matter(lower, "", 0), matter(upper, "", depth + 0.06), "temperature = 80\n",
               "[[sensor]]\nbox = [1, 0.6, 1]\nposition = [0, 0.3, 0]\n",
               "[[sensor]]\nbox = [1, 0.2, 1]\nposition = [0, 0.1, 0]\n"),
        {"world.air_cooling=false"});
    run_as(simulation, 2, {});
    EXPECT_NEAR(level_around(simulation, {}, 0.15), 2 * depth, 0.05);
    EXPECT_NEAR(sensor_values(simulation, 0)[1], 50, 2);
    EXPECT_GT(sensor_values(simulation, 1)[1], 21);
}

INSTANTIATE_TEST_SUITE_P(Pairs, LiquidOnLiquid, Combine(liquids, liquids),
                         (name_of<std::string, std::string>));

using SolidOnFire = ::testing::TestWithParam<std::tuple<std::string>>;

TEST_P(SolidOnFire, CatchesOrMelts) {
    const auto& [kind] = GetParam();
    const bool melts = kind == "melting";
    Simulation simulation = start_with(
        concat(tank, matter("burning", "fire", 0.02, 0.52),
               matter(melts ? "rigid" : kind, "it", 0.22)),
        {"body.it.material=" + kind,
         concat("materials.", kind, ".can=['bend', 'break', '", melts ? "melt" : "burn", "']"),
         concat("materials.", kind, ".heat_of_combustion=", melts ? "0" : "2e7"),
         concat("materials.", kind, ".ignition_point=300")});
    const double mass = mass_of(simulation, "it");
    EXPECT_LT(time_until(simulation, 3,
                         [&] {
                             return melts ? mass_of(simulation, "it") < 0.95 * mass
                                          : burning_of(simulation, "it") > 0;
                         }),
              3);
    expect_ledger_closes(simulation);
}

INSTANTIATE_TEST_SUITE_P(Pairs, SolidOnFire, Combine(Values("rigid", "soft", "broken", "melting")),
                         name_of<std::string>);

TEST(Pairs, AFullTankOnTwoPiersNeitherRocksNorLeaksAtLongSteps) {
    Simulation simulation = start(R"(
        world.rate = 30
        particles = { spacing = 0.045, stride = 2 }
        liquid = [{ box = [0.63, 0.63, 0.63], position = [0, 1.34, 0] }]
        [[body]]
        parts = [{ box = [0.1, 1, 0.5], position = [-0.3, 0.5, 0] },
                 { box = [0.05, 1, 0.05], position = [0.27, 0.5, 0] }]
        [[body]]
        material = "glass"
        can = []
        parts = [{ box = [0.68, 0.72, 0.68], position = [0, 1.36, 0] },
                 { box = [0.64, 0.72, 0.64], position = [0, 1.38, 0], cut = true }]
    )");
    run_until(simulation, 1.5);
    EXPECT_LT(fastest_until(simulation, 2), 1);
    EXPECT_GT(std::ranges::min(positions_of(simulation), {}, &scoria_vec3::y).y, 1);
}

TEST(Pairs, LiquidStaysOutOfASealedCrateThatItThrowsAbout) {
    Simulation simulation = start(R"(
        world.walls = { min = [-1, 0, -0.5], max = [0.25, 2, 0.5] }
        particles = { spacing = 0.045, stride = 2 }
        liquid = [{ box = [0.45, 0.54, 1], position = [0, 0.27, 0] }]
        sensor = [{ on = "crate", box = [0.22, 0.22, 0.22] }]
        [[body]]
        name = "crate"
        material = "pine"
        box = [0.24, 0.24, 0.24]
        thickness = 0.008
        position = [-0.5, 0.124, 0]
    )");
    run_until(simulation, 1.5);
    EXPECT_GT(state_of(simulation, "crate").center_of_mass.y, 0.18);
    EXPECT_EQ(sensor_values(simulation, 0)[0], 0);
}

} // namespace
} // namespace scoria::scene
