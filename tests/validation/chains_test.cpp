// The scenes in which one thing leads to the next. Every seed and rate of the disabled cases runs
// with: validation_tests --gtest_also_run_disabled_tests --gtest_filter='*Chains*'

#include "validation/flames.h"

#include <functional>

namespace scoria::scene {
namespace {

struct Link {
    std::string name;
    std::function<bool()> has_happened;
};

/// Runs a scene to its end, and expects each link to come about, and none before the one above it.
void expect_chain(Simulation& simulation, const std::vector<Link>& links) {
    EXPECT_LE(simulation.specs().actions.size(), 1U);
    std::vector<double> times(links.size(), INFINITY);
    while (!simulation.finished()) {
        simulation.step();
        for (std::size_t link = 0; link < links.size(); ++link) {
            if (std::isinf(times[link]) && links[link].has_happened()) {
                times[link] = simulation.time();
            }
        }
    }
    std::string story;
    for (std::size_t link = 0; link < links.size(); ++link) {
        story += concat(links[link].name, " ", times[link], "; ");
        EXPECT_FALSE(std::isinf(times[link])) << "never: " << links[link].name;
        EXPECT_GE(times[link], times[link - std::min<std::size_t>(link, 1)]) << links[link].name;
    }
    report("chain_links", static_cast<double>(links.size()), story);
    expect_ledger_closes(simulation);
}

std::optional<Piece> heaviest_casting(const Simulation& simulation) {
    std::optional<Piece> heaviest;
    for (const Piece& piece : all_pieces(simulation.world())) {
        if (piece.state.casting && (!heaviest || piece.state.mass > heaviest->state.mass)) {
            heaviest = piece;
        }
    }
    return heaviest;
}

/// Of a body's surface, in the world.
std::vector<scoria_vec3> corners_of(const Simulation& simulation, const Piece& piece) {
    SCORIA_SIZED(scoria_mesh_view, mesh);
    check(scoria_body_get_mesh(simulation.world(), piece.body, &mesh));
    std::vector<scoria_vec3> corners;
    for (std::size_t at = 0; at < std::size_t{3} * mesh.vertex_count; at += 3) {
        const scoria_vec3 local{mesh.vertices[at], mesh.vertices[at + 1], mesh.vertices[at + 2]};
        corners.push_back(piece.state.position + rotate(piece.state.rotation, local));
    }
    return corners;
}

class Chains : public ::testing::TestWithParam<std::tuple<int, int>> {
protected:
    static Simulation start_chain(const std::string& scene) {
        const auto [seed, rate] = GetParam();
        return start_built_in(scene, {concat("world.seed=", seed), concat("world.rate=", rate)},
                              {.threads = 1, .device = scoria::testing::chosen_device()});
    }
};

TEST_P(Chains, FireFellsATankWhoseWaterPutsItOutAndFloatsACrate) {
    Simulation yard = start_chain("chain-reaction");
    const double post = mass_of(yard, "post");
    const auto height_of = [&](const char* body) {
        return whole_of(yard.pieces(body)).center_of_mass.y;
    };
    const double tank = height_of("tank");
    const auto is_afloat = [&] { return state_of(yard, "crate").bounds.min.y > 0.03; };
    expect_chain(yard, {{"the post burns", [&] { return mass_of(yard, "post") < 0.8 * post; }},
                        {"it gives way", [&] { return count_of(yard, "post") > 1; }},
                        {"the tank falls", [&] { return height_of("tank") < tank - 0.2; }},
                        {"it breaks", [&] { return count_of(yard, "tank") > 1; }},
                        {"the fire is out",
                         [&] { return yard.time() > 1 && burning_of(yard, "fire") == 0; }},
                        {"the crate floats", is_afloat}});
    EXPECT_TRUE(is_afloat());
    EXPECT_EQ(burning_of(yard, "fire") + burning_of(yard, "post"), 0);
    // It was not for want of fuel: the logs weighed 1.65 kg.
    EXPECT_GT(mass_of(yard, "fire"), 1.4);
}

TEST_P(Chains, BronzeIsCastIntoAStarAndDented) {
    Simulation foundry = start_chain("foundry");
    const double ingot = mass_of(foundry, "ingot");
    const auto is_cast = [&] {
        const std::optional<Piece> casting = heaviest_casting(foundry);
        return casting && casting->state.mass > 0.75 * ingot;
    };
    // Inside the mould's planks, the points reach 0.23 m from its middle and the notches 0.12.
    const auto is_a_star = [&] {
        std::array<double, 10> reach{};
        for (const scoria_vec3 corner : corners_of(foundry, *heaviest_casting(foundry))) {
            const double tenths = 10 + 5 * std::atan2(corner.z, -corner.x) / pi;
            if (std::abs(tenths - std::round(tenths)) < 0.2 && corner.y < 0.22) {
                double& own = reach.at(static_cast<std::size_t>(std::lround(tenths) % 10));
                own = std::max(own, std::hypot(corner.x, corner.z));
            }
        }
        for (std::size_t point = 0; point < reach.size(); point += 2) {
            EXPECT_NEAR(reach.at(point), 0.23, 0.04);
            EXPECT_NEAR(reach.at(point + 1), 0.125, 0.025);
        }
        return true;
    };
    expect_chain(foundry,
                 {{"the ingot melts", [&] { return foundry.stats().particles > 0; }},
                  {"the mould fills", [&] { return sensor_values(foundry, 0)[0] > ingot / 2; }},
                  {"it sets", [&] { return is_cast() && is_a_star(); }},
                  {"the mould burns away", [&] { return mass_of(foundry, "mould") < 0.2; }},
                  {"the weight falls", [&] { return state_of(foundry, "weight").velocity.y < -1; }},
                  {"it dents", [&] {
                       return is_cast() && heaviest_casting(foundry)->state.plastic_strain > 0.02;
                   }}});
    ASSERT_TRUE(is_cast());
    const double dent = dent_in(foundry, heaviest_casting(foundry)->body);
    report("foundry_dent", 1000 * dent, "mm");
    EXPECT_GT(dent, 0.02);
    // It has come to rest on the anvil.
    const scoria_body_state star = heaviest_casting(foundry)->state;
    EXPECT_LT(length(star.velocity) + 0.2 * length(star.spin), 0.05);
    EXPECT_NEAR(star.center_of_mass.y, 0.2, 0.03);
}

TEST_P(Chains, LavaLightsPinesAndBuildsLandInTheSea) {
    constexpr double sea_level = 0.35;
    Simulation island = start_chain("volcano");
    const auto pines_alight = [&] {
        return std::ranges::count_if(
            all_bodies(island), [](const scoria_body_state& body) { return body.burning > 0; });
    };
    // Rock that stands deep in the water, and rises out of it.
    const auto is_land = [&](const scoria_body_state& body) {
        return body.casting && body.mass > 200 && body.bounds.min.y < sea_level / 2 &&
               body.bounds.max.y > sea_level;
    };
    expect_chain(island, {{"lava runs", [&] { return island.stats().particles > 0; }},
                          {"pines burn", [&] { return pines_alight() >= 2; }},
                          {"it reaches the sea",
                           [&] {
                               return std::ranges::any_of(positions_of(island), [](scoria_vec3 at) {
                                   return at.y < sea_level;
                               });
                           }},
                          {"steam rises", [&] { return stock_of(island, "water").boiled > 5; }},
                          {"there is new land",
                           [&] { return std::ranges::any_of(all_bodies(island), is_land); }}});
    EXPECT_TRUE(std::ranges::any_of(all_bodies(island), is_land));
}

std::string name_of(const ::testing::TestParamInfo<std::tuple<int, int>>& info) {
    return concat("Seed", std::get<0>(info.param), "At", std::get<1>(info.param));
}

INSTANTIATE_TEST_SUITE_P(Usual, Chains, ::testing::Values(std::tuple(1, 60)), name_of);
INSTANTIATE_TEST_SUITE_P(DISABLED_Every, Chains,
                         ::testing::Combine(::testing::Range(1, 6), ::testing::Values(30, 120)),
                         name_of);

} // namespace
} // namespace scoria::scene
