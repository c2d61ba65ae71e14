#pragma once

#include "scene/simulation.h"

namespace scoria::scene {

/// A run's frames/. They gather in a hidden folder, and take the old ones' place at commit().
class FrameFolder {
public:
    /// `interval` is in seconds. With none, there are no frames and commit() only clears old ones.
    FrameFolder(std::filesystem::path folder, std::optional<double> interval);
    FrameFolder(const FrameFolder&) = delete;
    FrameFolder& operator=(const FrameFolder&) = delete;
    ~FrameFolder();

    /// Writes a frame if this step is the first, the last, or the nearest to a multiple of the
    /// interval; but never two for one step.
    void record(const Simulation& simulation, bool is_last);
    void commit();

private:
    std::filesystem::path folder_, partial_;
    std::optional<double> interval_;
    std::size_t count_ = 0;
    std::uint64_t latest_step_ = 0;
};

} // namespace scoria::scene
