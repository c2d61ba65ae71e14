#pragma once

#include "gpu/store.h"

namespace scoria::gpu {

/// Takes each step on the CPU too, and keeps count of where the two differ.
class Checker {
public:
    Checker(const Scale& scale, Memory& memory, Jobs& jobs, SimdTarget simd);

    void step_like(ParticleBackend& original, const StepRequest& request,
                   const Surroundings& surroundings);

    /// Compares the GPU's lists of neighbours with a plain search. It finishes the batch.
    void check_lists(Batch& batch, const Store& store);
    void compare(ParticleBackend& original);

    const scoria_vulkan_check& report() const { return report_; }

private:
    using Word = std::array<uint, 4>;

    void note_wrong_pair(std::uint64_t& count, const Word& own, const Word& other);

    const Scale& scale_;
    Memory& memory_;
    std::shared_ptr<ParticleBackend> twin_;
    scoria_vulkan_check report_{};
    double compared_ = 0;
};

} // namespace scoria::gpu
