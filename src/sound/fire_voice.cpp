#include "sound/fire_voice.h"

namespace scoria::sound {
namespace {

constexpr double inaudible = 1e-6;

} // namespace

double FireVoice::Ear::next(double roar_goal, double hiss_goal, double flutter, Random& random) {
    constexpr double quickly = 1 / (0.08 * sample_rate), slowly = 1 / (0.4 * sample_rate);
    roar += (roar_goal - roar) * quickly;
    // Wet char sizzles on after the flames are out.
    hiss += (hiss_goal - hiss) * (hiss_goal > hiss ? quickly : slowly);
    const double noise = random.noise();
    return roar * flutter * (0.9 * rumble.colour(noise) + 0.3 * flutter * rush.colour(noise)) +
           hiss * sizzle.colour(noise);
}

// Most are faint ticks. The few loud ones are lower, and longer.
void FireVoice::begin_crackle(const Blaze& blaze) {
    const double size = std::pow(random_.between(0, 1), 4), aside = random_.between(-0.35, 0.35);
    const double pitch = 4200 * std::exp2(random_.between(-1, 1) - 1.5 * size);
    *std::ranges::min_element(crackles_, {}, &Crackle::level) = {
        .band = {pitch * blaze.pace, random_.between(0.4, 1.4)},
        .level = 0.1 + 0.9 * size,
        .kept = kept_a_frame((0.0007 + 0.004 * size) / blaze.pace),
        .gains = {blaze.crackle.left * (1 - aside), blaze.crackle.right * (1 + aside)}};
}

void FireVoice::add_to(std::span<Frame> frames, const Blaze& blaze) {
    const double chance = blaze.crackles_a_second * blaze.pace / sample_rate;
    const double goals = blaze.roar.left + blaze.roar.right + blaze.hiss.left + blaze.hiss.right;
    for (Frame& frame : frames) {
        if (goals + chance == 0 &&
            left_.roar + right_.roar + left_.hiss + right_.hiss < inaudible) {
            return;
        }
        // It puffs a few times a second, and crackles in flurries as it does.
        const double flutter = std::max(1 + 0.3 * flutter_.colour(random_.noise()), 0.2);
        if (random_.between(0, 1) < chance * flutter * flutter) {
            begin_crackle(blaze);
        }
        double left = left_.next(blaze.roar.left, blaze.hiss.left, flutter, random_);
        double right = right_.next(blaze.roar.right, blaze.hiss.right, flutter, random_);
        for (Crackle& crackle : crackles_) {
            if (crackle.level > inaudible) {
                const double sample = crackle.level * crackle.band.colour(random_.noise());
                crackle.level *= crackle.kept;
                left += sample * crackle.gains.left;
                right += sample * crackle.gains.right;
            }
        }
        frame.left += static_cast<float>(left);
        frame.right += static_cast<float>(right);
    }
}

} // namespace scoria::sound
