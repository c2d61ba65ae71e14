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
        throw std::bad_alloc();
    }
    bytes_ += size;
    ++allocations_;
    return block;
}

void HostMemory::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
    size = std::max<std::size_t>(size, 1);
    bytes_ -= size;
    if (host_.free != nullptr) {
        host_.free(host_.context, block, size, alignment);
    } else {
        ::operator delete(block, std::align_val_t{alignment});
    }
}

} // namespace scoria
