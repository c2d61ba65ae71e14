#pragma once

#include "core/memory.h"
#include "core/tentative.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>

namespace scoria {

/// The host's allocator, as in scoria_allocator; the C++ heap if it has no functions.
struct HostAllocator {
    void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = nullptr;
    void (*free)(void* context, void* memory, std::size_t size, std::size_t alignment) = nullptr;
    void* context = nullptr;
};

/// A world's one Memory. It counts what passes, and throws std::bad_alloc when the host says no.
class HostMemory final : public Memory {
public:
    explicit HostMemory(HostAllocator host = {}) : host_(host) {}

    HostAllocator host() const { return host_; }
    std::uint64_t bytes() const { return bytes_; }
    std::uint64_t allocations() const { return allocations_; }

    /// For work that cannot be left half done: what the host refuses meanwhile is borrowed from the
    /// C++ heap. Returns whether it refused any, unless this is within other such work.
    template <class Work>
    bool borrow_for(const Work& work) {
        const bool is_within = may_borrow_.exchange(true);
        const Tentative always([&] { may_borrow_ = is_within; });
        refused_ = is_within && refused_;
        work();
        return !is_within && refused_;
    }

    /// The same for a stage of a step, which throws the refusal once the work has ended.
    template <class Work>
    void see_through(const Work& work) {
        if (borrow_for(work)) {
            throw std::bad_alloc();
        }
    }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    void* borrow(std::size_t size, std::size_t alignment);
    bool was_borrowed(void* block);

    HostAllocator host_;
    std::atomic<std::uint64_t> bytes_ = 0, allocations_ = 0;
    std::atomic<bool> may_borrow_ = false, refused_ = false, has_borrowed_ = false;
    std::mutex borrowed_mutex_;
    std::set<void*> borrowed_;
};

/// Makes room for `count` items and then some, so that growing by a little is rare.
template <class T>
void make_room(Vector<T>& items, std::size_t count) {
    if (count > items.capacity()) {
        items.reserve(count + count / 4 + 4);
    }
}

} // namespace scoria
