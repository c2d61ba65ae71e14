// [world], [particles], [water] and [view].

#include "scene/limits.h"
#include "scene/readers.h"
#include "scene/text.h"

namespace scoria::scene {
namespace {

bool is_false(const Field& field) {
    return field.is(Value::Type::boolean) && !field.value().boolean;
}

bool read_box(const Field& field, scoria_bounds& box) {
    box = {};
    if (!field || is_false(field)) {
        return false;
    }
    if (!field.is(Value::Type::table)) {
        field.fail_type("{ min = [x, y, z], max = [x, y, z] }, or false");
    }
    Table table(field);
    table.require("min", "[-1, 0, -1]").read(box.min);
    table.require("max", "[1, 2, 1]").read(box.max);
    table.finish();
    if (box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z) {
        field.fail("it has no room inside; max must be greater than min on every axis");
    }
    return true;
}

std::uint64_t read_seed(const Field& field, std::uint64_t usual) {
    if (!field) {
        return usual;
    }
    if (!field.is(Value::Type::integer) || field.value().integer < 0) {
        field.fail_type("a whole number, 0 or more");
    }
    return static_cast<std::uint64_t>(field.value().integer);
}

scoria_world_def default_world() {
    scoria_world_def def;
    scoria_world_def_init(&def);
    return def;
}

} // namespace

// Each of the two tables resets its own part of the def, as either may be read again alone.
void read_world(Table& table, Reading reading) {
    const scoria_world_def usual = default_world();
    scoria_world_def& def = reading.specs.world;
    def.gravity = usual.gravity;
    def.floor_height = usual.floor_height;
    def.air_temperature = usual.air_temperature;
    def.air_cooling = usual.air_cooling;
    def.heat_time_scale = usual.heat_time_scale;
    def.wind = usual.wind;
    def.debris_budget = usual.debris_budget;

    table["duration"].read(reading.specs.duration, {0, longest_duration});
    table["rate"].read(def.rate, {1, 100'000});
    table["gravity"].read(def.gravity, {-1e6, 1e6});
    table["air_temperature"].read(def.air_temperature, celsius);
    table["air_cooling"].read(def.air_cooling);
    table["heat_time_scale"].read(def.heat_time_scale, {0, 1e6});
    table["wind"].read(def.wind, {-1000, 1000});
    table["debris_budget"].read(def.debris_budget, {0, UINT32_MAX});
    def.seed = read_seed(table["seed"], usual.seed);
    def.has_walls = read_box(table["walls"], def.walls);
    def.has_bounds = read_box(table["bounds"], def.bounds);

    const Field floor = table["floor"];
    def.has_floor = !is_false(floor);
    if (floor && def.has_floor) {
        if (!floor.value().is_number()) {
            floor.fail_type("a height in metres, or false");
        }
        floor.read(def.floor_height);
    }
    if (table.field()) {
        reading.specs.world_where = table.field().where();
    }
}

void read_particles(Table& table, Reading reading) {
    const scoria_world_def usual = default_world();
    scoria_world_def& def = reading.specs.world;
    def.particle_budget = usual.particle_budget;
    def.substeps = usual.substeps;
    def.iterations = usual.iterations;
    def.particle_stride = usual.particle_stride;
    def.vorticity = usual.vorticity;
    def.can_sleep = usual.can_sleep;
    def.spray = usual.spray;
    def.spray_budget = usual.spray_budget;
    def.spray_lifetime = usual.spray_lifetime;

    table["spacing"].read(def.particle_spacing, {0.0005, 10});
    table["budget"].read(def.particle_budget, {0, SCORIA_MAX_PARTICLES});
    table["substeps"].read(def.substeps, {0, 256});
    table["iterations"].read(def.iterations, {0, 64});
    table["stride"].read(def.particle_stride, {0.2, 4});
    table["vorticity"].read(def.vorticity, zero_to_one);
    table["sleep"].read(def.can_sleep);
    table["spray"].read(def.spray);
    table["spray_budget"].read(def.spray_budget, {0, SCORIA_MAX_SPRAY});
    table["spray_lifetime"].read(def.spray_lifetime, {0.01, 1000});
}

void read_water(Table& table, Reading reading) {
    scoria_water_def usual;
    scoria_water_def_init(&usual);
    WaterSpec& water = reading.specs.water = {
        table.field() ? table.field().where() : "water", usual.cell, usual.budget, {}};
    table["cell"].read(water.cell, {0.005, 100});
    // A cell's mass is a whole number of quanta in each of its 2^20 parts.
    const double step = 1 / (1024 * water.cell * water.cell * water.cell);
    if (const double density = std::max(std::round(998 / step), 1.0) * step;
        std::abs(density - 998) > 30) {
        reading.specs.warnings.push_back(
            concat(table["cell"].where(), ": in cells this small, water's density is rounded to ",
                   to_text(density, 4), " kg/m3; use 0.01, 0.02, or 0.03 or more"));
    }
    table["budget"].read(water.budget, {1, 100'000'000});
    const Field viewer = table["viewer"];
    const std::vector<Field> items =
        viewer ? viewer.items("a point, or a list of points") : std::vector<Field>();
    if (!items.empty() && items[0].value().is_number()) {
        viewer.read(water.viewers.emplace_back());
        return;
    }
    for (const Field& item : items) {
        item.read(water.viewers.emplace_back());
    }
}

void read_view(Table& table, Reading reading) {
    ViewSpec& view = reading.specs.view = {};
    table["target"].read(view.target);
    table["distance"].read(view.distance, positive);
    table["yaw"].read(view.yaw);
    table["pitch"].read(view.pitch, {-90, 90});
    table["smoothing"].read(view.smoothing, zero_to_one);
    view.mood = table["mood"].choice("mood", {"studio", "day", "dusk", "night"});
    view.tool = table["tool"].choice(
        "tool", {"attract", "repel", "pour", "heat", "chill", "ignite", "dig", "build"});
}

} // namespace scoria::scene
