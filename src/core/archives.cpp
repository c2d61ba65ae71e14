#include "core/archives.h"

#include "core/check.h"

#include <array>
#include <cassert>
#include <cstring>

namespace scoria {
namespace {

using Tag = std::array<char, 4>;

Tag to_tag(const char* letters) {
    return {letters[0], letters[1], letters[2], letters[3]};
}

} // namespace

std::size_t OutputArchive::count(std::size_t items, std::size_t /*item_size*/) {
    std::uint64_t wide = items;
    value(wide);
    return items;
}

std::uint32_t OutputArchive::chunk(const char* tag, std::uint32_t version) {
    Tag letters = to_tag(tag);
    values(letters, version);
    return version;
}

void BufferArchive::bytes(void* data, std::size_t size) {
    assert(size <= rest_.size());
    if (size > 0) {
        std::memcpy(rest_.data(), data, size);
        rest_ = rest_.subspan(size);
    }
}

void InputArchive::bytes(void* data, std::size_t size) {
    if (size > rest_.size()) {
        throw Error(Fault::bad_save, "its data ends too soon");
    }
    if (size > 0) {
        std::memcpy(data, rest_.data(), size);
        rest_ = rest_.subspan(size);
    }
}

std::size_t InputArchive::count(std::size_t /*items*/, std::size_t item_size) {
    std::uint64_t items = 0;
    value(items);
    if (items > rest_.size() / std::max<std::size_t>(item_size, 1)) {
        throw Error(Fault::bad_save,
                    "an array of " + std::to_string(items) + " items runs past its end");
    }
    return items;
}

std::uint32_t InputArchive::chunk(const char* tag, std::uint32_t version) {
    Tag letters{};
    std::uint32_t written = 0;
    values(letters, written);
    if (letters != to_tag(tag) || written == 0) {
        throw Error(Fault::bad_save, "its part " + in_quotes(tag) + " is missing");
    }
    if (written > version) {
        throw Error(Fault::bad_save, "its part " + in_quotes(tag) + " has version " +
                                         std::to_string(written) +
                                         ", from a newer Scoria; this one reads up to version " +
                                         std::to_string(version));
    }
    return written;
}

} // namespace scoria
