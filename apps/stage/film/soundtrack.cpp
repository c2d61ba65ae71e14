#include "stage/film/soundtrack.h"

#include "scene/files.h"

#include <cstring>
#include <vector>

namespace scoria::stage {
namespace {

using sound::Frame, sound::sample_rate;

void append(std::string& bytes, std::uint64_t number, int size) {
    for (int byte = 0; byte < size; ++byte, number >>= 8U) {
        bytes += static_cast<char>(number & 255U);
    }
}

std::string wav_header(std::size_t frames) {
    constexpr std::uint32_t format_size = 16, plain_samples = 1, channels = 2, frame_size = 4;
    constexpr std::uint32_t rest_of_header = 36;
    std::string bytes = "RIFF";
    append(bytes, rest_of_header + frames * frame_size, 4);
    bytes += "WAVEfmt ";
    append(bytes, format_size, 4);
    append(bytes, plain_samples, 2);
    append(bytes, channels, 2);
    append(bytes, sample_rate, 4);
    append(bytes, sample_rate * frame_size, 4);
    append(bytes, frame_size, 2);
    append(bytes, 8 * frame_size / channels, 2);
    bytes += "data";
    append(bytes, frames * frame_size, 4);
    return bytes;
}

} // namespace

void Soundtrack::add(std::span<const Frame> frames) {
    draft_.append({reinterpret_cast<const char*>(frames.data()), frames.size_bytes()});
    count_ += frames.size();
}

void Soundtrack::read(const std::function<void(std::string_view)>& take) const {
    constexpr std::size_t block_frames = 1U << 16U;
    constexpr double fade_frames = 0.005 * sample_rate, full_scale = 32767;
    for (std::size_t first = 0; first < count_; first += block_frames) {
        const std::string block = draft_.read(first * sizeof(Frame), block_frames * sizeof(Frame));
        std::vector<Frame> frames(block.size() / sizeof(Frame));
        std::memcpy(static_cast<void*>(frames.data()), block.data(), frames.size() * sizeof(Frame));
        std::string bytes;
        for (std::size_t index = first; const Frame& frame : frames) {
            const auto from_end = static_cast<double>(std::min(index, count_ - 1 - index));
            const double scale = full_scale * std::min(from_end / fade_frames, 1.0);
            for (const float sample : {frame.left, frame.right}) {
                append(bytes, static_cast<std::uint64_t>(std::llround(scale * sample)), 2);
            }
            ++index;
        }
        take(bytes);
    }
}

void Soundtrack::write_wav() const {
    scene::OutputFile file(path_);
    file.write(wav_header(count_));
    read([&](std::string_view bytes) { file.write(bytes); });
    file.commit();
}

} // namespace scoria::stage
