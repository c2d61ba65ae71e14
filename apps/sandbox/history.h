#pragma once

#include "scene/simulation.h"

#include <deque>

namespace scoria::sandbox {

/// The latest part of a run, as the inputs that led to each moment and a snapshot of every few.
/// Each call takes the same simulation. After one throws, the history is of no more use.
class History {
public:
    struct Limits {
        std::size_t bytes = std::size_t{512} << 20; ///< Or two snapshots, if they are larger.
        std::size_t moments = 7200;
    };
    using Tweaks = std::vector<scene::Setting>;

    /// Begins at the present, and logs the world's inputs from there on.
    History(scene::Simulation& simulation, const Tweaks& tweaks, Limits limits);

    /// Notes the present as a moment, unless nothing has happened since the last.
    void record(scene::Simulation& simulation, const Tweaks& tweaks);

    /// Puts the simulation back, or forward, to a moment. Returns the tweaks that it had then.
    const Tweaks& go_to(scene::Simulation& simulation, std::size_t index);

    /// Keeps it within its limits, which gives the moments new indices.
    void drop_oldest(scoria_world world);

    /// Makes the moment that is shown the last.
    void drop_future(scoria_world world);

    /// Stops the log, and frees the snapshots. They would else last as long as the world.
    void end(scoria_world world);

    std::size_t shown() const { return shown_; }
    std::size_t last() const { return moments_.size() - 1; }
    bool is_in_the_past() const { return shown_ < last(); }
    std::uint64_t steps_at(std::size_t index) const { return moments_[index].place.steps; }
    std::size_t bytes() const { return bytes_; }

private:
    struct Moment {
        std::vector<std::byte> inputs; ///< Since the moment before.
        scene::Simulation::Place place;
        std::shared_ptr<const Tweaks> tweaks;
        scoria_snapshot snapshot{}; ///< Null for most, but never for the first.
        std::size_t bytes = 0;
    };

    void add(scene::Simulation& simulation, const Tweaks& tweaks,
             std::span<const std::byte> inputs);
    void release(scoria_world world, const Moment& moment);
    std::size_t snapshot_before(std::size_t index) const;

    Limits limits_;
    std::deque<Moment> moments_;
    std::size_t shown_ = 0, bytes_ = 0;
};

} // namespace scoria::sandbox
