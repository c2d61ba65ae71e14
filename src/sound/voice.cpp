#include "sound/voice.h"

namespace scoria::sound {
namespace {

constexpr std::int64_t rise_frames = 12, fade_frames = sample_rate / 200;

// Until it is under the smallest step of a 16-bit sample.
std::int64_t frames_heard(double level, double life) {
    constexpr double silence = 2e-5;
    return level > silence ? std::llround(std::log(level / silence) * life * sample_rate) : 0;
}

} // namespace

Voice::Voice(const Sound& sound, const Listener& listener)
    : random_(sound.seed), gains_(listener.gains(sound.position)),
      age_(-std::llround(sound.delay / listener.pace * sample_rate)) {
    const double nearness = listener.nearness(sound.position), pace = listener.pace;
    for (const Tone& tone : sound.tones) {
        const double turn = radians_a_frame(tone.pitch * pace), life = tone.life / pace;
        const double kept = kept_a_frame(life);
        if (tone.pitch * pace <= highest_pitch) {
            spirals_.push_back({tone.level, 0, kept * std::cos(turn), kept * std::sin(turn),
                                frames_heard(tone.level * nearness, life)});
            end_ = std::max(end_, spirals_.back().end);
        }
    }
    std::ranges::stable_sort(spirals_, std::greater(), &Spiral::end);
    for (const Burst& burst : sound.bursts) {
        const double life = burst.life / pace;
        hisses_.push_back({Band(burst.pitch * pace, burst.width), burst.level, kept_a_frame(life),
                           burst.crackle * pace / sample_rate, 1,
                           frames_heard(burst.level * nearness, life)});
        end_ = std::max(end_, hisses_.back().end);
    }
}

double Voice::next_sample() {
    while (!spirals_.empty() && spirals_.back().end <= age_) {
        spirals_.pop_back();
    }
    double sample = 0;
    for (Spiral& spiral : spirals_) {
        const double x = spiral.x, y = spiral.y;
        spiral.x = x * spiral.cosine - y * spiral.sine;
        spiral.y = x * spiral.sine + y * spiral.cosine;
        sample += y;
    }
    for (Hiss& hiss : hisses_) {
        if (hiss.end <= age_) {
            continue;
        }
        if (hiss.grain_chance > 0) {
            constexpr double grain_kept = 0.985, between_grains = 0.1;
            hiss.grain = random_.between(0, 1) < hiss.grain_chance
                             ? random_.between(0.5, 2.5)
                             : std::max(hiss.grain * grain_kept, between_grains);
        }
        sample += hiss.band.colour(hiss.level * hiss.grain * random_.noise());
        hiss.level *= hiss.kept;
    }
    return sample;
}

void Voice::add_to(std::span<Frame> frames) {
    for (std::size_t index = 0; index < frames.size() && !is_over(); ++index, ++age_) {
        if (age_ >= 0) {
            const double ramp = std::min({static_cast<double>(age_) / rise_frames,
                                          static_cast<double>(end_ - age_) / fade_frames, 1.0});
            const double sample = ramp * next_sample();
            frames[index].left += static_cast<float>(sample * gains_.left);
            frames[index].right += static_cast<float>(sample * gains_.right);
        }
    }
}

void Voice::stop() {
    is_stopping_ = true;
    end_ = std::min(end_, age_ > 0 ? age_ + fade_frames : age_);
}

double Voice::power() const {
    double sum = 0;
    for (const Spiral& spiral : spirals_) {
        sum += (spiral.x * spiral.x + spiral.y * spiral.y) / 2;
    }
    for (const Hiss& hiss : hisses_) {
        sum += hiss.level * hiss.level;
    }
    return sum * (gains_.left * gains_.left + gains_.right * gains_.right);
}

} // namespace scoria::sound
