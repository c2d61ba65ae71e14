#include "core/simd.h"

#include "core/error.h"

#include <hwy/targets.h>

#include <algorithm>
#include <array>

namespace scoria {
namespace {

struct TargetList {
    std::array<SimdTarget, 2> targets;
    std::size_t count = 0;
};

TargetList detect_targets() {
    TargetList list;
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    if (HWY_STATIC_TARGET != HWY_AVX3 && (usable & HWY_AVX3) != 0) {
        list.targets[list.count++] = {HWY_AVX3, "AVX-512"};
    }
    if ((usable & HWY_STATIC_TARGET) != 0) {
        list.targets[list.count++] = {HWY_STATIC_TARGET, hwy::TargetName(HWY_STATIC_TARGET)};
    }
    return list;
}

// "avx512" and "AVX-512" are one name.
std::string plain(std::string_view name) {
    std::string letters;
    for (const char letter : name) {
        if (letter != '-' && letter != '_') {
            letters +=
                letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
    }
    return letters;
}

} // namespace

std::span<const SimdTarget> simd_targets() {
    static const TargetList list = detect_targets();
    return {list.targets.data(), list.count};
}

SimdTarget find_simd_target(std::string_view name) {
    if (simd_targets().empty()) {
        throw Error(Fault::unsupported, "this processor lacks AVX2 with FMA, which Scoria needs");
    }
    std::string names;
    for (const SimdTarget& target : simd_targets()) {
        if (name.empty() || plain(name) == plain(target.name) ||
            plain(name) == hwy::TargetName(target.bit)) {
            return target;
        }
        names += (names.empty() ? "" : ", ") + std::string(target.name);
    }
    throw Error(Fault::unsupported, "this machine cannot run the SIMD target \"" +
                                        std::string(name) + "\"; it can run " + names);
}

} // namespace scoria
