#pragma once

#include <scoria/scoria.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace scoria::test {

using cpp::check;
using cpp::defaults;
using cpp::sized;

inline constexpr scoria_quat upright{0, 0, 0, 1};
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Water's handbook density times the default spacing cubed, in kilograms.
inline constexpr double particle_mass = 998 * 0.02 * 0.02 * 0.02;

/// No gravity and no floor, so that nothing moves unless a test moves it.
scoria_world_def empty_space();
scoria_host_def one_thread();

/// A world with short ways to make things. They throw if the library refuses.
class TestWorld : public cpp::World {
public:
    explicit TestWorld(const scoria_world_def& def = empty_space(),
                       const scoria_host_def& host = one_thread())
        : World(def, host) {}
    explicit TestWorld(std::span<const std::byte> saved, const scoria_host_def& host = one_thread())
        : World(saved, host) {}

    scoria_shape add(const scoria_shape_def& def) { return cpp::Shape(*this, def).release(); }
    scoria_body add(const scoria_body_def& def) { return cpp::Body(*this, def).release(); }
    scoria_emitter add(const scoria_emitter_def& def) { return cpp::Emitter(*this, def).release(); }
    scoria_drain add(const scoria_drain_def& def) { return cpp::Drain(*this, def).release(); }
    scoria_force add(const scoria_force_def& def) { return cpp::Force(*this, def).release(); }
    scoria_gravity add(const scoria_gravity_def& def) { return cpp::Gravity(*this, def).release(); }
    scoria_sensor add(const scoria_sensor_def& def) { return cpp::Sensor(*this, def).release(); }

    scoria_material material(const char* name) const;
    scoria_shape box(scoria_vec3 size);
    scoria_region cube(double side, scoria_vec3 center = {});
    scoria_body_def block(scoria_vec3 size, scoria_vec3 center = {});

    /// The def of a drain, a force or a sensor.
    template <class Def>
    Def over(const scoria_region& region) const {
        auto def = defaults<Def>();
        def.region = region;
        return def;
    }

    uint32_t fill(const scoria_region& region,
                  const scoria_liquid_def& def = defaults<scoria_liquid_def>());

    /// Steps, and returns all the events of that type.
    std::vector<scoria_event> run(int steps, scoria_event_type type = SCORIA_EVENT_BUDGET);

    uint32_t count() const { return stats().particles; }
    std::vector<scoria_vec3> positions() const;
    scoria_world_def laws() const;
    scoria_ledger ledger() const;
    scoria_body_state state(scoria_body body) const;
    scoria_reading read(scoria_sensor sensor) const;
};

/// A small tank with one of everything: a paddle turning in water, honey pouring, a drain, a
/// force, a point gravity, a sensor, and a mesh on a path.
void furnish(TestWorld& world);
scoria_world_def small_tank();

/// A pool in the small tank, and a block of the same liquid that is about to plunge into it.
void splash(TestWorld& world, const char* material = "water");

/// A shape of parts, one of which is used twice.
scoria_shape add_tube(TestWorld& world);

/// Two triangles that make a level square 2 m across.
scoria_shape_def sheet();

/// Makes a save that has been changed look whole again.
void mend_checksum(std::vector<std::byte>& bytes);

double distance(scoria_vec3 a, scoria_vec3 b);

/// Whether a call failed with `expected`, and with `words` in its message.
testing::AssertionResult refused(scoria_status status, scoria_status expected, const char* words);

} // namespace scoria::test
