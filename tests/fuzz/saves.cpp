// A save is refused, or gives a world that can be measured, saved, opened again and stepped. Its
// frame is made anew, since the checksum would keep every change from the readers behind it.

#include "core/save_file.h"

#include <scoria/scoria.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

bool append(void* save, const void* bytes, std::size_t size) {
    static_cast<std::string*>(save)->append(static_cast<const char*>(bytes), size);
    return true;
}

void require(bool holds) {
    if (!holds) {
        std::fprintf(stderr, "%s\n", scoria_last_error());
        std::abort();
    }
}

bool open(const std::string& save, scoria_world& world) {
    scoria_host_def host;
    scoria_host_def_init(&host);
    host.threads = 1;
    const scoria_status status = scoria_world_load(save.data(), save.size(), &host, &world);
    require(status == SCORIA_OK || status == SCORIA_BAD_SAVE || status == SCORIA_NOT_FOUND);
    return status == SCORIA_OK;
}

std::string framed(std::string state) {
    std::string save;
    scoria::SaveArchive archive({append, &save}, state.size());
    archive.bytes(state.data(), state.size());
    archive.finish();
    return save;
}

void try_save(const std::string& save) {
    scoria_world world{};
    if (!open(save, world)) {
        return;
    }
    SCORIA_SIZED(scoria_ledger, ledger);
    require(scoria_world_ledger(world, &ledger) == SCORIA_OK);
    std::string again;
    require(scoria_world_save(world, append, &again) == SCORIA_OK);
    scoria_world twin{};
    require(open(again, twin));
    scoria_world_destroy(twin);
    // A step takes a hundred times as long, so the checksum picks a few for that.
    require(again.back() % 32 != 0 || scoria_world_step(world) != SCORIA_INTERNAL_ERROR);
    scoria_world_destroy(world);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    constexpr std::size_t header = 24, checksum = 8;
    const std::string save(bytes, size);
    try_save(size < header + checksum ? save
                                      : framed(save.substr(header, size - header - checksum)));
    return 0;
}
