#include "scene/name_index.h"

#include "scene/text.h"

namespace scoria::scene {

std::size_t NameIndex::add(const std::string& name, std::size_t index) {
    const auto [entry, is_new] = exact_.emplace(name, index);
    if (is_new) {
        if (const auto [alike, is_first] = alike_.emplace(plain_name(name), index); !is_first) {
            alike->second.reset();
        }
    }
    return entry->second;
}

std::optional<std::size_t> NameIndex::find(const std::string& name) const {
    if (const auto exact = exact_.find(name); exact != exact_.end()) {
        return exact->second;
    }
    const auto alike = alike_.find(plain_name(name));
    return alike != alike_.end() ? alike->second : std::nullopt;
}

} // namespace scoria::scene
