#pragma once

#include "core/memory.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace scoria {

/// The host's way to run `count` tasks and wait for them; see scoria_jobs.
struct HostJobs {
    void (*run)(void* context, void (*task)(void*, std::uint32_t), void* task_context,
                std::uint32_t count) = nullptr;
    void* context = nullptr;
};

/// Spreads work over the host's jobs or over threads of its own.
class Jobs {
public:
    Jobs(Memory& memory, std::uint32_t workers, HostJobs host = {});
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;
    ~Jobs();

    std::uint32_t workers() const { return workers_; }

    /// Calls `work(item, worker)` once for each item below `count`, and waits. No two calls run at
    /// once with the same `worker`, so it can pick scratch memory; results must not depend on it.
    /// `work` must not throw.
    template <class Work>
    void parallel_for(std::size_t count, const Work& work) {
        run(count, &work, [](const void* context, std::size_t item, std::uint32_t worker) {
            (*static_cast<const Work*>(context))(item, worker);
        });
    }

    /// Calls `work(first, end)` for ranges of up to `size` items that cover those below `count`.
    template <class Work>
    void for_each_range(std::size_t count, std::size_t size, const Work& work) {
        parallel_for((count + size - 1) / size, [&](std::size_t range, std::uint32_t) {
            work(range * size, std::min(count, (range + 1) * size));
        });
    }

private:
    using Work = void (*)(const void* context, std::size_t item, std::uint32_t worker);
    class Crew;

    void run(std::size_t count, const void* context, Work work);

    Memory& memory_;
    std::uint32_t workers_;
    Crew* crew_ = nullptr;
};

} // namespace scoria
