#pragma once

#include "geometry/form.h"

#include <array>
#include <cstdint>

namespace scoria {

/// Finds which of some numbered boxes overlap another. A change refits one branch, and the tree is
/// sorted afresh only once there have been as many changes as it has boxes.
class BoundsTree {
public:
    explicit BoundsTree(Memory& memory) : nodes_(&memory), items_(&memory), leaves_(&memory) {}

    /// Makes room for the items below `count`. New ones are empty. Nothing else allocates.
    void reserve(std::size_t count);
    void clear();

    const Bounds& operator[](std::uint32_t item) const { return nodes_[leaves_[item]]; }
    void set(std::uint32_t item, const Bounds& bounds);

    /// Calls `visit(item)`, in an order that depends on the tree's past, so nothing else may.
    template <class Visit>
    void search(const Bounds& region, const Visit& visit) {
        if (changes_ > items_.size()) {
            sort();
        }
        search_as_it_is(region, visit);
    }

    /// For a tree that several threads share, once it has been sorted.
    template <class Visit>
    void search_as_it_is(const Bounds& region, const Visit& visit) const {
        if (!items_.empty()) {
            search_below(1, region, visit);
        }
    }

    /// The same for the items within `reach` of a point, roughly the nearest first. `visit` may
    /// shorten `reach`.
    template <class Visit>
    void search_around(Vec3 point, const double& reach, const Visit& visit) const {
        if (!items_.empty() && !nodes_[1].empty()) {
            search_around(1, point, reach, visit);
        }
    }

    void sort();

private:
    struct Item {
        std::uint32_t number = 0;
        Bounds bounds; // Only while sorting.
    };

    void sort_below(std::size_t node, std::size_t first, std::size_t count);
    void refit(std::size_t node) {
        nodes_[node] = nodes_[2 * node];
        nodes_[node].include(nodes_[2 * node + 1]);
    }

    template <class Visit>
    void search_below(std::size_t node, const Bounds& region, const Visit& visit) const {
        if (!nodes_[node].overlaps(region)) {
            return;
        }
        if (node >= items_.size()) {
            visit(items_[node - items_.size()].number);
            return;
        }
        search_below(2 * node, region, visit);
        search_below(2 * node + 1, region, visit);
    }

    template <class Visit>
    void search_around(std::size_t node, Vec3 point, const double& reach,
                       const Visit& visit) const {
        if (node >= items_.size()) {
            visit(items_[node - items_.size()].number);
            return;
        }
        const std::array gaps{squared_distance(nodes_[2 * node], point),
                              squared_distance(nodes_[2 * node + 1], point)};
        const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
        for (const std::size_t side : {nearer, 1 - nearer}) {
            if (gaps[side] <= reach * reach && !nodes_[2 * node + side].empty()) {
                search_around(2 * node + side, point, reach, visit);
            }
        }
    }

    Vector<Bounds> nodes_;         // The children of n are 2 n and 2 n + 1; leaves come last.
    Vector<Item> items_;           // By leaf; a power of two of them.
    Vector<std::uint32_t> leaves_; // The node of each item.
    std::size_t changes_ = 0;
};

} // namespace scoria
