#include "core/save_file.h"

#include "core/check.h"

#include <cstring>

namespace scoria {
namespace {

struct Header {
    // The line ending shows up a save that was copied as text.
    std::array<char, 8> magic{'S', 'C', 'O', 'R', 'I', 'A', '\r', '\n'};
    std::uint64_t version = 2;
    std::uint64_t length = 0;
};

constexpr std::size_t frame_size = sizeof(Header) + sizeof(std::uint64_t);

[[noreturn]] void reject(const std::string& cause) {
    throw Error(Fault::bad_save, cause);
}

} // namespace

SaveArchive::SaveArchive(SaveSink sink, std::size_t state_size) : sink_(sink) {
    const Header header{.length = frame_size + state_size};
    std::memcpy(gathered_.data(), &header, sizeof header);
    gathered_size_ = sizeof header;
}

void SaveArchive::bytes(void* data, std::size_t size) {
    if (size > gathered_.size() - gathered_size_) {
        flush();
    }
    if (size > gathered_.size()) {
        send(data, size);
    } else if (size > 0) {
        std::memcpy(gathered_.data() + gathered_size_, data, size);
        gathered_size_ += size;
    }
}

void SaveArchive::finish() {
    flush();
    const std::uint64_t checksum = checksum_.value();
    send(&checksum, sizeof checksum);
}

void SaveArchive::flush() {
    if (gathered_size_ > 0) {
        send(gathered_.data(), gathered_size_);
        gathered_size_ = 0;
    }
}

void SaveArchive::send(const void* data, std::size_t size) {
    checksum_.add(data, size);
    if (!sink_.write(sink_.context, data, size)) {
        refuse("write returned false, so the save is incomplete");
    }
}

std::span<const std::byte> open_save(std::span<const std::byte> save) {
    const Header ours;
    const std::string size = std::to_string(save.size());
    if (save.empty()) {
        reject("the save is empty");
    }
    if (std::memcmp(save.data(), ours.magic.data(), std::min(save.size(), ours.magic.size())) !=
        0) {
        reject("this is not a Scoria save");
    }
    if (save.size() < frame_size) {
        reject("the save is cut off after " + size + " bytes");
    }
    Header header;
    InputArchive(save).value(header);
    if (header.version > ours.version) {
        reject("the save has format version " + std::to_string(header.version) +
               ", from a newer Scoria; this one reads up to version " +
               std::to_string(ours.version));
    }
    if (header.version < ours.version) {
        reject("the save is damaged, or from a build of Scoria before its first release");
    }
    if (header.length != save.size()) {
        reject(std::string("the save is ") + (header.length > save.size() ? "cut off" : "damaged") +
               ": it has " + size + " bytes, and should have " + std::to_string(header.length));
    }
    std::uint64_t written = 0;
    InputArchive(save.last(sizeof written)).value(written);
    Hash checksum;
    checksum.add(save.data(), save.size() - sizeof written);
    if (checksum.value() != written) {
        reject("the save is damaged: its checksum does not match");
    }
    return save.subspan(sizeof header, save.size() - frame_size);
}

} // namespace scoria
