#pragma once

#include <hwy/detect_targets.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace scoria {

/// One of Highway's targets. Each world picks its own, since Highway's choice is process-wide.
struct SimdTarget {
    std::int64_t bit = 0;
    const char* name = "";
};

/// The targets that are built and that this processor can run, best first. May be empty.
std::span<const SimdTarget> simd_targets();

/// The target of that name in any letter case, or the best if the name is empty. Throws if none.
SimdTarget find_simd_target(std::string_view name);

template <class Function>
Function choose_for_target(SimdTarget target, Function avx512, Function baseline) {
    return target.bit == HWY_AVX3 ? avx512 : baseline;
}

} // namespace scoria

/// The address of `function` on `target`, in a file that Highway compiles once for each target.
#define SCORIA_SIMD_CHOOSE(target, function)                               \
    ::scoria::choose_for_target<decltype(&HWY_STATIC_DISPATCH(function))>( \
        (target), HWY_CHOOSE_AVX3(function), &HWY_STATIC_DISPATCH(function))
