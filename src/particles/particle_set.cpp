#include "particles/particle_set.h"

namespace scoria {

void ParticleSet::reserve(std::size_t count) {
    if (count > particles_.capacity()) {
        particles_.reserve(count +
                           std::max(std::clamp<std::size_t>(count, 16384, 65536), count / 16));
    }
    boxes_.reserve((particles_.capacity() + cluster_size - 1) / cluster_size);
}

Particle& ParticleSet::move(const Particle& particle, Ticks position) {
    const auto index = static_cast<std::size_t>(&particle - particles_.data());
    const std::size_t boxed = boxed_;
    edit()[index].position = position;
    boxed_ = boxed;
    if (index / cluster_size < boxed_) {
        boxes_[index / cluster_size] = box_of(index / cluster_size);
    }
    return particles_[index];
}

Bounds ParticleSet::box_of(std::size_t cluster_index) const {
    Ticks low = cluster(cluster_index).front().position;
    Ticks high = low;
    for (const Particle& particle : cluster(cluster_index)) {
        low = min(low, particle.position);
        high = max(high, particle.position);
    }
    return scale_.to_metres(low, high);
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
                               boxes_[index] = box_of(index);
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
