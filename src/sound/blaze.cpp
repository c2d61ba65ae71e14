#include "sound/blaze.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace scoria::sound {
namespace {

scoria_vec3 place_of(const float* offset, scoria_vec3 origin) {
    return {origin.x + offset[0], origin.y + offset[1], origin.z + offset[2]};
}

// Many sources of noise, whose powers add up in each ear.
class Chorus {
public:
    void add(double weight, Listener::Gains gains) {
        weight_ += weight;
        left_ += weight * gains.left * gains.left;
        right_ += weight * gains.right * gains.right;
    }

    double weight() const { return weight_; }

    /// What the ears get of them, if together they have this level from 1 m away.
    Listener::Gains at(double level) const {
        return weight_ > 0 ? Listener::Gains{level * std::sqrt(left_ / weight_),
                                             level * std::sqrt(right_ / weight_)}
                           : Listener::Gains{};
    }

private:
    double weight_ = 0, left_ = 0, right_ = 0;
};

// Steam is born where water meets something hot.
Listener::Gains hiss_of(scoria_world world, const Listener& listener) {
    constexpr float newborn = 0.25F; // s
    SCORIA_SIZED(scoria_steam_view, steam);
    Chorus puffs;
    if (scoria_steam_map(world, listener.position, &steam) == SCORIA_OK) {
        for (std::size_t index = 0; index < steam.count; ++index) {
            if (steam.age[index] < newborn) {
                puffs.add(1, listener.gains(place_of(steam.position + 3 * index, steam.origin)));
            }
        }
    }
    return puffs.at(0.03 * std::pow(puffs.weight(), 0.3));
}

} // namespace

Blaze hear_blaze(scoria_world world, const Listener& listener) {
    SCORIA_SIZED(scoria_fire_view, fire);
    if (scoria_fire_map(world, listener.position, &fire) != SCORIA_OK || fire.flame_count == 0) {
        return {};
    }
    Chorus all, solids; // In kW.
    for (const scoria_flame& flame : std::span(fire.flames, fire.flame_count)) {
        const Listener::Gains gains = listener.gains(place_of(flame.position, fire.origin));
        all.add(flame.power / 1000, gains);
        // What crackles is gas that bursts out of a solid. A pool only roars.
        solids.add(flame.body.id != 0 ? flame.power / 1000 : 0, gains);
    }
    // From a match to a forest is 80 dB, which is squeezed as it is for blows.
    return {.roar = all.at(0.008 * std::pow(all.weight(), 0.4)),
            .crackle = solids.at(0.13 * std::pow(solids.weight(), 0.22)),
            .hiss = hiss_of(world, listener),
            .crackles_a_second = std::min(5 * std::pow(solids.weight(), 0.4), 160.0),
            .pace = listener.pace};
}

} // namespace scoria::sound
