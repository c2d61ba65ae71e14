// Smoke and embers.

#include "core/random.h"
#include "world/fires.h"

namespace scoria {
namespace {

constexpr double releases_a_second = 5;
constexpr double watts_an_ember = 12e3, most_embers = 30; // A second.
constexpr double heaviest_tinder = 0.5;                   // kg/m²
constexpr std::uint64_t ember_turns = 4;

const Hearth& choose_hearth(const Blaze& blaze, double luck) {
    std::size_t node = 1;
    for (double left = luck * blaze.root().power; 2 * node < blaze.hearths.size();) {
        node *= 2;
        if (left >= blaze.hearths[node].power) {
            left -= blaze.hearths[node++].power;
        }
    }
    return blaze.hearths[node];
}

} // namespace

void Fires::give_off(const Blaze& blaze, MaterialIndex row, const FireDials& dials, double seconds,
                     std::uint64_t seed) {
    const Hearth& root = blaze.root();
    const auto seat_for = [&](std::uint64_t luck) {
        return blaze.pose.to_world(choose_hearth(blaze, random_share(luck, 0)).seat.as<double>());
    };
    const double height = flame_height(root.power, root.width);
    if (dials.smoke > 0 && root.power > 0 && random_share(seed, 1) < releases_a_second * seconds) {
        // Low flames that are spread wide give a haze, and tall ones billows.
        const double depth = std::max(0.13 * height + (blaze.body ? 0.02 : 0.3) * root.width, 0.01);
        const double size = std::max(depth, 0.14 * root.width);
        state_.smoke.release(seat_for(seed) + blaze.lean * (0.6 * height),
                             700 * dials.smoke * size * depth * depth, row, size, seed);
    }
    if (state_.materials[row].combustion.char_yield == 0 || !blaze.body) {
        return;
    }
    const Body& body = state_.bodies[blaze.body.index()];
    const double expected =
        root.power > 0 ? std::min(root.power / watts_an_ember, most_embers) * std::min(seconds, 1.0)
                       : 0;
    for (auto count = static_cast<std::uint64_t>(expected + random_share(seed, 2)); count > 0;
         --count) {
        const std::uint64_t own = random_bits(seed, count + 2);
        const double rise = (1 + random_share(own, 1)) * (0.6 + 1.3 * std::sqrt(height));
        state_.embers.release(
            {.position = seat_for(own) + blaze.lean * (0.3 * height),
             .source = body.origin ? body.origin : blaze.body,
             .velocity = (blaze.lean * (rise / 2)).as<float>(),
             .rise = static_cast<float>(rise),
             .lifetime = static_cast<float>(1 + 3.5 * random_share(own, 2) * random_share(own, 3)),
             .seed = static_cast<std::uint32_t>(own),
             .may_light = dials.jump_distance < 0 ? 1U : 0U});
    }
}

// An ember lights only tinder, and what is nearly alight already.
void Fires::land(Ember& ember, double seconds) {
    const Vec3 to = ember.position + ember.velocity.as<double>() * seconds;
    for (const Handle handle : bodies_near({min(ember.position, to), max(ember.position, to)})) {
        const Body& body = state_.bodies[handle.index()];
        const Pose& pose = body.motion.pose();
        const Vec3 from = pose.to_local(ember.position);
        const std::optional<Hit> hit = (body.origin ? body.origin : handle) == ember.source
                                           ? std::nullopt
                                           : body.shape().sweep(from, pose.to_local(to));
        if (!hit) {
            continue;
        }
        ember.age = ember.lifetime;
        const Material& material = state_.materials[body.material];
        const FireDials dials = body.fire_dials(material);
        if (ember.may_light == 0 || !body.may_burn(material) || dials.jump_distance >= 0) {
            return;
        }
        const Vec3 point = from + (pose.to_local(to) - from) * hit->share;
        const Vec3 size = body.shape().bounds().size();
        const double air = state_.laws.air_temperature;
        if (body.mass.kilograms() < heaviest_tinder * dot(size, {size.y, size.z, size.x}) ||
            (body.fuel && body.temperature_at(point, state_.materials) - air >
                              0.85 * (dials.ignition_point - air))) {
            pilot(handle, point);
        }
        return;
    }
}

void Fires::move_fumes(double rate) {
    const Laws& laws = state_.laws;
    if (const std::span<Ember> embers = state_.embers.all(); !embers.empty()) {
        for (Ember& ember : embers) {
            if (ember.seed % ember_turns == state_.steps % ember_turns) {
                land(ember, ember_turns / rate);
            }
        }
        state_.embers.step(draught_at(embers.front().position).up, laws.wind, laws.tank(), 1 / rate,
                           random_bits(laws.seed, state_.steps));
    }
    if (state_.smoke.puffs().empty()) {
        return;
    }
    const auto wall_near = [](void* context, Vec3 point, double reach) {
        auto& self = *static_cast<Fires*>(context);
        Nearest best;
        for (const Handle handle : self.bodies_near(Bounds{point, point}.grown(reach))) {
            // Smoke comes out of what burns.
            if (const Body& body = self.state_.bodies[handle.index()]; body.burning() == 0) {
                const Pose& pose = body.motion.pose();
                const Nearest found = body.shape().nearest(pose.to_local(point), reach);
                best = found.distance < std::min(best.distance, reach)
                           ? Nearest{found.distance, pose.rotation.rotate(found.normal)}
                           : best;
            }
        }
        return best;
    };
    state_.smoke.step({.gravity = state_.gravity_at(state_.smoke.puffs().front().position),
                       .wind = laws.wind,
                       .tank = laws.tank(),
                       .bodies = {},
                       .time = state_.now().seconds(),
                       .wall_near = wall_near,
                       .context = this},
                      1 / rate);
}

} // namespace scoria
