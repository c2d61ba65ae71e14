#pragma once

#include "api/test_world.h"

#include <cmath>
#include <numbers>

namespace scoria::test {

inline constexpr double gravity = 9.81;
inline constexpr double half_turn = std::numbers::pi;

inline scoria_quat about_z(double angle) {
    return {0, 0, std::sin(angle / 2), std::cos(angle / 2)};
}

/// A world whose bodies weigh 1000 kg/m³, and by default neither bounce nor slide easily.
class RigidWorld : public TestWorld {
public:
    explicit RigidWorld(const scoria_world_def& def = defaults<scoria_world_def>(),
                        const scoria_host_def& host = one_thread())
        : TestWorld(def, host), stuff_(material("oak")) {
        set_grip(0.6, 0);
    }

    void set_grip(double friction, double restitution) {
        auto def = defaults<scoria_material_def>();
        check(scoria_material_get(*this, stuff_, &def));
        def.solid_density = 1000;
        def.friction = friction;
        def.restitution = restitution;
        check(scoria_material_set(*this, stuff_, &def));
    }

    scoria_shape sphere(double radius) {
        auto def = defaults<scoria_shape_def>();
        def.kind = SCORIA_SHAPE_SPHERE;
        def.radius = radius;
        return add(def);
    }

    scoria_body_def loose(scoria_shape shape, scoria_vec3 position, scoria_vec3 velocity = {}) {
        auto def = defaults<scoria_body_def>();
        def.shape = shape;
        def.material = stuff_;
        def.motion = SCORIA_MOTION_DYNAMIC;
        def.position = position;
        def.velocity = velocity;
        return def;
    }

    /// 20 cm across, and 8 kg.
    scoria_body crate(scoria_vec3 position, scoria_vec3 velocity = {}) {
        return add(loose(box({0.2, 0.2, 0.2}), position, velocity));
    }
    scoria_body ball(double radius, scoria_vec3 position, scoria_vec3 velocity = {}) {
        return add(loose(sphere(radius), position, velocity));
    }
    scoria_body fix(scoria_shape shape, scoria_vec3 position = {}) {
        auto def = defaults<scoria_body_def>();
        def.shape = shape;
        def.position = position;
        return add(def);
    }

    static scoria_joint_def joint(scoria_joint_kind kind, scoria_body body, scoria_vec3 point) {
        scoria_joint_def def;
        scoria_joint_def_init(&def);
        def.kind = kind;
        def.body = body;
        def.point = point;
        def.axis = {0, 0, 1};
        return def;
    }
    scoria_joint join(const scoria_joint_def& def) {
        scoria_joint made{};
        check(scoria_joint_create(*this, &def, &made));
        return made;
    }
    scoria_joint_state gauge(scoria_joint joint) const {
        auto result = sized<scoria_joint_state>();
        check(scoria_joint_get_state(*this, joint, &result));
        return result;
    }

    scoria_vec3 at(scoria_body body) const { return state(body).center_of_mass; }

private:
    scoria_material stuff_;
};

} // namespace scoria::test
