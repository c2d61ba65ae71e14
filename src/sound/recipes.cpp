#include "sound/recipes.h"

namespace scoria::sound {
namespace {

// By Hertz's law (Johnson 1985, "Contact Mechanics", 11.4).
double contact_seconds(const Solid& one, const Solid& other, double mass, double speed) {
    const double radius = std::min(one.width, other.width) / 2;
    const double modulus = 1 / (1 / one.youngs_modulus + 1 / other.youngs_modulus);
    return 2.87 * std::pow(mass * mass / (radius * modulus * modulus * speed), 0.2);
}

// A blow hardly stirs what swings faster than it lasts. Where it lands decides the rest, which is
// left to chance (van den Doel and Pai 1998, "The sounds of physical shapes").
void ring(Sound& sound, const Solid& solid, double level, double contact, Random& random) {
    double order = 0;
    for (Tone tone : solid.modes()) {
        const double swings = tone.pitch * contact / 2;
        const double chance = random.between(order == 0 ? 0.8 : 0.2, 1);
        tone.level = level * chance / ((1 + swings * swings) * std::sqrt(++order));
        // Real shapes are uneven, so modes that a block has in pairs beat against each other.
        tone.pitch *= random.between(0.995, 1.005);
        sound.tones.push_back(tone);
    }
}

// Heavy things boom, and light ones tap.
double thump_pitch(double mass) {
    return std::clamp(220 / std::pow(mass, 0.2), 55.0, 900.0);
}

Burst cracks_of(const Solid& solid) {
    if (solid.pattern == SCORIA_PATTERN_RADIAL) {
        return {.pitch = 5500, .level = 0.6, .life = 0.05, .width = 0.8, .crackle = 900};
    }
    if (solid.pattern == SCORIA_PATTERN_SPLINTERS) {
        return {.pitch = 1700, .level = 1, .life = 0.04, .width = 0.7, .crackle = 130};
    }
    const double pitch = std::sqrt(solid.youngs_modulus / solid.density) / 6;
    return {.pitch = std::max(pitch, 200.0), .level = 0.8, .life = 0.045, .crackle = 350};
}

} // namespace

double level_of(double energy) {
    return 0.25 * std::pow(energy, 0.3);
}

Sound impact(const Solid& one, const Solid& other, double impulse, double speed, Random& random) {
    // What settles touches slowly again and again, and should not chatter.
    constexpr double gentle = 0.4; // m/s
    const double level = level_of(impulse * speed / 2) * speed / (speed + gentle);
    const double mass = impulse / speed, contact = contact_seconds(one, other, mass, speed);

    // Blows of one step did not land at one instant.
    Sound sound{.delay = random.between(0, 0.006), .seed = random.bits()};
    for (const Solid* solid : {&one, &other}) {
        const double share = std::min(mass / solid->mass, 1.0);
        ring(sound, *solid, 0.6 * level * std::pow(share, 0.3), contact, random);
    }
    // The air that a sudden stop shoves, which is all that a soft thing gives. Any lower, and
    // small loudspeakers would lose it.
    const double thud = std::clamp(0.5 / contact, 100.0, 3 * thump_pitch(mass));
    sound.tones.push_back({thud, level, 1.5 / thud});
    const double click = std::clamp(2 / contact, 150.0, 7000.0);
    sound.bursts.push_back({click, 0.3 * level, std::clamp(4 * contact, 0.003, 0.025)});
    return sound;
}

Sound crash(const Solid& solid, double energy, std::size_t pieces, Random& random) {
    // Far more of a crack's energy is heard than of a blow's.
    const double level = level_of(10 * energy);
    Burst cracks = cracks_of(solid);
    cracks.level *= level;
    cracks.life *= std::pow(static_cast<double>(pieces), 0.3);
    const Burst first{.pitch = 2 * cracks.pitch, .level = 0.5 * level, .life = 0.004, .width = 2};
    const Burst thump{thump_pitch(solid.mass), 0.3 * level, cracks.life / 2};
    return {.seed = random.bits(), .bursts = {first, cracks, thump}};
}

Sound tinkle(const Solid& piece, double energy, Random& random) {
    const double lateness = random.between(0.1, 1);
    Sound sound{.delay = 0.35 * lateness * lateness};
    ring(sound, piece, level_of(energy) * (1.3 - lateness), 0, random);
    return sound;
}

Sound snap(double energy, Random& random) {
    const double level = level_of(energy);
    return {.seed = random.bits(),
            .tones = {{random.between(500, 700), level, 0.02}},
            .bursts = {{2800, 0.7 * level, 0.008}}};
}

} // namespace scoria::sound
