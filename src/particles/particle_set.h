#pragma once

#include "core/imprint.h"
#include "core/jobs.h"
#include "particles/particle.h"

#include <functional>
#include <span>

namespace scoria {

/// Particles, with a box around each few that follow each other. The solver leaves them sorted in
/// space, so the boxes are small and a query can pass over most. They are worked out on demand.
class ParticleSet {
public:
    static constexpr std::size_t cluster_size = 64;

    ParticleSet(const Scale& scale, Memory& memory, Jobs& jobs)
        : scale_(scale), jobs_(jobs), particles_(&memory), boxes_(&memory) {}

    std::span<const Particle> all() const { return particles_; }
    std::size_t size() const { return particles_.size(); }
    std::size_t capacity() const { return particles_.capacity(); }
    std::uint64_t revision() const { return revision_; }

    /// The particles, to be changed.
    Vector<Particle>& edit() {
        ++revision_;
        boxed_ = 0;
        imprint_.spoil();
        return particles_;
    }

    /// It keeps the boxes of the particles before it, or many small fills would take ever longer.
    void add(const Particle& particle) {
        const std::size_t whole_clusters = std::min(boxed_, size() / cluster_size);
        edit().push_back(particle);
        boxed_ = whole_clusters;
    }

    bool holds(const Particle& particle) const {
        return !std::less()(&particle, particles_.data()) &&
               std::less()(&particle, particles_.data() + size());
    }

    /// Moves one that it holds, and keeps the boxes of the others.
    Particle& move(const Particle& particle, Ticks position);

    /// For snapshots, of what it holds now.
    Imprint& imprint() { return imprint_; }

    /// Makes room for `count` particles, and enough more that an emitter seldom needs to.
    void reserve(std::size_t count);

    std::span<const Bounds> boxes();
    Bounds bounds();

    std::span<const Particle> cluster(std::size_t index) const {
        return all().subspan(index * cluster_size,
                             std::min(cluster_size, size() - index * cluster_size));
    }

    /// Calls `visit(particle, position)` for each particle within `bounds`, in storage order.
    template <class Visit>
    void for_each_within(const Bounds& bounds, const Visit& visit) {
        const std::span<const Bounds> cluster_boxes = boxes();
        for (std::size_t index = 0; index < cluster_boxes.size(); ++index) {
            if (cluster_boxes[index].overlaps(bounds)) {
                for (const Particle& particle : cluster(index)) {
                    if (const Vec3 position = scale_.to_metres(particle.position);
                        bounds.contains(position)) {
                        visit(particle, position);
                    }
                }
            }
        }
    }

private:
    Bounds box_of(std::size_t cluster_index) const;

    const Scale& scale_;
    Jobs& jobs_;
    Vector<Particle> particles_;
    Vector<Bounds> boxes_;
    std::size_t boxed_ = 0; // So many of the boxes are right.
    std::uint64_t revision_ = 1;
    Imprint imprint_;
};

} // namespace scoria
