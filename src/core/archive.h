#pragma once

#include "core/memory.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace scoria {

static_assert(std::endian::native == std::endian::little, "saves are little-endian");

/// One visitor per module drives hashing, snapshots, saving and loading through this.
/// What passes through as bytes must have no padding and no pointers.
class Archive {
public:
    Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    /// True if the visitor's state is being replaced. It must then check what it reads.
    virtual bool loading() const = 0;

    /// True if the bytes go to the hash, which leaves out what is the host's own.
    virtual bool hashing() const = 0;

    /// True if it loads what this world itself wrote, so that slow checks may be left out.
    virtual bool trusted() const { return false; }

    virtual void bytes(void* data, std::size_t size) = 0;

    /// The archive for a large part that seldom changes; or null if a snapshot and the world both
    /// have this edition of it already. Loading, it sets `edition`, to 0 if that is not known.
    virtual Archive* aside(std::uint64_t& edition) {
        edition = loading() ? 0 : edition;
        return this;
    }

    /// Passes on the length of an array. Loading, it throws if the rest of the data is too short.
    virtual std::size_t count(std::size_t items, std::size_t item_size) = 0;

    /// Opens a module's part of the state, under a four-letter tag.
    /// @return The version that the part was written in. Loading, it throws if that is newer.
    virtual std::uint32_t chunk(const char* tag, std::uint32_t version) = 0;

    /// Opens a part whose second version adds to its first. State that has no use for the additions
    /// is written in the first, and so keeps its hash.
    /// @return Whether the additions follow.
    bool extended_chunk(const char* tag, bool additions_in_use) {
        return chunk(tag, loading() || additions_in_use ? 2 : 1) == 2;
    }

    template <class T>
    void value(T& item) {
        static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>);
        bytes(&item, sizeof item);
    }

    void value(bool& flag) {
        std::uint8_t byte = flag ? 1 : 0;
        value(byte);
        flag = byte != 0;
    }

    /// The fields of a struct, one by one, which leaves out its padding.
    template <class... T>
    void values(T&... items) {
        (value(items), ...);
    }

    /// A value of the host's own: saved, but not hashed.
    void user_data(std::uint64_t& item) {
        if (!hashing()) {
            value(item);
        }
    }

    template <class Container>
    void array(Container& items) {
        using Item = typename Container::value_type;
        static_assert(std::is_trivially_copyable_v<Item>);
        items.resize(count(items.size(), sizeof(Item)));
        bytes(items.data(), items.size() * sizeof(Item));
    }
};

} // namespace scoria
