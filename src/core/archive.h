#pragma once

#include "core/imprint.h"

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
    struct Part {
        const void* context;
        void (*visit)(const void* context, Archive& archive);

        void operator()(Archive& archive) const { visit(context, archive); }
    };

    Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    /// True if the visitor's state is being replaced. It must then check what it reads.
    virtual bool loading() const = 0;

    /// True if the bytes go to the hash, which leaves out what is the host's own.
    virtual bool hashing() const = 0;

    /// True if the bytes never leave this world, so that slow checks may be left out.
    virtual bool trusted() const { return false; }

    virtual void bytes(void* data, std::size_t size) = 0;

    /// Calls `visit(archive)` for a large part that seldom changes, unless a snapshot and the world
    /// share it already. It holds no shapes and no other such part.
    template <class Visit>
    void seldom(Imprint& imprint, const Visit& visit) {
        visit_part(imprint, {&visit, [](const void* context, Archive& archive) {
                                 (*static_cast<const Visit*>(context))(archive);
                             }});
    }

    /// Passes on the length of an array. Loading, it throws if the rest of the data is too short.
    virtual std::size_t count(std::size_t items, std::size_t item_size) = 0;

    /// Opens a module's part of the state, under a four-letter tag.
    /// @return The version that the part was written in. Loading, it throws if that is newer.
    virtual std::uint32_t chunk(const char* tag, std::uint32_t version) = 0;

    /// Opens a part that most worlds have no use for.
    /// @return Whether its data follows.
    bool optional_chunk(const char* tag, bool is_in_use) {
        chunk(tag, 1);
        value(is_in_use);
        return is_in_use;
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

private:
    virtual void visit_part(Imprint& imprint, const Part& part) {
        if (loading()) {
            imprint.spoil();
        }
        part(*this);
    }
};

} // namespace scoria
