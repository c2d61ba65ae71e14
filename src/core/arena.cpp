#include "core/arena.h"

namespace scoria {

void Arena::reset(std::size_t least_bytes) {
    if (blocks_.size() != 1 || blocks_.front().size() < least_bytes) {
        // Small arenas double. Large ones grow by a sixteenth, to keep the cost of a particle low.
        const std::size_t slack = std::max(std::min<std::size_t>(taken_, 16U << 20U), taken_ / 16);
        const std::size_t size = std::max({taken_ + slack, least_bytes, alignment});
        release();
        add_block(size);
    }
    used_ = 0;
    taken_ = 0;
}

void* Arena::take_bytes(std::size_t size) {
    size = (size + alignment - 1) / alignment * alignment;
    if (blocks_.empty() || used_ + size > blocks_.back().size()) {
        add_block(std::max<std::size_t>(size, 1U << 16U));
    }
    void* start = blocks_.back().data() + used_;
    used_ += size;
    taken_ += size;
    return start;
}

void Arena::add_block(std::size_t size) {
    if (blocks_.size() == blocks_.capacity()) {
        blocks_.reserve(2 * blocks_.size() + 8); // First, so that a failure here leaks no block.
    }
    blocks_.emplace_back(static_cast<std::byte*>(memory_.allocate(size, alignment)), size);
    used_ = 0;
}

void Arena::release() {
    for (const std::span<std::byte> block : blocks_) {
        memory_.deallocate(block.data(), block.size(), alignment);
    }
    blocks_.clear();
}

} // namespace scoria
