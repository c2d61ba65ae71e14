#include "geometry/bounds_tree.h"

#include <bit>

namespace scoria {

void BoundsTree::reserve(std::size_t count) {
    if (count <= items_.size()) {
        return;
    }
    const std::size_t size = std::bit_ceil(count);
    nodes_.reserve(2 * size);
    leaves_.reserve(size);
    items_.reserve(size);
    for (Item& item : items_) {
        item.bounds = (*this)[item.number];
    }
    while (items_.size() < size) {
        items_.push_back({static_cast<std::uint32_t>(items_.size()), {}});
    }
    nodes_.resize(2 * size);
    leaves_.resize(size);
    sort_below(1, 0, size);
    changes_ = size / 2 + 1; // By the time that the new room is half used, it is due again.
}

void BoundsTree::clear() {
    std::ranges::fill(nodes_, Bounds{});
    changes_ = items_.size() + 1;
}

void BoundsTree::set(std::uint32_t item, const Bounds& bounds) {
    if (bounds == (*this)[item]) {
        return;
    }
    nodes_[leaves_[item]] = bounds;
    for (std::size_t node = leaves_[item] / 2; node > 0; node /= 2) {
        refit(node);
    }
    ++changes_;
}

void BoundsTree::sort() {
    for (Item& item : items_) {
        item.bounds = (*this)[item.number];
    }
    sort_below(1, 0, items_.size());
    changes_ = 0;
}

void BoundsTree::sort_below(std::size_t node, std::size_t first, std::size_t count) {
    const std::span<Item> items = std::span(items_).subspan(first, count);
    if (count == 1) {
        nodes_[node] = items[0].bounds;
        leaves_[items[0].number] = static_cast<std::uint32_t>(node);
        return;
    }
    Bounds corners;
    for (const Item& item : items) {
        if (!item.bounds.empty()) {
            corners.include(item.bounds.min);
        }
    }
    const int axis = largest_axis(corners.size());
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count / 2), {},
                             [axis](const Item& item) { return item.bounds.min[axis]; });
    sort_below(2 * node, first, count / 2);
    sort_below(2 * node + 1, first + count / 2, count / 2);
    refit(node);
}

} // namespace scoria
