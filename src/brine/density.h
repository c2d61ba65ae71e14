#pragma once

#include "brine/parameters.h"

#include <atomic>
#include <mutex>

namespace scoria::brine {

/// Sums the poly6 kernel (Mueller, Charypar and Gross 2003) over points. It sorts them when it is
/// first asked, which several threads may do at once.
class Density {
public:
    explicit Density(float radius) : radius_(radius) {}

    /// After this, at() allocates nothing for up to `count` points.
    void reserve(std::size_t count) { entries_.reserve(count); }

    /// Call it whenever the points change.
    void forget() { sorted_ = false; }

    /// In points per cubic metre.
    double at(const Triple& point, std::span<const Triple> points) const;

private:
    struct Entry {
        std::uint64_t cell;
        Triple point;
    };

    std::uint64_t cell_of(const Triple& point) const;
    void sort(std::span<const Triple> points) const;

    double radius_;
    mutable std::vector<Entry> entries_;
    mutable std::atomic<bool> sorted_ = false;
    mutable std::mutex sorting_;
};

} // namespace scoria::brine
