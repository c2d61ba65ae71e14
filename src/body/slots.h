#pragma once

#include "core/memory.h"

#include <cstdint>

namespace scoria {

/// Items that come and go by number. Nothing may depend on which number an item gets.
template <class Item>
class Slots {
public:
    explicit Slots(Memory& memory) : items_(&memory), free_(&memory) {}

    Item& operator[](std::uint32_t slot) { return items_[slot]; }
    const Item& operator[](std::uint32_t slot) const { return items_[slot]; }

    /// The item may hold what an earlier one left. References to the others do not last.
    std::uint32_t take() {
        if (free_.empty()) {
            if (items_.size() == items_.capacity()) {
                reserve(2 * items_.size() + 2);
            }
            items_.emplace_back();
            return static_cast<std::uint32_t>(items_.size() - 1);
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        return slot;
    }
    void give_back(std::uint32_t slot) { free_.push_back(slot); }

    void reserve(std::size_t count) {
        free_.reserve(count);
        items_.reserve(count);
    }
    void clear() {
        items_.clear();
        free_.clear();
    }

private:
    Vector<Item> items_;
    Vector<std::uint32_t> free_;
};

} // namespace scoria
