// The edge of a flame is far thinner than a patch, so it goes by a law of its own and not by flux.

#include "fire/burning.h"

namespace scoria {
namespace {

// The edge gives this power to the surface just ahead, which must reach its ignition point (de Ris
// 1969). So flame crosses paper at 0.42 g/s for each metre of front, as Thomas and Law (1965)
// found.
constexpr double edge_power = 59;        // W/m, on each side.
constexpr double heated_depth = 0.00025; // m
constexpr float least_coldness = 0.15F;  // A surface that is nearly alight hastens it only so much.
constexpr float ahead_gain = 9, against_loss = 1.2F;
constexpr float burnt_through = 0.2F; // What is left of a patch when flame gets behind it.

} // namespace

double Burning::leap_speed() const {
    return dials_.is_directed() ? dials_.spread_speed / time_scale_ : 0.02;
}

// A front grows as an egg: long the way that flames lean along the surface, and blunt behind.
double Burning::time_between(const Patch& from, const Patch& to) const {
    const Vec3f way = to.point - from.point;
    if (dials_.is_directed()) {
        return length(way) / leap_speed();
    }
    const Vec3f flow = lean_ - to.normal * dot(lean_, to.normal);
    const float strength = length(flow);
    const float along = strength > 0 ? dot(way, flow) / strength : 0;
    const float gain = along > 0
                           ? 1 + ahead_gain * std::min(strength * strength, std::sqrt(strength))
                           : 1 / (1 + against_loss * strength);
    const float distance =
        std::sqrt(std::max(dot(way, way) - along * along, 0.0F) + along * along / (gain * gain));
    const double heated = std::min(to_kilograms(to.whole) / to.area, heated_depth * fuel_.density);
    const float lacking = std::max(
        {ignition_of(to) - to.enthalpy[0], least_coldness * (ignition_ - ambient_), capacity_});
    return distance * heated * lacking / edge_power;
}

void Burning::pass_on(std::uint32_t index, double seconds, Vector<std::uint32_t>& queue) {
    Patch& from = fuel_.patches[index];
    from.hold = 0;
    for (const Link link : fuel_.links_of(index)) {
        Patch& to = fuel_.patches[link.patch()];
        // One that was lit within this step may have been reached sooner by another way.
        const bool is_new =
            to.burn != Burn::unlit && to.lit_for < std::min<double>(seconds, from.lit_for);
        if ((to.burn != Burn::unlit && !is_new) || (!is_new && !would_catch(to)) ||
            (link.is_buried() && from.share(from.sound) > burnt_through)) {
            continue;
        }
        const double needed = link.is_buried() ? 0 : time_between(from, to);
        const double since =
            std::min(from.lit_for - needed, link.is_buried() ? 0 : 0.999 * seconds);
        if (since < 0 && !is_new) {
            from.hold = std::max(from.hold, static_cast<float>(-since));
        } else if (!is_new || since > to.lit_for + 0.01 * seconds) {
            light(to, since, needed);
            queue.push_back(link.patch());
        }
    }
}

void Burning::spread(double seconds, Vector<std::uint32_t>& queue) {
    queue.clear();
    for (std::uint32_t index = 0; index < fuel_.patches.size(); ++index) {
        if (Patch& patch = fuel_.patches[index]; patch.burn != Burn::unlit && patch.wet == 0) {
            patch.lit_for += static_cast<float>(seconds);
            queue.push_back(index);
        }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
    for (std::size_t next = 0; next < queue.size(); ++next) {
        pass_on(queue[next], seconds, queue);
    }
}

} // namespace scoria
