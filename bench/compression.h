#pragma once

#include <span>

namespace scoria::bench {

/// The mean of max(0, density / rest density - 1), as pbf_baseline.cpp measures it. It shares no
/// code with the solver whose work it judges.
///
/// @param positions  x, y, z for each particle, all within one tank.
double mean_compression(std::span<const float> positions, double spacing);

} // namespace scoria::bench
