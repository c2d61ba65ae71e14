#include "core/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace scoria {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t our_mode = 0x9FC0; // MXCSR: FTZ, DAZ and all six exception masks.

std::uint64_t read_mode() {
    return _mm_getcsr();
}

void write_mode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}
#elif defined(__aarch64__)
constexpr std::uint64_t our_mode = 1U << 24U; // FPCR: FZ.

std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

void write_mode(std::uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#else
#error "Scoria does not know this processor's floating-point control register"
#endif

} // namespace

FloatMode::FloatMode() : saved_(read_mode()) {
    write_mode(our_mode);
}

FloatMode::~FloatMode() {
    write_mode(saved_);
}

} // namespace scoria
