// What has melted or grown hardens only when a blow is on its way, since most of it never meets
// one.

#include "body/hardening.h"

#include "world/forms.h"

namespace scoria {
namespace {

// m/s, as after a fall of half a metre. Crust that only tumbles is not worth the cost.
constexpr double least_speed = 3;
// s. It is early, so that hardening and the blow do not weigh on one step.
constexpr double warning = 0.1;
// A blow that only just passes what it can hold as strain leaves no mark to speak of.
constexpr double overload = 16;

/// Joules that it could hold as strain if all of it were at its limit; infinity if it is rigid.
double resilience_of(const Body& body, const Material& material) {
    const Mettle& mettle = material.mettle;
    const double strength =
        mettle.toughness_scale *
        (mettle.yield_strength > 0 ? mettle.yield_strength : mettle.tensile_strength);
    if ((body.can & material.habits.can & (can_bend | can_dent | can_break)) == 0 ||
        mettle.youngs_modulus == 0 || strength == 0) {
        return infinity;
    }
    return strength * strength / (2 * mettle.youngs_modulus) * body.mass.kilograms() /
           material.density(Phase::solid);
}

} // namespace

void Forms::brace(Handle handle, double joules) {
    Body& body = state_.bodies.at(handle);
    const Material& material = state_.materials[body.material];
    if (body.reshaped() && joules > overload * resilience_of(body, material) &&
        may_harden(body, material)) {
        world_.memory_.see_through([&] {
            harden(body, world_.memory_, world_.simd_);
            world_.mechanics_.forget(handle);
            world_.note_change(handle);
            world_.note_warmth();
        });
    }
}

void Forms::brace_for_blows(double rate) {
    Setting& setting = world_.setting_;
    setting.surroundings(state_);
    threats_.clear();
    bool is_needed = false;
    for (const Handle handle : setting.restless()) {
        const Body& mover = state_.bodies.at(handle);
        const Twist twist = mover.twist_at_center(rate);
        // A loose body's spin is mostly the rattle of what is wedged; a driven one's is a swing.
        const double swing =
            mover.motion.dynamic() ? 0 : length(twist.spin) * mover.radius_about(mover.center());
        const double speed = length(twist.velocity) + swing;
        if (speed < least_speed) {
            continue;
        }
        if (!is_needed) {
            state_.bodies.for_each(
                [&](Handle, const Body& body) { is_needed = is_needed || body.reshaped(); });
        }
        if (!is_needed) {
            return;
        }
        const double joules =
            mover.motion.dynamic() ? mover.moving_mass() * speed * speed / 2 : infinity;
        const double ahead = warning + 1 / rate;
        Bounds path = mover.region().bounds().grown(swing / rate);
        path.include(Bounds{path.min + twist.velocity * ahead, path.max + twist.velocity * ahead});
        const Bounds tank = state_.laws.tank();
        bool will_strike = !tank.contains(path.min) || !tank.contains(path.max);
        setting.for_each_near(state_, path, [&](std::uint32_t slot) {
            if (slot != handle.index() && state_.bodies.lives(slot) &&
                state_.bodies[slot].region().bounds().overlaps(path)) {
                will_strike = true;
                if (state_.bodies[slot].reshaped()) {
                    threats_.emplace_back(slot, joules);
                }
            }
        });
        if (will_strike && mover.reshaped() && mover.motion.dynamic()) {
            threats_.emplace_back(handle.index(), joules);
        }
    }
    std::ranges::sort(threats_);
    for (const auto& [slot, joules] : threats_) {
        brace(state_.bodies.handle_at(slot), joules);
    }
}

} // namespace scoria
