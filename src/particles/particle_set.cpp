#include "particles/particle_set.h"

namespace scoria {

void ParticleSet::reserve(std::size_t count) {
    if (count > particles_.capacity()) {
        particles_.reserve(count +
                           std::max(std::clamp<std::size_t>(count, 16384, 65536), count / 16));
    }
    boxes_.reserve((particles_.capacity() + cluster_size - 1) / cluster_size);
}

std::span<const Bounds> ParticleSet::boxes() {
    constexpr std::size_t clusters_per_task = 64;
    boxes_.resize((size() + cluster_size - 1) / cluster_size);
    if (boxed_ == boxes_.size()) {
        return boxes_;
    }
    jobs_.parallel_for((boxes_.size() - boxed_ + clusters_per_task - 1) / clusters_per_task,
                       [&](std::size_t task, std::uint32_t) {
                           for (std::size_t index = boxed_ + task * clusters_per_task;
                                index <
                                std::min(boxes_.size(), boxed_ + (task + 1) * clusters_per_task);
                                ++index) {
                               Ticks low = cluster(index).front().position;
                               Ticks high = low;
                               for (const Particle& particle : cluster(index)) {
                                   low = min(low, particle.position);
                                   high = max(high, particle.position);
                               }
                               boxes_[index] = scale_.to_metres(low, high);
                           }
                       });
    boxed_ = boxes_.size();
    return boxes_;
}

Bounds ParticleSet::bounds() {
    Bounds all;
    for (const Bounds& box : boxes()) {
        all.include(box);
    }
    return all;
}

} // namespace scoria
