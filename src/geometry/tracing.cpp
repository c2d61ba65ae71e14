#include "geometry/tracing.h"

namespace scoria {

// Hart 1996, "Sphere tracing": a step as long as the distance cannot cross the surface.
std::optional<Hit> trace(const Form& form, Vec3 from, Vec3 to) {
    // Enough to slide along a surface for a thousand times the distance from it.
    constexpr int most_steps = 1024;
    const Vec3 path = to - from;
    const double total = length(path);
    if (!(total > 0)) {
        return std::nullopt;
    }
    const double touching = std::min(1e-6 * total, 1e-6);
    Hit clear;
    double share = 0;
    for (int step = 0; step < most_steps; ++step) {
        const double left = (1 - share) * total;
        const Nearest surface = form.nearest_to(from + path * share, left + touching);
        if (surface.distance < 0) {
            return step == 0 ? std::nullopt : std::optional(Hit{clear.share, surface.normal});
        }
        if (surface.distance > left) {
            return std::nullopt;
        }
        clear = {share, surface.normal};
        if (surface.distance < touching && dot(surface.normal, path) < 0) {
            break;
        }
        // Stopping short keeps an exact distance from landing on the wrong side by rounding.
        share =
            std::min(share + std::max(surface.distance - touching / 2, touching / 2) / total, 1.0);
    }
    return clear;
}

} // namespace scoria
