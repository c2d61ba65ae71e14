#include "sound/analyser.h"

namespace scoria::sound {

double Levels::pitch_of(std::size_t band) {
    return 60 * std::pow(4.0 / 3, static_cast<double>(band));
}

Analyser::Analyser() {
    for (std::size_t band = 0; band < Levels::band_count; ++band) {
        bands_.emplace_back(Levels::pitch_of(band), 0.15);
    }
}

void Analyser::take(std::span<const Frame> frames) {
    const double kept = kept_a_frame(0.12);
    const auto hold = [kept](double& peak, double sample) {
        peak = std::max(peak * kept, std::abs(sample));
    };
    for (const Frame& frame : frames) {
        // In true silence all would sink to denormal numbers, which are slow.
        const double hush = 1e-12 * random_.noise();
        hold(levels_.left, frame.left + hush);
        hold(levels_.right, frame.right + hush);
        for (std::size_t band = 0; band < Levels::band_count; ++band) {
            hold(levels_.bands[band], bands_[band].pass((frame.left + frame.right) / 2 + hush));
        }
    }
}

} // namespace scoria::sound
