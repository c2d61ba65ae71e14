#include "core/host_memory.h"

#include <algorithm>
#include <new>

namespace scoria {

// A host never sees a size of zero, for which malloc may return null.

void* HostMemory::do_allocate(std::size_t size, std::size_t alignment) {
    size = std::max<std::size_t>(size, 1);
    void* block = host_.allocate != nullptr
                      ? host_.allocate(host_.context, size, alignment)
                      : ::operator new(size, std::align_val_t{alignment}, std::nothrow);
    if (block == nullptr) {
        block = borrow(size, alignment);
    }
    bytes_ += size;
    ++allocations_;
    return block;
}

void HostMemory::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
    size = std::max<std::size_t>(size, 1);
    bytes_ -= size;
    if (!was_borrowed(block) && host_.free != nullptr) {
        host_.free(host_.context, block, size, alignment);
    } else {
        ::operator delete(block, std::align_val_t{alignment});
    }
}

void* HostMemory::borrow(std::size_t size, std::size_t alignment) {
    if (!may_borrow_) {
        throw std::bad_alloc();
    }
    refused_ = has_borrowed_ = true;
    void* block = ::operator new(size, std::align_val_t{alignment});
    Tentative unlisted([&] { ::operator delete(block, std::align_val_t{alignment}); });
    const std::scoped_lock lock(borrowed_mutex_);
    borrowed_.insert(block);
    unlisted.keep();
    return block;
}

// It also forgets the block.
bool HostMemory::was_borrowed(void* block) {
    if (!has_borrowed_) {
        return false;
    }
    const std::scoped_lock lock(borrowed_mutex_);
    return borrowed_.erase(block) > 0;
}

} // namespace scoria
