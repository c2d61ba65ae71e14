#include "core/check.h"
#include "core/host_memory.h"
#include "material/table.h"

#include <gtest/gtest.h>

namespace scoria {
namespace {

class Materials : public testing::Test {
protected:
    Materials() { table.add_built_in(); }
    Material named(const char* name) const { return table.at(table.look_up(name).handle); }

    HostMemory memory;
    MaterialTable table{memory};
};

TEST_F(Materials, WarmingIceToBoilingWaterTakesTheHandbookHeat) {
    const Material water = named("water");
    EXPECT_DOUBLE_EQ(water.enthalpy(Phase::liquid, 100) - water.enthalpy(Phase::solid, -10),
                     2100 * 10 + 334e3 + 4182 * 100);
    EXPECT_EQ(water.enthalpy(Phase::solid, 0), 0);
}

TEST_F(Materials, EveryPhaseReadsBackItsTemperatureOnEitherSideOfMelting) {
    EXPECT_EQ(table.slot_count(), 20U);
    table.for_each([](Handle, const Material& material) {
        for (const Phase phase : {Phase::solid, Phase::liquid}) {
            for (const double celsius : {-200.0, 0.0, 20.0, 3000.0}) {
                EXPECT_NEAR(material.temperature(phase, material.enthalpy(phase, celsius)), celsius,
                            1e-9);
            }
        }
    });
}

TEST_F(Materials, CoolingStopsAtAbsoluteZero) {
    EXPECT_EQ(named("water").temperature(Phase::solid, -1e9), -273.15);
}

TEST_F(Materials, TheUsualTemperatureIsOneAtWhichThePhaseLasts) {
    const auto usual = [&](const char* name, Phase phase, double air) {
        return named(name).starting_temperature(phase, usual_temperature, air);
    };
    EXPECT_EQ(usual("water", Phase::liquid, 20), 20);
    EXPECT_EQ(usual("water", Phase::liquid, -5), 1);
    EXPECT_EQ(usual("water", Phase::solid, 20), -10);
    EXPECT_EQ(usual("water", Phase::solid, -5), -5);
    EXPECT_NEAR(usual("wax", Phase::liquid, 20), 330 - 273.15 + 1, 1e-9);
    EXPECT_EQ(usual("honey", Phase::liquid, -30), -30);
}

TEST_F(Materials, WhatIsNotKnownOfAPhaseComesFromTheOther) {
    Material oil = named("oil");
    EXPECT_EQ(oil.density(Phase::solid), 920);
    EXPECT_EQ(oil.specific_heat(Phase::solid), 1970);
    oil.liquid.specific_heat = 0;
    EXPECT_EQ(oil.specific_heat(Phase::liquid), 1000);
    oil.liquid.density = 0;
    EXPECT_THROW(oil.check(), Error);
}

TEST_F(Materials, AliasesImplyTemperaturesAndGiveWayToRows) {
    EXPECT_EQ(table.look_up("ice").handle, table.named("water"));
    EXPECT_EQ(table.look_up("ice").temperature, -10);
    EXPECT_EQ(table.look_up("lava").temperature, 1200);
    EXPECT_EQ(table.look_up("stone").handle, table.named("basalt"));
    EXPECT_EQ(table.look_up("wood").temperature, usual_temperature);
    const Handle own = table.add({"lava"}, named("honey"));
    EXPECT_EQ(table.look_up("lava").handle, own);
}

TEST_F(Materials, AnUnknownNameSuggestsTheNearest) {
    try {
        table.look_up("stel");
        FAIL();
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), R"(unknown material "stel"; did you mean "steel"?)");
    }
}

TEST_F(Materials, TheTableHoldsAsManyRowsAsAParticleCanName) {
    while (table.slot_count() < 256) {
        table.add({"row " + std::to_string(table.slot_count())}, named("water"));
    }
    EXPECT_THROW(table.add({"one more"}, named("water")), Error);
}

} // namespace
} // namespace scoria
