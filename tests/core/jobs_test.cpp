#include "core/jobs.h"

#include <gtest/gtest.h>

#include <atomic>
#include <vector>

namespace scoria {
namespace {

TEST(Jobs, RunEachItemOnceAndNeverShareAWorker) {
    for (const std::uint32_t workers : {1U, 2U, 5U}) {
        Jobs jobs(*std::pmr::new_delete_resource(), workers);
        std::vector<std::atomic<int>> busy(workers);
        std::atomic<int> clashes{0};
        for (std::size_t count = 0; count < 200; ++count) {
            std::vector<int> runs(count);
            jobs.parallel_for(count, [&](std::size_t item, std::uint32_t worker) {
                clashes += busy[worker]++;
                ++runs[item];
                --busy[worker];
            });
            ASSERT_EQ(runs, std::vector<int>(count, 1)) << workers << " workers";
        }
        EXPECT_EQ(clashes, 0);
    }
}

} // namespace
} // namespace scoria
