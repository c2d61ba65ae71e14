#pragma once

// What every kind of world must come through.

#include "api/heap.h"

#include <cstring>
#include <set>

namespace scoria::test {

/// Runs a world, and then again from saves and snapshots along the way, on other hosts. Returns the
/// types of event that it raised.
inline std::set<scoria_event_type> expect_same_bits_from_any_step(TestWorld& world, int steps,
                                                                  int stride) {
    std::set<scoria_event_type> seen;
    std::vector<std::vector<std::byte>> saves;
    std::vector<cpp::Snapshot> snapshots;
    for (int step = 0; step < steps; ++step) {
        saves.push_back(world.save());
        snapshots.emplace_back(world);
        world.step();
        for (const scoria_event& event : world.events()) {
            seen.insert(event.type);
        }
    }
    const uint64_t expected = world.hash();
    scoria_host_def host = one_thread();
    uint32_t target = 0;
    for (int step = 0; step < steps; step += stride) {
        const auto index = static_cast<size_t>(step);
        target = scoria_simd_target(target + 1) != nullptr ? target + 1 : 0;
        host.simd = scoria_simd_target(target);
        host.threads = 1 + static_cast<uint32_t>(step) % 3;
        TestWorld loaded(saves[index], host);
        EXPECT_EQ(loaded.save(), saves[index]);
        loaded.run(steps - step);
        EXPECT_EQ(loaded.hash(), expected) << "loaded at " << step;

        check(scoria_snapshot_restore(world, snapshots[index]));
        world.run(steps - step);
        EXPECT_EQ(world.hash(), expected) << "rolled back to " << step;
    }
    return seen;
}

template <class Furnish>
void expect_nothing_lost_when_memory_runs_out(const scoria_world_def& def, Furnish furnish,
                                              int steps, uint64_t attempts) {
    uint64_t needed = 0;
    for (uint64_t attempt = 0; attempt <= needed; attempt += 1 + needed / attempts) {
        Heap heap;
        TestWorld world(def, heap.host());
        furnish(world);
        const uint64_t before = heap.requests;
        heap.fails_at = before + attempt;
        int failures = 0;
        for (int step = 0; step < steps; ++step) {
            const scoria_status status = scoria_world_step(world);
            ASSERT_TRUE(status == SCORIA_OK || status == SCORIA_OUT_OF_MEMORY) << attempt;
            failures += status != SCORIA_OK ? 1 : 0;
        }
        needed = attempt == 0 ? heap.requests - before : needed;
        ASSERT_EQ(failures, attempt == 0 ? 0 : 1) << attempt;
        const scoria_account mass = world.ledger().mass;
        ASSERT_NEAR(mass.initial + mass.added - mass.removed, mass.now, 1e-12) << attempt;
        ASSERT_EQ(TestWorld(world.save()).hash(), world.hash()) << attempt;
    }
    EXPECT_GT(needed, 50U);
}

inline void expect_unsound_saves_are_refused_or_step(const std::vector<std::byte>& saved) {
    int refusals = 0;
    for (size_t place = 24; place + 12 < saved.size(); place += (saved.size() / 600) | 1U) {
        std::vector<std::byte> nonsense = saved;
        std::memset(&nonsense[place], 0xFF, 4);
        mend_checksum(nonsense);
        const scoria_host_def host = one_thread();
        scoria_world loaded{};
        const scoria_status status =
            scoria_world_load(nonsense.data(), nonsense.size(), &host, &loaded);
        if (status == SCORIA_OK) {
            EXPECT_EQ(scoria_world_step(loaded), SCORIA_OK) << place << scoria_last_error();
            check(scoria_world_destroy(loaded));
        } else {
            ASSERT_EQ(status, SCORIA_BAD_SAVE) << place << scoria_last_error();
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 50);
}

} // namespace scoria::test
