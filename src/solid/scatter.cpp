#include "solid/scatter.h"

#include "solid/patterns.h"

namespace scoria {
namespace {

double energy_of(const Shard& shard, const Twist& twist) {
    return (shard.mass * dot(twist.velocity, twist.velocity) +
            dot(twist.spin, shard.principal.momentum(shard.rotation, twist.spin))) /
           2;
}

/// Takes the mean velocity out of what `twist_of` gives, and returns it with the energy left.
template <class TwistOf>
std::pair<Vec3, double> about_the_mean(std::span<const Shard> shards, const TwistOf& twist_of) {
    Vec3 momentum;
    double mass = 0;
    for (std::size_t index = 0; index < shards.size(); ++index) {
        momentum += twist_of(index).velocity * shards[index].mass;
        mass += shards[index].mass;
    }
    double energy = 1e-300;
    for (std::size_t index = 0; index < shards.size(); ++index) {
        const Twist twist = twist_of(index);
        energy += energy_of(shards[index], {twist.velocity - momentum / mass, twist.spin});
    }
    return {momentum / mass, energy};
}

} // namespace

void scatter(std::span<Shard> shards, Vec3 hit, Vec3 normal, double scatter, double most,
             std::uint64_t seed) {
    // Small pieces fly fastest.
    const auto kick_of = [&](std::size_t index) {
        const Shard& shard = shards[index];
        const Vec3 moments = shard.principal.moments;
        const double gyration = std::sqrt((moments.x + moments.y + moments.z) / shard.mass);
        Dice dice(random_bits(seed, index));
        const Vec3 out = normalized(shard.center - hit);
        const Vec3 way = out - normal * (0.6 * dot(out, normal)) + dice.vector() * 0.12;
        const double speed = dice.between(0.85, 1.15) / std::sqrt(std::sqrt(gyration));
        return Twist{way * speed, dice.vector() * (0.2 * speed / gyration)};
    };
    const auto [drift, energy] = about_the_mean(shards, kick_of);
    const double strength = std::sqrt(scatter / energy);
    for (std::size_t index = 0; index < shards.size() && shards.size() > 1; ++index) {
        const Twist kick = kick_of(index);
        shards[index].twist.velocity += (kick.velocity - drift) * strength;
        shards[index].twist.spin += kick.spin * strength;
    }
    const auto [mean, total] =
        about_the_mean(shards, [&](std::size_t index) { return shards[index].twist; });
    const double share = std::sqrt(std::min(most / total, 1.0));
    for (Shard& shard : shards) {
        shard.twist = {mean + (shard.twist.velocity - mean) * share, shard.twist.spin * share};
    }
}

} // namespace scoria
