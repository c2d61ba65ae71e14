#pragma once

#include "sandbox/viewer.h"
#include "sound/analyser.h"
#include "sound/foley.h"
#include "sound/mixer.h"

#include <mutex>

namespace scoria::sandbox {

/// What the session sounds like from the viewer's camera. It needs no device.
class Audio {
public:
    /// From now on it hears each of the session's steps.
    Audio(Session& session, const Viewer& viewer);
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;
    ~Audio() { session_.after_step = nullptr; }

    /// Catches up with a reset, a pause, the mood and the volume.
    void follow();

    /// Overwrites the frames with what comes next. Any thread may call it.
    void mix(std::span<sound::Frame> frames);
    sound::Levels levels() const;

    double volume = 1;
    bool is_muted = false, is_shown = true;
    bool has_device = false;

private:
    void hear_step();

    Session& session_;
    const Viewer& viewer_;
    std::uint64_t jumps_ = 0;
    sound::Foley foley_{0};

    mutable std::mutex mutex_; ///< Guards the two below.
    sound::Mixer mixer_{0};
    sound::Analyser analyser_;
};

} // namespace scoria::sandbox
