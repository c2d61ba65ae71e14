#pragma once

#include "core/archive.h"
#include "core/handle.h"

#include <string_view>

namespace scoria {

/// What the host calls a thing.
struct Label {
    std::string_view name; // When read back, it ends in a zero.
    std::uint64_t user_data = 0;
};

/// The handles of one kind, with their labels. A new handle takes the lowest free slot, so the
/// generations alone decide which handles come next.
class Registry {
public:
    static constexpr std::size_t max_name_length = 255;

    Registry(Kind kind, Memory& memory) : kind_(kind), slots_(&memory), by_name_(&memory) {}

    /// Slots, living or not.
    std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }
    bool lives(std::uint32_t index) const { return slots_[index].generation % 2 == 1; }
    Handle handle_at(std::uint32_t index) const {
        return Handle::make(kind_, slots_[index].generation, index);
    }
    bool holds(Handle handle) const {
        return handle.index() < slots_.size() && lives(handle.index()) &&
               handle_at(handle.index()) == handle;
    }

    /// Throws if the handle is stale.
    std::uint32_t index_of(Handle handle) const;

    /// The name stays where it is until it is changed, whatever else comes or goes.
    Label label(Handle handle) const;
    void relabel(Handle handle, const Label& label);
    void set_user_data(Handle handle, std::uint64_t user_data);

    /// Null if nothing has that name.
    Handle named(std::string_view name) const;

protected:
    Memory& memory() const { return *slots_.get_allocator().resource(); }
    Handle acquire(const Label& label);
    void release(std::uint32_t index);

    /// Takes back the latest acquire() as if it had never been.
    void retract(std::uint32_t index);
    void visit_slots(Archive& archive);

private:
    struct Slot {
        std::uint32_t generation = 0; // Odd while it lives.
        std::uint64_t user_data = 0;
        Vector<char> name; // Empty, or ending in a zero.
    };

    /// It also makes room for the name in `by_name_`.
    Vector<char> copy_free_name(std::string_view name);
    void enter_name(std::uint32_t index);

    Kind kind_;
    Vector<Slot> slots_;
    std::uint32_t first_free_ = 0; // No slot below this is free.

    // Not state: an open table of slots, counted from 1, that have had each name. While it is
    // empty, all slots are searched.
    Vector<std::uint32_t> by_name_;
    std::size_t names_entered_ = 0;
};

} // namespace scoria
