#include "api/test_world.h"

#include "core/hash.h"

#include <array>
#include <cmath>
#include <cstring>

namespace scoria::test {

scoria_world_def empty_space() {
    auto def = defaults<scoria_world_def>();
    def.gravity = {};
    def.has_floor = false;
    return def;
}

scoria_host_def one_thread() {
    auto host = defaults<scoria_host_def>();
    host.threads = 1;
    return host;
}

scoria_material TestWorld::material(const char* name) const {
    scoria_material found{};
    check(scoria_material_find(*this, name, &found, nullptr));
    return found;
}

scoria_shape TestWorld::box(scoria_vec3 size) {
    auto def = defaults<scoria_shape_def>();
    def.size = size;
    return add(def);
}

scoria_region TestWorld::cube(double side, scoria_vec3 center) {
    return {box({side, side, side}), center, upright, {}};
}

scoria_body_def TestWorld::block(scoria_vec3 size, scoria_vec3 center) {
    auto def = defaults<scoria_body_def>();
    def.shape = box(size);
    def.position = center;
    return def;
}

uint32_t TestWorld::fill(const scoria_region& region, const scoria_liquid_def& def) {
    uint32_t added = 0;
    check(scoria_liquid_fill(*this, &def, &region, nullptr, 0, &added));
    return added;
}

std::vector<scoria_event> TestWorld::run(int steps, scoria_event_type type) {
    std::vector<scoria_event> found;
    for (int i = 0; i < steps; ++i) {
        step();
        for (const scoria_event& event : events()) {
            if (event.type == type) {
                found.push_back(event);
            }
        }
    }
    return found;
}

std::vector<scoria_vec3> TestWorld::positions() const {
    const scoria_particle_view view = particles(SCORIA_PARTICLE_WORLD_POSITION);
    return {view.world_position, view.world_position + view.count};
}

scoria_world_def TestWorld::laws() const {
    auto def = defaults<scoria_world_def>();
    check(scoria_world_get(*this, &def));
    return def;
}

scoria_ledger TestWorld::ledger() const {
    auto result = sized<scoria_ledger>();
    check(scoria_world_ledger(*this, &result));
    return result;
}

scoria_body_state TestWorld::state(scoria_body body) const {
    auto result = sized<scoria_body_state>();
    check(scoria_body_get_state(*this, body, &result));
    return result;
}

scoria_reading TestWorld::read(scoria_sensor sensor) const {
    auto result = sized<scoria_reading>();
    check(scoria_sensor_read(*this, sensor, &result));
    return result;
}

scoria_world_def small_tank() {
    auto def = defaults<scoria_world_def>();
    def.has_walls = true;
    def.walls = {{-0.15, 0, -0.15}, {0.15, 0.6, 0.15}};
    def.vorticity = 0.2;
    return def;
}

scoria_shape_def sheet() {
    static constexpr std::array<float, 12> vertices{-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1};
    static constexpr std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    auto def = defaults<scoria_shape_def>();
    def.kind = SCORIA_SHAPE_MESH;
    def.vertices = vertices.data();
    def.vertex_count = 4;
    def.indices = indices.data();
    def.triangle_count = 2;
    return def;
}

scoria_shape add_tube(TestWorld& world) {
    const scoria_shape outside = world.box({0.1, 0.1, 0.1});
    const std::array<scoria_shape_part, 3> parts{
        {{outside, false}, {outside, false}, {world.box({0.06, 0.2, 0.06}), true}}};
    auto def = defaults<scoria_shape_def>();
    def.kind = SCORIA_SHAPE_PARTS;
    def.parts = parts.data();
    def.part_count = 3;
    return world.add(def);
}

void furnish(TestWorld& world) {
    auto paddle = defaults<scoria_body_def>();
    paddle.name = "paddle";
    paddle.shape = world.box({0.2, 0.06, 0.02});
    paddle.motion = SCORIA_MOTION_DRIVEN;
    paddle.position = {0, 0.05, 0};
    paddle.spin = {0, 3, 0};
    const scoria_body turning = world.add(paddle);

    scoria_shape_def small_sheet = sheet();
    small_sheet.scale = {0.05, 0.05, 0.05};
    const std::array<scoria_path_key, 2> path{
        {{0, {0, 0.2, 0}, upright}, {2, {0.05, 0.2, 0}, {0, 0, 1, 3}}}};
    auto shelf = defaults<scoria_body_def>();
    shelf.shape = world.add(small_sheet);
    shelf.motion = SCORIA_MOTION_DRIVEN;
    shelf.path = path.data();
    shelf.path_count = 2;
    world.add(shelf);

    world.fill(world.cube(0.2, {0, 0.02, 0}));
    auto spout = defaults<scoria_emitter_def>();
    spout.name = "spout";
    spout.material = world.material("honey");
    spout.position = {0, 0.3, 0};
    spout.velocity = {0, -1, 0};
    spout.flow = 0.0013;
    world.add(spout);

    world.add(world.over<scoria_drain_def>(world.cube(0.06, {0.12, 0.02, 0.12})));
    auto fan = world.over<scoria_force_def>(world.cube(0.08, {0.06, 0, 0.06}));
    fan.region.on = turning;
    fan.acceleration = {3, 0, 0};
    world.add(fan);
    auto moon = defaults<scoria_gravity_def>();
    moon.position = {1, 0, 0};
    moon.strength = 0.5;
    world.add(moon);
    world.add(world.over<scoria_sensor_def>(world.cube(0.03, {0, 0.24, 0})));
}

void splash(TestWorld& world, const char* material) {
    auto liquid = defaults<scoria_liquid_def>();
    liquid.material = world.material(material);
    world.fill(world.cube(0.3, {0, -0.07, 0}), liquid);
    liquid.velocity = {0, -3, 0};
    world.fill(world.cube(0.12, {0, 0.2, 0}), liquid);
}

void mend_checksum(std::vector<std::byte>& bytes) {
    Hash hash;
    hash.add(bytes.data(), bytes.size() - sizeof(uint64_t));
    const uint64_t checksum = hash.value();
    std::memcpy(&bytes[bytes.size() - sizeof checksum], &checksum, sizeof checksum);
}

double distance(scoria_vec3 a, scoria_vec3 b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

testing::AssertionResult refused(scoria_status status, scoria_status expected, const char* words) {
    const std::string message = scoria_last_error();
    if (status == expected && message.find(words) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "status " << status << "; the last error is: " << message;
}

} // namespace scoria::test
