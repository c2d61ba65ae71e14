#include "stage/film/film.h"

#include <algorithm>
#include <cmath>

namespace scoria::stage {

FrameRate FrameRate::nearest(double steps_a_second, double wanted, double most) {
    const double fewest = std::max(std::ceil(steps_a_second / most), 1.0);
    const double steps = std::max(std::round(steps_a_second / wanted), fewest);
    return {steps_a_second, static_cast<std::uint64_t>(steps)};
}

} // namespace scoria::stage
