#pragma once

#include "core/math.h"
#include "core/memory.h"

#include <bit>
#include <span>

namespace scoria {

/// Finds the few of many boxes that may hold a point. Space is cut into slabs along each axis, and
/// each slab has a bit for every box that reaches into it.
class SlabIndex {
public:
    SlabIndex(std::span<const Bounds> boxes, double slack, Memory& memory)
        : words_((boxes.size() + 63) / 64), slabs_(boxes.size() > few ? 32 : 1),
          bits_(words_ * 3 * slabs_, &memory) {
        for (const Bounds& box : boxes) {
            whole_.include(box.grown(slack));
        }
        for (int axis = 0; axis < 3; ++axis) {
            scale_[axis] = static_cast<double>(slabs_) / (whole_.size()[axis] + 1e-300);
            for (std::size_t box = 0; box < boxes.size(); ++box) {
                for (std::size_t row = row_at(axis, boxes[box].min[axis] - slack);
                     row <= row_at(axis, boxes[box].max[axis] + slack); ++row) {
                    bits_[row * words_ + box / 64] |= std::uint64_t{1} << box % 64;
                }
            }
        }
    }

    /// Whether `holds(index)` is true of any box that is near the point.
    template <class Holds>
    bool any_at(Vec3 point, const Holds& holds) const {
        if (!whole_.contains(point)) {
            return false;
        }
        const std::size_t x = row_at(0, point.x) * words_, y = row_at(1, point.y) * words_,
                          z = row_at(2, point.z) * words_;
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::uint64_t bits = bits_[x + word] & bits_[y + word] & bits_[z + word];
                 bits != 0; bits &= bits - 1) {
                if (holds(64 * word + static_cast<std::size_t>(std::countr_zero(bits)))) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    static constexpr std::size_t few = 4;

    std::size_t row_at(int axis, double coordinate) const {
        const double slab = (coordinate - whole_.min[axis]) * scale_[axis];
        return static_cast<std::size_t>(axis) * slabs_ +
               static_cast<std::size_t>(slab > 0 ? std::min(slab, static_cast<double>(slabs_ - 1))
                                                 : 0);
    }

    std::size_t words_, slabs_;
    Vector<std::uint64_t> bits_;
    Bounds whole_;
    Vec3 scale_;
};

} // namespace scoria
