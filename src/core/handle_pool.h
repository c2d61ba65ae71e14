#pragma once

#include "core/registry.h"

#include <type_traits>
#include <utility>

namespace scoria {

/// Things of one kind, reached by handle. One that holds arrays is constructed from the Memory.
/// Whatever throws leaves the pool as it was, but for visit().
template <class T>
class HandlePool : public Registry {
public:
    HandlePool(Kind kind, Memory& memory) : Registry(kind, memory), items_(&memory) {}

    T& operator[](std::uint32_t index) { return items_[index]; }
    const T& operator[](std::uint32_t index) const { return items_[index]; }

    /// These throw if the handle is stale.
    T& at(Handle handle) { return items_[index_of(handle)]; }
    const T& at(Handle handle) const { return items_[index_of(handle)]; }

    /// Null if the handle is stale.
    const T* find(Handle handle) const { return holds(handle) ? &items_[handle.index()] : nullptr; }

    T blank() const {
        if constexpr (std::is_constructible_v<T, Memory&>) {
            return T(memory());
        } else {
            return T();
        }
    }

    Handle insert(const Label& label, T item) {
        grow_to(slot_count() + 1);
        const Handle handle = acquire(label);
        items_[handle.index()] = std::move(item);
        return handle;
    }

    /// Takes back the latest insert(), so that the next one gives the same handle.
    void undo_insert(Handle handle) {
        items_[handle.index()] = blank();
        retract(handle.index());
    }

    void erase(Handle handle) {
        at(handle) = blank();
        release(handle.index());
    }

    /// Calls `action(handle, item)` for each living thing, in the order of their slots.
    template <class Action>
    void for_each(const Action& action) {
        for (std::uint32_t index = 0; index < slot_count(); ++index) {
            if (lives(index)) {
                action(handle_at(index), items_[index]);
            }
        }
    }

    template <class Action>
    void for_each(const Action& action) const {
        for (std::uint32_t index = 0; index < slot_count(); ++index) {
            if (lives(index)) {
                action(handle_at(index), items_[index]);
            }
        }
    }

    /// Calls `item.visit(archive, context...)` for each living thing.
    template <class... Context>
    void visit(Archive& archive, Context&... context) {
        visit_slots(archive);
        grow_to(slot_count());
        for (std::uint32_t index = 0; index < items_.size(); ++index) {
            if (index < slot_count() && lives(index)) {
                items_[index].visit(archive, context...);
            } else if (archive.loading()) {
                items_[index] = blank();
            }
        }
    }

private:
    void grow_to(std::size_t count) {
        while (items_.size() < count) {
            items_.push_back(blank());
        }
    }

    Vector<T> items_; // At least one for each slot.
};

} // namespace scoria
