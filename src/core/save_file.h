#pragma once

// The frame around a saved state: a magic number, the format's version, the whole length, the
// state's chunks, and a checksum of all that comes before it.

#include "core/archives.h"

#include <array>

namespace scoria {

/// Where a save goes. `write` returns false to stop it.
struct SaveSink {
    bool (*write)(void* context, const void* bytes, std::size_t size) = nullptr;
    void* context = nullptr;
};

/// Streams a save: small values are gathered, and large arrays go out without a copy.
class SaveArchive final : public OutputArchive {
public:
    SaveArchive(SaveSink sink, std::size_t state_size);
    void bytes(void* data, std::size_t size) override;
    void finish();

private:
    void flush();
    void send(const void* data, std::size_t size);

    SaveSink sink_;
    Hash checksum_;
    std::array<std::byte, 4096> gathered_{};
    std::size_t gathered_size_ = 0;
};

/// The state inside a save. Throws Fault::bad_save, with the cause, if the frame is not whole.
std::span<const std::byte> open_save(std::span<const std::byte> save);

} // namespace scoria
