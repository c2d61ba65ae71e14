#include "core/jobs.h"

#include "core/float_mode.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace scoria {
namespace {

// Stages follow each other within microseconds, far sooner than a sleeping thread would wake.
constexpr int spins_before_sleep = 1 << 13;

void relax(int spins) {
    if (spins % 256 == 255) {
        std::this_thread::yield(); // There may be more threads than processors.
    } else {
        hwy::Pause();
    }
}

} // namespace

// Each worker starts on its own share of the items, which keeps neighbouring data in one cache from
// stage to stage, and then helps with the others' shares.
class Jobs::Crew {
public:
    Crew(Memory& memory, std::uint32_t workers, HostJobs host)
        : host_(host), shares_(workers, &memory), threads_(&memory) {
        try {
            for (std::uint32_t worker = 1; host.run == nullptr && worker < workers; ++worker) {
                threads_.emplace_back([this, worker] { serve(worker); });
            }
        } catch (...) {
            dismiss();
            throw;
        }
    }
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() { dismiss(); }

    void run(std::size_t count, const void* context, Work work) {
        context_ = context;
        work_ = work;
        for (std::size_t worker = 0; worker < shares_.size(); ++worker) {
            shares_[worker].next.store(count * worker / shares_.size(), std::memory_order_relaxed);
            shares_[worker].end = count * (worker + 1) / shares_.size();
        }
        if (host_.run != nullptr) {
            const auto task = [](void* crew, std::uint32_t worker) {
                static_cast<Crew*>(crew)->drain(worker);
            };
            host_.run(host_.context, task, this,
                      static_cast<std::uint32_t>(std::min(count, shares_.size())));
            return;
        }
        open_ = true;
        ++round_;
        round_.notify_all();
        drain(0);
        // Only those who joined in are waited for: a thread that never got a processor costs
        // nothing.
        open_ = false;
        for (int spins = 0; busy_ != 0; spins = (spins + 1) % spins_before_sleep) {
            relax(spins);
        }
    }

private:
    struct alignas(64) Share {
        std::atomic<std::size_t> next{0};
        std::size_t end = 0;
    };

    void drain(std::uint32_t worker) {
        const FloatMode mode;
        for (std::size_t turn = 0; turn < shares_.size(); ++turn) {
            Share& share = shares_[(worker + turn) % shares_.size()];
            for (std::size_t item = share.next++; item < share.end; item = share.next++) {
                work_(context_, item, worker);
            }
        }
    }

    void serve(std::uint32_t worker) {
        for (std::uint32_t seen = 0;;) {
            for (int spins = 0; round_ == seen && spins < spins_before_sleep; ++spins) {
                relax(spins);
            }
            round_.wait(seen);
            seen = round_;
            if (dismissed_) {
                return;
            }
            ++busy_;
            if (open_) {
                drain(worker);
            }
            --busy_;
        }
    }

    void dismiss() {
        dismissed_ = true;
        ++round_;
        round_.notify_all();
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

    HostJobs host_;
    Vector<Share> shares_;
    Vector<std::thread> threads_;
    const void* context_ = nullptr;
    Work work_ = nullptr;
    std::atomic<std::uint32_t> round_{0}, busy_{0};
    std::atomic<bool> open_{false}, dismissed_{false};
};

Jobs::Jobs(Memory& memory, std::uint32_t workers, HostJobs host)
    : memory_(memory), workers_(std::max(workers, 1U)) {
    if (workers_ > 1) {
        crew_ = std::pmr::polymorphic_allocator<>(&memory).new_object<Crew>(memory, workers_, host);
    }
}

Jobs::~Jobs() {
    if (crew_ != nullptr) {
        std::pmr::polymorphic_allocator<>(&memory_).delete_object(crew_);
    }
}

void Jobs::run(std::size_t count, const void* context, Work work) {
    if (crew_ != nullptr && count > 1) {
        crew_->run(count, context, work);
        return;
    }
    const FloatMode mode;
    for (std::size_t item = 0; item < count; ++item) {
        work(context, item, 0);
    }
}

} // namespace scoria
