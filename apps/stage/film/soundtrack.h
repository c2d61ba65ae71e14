#pragma once

#include "sound/signal.h"
#include "stage/film/draft.h"

#include <functional>
#include <span>

namespace scoria::stage {

/// Sound that waits on the disk for the file at `path`. Failures are std::runtime_errors, and those
/// that can be foreseen come from the constructor.
class Soundtrack {
public:
    /// A WAV counts its bytes in 32 bits.
    static constexpr double longest_wav = 6 * 3600;

    explicit Soundtrack(const std::filesystem::path& path) : path_(path), draft_(path) {}

    void add(std::span<const sound::Frame> frames);
    bool is_empty() const { return count_ == 0; }

    /// Hands over all of it in blocks, as little-endian 16-bit samples, left and then right. Its
    /// two ends are faded, since they may cut through a sound.
    void read(const std::function<void(std::string_view)>& take) const;

    /// To the path, whole or not at all.
    void write_wav() const;

private:
    std::filesystem::path path_;
    Draft draft_;
    std::size_t count_ = 0;
};

} // namespace scoria::stage
