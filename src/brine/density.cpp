#include "brine/density.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace scoria::brine {
namespace {

// A cell's number has this many bits for each axis, x lowest.
constexpr unsigned axis_bits = 21;
constexpr std::uint64_t row = std::uint64_t{1} << axis_bits;

} // namespace

// What lies further out shares the last cells, which is slower but still right.
std::uint64_t Density::cell_of(const Triple& point) const {
    constexpr double middle = row / 2.0;
    std::uint64_t cell = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double index = std::fmin(std::fmax(point[axis] / radius_ + middle, 1), row - 2);
        cell |= static_cast<std::uint64_t>(index) << (axis * axis_bits);
    }
    return cell;
}

void Density::sort(std::span<const Triple> points) const {
    const std::scoped_lock lock(sorting_);
    if (sorted_) {
        return;
    }
    entries_.clear();
    for (const Triple& point : points) {
        if (std::isfinite(point[0] + point[1] + point[2])) {
            entries_.push_back({cell_of(point), point});
        }
    }
    std::ranges::sort(entries_, {},
                      [](const Entry& entry) { return std::tie(entry.cell, entry.point); });
    sorted_ = true;
}

double Density::at(const Triple& point, std::span<const Triple> points) const {
    if (!sorted_) {
        sort(points);
    }
    const std::uint64_t corner = cell_of(point) - 1 - row - row * row;
    const double per_area = 1 / (radius_ * radius_);
    double sum = 0;
    for (std::uint64_t near = 0; near < 9; ++near) {
        const std::uint64_t first = corner + near % 3 * row + near / 3 * row * row;
        for (auto entry = std::ranges::lower_bound(entries_, first, {}, &Entry::cell);
             entry != entries_.end() && entry->cell < first + 3; ++entry) {
            double closeness = 1;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double gap = double{entry->point[axis]} - point[axis];
                closeness -= gap * gap * per_area;
            }
            sum += closeness > 0 ? closeness * closeness * closeness : 0;
        }
    }
    return sum * 315 / (64 * std::numbers::pi * radius_) * per_area;
}

} // namespace scoria::brine
