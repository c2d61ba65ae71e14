#include "core/registry.h"

#include "core/check.h"

namespace scoria {
namespace {

// A slot that has used up its generations is never taken again, so no handle ever comes back.
constexpr std::uint32_t last_generation = 0xFFFFFFFEU;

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
    }
    slot.user_data = label.user_data;
}

void Registry::set_user_data(Handle handle, std::uint64_t user_data) {
    slots_[index_of(handle)].user_data = user_data;
}

Handle Registry::named(std::string_view name) const {
    for (std::uint32_t index = 0; index < slots_.size() && !name.empty(); ++index) {
        if (lives(index) && view_of(slots_[index].name) == name) {
            return handle_at(index);
        }
    }
    return {};
}

Vector<char> Registry::copy_free_name(std::string_view name) const {
    check_range("the length of name", static_cast<double>(name.size()), 0, max_name_length,
                "bytes");
    if (named(name)) {
        refuse("the name " + in_quotes(name) + " is taken by another " + kind_name(kind_));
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
