#pragma once

#include <cstdint>
#include <vector>

namespace scoria::render {

/// For Vulkan's functions that give a count first, and the items when called again.
template <class Item, class List>
std::vector<Item> enumerate(List list) {
    std::uint32_t count = 0;
    list(&count, static_cast<Item*>(nullptr));
    std::vector<Item> items(count);
    list(&count, items.data());
    items.resize(count);
    return items;
}

} // namespace scoria::render
