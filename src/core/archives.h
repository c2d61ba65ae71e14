#pragma once

// The archives that state is visited with: one that reads, and one that writes to any sink.

#include "core/archive.h"
#include "core/hash.h"

#include <span>

namespace scoria {

/// Leaves the state as it is, and passes it to bytes().
class OutputArchive : public Archive {
public:
    bool loading() const final { return false; }
    bool hashing() const override { return false; }
    std::size_t count(std::size_t items, std::size_t item_size) final;
    std::uint32_t chunk(const char* tag, std::uint32_t version) override;
};

class HashArchive final : public OutputArchive {
public:
    bool hashing() const override { return true; }
    void bytes(void* data, std::size_t size) override { hash_.add(data, size); }
    std::uint64_t hash() const { return hash_.value(); }

private:
    Hash hash_;
};

/// Finds out how many bytes a state takes, without touching them.
class SizeArchive : public OutputArchive {
public:
    void bytes(void* /*data*/, std::size_t size) override { size_ += size; }
    std::size_t size() const { return size_; }

private:
    std::size_t size_ = 0;
};

/// Writes into room that a SizeArchive has measured.
class BufferArchive : public OutputArchive {
public:
    explicit BufferArchive(std::span<std::byte> room) : rest_(room) {}
    void bytes(void* data, std::size_t size) override;

private:
    std::span<std::byte> rest_;
};

/// Replaces the state with what an OutputArchive wrote. Throws Fault::bad_save if that is unsound.
class InputArchive : public Archive {
public:
    explicit InputArchive(std::span<const std::byte> data) : rest_(data) {}

    bool loading() const override { return true; }
    bool hashing() const override { return false; }
    void bytes(void* data, std::size_t size) override;
    std::size_t count(std::size_t items, std::size_t item_size) override;
    std::uint32_t chunk(const char* tag, std::uint32_t version) override;
    bool at_end() const { return rest_.empty(); }

private:
    std::span<const std::byte> rest_;
};

} // namespace scoria
