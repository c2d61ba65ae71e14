#include "core/archives.h"
#include "core/error.h"
#include "core/handle_pool.h"
#include "core/host_memory.h"

#include <gtest/gtest.h>

namespace scoria {
namespace {

struct Number {
    int value = 0;

    void visit(Archive& archive) { archive.value(value); }
};

class HandlePoolTest : public testing::Test {
protected:
    std::vector<std::byte> written() {
        SizeArchive measure;
        pool.visit(measure);
        std::vector<std::byte> bytes(measure.size());
        BufferArchive archive(bytes);
        pool.visit(archive);
        return bytes;
    }

    HostMemory memory;
    HandlePool<Number> pool{Kind::body, memory};
};

TEST_F(HandlePoolTest, AReusedSlotDoesNotReviveItsOldHandle) {
    const Handle old = pool.insert({"crate"}, {1});
    pool.erase(old);
    const Handle young = pool.insert({"crate"}, {2});
    EXPECT_EQ(young.index(), old.index());
    EXPECT_THROW(pool.at(old), Error);
    EXPECT_EQ(pool.at(young).value, 2);
    EXPECT_FALSE(pool.holds(Handle::make(Kind::drain, young.generation(), young.index())));
}

TEST_F(HandlePoolTest, AnUndoneInsertLeavesNoTrace) {
    pool.erase(pool.insert({}, {1}));
    for (const char* name : {"in a used slot", "in a new slot"}) {
        const std::vector<std::byte> before = written();
        const Handle first_try = pool.insert({name}, {2});
        pool.undo_insert(first_try);
        EXPECT_EQ(written(), before);
        EXPECT_EQ(pool.insert({name}, {2}), first_try);
    }
}

TEST_F(HandlePoolTest, ACopyThroughAnArchiveGivesTheSameNextHandles) {
    const std::array handles{pool.insert({}, {}), pool.insert({}, {}), pool.insert({}, {})};
    pool.erase(handles[2]);
    pool.erase(handles[0]);
    const std::vector<std::byte> bytes = written();
    HandlePool<Number> copy(Kind::body, memory);
    InputArchive archive(bytes);
    copy.visit(archive);
    for (int i = 0; i < 4; ++i) {
        EXPECT_EQ(copy.insert({}, {}), pool.insert({}, {}));
    }
}

TEST_F(HandlePoolTest, ASlotThatHasUsedUpItsGenerationsIsRetired) {
    pool.erase(pool.insert({}, {}));
    std::vector<std::byte> bytes = written();
    std::uint32_t nearly_spent = 0xFFFFFFFC;
    BufferArchive(std::span(bytes).last(sizeof nearly_spent)).value(nearly_spent);
    InputArchive archive(bytes);
    pool.visit(archive);

    const Handle last = pool.insert({}, {});
    EXPECT_EQ(last.index(), 0U);
    pool.erase(last);
    EXPECT_EQ(pool.insert({}, {}).index(), 1U);
}

TEST_F(HandlePoolTest, ANameStaysWhereItIsAsThePoolGrows) {
    const Handle handle = pool.insert({"cup"}, {});
    const char* name = pool.label(handle).name.data();
    for (int i = 0; i < 100; ++i) {
        pool.insert({}, {});
    }
    EXPECT_EQ(static_cast<const void*>(pool.label(handle).name.data()), name);
}

} // namespace
} // namespace scoria
