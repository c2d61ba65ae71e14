#include "core/registry.h"

#include "core/check.h"

namespace scoria {
namespace {

// A slot that has used up its generations is never taken again, so no handle ever comes back.
constexpr std::uint32_t last_generation = 0xFFFFFFFEU;

constexpr std::size_t few_slots = 64; // So few are quicker to search than to index.

std::size_t hash_of(std::string_view name) {
    return std::hash<std::string_view>()(name) / 2; // So that stepping on from it cannot wrap.
}

std::string_view view_of(const Vector<char>& name) {
    return name.empty() ? "" : std::string_view(name.data(), name.size() - 1);
}

} // namespace

std::uint32_t Registry::index_of(Handle handle) const {
    if (!holds(handle)) {
        refuse_handle(handle, kind_);
    }
    return handle.index();
}

Label Registry::label(Handle handle) const {
    const Slot& slot = slots_[index_of(handle)];
    return {view_of(slot.name), slot.user_data};
}

void Registry::relabel(Handle handle, const Label& label) {
    Slot& slot = slots_[index_of(handle)];
    if (label.name != view_of(slot.name)) {
        slot.name = copy_free_name(label.name);
        enter_name(handle.index());
    }
    slot.user_data = label.user_data;
}

void Registry::set_user_data(Handle handle, std::uint64_t user_data) {
    slots_[index_of(handle)].user_data = user_data;
}

Handle Registry::named(std::string_view name) const {
    const auto has_it = [&](std::uint32_t index) {
        return index < slots_.size() && lives(index) && view_of(slots_[index].name) == name;
    };
    if (name.empty()) {
        return {};
    }
    for (std::uint32_t index = 0; by_name_.empty() && index < slots_.size(); ++index) {
        if (has_it(index)) {
            return handle_at(index);
        }
    }
    for (std::size_t at = hash_of(name); !by_name_.empty() && by_name_[at % by_name_.size()] != 0;
         ++at) {
        if (const std::uint32_t index = by_name_[at % by_name_.size()] - 1; has_it(index)) {
            return handle_at(index);
        }
    }
    return {};
}

void Registry::enter_name(std::uint32_t index) {
    if (by_name_.empty() || slots_[index].name.empty()) {
        return;
    }
    std::size_t at = hash_of(view_of(slots_[index].name));
    while (by_name_[at % by_name_.size()] != 0) {
        ++at;
    }
    by_name_[at % by_name_.size()] = index + 1;
    ++names_entered_;
}

Vector<char> Registry::copy_free_name(std::string_view name) {
    check_range("the length of name", static_cast<double>(name.size()), 0, max_name_length,
                "bytes");
    if (named(name)) {
        refuse("the name " + in_quotes(name) + " is taken by another " + kind_name(kind_));
    }
    if (!name.empty() && (slots_.size() > few_slots || !by_name_.empty()) &&
        2 * names_entered_ >= by_name_.size()) {
        by_name_.assign(4 * slots_.size(), 0);
        names_entered_ = 0;
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            enter_name(index);
        }
    }
    Vector<char> copy(name.empty() ? 0 : name.size() + 1, &memory());
    name.copy(copy.data(), name.size());
    return copy;
}

Handle Registry::acquire(const Label& label) {
    Vector<char> name = copy_free_name(label.name);
    while (first_free_ < slots_.size() &&
           (lives(first_free_) || slots_[first_free_].generation == last_generation)) {
        ++first_free_;
    }
    if (first_free_ == Handle::index_limit) {
        throw Error(Fault::over_budget, "the world holds its limit of " +
                                            std::to_string(Handle::index_limit) + " of this kind");
    }
    if (first_free_ == slots_.size()) {
        slots_.push_back({.name = Vector<char>(&memory())});
    }
    Slot& slot = slots_[first_free_];
    ++slot.generation;
    slot.user_data = label.user_data;
    slot.name = std::move(name);
    enter_name(first_free_);
    return handle_at(first_free_);
}

void Registry::release(std::uint32_t index) {
    ++slots_[index].generation;
    slots_[index].name.clear();
    first_free_ = std::min(first_free_, index);
}

void Registry::retract(std::uint32_t index) {
    --slots_[index].generation;
    slots_[index].name.clear();
    first_free_ = std::min(first_free_, index);
    if (index + 1 == slots_.size() && slots_[index].generation == 0) {
        slots_.pop_back();
    }
}

void Registry::visit_slots(Archive& archive) {
    const std::size_t count = archive.count(slots_.size(), sizeof(Slot::generation));
    if (archive.loading()) {
        check_range("the number of handles", static_cast<double>(count), 0, Handle::index_limit);
        while (slots_.size() < count) {
            slots_.push_back({.name = Vector<char>(&memory())});
        }
        slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(count), slots_.end());
        first_free_ = 0;
        by_name_.clear();
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        Slot& slot = slots_[index];
        archive.value(slot.generation);
        if (lives(index)) {
            archive.user_data(slot.user_data);
            archive.array(slot.name);
        }
        if (slot.generation > last_generation || (!slot.name.empty() && slot.name.back() != 0)) {
            refuse(std::string("a handle of a ") + kind_name(kind_) + " is unsound");
        }
    }
}

} // namespace scoria
