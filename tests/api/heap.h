#pragma once

#include "api/test_world.h"

#include <map>

namespace scoria::test {

/// An allocator for one thread that checks each block as it comes back, and can say no once.
struct Heap {
    scoria_host_def host() {
        scoria_host_def def = one_thread();
        def.allocator = {allocate, release, this};
        return def;
    }

    static void* allocate(void* context, size_t size, size_t alignment) {
        Heap& heap = *static_cast<Heap*>(context);
        if (++heap.requests == heap.fails_at) {
            return nullptr;
        }
        void* block = operator new(size, std::align_val_t{alignment});
        heap.blocks[block] = size;
        heap.bytes += size;
        return block;
    }

    static void release(void* context, void* block, size_t size, size_t alignment) {
        Heap& heap = *static_cast<Heap*>(context);
        EXPECT_EQ(heap.blocks[block], size);
        heap.blocks.erase(block);
        heap.bytes -= size;
        operator delete(block, std::align_val_t{alignment});
    }

    std::map<void*, size_t> blocks;
    uint64_t bytes = 0, requests = 0, fails_at = 0;
};

} // namespace scoria::test
