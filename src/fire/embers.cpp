#include "fire/embers.h"

#include "core/check.h"
#include "core/random.h"

namespace scoria {

void Embers::release(const Ember& ember) {
    embers_.reserve(budget);
    if (random_share(ember.seed, 0) * budget >= static_cast<double>(embers_.size())) {
        embers_.push_back(ember);
    }
}

void Embers::step(Vec3 up, Vec3 wind, const Bounds& tank, double seconds, std::uint64_t seed) {
    constexpr double sinking = 1.2; // m/s in still air.
    constexpr double lag = 0.3;     // s
    for (Ember& ember : embers_) {
        const std::uint64_t bits = random_bits(seed, ember.seed);
        const auto luck = [&](unsigned which) {
            return static_cast<double>((bits >> (16 * which)) & 0xFFFFU) / 0xFFFF - 0.5;
        };
        const double youth = 1 - ember.age / ember.lifetime;
        const Vec3 current = wind + up * ((ember.rise + sinking) * youth * youth - sinking);
        const Vec3 gust = Vec3{luck(0), luck(1), luck(2)} * (2.5 * ember.rise * std::sqrt(seconds));
        const Vec3 velocity = ember.velocity.as<double>();
        ember.velocity =
            (velocity + (current - velocity) * (seconds / (seconds + lag)) + gust).as<float>();
        ember.position += ember.velocity.as<double>() * seconds;
        ember.age += static_cast<float>(seconds);
    }
    std::erase_if(embers_, [&](const Ember& ember) {
        return ember.age >= ember.lifetime || !tank.contains(ember.position);
    });
}

void Embers::visit(Archive& archive) {
    archive.array(embers_);
    const auto is_sound = [](const Ember& ember) {
        return length(ember.position) <= 4 * max_coordinate &&
               length(ember.velocity) + std::abs(ember.rise) <= 1e6F && ember.age >= 0 &&
               ember.lifetime > 0 && ember.lifetime < 1e3;
    };
    if (archive.loading() && (embers_.size() > budget || !std::ranges::all_of(embers_, is_sound))) {
        refuse("an ember has a value that is out of range");
    }
}

} // namespace scoria
