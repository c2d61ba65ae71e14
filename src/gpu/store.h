#pragma once

#include "gpu/batch.h"

#include <functional>

namespace scoria::gpu {

/// Where a particle lies in the store, until the next sort.
struct Slot {
    std::uint32_t index, tag;
};

/// Some particles, for as long as a call lasts.
struct Taken {
    std::span<const Particle> particles;
    std::span<const Slot> slots;
    std::span<const Cover> covers;
};

/// The particles on the device. One that has gone keeps its slot until the next sort.
class Store {
public:
    Store(Batch& batch, const Scale& scale) : batch_(batch), params_(batch.params), scale_(scale) {}

    std::uint32_t count() const { return count_; }
    std::uint32_t slots() const { return params_.slots; }

    /// Whether the table of cells is that of the slots as they lie.
    bool is_sorted() const { return is_sorted_; }
    bool has_viscous() const { return params_.viscous != 0; }

    void clear();
    void note_gone(std::uint32_t particles) { count_ -= particles; }
    void reserve(std::size_t more);
    void need_viscous();
    void need_spares(std::size_t count);
    const Buffer& spare(std::size_t index) const { return spares_[index]; }

    /// Throws Fault::unsupported, with none added, if one is beyond what the planes can hold.
    void append(std::span<const Particle> particles, std::uint32_t tag);

    /// Shapes the table of cells.
    /// @param bulk  Around most of the liquid.
    void arrange(const Bounds& all, const Bounds& bulk);

    /// @param variant  Of predict.comp.
    void sort(std::uint32_t variant);

    /// See scan.comp. The buffer must have room for four words more.
    void scan(std::uint64_t address, std::size_t count);

    /// Marks particles, and scans the marks.
    void choose(const Bounds& bounds, std::uint32_t one_in = 1, std::uint64_t seed = 0);

    /// Passes on those that the scanned marks choose, in order, a part at a time.
    void take(bool with_covers, const std::function<void(const Taken&)>& visit);

    Box box_of(const Bounds& bounds) const {
        return {scale_.to_ticks(bounds.min), scale_.to_ticks(bounds.max)};
    }

    // For a check of the lists.
    const Buffer& positions() const { return planes_[0]; }
    const Buffer& identities() const { return planes_[3]; }
    const Buffer& notes() const { return old_planes_[2]; }
    const Buffer& lists() const { return lists_; }

private:
    static constexpr std::size_t viscous_plane = 4;
    using Planes = std::array<Buffer, 5>;

    void publish();
    void admit(const Particle& particle) const;
    void need_room_to_work();
    void need_partial_sums(std::size_t scanned);

    Batch& batch_;
    Params& params_;
    const Scale& scale_;
    Planes planes_, old_planes_;
    std::array<Buffer, 3> spares_;
    Buffer marks_, lists_, cells_, partial_sums_, box_;
    std::size_t capacity_ = 0, last_taken_ = 0;
    std::uint32_t count_ = 0;
    bool is_sorted_ = false;
};

} // namespace scoria::gpu
